"""Whole answers about a maze, from the firmware's own modules run to their end."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from picomaze.solving.bitboard import holds
from picomaze.solving.distances import UNREACHED, from_start
from picomaze.solving.maze import DIRECTIONS, Maze, moves_along
from picomaze.solving.paths import AllPaths, Cursor, check_index
from picomaze.solving.plain_search import FINISHED, FOUND, PlainSearch
from picomaze.solving.shortest import ShortestPaths

MOST_PLAIN_STEPS = 1_000_000
FLOOR_MARK, WALL_MARK, PATH_MARK, DEAD_MARK = 0, 1, 2, -1

Marks = list[list[int]]


@dataclass(frozen=True)
class NumberedPath:
    index: int
    cells: bytes

    @property
    def moves(self) -> str:
        return moves_along(memoryview(self.cells), len(self.cells))


@dataclass(frozen=True)
class PlainRun:
    """What the plain search had marked on finding each path, and when it stopped."""

    marks_at: dict[int, Marks]  # by the path's index
    last_marks: Marks
    gave_up: bool


def _finish(cursor: Cursor) -> None:
    while isinstance(cursor, AllPaths) and cursor.work():
        pass


def counted(maze: Maze, order: str = DIRECTIONS, *, shortest: bool = False) -> Cursor:
    """A cursor on path 1, with its total known."""
    cursor = ShortestPaths() if shortest else AllPaths()
    cursor.load(maze, order)
    _finish(cursor)
    return cursor


def count_paths(maze: Maze) -> int:
    return counted(maze).total or 0


def shortest_path(maze: Maze) -> str | None:
    return next((path.moves for path in paths_from(counted(maze, shortest=True), 1, 1)), None)


def paths_from(cursor: Cursor, first: int, limit: int) -> Iterator[NumberedPath]:
    """Up to `limit` paths of a `counted` cursor. It does not wrap."""
    if first != 1:
        check_index(first, cursor.total)
        cursor.seek(first)
        _finish(cursor)
    for index in range(first, min(first + limit, (cursor.total or 0) + 1)):
        yield NumberedPath(index, bytes(cursor.cells[: cursor.length]))
        cursor.step(1)


def distance_map(maze: Maze) -> list[list[int | None]]:
    """Moves from the start; None for walls and for floor that cannot be reached."""
    distance, _ = from_start(maze)
    return [
        [None if moves == UNREACHED else moves for moves in distance[8 * row :][: maze.width]]
        for row in range(maze.height)
    ]


def run_plain_search(maze: Maze, order: str, paths: Iterable[NumberedPath]) -> PlainRun:
    """Until it has met all of `paths` or, if there are none, until it ends."""
    wanted = {path.cells: path.index for path in paths}
    search = PlainSearch(maze, order)
    marks_at = {}
    for _ in range(MOST_PLAIN_STEPS):
        event = search.step()
        if event == FOUND and (index := wanted.get(bytes(search.cells[: search.length]))):
            marks_at[index] = marks_of(maze, search)
        if event == FINISHED or (event == FOUND and len(marks_at) == len(wanted)):
            return PlainRun(marks_at, marks_of(maze, search), gave_up=False)
    return PlainRun(marks_at, marks_of(maze, search), gave_up=True)


def marks_of(maze: Maze, search: PlainSearch) -> Marks:
    trail = set(search.cells[: search.length])

    def mark(cell: int) -> int:
        if cell in trail:
            return PATH_MARK
        if holds(search.dead, cell):
            return DEAD_MARK
        return FLOOR_MARK if holds(maze.floor, cell) else WALL_MARK

    return [[mark(8 * row + column) for column in range(maze.width)] for row in range(maze.height)]
