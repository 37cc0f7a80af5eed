"""The paths of one maze: listed, counted, picked by number and checked."""

from picomaze import Refusal
from picomaze.compat import TYPE_CHECKING
from picomaze.library.path import Path
from picomaze.library.solver import Solver, searcher_for, solver_for
from picomaze.solving.maze import Maze, check_order
from picomaze.solving.paths import Paths

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

    from picomaze.library.steps import Step
    from picomaze.library.wave import WaveStep

    MazeText = str | Iterable[Iterable[str]] | Maze
    # Told what is under way and its eighths done, between slices. False gives a count up.
    Progress = Callable[[str, int], bool | None]

MOST_STEPPED_OVER = 100_000  # paths, when there is no total to seek by
_WORTH_STEPPING = 100  # so few are quicker to step over than to count
_AS_ROWS = "give a maze as text, or as a list of rows such as 'S.#E'"
_AS_MOVES = "give moves as text, such as 'DDRR'"


class TooMany(Refusal):
    """The maze is too open for its paths to be counted."""


class GivenUp(Refusal):
    """`progress` returned False. To ask again carries on with the count."""


class MazePaths:
    """What `picomaze.solve` returns. Loops over it and calls on it can be mixed freely."""

    def __init__(
        self, maze: "MazeText", order: str, shortest: bool, progress: "Progress | None"
    ) -> None:
        self.maze = maze if isinstance(maze, Maze) else Maze(_rows_of(maze))
        self.order = str(order).upper()
        check_order(self.order)
        self.shortest = shortest
        self._progress = progress
        self._solver = solver_for(self.maze)
        self._ticket = object()  # for `Solver.user`: `self` there would keep its memory in a cycle
        self._stood_on: Path | None = None  # by the solver, if that is known

    def __iter__(self) -> "Iterator[Path]":
        return self._onwards(self._here(1), 1) if self._rewind() else iter(())

    def __repr__(self) -> str:
        return f"<the {'shortest ' if self.shortest else ''}paths of a {self.maze.size()} maze>"

    def count(self) -> int:
        """Exactly, without listing them. It can raise TooMany or GivenUp."""
        with self._loaded() as paths:
            while paths.is_counting:
                paths.work()
                if paths.is_counting and not self._report("Counting", paths.eighths_done):
                    raise GivenUp("the count was given up")
        if paths.total is None:
            raise TooMany("this maze is too open: it has too many paths to count")
        return paths.total

    def path(self, number: int) -> Path:
        """By its number, from 1."""
        if not isinstance(number, int):
            raise Refusal(f"a path's number is a whole number, not {number!r}")
        if not self._rewind():
            raise Refusal("this maze has no path")
        if not 1 <= number <= _WORTH_STEPPING and self._can_count():
            self._solver.check_index(number)
            self._solver.seek(number)
            self._finish("Seeking")
            return self._here(number)
        if not 1 <= number <= MOST_STEPPED_OVER:
            raise Refusal(f"without a total, only paths 1 to {MOST_STEPPED_OVER:,} can be reached")
        with self._loaded() as paths:
            for passed in range(1, number):
                if paths.step(1):
                    raise Refusal(f"there is no path {number}; the range is 1 to {passed}")
                self._report("Seeking", 8 * passed // number)
        return self._here(number)

    def starting_at(self, number: int) -> "Iterator[Path]":
        """That path, and all that follow it."""
        return self._onwards(self.path(number), number)

    def check(self, moves: "str | Iterable[str]", numbered: bool = True) -> Path:
        """The path with those moves, in either case, or else raise BadMove.

        Its number is None if the paths are too many to count, or if the count is given up.
        It is None too without `numbered`, which saves counting at each fork.
        """
        from picomaze.solving.finding import check_moves

        letters = "".join(_text_of(moves, _AS_MOVES).replace(",", " ").split()).upper()
        check_moves(self._loaded(), [letters.encode()])
        if not (numbered and self._can_count()):
            return Path(self.maze, None, letters)
        self._solver.find([letters.encode()])
        self._finish("Numbering")
        return Path(self.maze, self._solver.index(), letters)

    def distances(self) -> list[list[int | None]]:
        """By row and column, moves from the start. None for a wall, or a cell out of reach."""
        from picomaze.library.wave import Wave

        return Wave(self.maze).distances()

    def shortest_moves(self) -> int | None:
        """How many moves the nearest exit is from the start. None if there is no path."""
        from picomaze.library.wave import Wave

        return Wave(self.maze).to_nearest_exit()

    def steps(self) -> "Iterator[Step]":
        """Each push and pop of the depth-first search, until it has found every path."""
        from picomaze.library.steps import steps_of

        paths = searcher_for(self.maze, self.shortest)
        self._load(paths)
        return steps_of(paths, self.order)

    def wave(self) -> "Iterator[WaveStep]":
        """Each cell that the breadth-first wave takes from its queue."""
        from picomaze.library.wave import Wave

        return Wave(self.maze).steps()

    def _loaded(self) -> Solver:
        """The solver, with this maze in it."""
        solver = self._solver
        if solver.user is not self._ticket:
            solver.user = self._stood_on = None
            self._load(solver)
            solver.user = self._ticket
        return solver

    def _load(self, paths: Paths) -> None:
        (paths.load_shortest if self.shortest else paths.load)(self.maze, self.order)

    def _here(self, number: int) -> Path:
        self._stood_on = Path(self.maze, number, self._solver.moves())
        return self._stood_on

    def _rewind(self) -> bool:
        """Put the solver on path 1. False if there is none."""
        self._stood_on = None
        with self._loaded() as paths:
            if paths.has_path:
                paths.search.follow(paths.search.levels, 0)
        return paths.has_path

    def _onwards(self, path: Path, number: int) -> "Iterator[Path]":
        while True:
            yield path
            with self._loaded() as paths:
                if self._stood_on is not path:
                    _go_back_to(path, paths)
                self._stood_on = None
                if paths.step(1):
                    return
            number += 1
            path = self._here(number)

    def _can_count(self) -> bool:
        try:
            self.count()
        except (TooMany, GivenUp):
            return False
        return True

    def _finish(self, work: str) -> None:
        """Take the solver to the path that it has set off for."""
        self._stood_on = None
        with self._solver as paths:
            while paths.work():
                self._report(work, paths.eighths_done)

    def _report(self, work: str, eighths: int) -> bool:
        """False to give up. A callback that only watches may return None."""
        return not self._progress or self._progress(work, eighths) is not False


def _go_back_to(path: Path, paths: Paths) -> None:
    from picomaze.solving.finding import write_route

    route = memoryview(bytearray(len(path.moves)))
    paths.search.follow(route, write_route([path.moves.encode()], route))


def _rows_of(maze: "str | Iterable[Iterable[str]]") -> list[str]:
    """Indents and blank lines are dropped, so that a maze can stand between triple quotes."""
    if isinstance(maze, str):
        maze = maze.replace("/", "\n").replace("\r", "\n").split("\n")
    try:
        rows = [_text_of(row, _AS_ROWS).strip() for row in maze]
    except TypeError:
        raise Refusal(_AS_ROWS)
    return [row for row in rows if row]


def _text_of(letters: "str | Iterable[str]", advice: str) -> str:
    try:
        return letters if isinstance(letters, str) else "".join(letters)
    except TypeError:
        raise Refusal(advice)
