"""The `Paths` that does the library's work, sized for a computer or for a board."""

import sys

from picomaze import Refusal
from picomaze.compat import TYPE_CHECKING
from picomaze.library import PICO_SIDE
from picomaze.solving.maze import MAX_SIDE, Maze, cells_for
from picomaze.solving.memory import PICO_LIMITS, Limits
from picomaze.solving.paths import Paths

if TYPE_CHECKING:
    from collections.abc import Iterator

    from picomaze.library.maze_paths import Slices

_MOST_JUNCTIONS = 14_000  # so that any total has fewer digits than Python agrees to print
_TABLE_BYTES = 1 << 20
_SPARE_BYTES = 2048


class Solver(Paths):
    """Work on it inside `with`: if Ctrl-C cuts a slice short, the maze is loaded afresh."""

    question: object = None  # the maze, order and `shortest` of the result that has loaded it
    position: object = None  # the `Path` that it stands on, or the job that is moving it

    def __enter__(self) -> "Solver":
        return self

    def __exit__(self, _kind: object, error: object, _trace: object) -> None:
        if error and not isinstance(error, (Refusal, GeneratorExit)):
            self.question = None

    def moving(self, work: str, job: "Iterator[int]") -> "Slices[None]":
        """Run a job that takes the solver to another path, yielding after each of its slices."""
        self.position = job
        with self:
            for eighths in job:
                yield work, eighths
                if self.position is not job:
                    raise Refusal("another call has overtaken this one; ask again")

    def jump_to(self, moves: str) -> None:
        """Go at once to the first path that begins with those moves. It then has no number."""
        self.leave_path()
        self.spare.set_letters([moves.encode()])
        self.search.follow(self.spare)

    def finish_job(self) -> "Iterator[int]":
        """The job that `seek` or `find` has begun."""
        while self.work():
            yield self.eighths_done

    def step_to(self, number: int) -> "Iterator[int]":
        """A job that reaches a path without a count, by stepping over those before it."""
        self.jump_to("")
        for passed in range(1, number):
            if self.step(1):
                raise Refusal(f"there is no path {number}; the range is 1 to {passed}")
            yield 8 * passed // number


# A board's heap soon has no stretch long enough for another, so all results take turns with one.
_SHARED = Solver(PICO_LIMITS) if sys.implementation.name == "micropython" else None


def computer_limits(side: int = MAX_SIDE) -> Limits:
    return Limits(side, _MOST_JUNCTIONS, 9 * cells_for(side, side) + _TABLE_BYTES)


def solver_for(maze: Maze) -> Solver:
    if not _SHARED:
        return Solver(computer_limits(_side(maze)))
    if _side(maze) > PICO_SIDE:
        raise Refusal(f"too large: {maze.size()}; the limit is {PICO_SIDE}x{PICO_SIDE}")
    return _SHARED


def searcher_for(maze: Maze, shortest: bool) -> Paths:
    """A new `Paths` that can search but not count. Shortest paths need memory for a wave too."""
    side = _side(maze)
    return Paths(Limits(side, 1, (9 if shortest else 5) * cells_for(side, side) + _SPARE_BYTES))


def _side(maze: Maze) -> int:
    return max(maze.height, maze.width)
