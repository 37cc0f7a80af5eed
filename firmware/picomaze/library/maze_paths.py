"""The paths of one maze: listed, counted, picked by number and checked.

Long work is written once, as a generator that yields between slices and returns its result. The
plain calls, such as `count`, run those generators to their end.
"""

from picomaze import Refusal
from picomaze.compat import TYPE_CHECKING
from picomaze.library.path import Path
from picomaze.library.solver import Solver, searcher_for, solver_for
from picomaze.solving.finding import BadMove as BadMove
from picomaze.solving.finding import check_moves
from picomaze.solving.maze import Maze, check_order
from picomaze.solving.paths import WORTH_STEPPING, Paths

if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Iterable, Iterator
    from typing import TypeVar

    from picomaze.library.steps import Step
    from picomaze.library.wave import WaveStep

    Result = TypeVar("Result")
    MazeText = str | Iterable[Iterable[str]] | Maze
    # Between slices, it is given the name of the work and the eighths done. False gives a count up.
    Progress = Callable[[str, int], bool | None]
    # It yields what a `Progress` is given, and may be sent what that returns.
    Slices = Generator[tuple[str, int], bool | None, Result]

MOST_STEPPED_OVER = 100_000  # paths, when there is no total to seek by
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
        self._question = self.maze, self.order, shortest  # see `Solver.question`
        self.total: int | None = None  # the number of paths, once a count has found it
        self.too_many = False  # a count has found the maze too open

    def __iter__(self) -> "Iterator[Path]":
        return self.starting_at(1) if self._loaded().has_path else iter(())

    def __repr__(self) -> str:
        return f"<the {'shortest ' if self.shortest else ''}paths of a {self.maze.size()} maze>"

    def count(self) -> int:
        """The exact number of paths, found without listing them. Raises TooMany or GivenUp."""
        return self._exact(self.run(self.counting()))

    def path(self, number: int) -> Path:
        """The path with that number, from 1."""
        return self.run(self.seeking(number))

    def check(self, moves: "str | Iterable[str]", numbered: bool = True) -> Path:
        """The path with those moves, in either case. Raises BadMove if they are not a path.

        Its number is None if the paths are too many to count, or if the count is given up.
        It is None too without `numbered`, which saves counting at each fork.
        """
        return self.run(self.checking(moves, numbered))

    def run(self, slices: "Slices[Result]") -> "Result":
        """Run slices to their end, calling `progress` between them, and return their result."""
        answer = None
        while True:
            try:
                work, eighths = slices.send(answer)
            except StopIteration as end:
                return end.value
            answer = self._progress(work, eighths) if self._progress else None

    def counting(self) -> "Slices[int | None]":
        """`count` in slices, returning None where that raises. It resumes any earlier count."""
        while True:
            with self._loaded() as solver:
                if solver.is_counting:
                    solver.work()
            if not solver.is_counting:
                self.total, self.too_many = solver.total, solver.too_many()
                return self.total
            if (yield "Counting", solver.eighths_done) is False:
                return None

    def seeking(self, number: int) -> "Slices[Path]":
        """`path` in slices."""
        if not isinstance(number, int):
            raise Refusal(f"a path's number is a whole number, not {number!r}")
        solver = self._loaded()
        if not solver.has_path:
            raise Refusal("this maze has no path")
        if not 1 <= number <= WORTH_STEPPING and (yield from self.counting()):
            solver.check_index(number)
            solver.seek(number)
            job = solver.finish_job()
        elif 1 <= number <= MOST_STEPPED_OVER:
            job = self._loaded().step_to(number)
        else:
            raise Refusal(f"without a total, only paths 1 to {MOST_STEPPED_OVER:,} can be reached")
        yield from solver.moving("Seeking", job)
        return self._here(number)

    def checking(self, moves: "str | Iterable[str]", numbered: bool = True) -> "Slices[Path]":
        """`check` in slices."""
        letters = "".join(_text_of(moves, _AS_MOVES).replace(",", " ").split()).upper()
        solver = self._loaded()
        check_moves(self.maze, solver.search.ways, [letters.encode()])
        if not (numbered and (yield from self.counting())):
            return Path(self.maze, None, letters)
        solver.find([letters.encode()])
        yield from solver.moving("Numbering", solver.finish_job())
        return self._here(solver.index())

    def picking(self, getrandbits: "Callable[[int], int]") -> "Slices[Path]":
        """Pick any path with equal chance or, if they are too many to count, by random turns."""
        from picomaze.solving.random_turns import SEED_BITS, random_below

        total = yield from self.counting()
        if not (self._solver.too_many() and self._solver.has_path):
            number = 1 + random_below(self._exact(total) or 1, getrandbits)
            return (yield from self.seeking(number))
        with self._solver as solver:
            solver.position = None
            solver.prepare_random_turns(getrandbits(SEED_BITS))
            solver.arrive()
        return self._here(None)

    def neighbour(self, path: Path, backwards: bool = False) -> Path:
        """The path after that one, or before it. The last path and the first are neighbours."""
        if not isinstance(path, Path):
            raise Refusal("give a path, such as `path` or `check` returns")
        if path.numbered_by != self._question:
            path = self.check(path.moves, numbered=False)
        return next(self._walk(path, -1 if backwards else 1))

    def starting_at(self, number: int) -> "Iterator[Path]":
        """The path with that number, and all that follow it."""
        return self._onwards(self.path(number))

    def distances(self) -> list[list[int | None]]:
        """Each cell's moves from the start, by row and column. None if it cannot be reached."""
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
        return steps_of(paths)

    def wave(self) -> "Iterator[WaveStep]":
        """Each cell that the breadth-first wave takes from its queue."""
        from picomaze.library.wave import Wave

        return Wave(self.maze).steps()

    def _exact(self, total: int | None) -> int:
        """Return `total`. If it is None, raise TooMany or GivenUp to say why."""
        if self.too_many:
            raise TooMany("this maze is too open: it has too many paths to count")
        if total is None:
            raise GivenUp("the count was given up")
        return total

    def _loaded(self) -> Solver:
        """The solver, with this maze in it."""
        solver = self._solver
        if solver.question is not self._question:
            solver.question = solver.position = None
            self._load(solver)
            solver.question = self._question
        return solver

    def _load(self, paths: Paths) -> None:
        (paths.load_shortest if self.shortest else paths.load)(self.maze, self.order)

    def _here(self, number: int | None) -> Path:
        """The path that the solver stands on."""
        path = self._solver.position = Path(self.maze, number, self._solver.moves())
        path.numbered_by = self._question
        return path

    def _onwards(self, first: Path) -> "Iterator[Path]":
        yield first
        for path in self._walk(first, 1):
            if path.number == 1:
                return
            yield path

    def _walk(self, path: Path, direction: int) -> "Iterator[Path]":
        """Each path in turn from that one, without end. A generator's frame is allocated once."""
        while True:
            with self._loaded() as solver:
                if solver.position is not path:
                    solver.jump_to(path.moves)
                solver.position = None
                if solver.step(direction):
                    path = self._here(1 if direction > 0 else self.total)
                else:
                    path = self._here(path.number + direction if path.number else None)
            yield path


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
