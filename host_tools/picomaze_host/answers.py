"""Whole answers about a maze, from the firmware's own modules with a computer's room."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate

from picomaze import Refusal
from picomaze.solving.distances import UNREACHED
from picomaze.solving.marks import MarkedSearch
from picomaze.solving.maze import DIRECTIONS, MAX_SIDE, WALL, Maze
from picomaze.solving.paths import Paths, Room
from picomaze.solving.search import FINISHED, FOUND, moves_of

MOST_MARKED_STEPS = 1_000_000
MOST_STEPPED_OVER = 100_000  # paths, when there is no total to seek by
FLOOR_MARK, WALL_MARK, PATH_MARK, DEAD_MARK = 0, 1, 2, -1

_MOST_JUNCTIONS = 14_000  # so that any total has fewer digits than Python agrees to print
_TABLE_BYTES = 1 << 20

Marks = list[list[int]]
# Told what is under way and its eighths done, between slices. False gives a count up.
Progress = Callable[[str, int], bool]


def _go_on(_work: str, _eighths: int) -> bool:
    return True


@dataclass(frozen=True)
class NumberedPath:
    index: int
    moves: str


@dataclass(frozen=True)
class MarkedRun:
    """What the search had marked on finding each path, and when it stopped."""

    marks_at: dict[int, Marks]  # by the path's index
    last_marks: Marks
    gave_up: bool


def computer_room(side: int = MAX_SIDE) -> Room:
    return Room(side, _MOST_JUNCTIONS, _TABLE_BYTES)


def room_for(maze: Maze) -> Paths:
    return Paths(computer_room(max(maze.height, maze.width)))


def counted(
    maze: Maze, order: str = DIRECTIONS, *, shortest: bool = False, progress: Progress = _go_on
) -> Paths:
    """On path 1. The total is None if there are too many, or if `progress` gave up."""
    paths = room_for(maze)
    (paths.load_shortest if shortest else paths.load)(maze, order)
    while paths.work() and progress("Counting", paths.eighths_done):
        pass
    return paths


def shortest_path(maze: Maze) -> str | None:
    paths = room_for(maze)
    paths.load_shortest(maze)
    return paths.moves() or None


def paths_from(
    paths: Paths, first: int, limit: int, progress: Progress = _go_on
) -> Iterator[NumberedPath]:
    """Up to `limit` paths, from `counted` ones. It does not wrap."""
    if first != 1:
        _go_to(paths, first, progress)
    for index in range(first, first + limit if paths.has_path else first):
        if index > first and paths.step(1):
            return
        yield NumberedPath(index, paths.moves())


def _go_to(paths: Paths, index: int, progress: Progress) -> None:
    if paths.total is not None:
        paths.check_index(index)
        paths.seek(index)
        while paths.work():
            progress("Seeking", paths.eighths_done)
        return
    if not 1 <= index <= MOST_STEPPED_OVER:
        raise Refusal(f"without a total, only paths 1 to {MOST_STEPPED_OVER:,} can be reached")
    for passed in range(1, index):
        if not paths.has_path or paths.step(1):
            raise Refusal(f"there is no path {index}; there are {passed * paths.has_path}")
        progress("Seeking", 8 * passed // index)


def cells_along(maze: Maze, moves: str) -> list[tuple[int, int]]:
    """The row and column of the start, and of each cell that the moves reach."""
    steps = dict(zip(DIRECTIONS, maze.steps, strict=True))
    cells = accumulate((steps[move] for move in moves), initial=maze.start)
    return [divmod(cell - maze.stride, maze.stride) for cell in cells]


def distance_map(maze: Maze) -> list[list[int | None]]:
    """Moves from the start; None for walls and for floor that cannot be reached."""
    distance = room_for(maze).load_distances(maze).buffer.cast("H")
    rows = (distance[maze.cell(row, 0) :][: maze.width] for row in range(maze.height))
    return [[moves if moves < UNREACHED else None for moves in row] for row in rows]


def run_marked_search(maze: Maze, order: str, wanted: Iterable[NumberedPath]) -> MarkedRun:
    """Until it has met all those paths or, if there are none, until it ends."""
    indexes = {path.moves: path.index for path in wanted}
    paths = room_for(maze)
    paths.load(maze, order)
    search = MarkedSearch(paths)
    marks_at = {}
    for _ in range(MOST_MARKED_STEPS):
        event = search.step()
        if event == FOUND and (index := indexes.get(paths.moves())):
            marks_at[index] = marks_of(paths, search)
        if event == FINISHED or (event == FOUND and len(marks_at) == len(indexes)):
            return MarkedRun(marks_at, marks_of(paths, search), gave_up=False)
    return MarkedRun(marks_at, marks_of(paths, search), gave_up=True)


def trail_of(paths: Paths) -> list[tuple[int, int]]:
    """Where the search stands, which is not always on a path."""
    return cells_along(paths.maze, moves_of(paths.search.levels, paths.search.length() - 1))


def marks_of(paths: Paths, search: MarkedSearch) -> Marks:
    maze = paths.maze

    def mark(cell: int) -> int:
        if search.is_dead(cell):
            return DEAD_MARK
        return WALL_MARK if maze.symbols[cell] == WALL else FLOOR_MARK

    marks = [[mark(maze.cell(r, c)) for c in range(maze.width)] for r in range(maze.height)]
    for row, column in trail_of(paths):
        marks[row][column] = PATH_MARK
    return marks
