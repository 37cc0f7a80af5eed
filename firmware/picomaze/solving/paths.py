"""Steps through all the paths of a maze, and knows each one's number and their total."""

from picomaze import Refusal
from picomaze.compat import TYPE_CHECKING, const
from picomaze.solving.bitboard import holds, toggle
from picomaze.solving.counter import Counter
from picomaze.solving.maze import Maze
from picomaze.solving.solver import Solver

if TYPE_CHECKING:
    from collections.abc import Iterator

_WORTH_STEPPING = const(24)  # so few paths are quicker to step over than to count


def check_index(index: int, total: int | None) -> None:
    """While the total is not known, anything passes."""
    if total == 0:
        raise Refusal("this maze has no path")
    if total and not 1 <= index <= total:
        raise Refusal(f"there is no path {index}; the range is 1 to {total}")


class Cursor:
    """Stands on one of a maze's numbered paths: `cells[:length]`, or none if `length` is 0."""

    cells: memoryview
    length = 0
    total: int | None = None  # None until it is known
    seeking = False  # True from `seek` until `work` has got there

    def load(self, maze: Maze, order: str) -> None:
        """Stand on path 1."""
        raise NotImplementedError

    def index(self) -> int | None:
        """The path's number from 1, or None if there is no path or it is not yet known."""
        raise NotImplementedError

    def step(self, direction: int) -> bool:
        """Move to the next (1) or previous (-1) path. True if that wrapped round."""
        raise NotImplementedError

    def seek(self, index: int) -> None:
        """Set off for path `index`, from 1 to `total`. `load` and `step` cancel the seek."""
        raise NotImplementedError


class AllPaths(Cursor):
    """Counts and seeks in the background: call `work` while it returns True."""

    def __init__(self) -> None:
        self._solver = Solver()
        self._scout = Solver()  # goes ahead during a seek, so that a cancelled one changes nothing
        self._counter = Counter()
        self._maze: Maze | None = None
        self._order = ""
        self._place = 0  # paths from the first; negative after wrapping backwards: -1 is the last
        self._seek: Iterator[int] | None = None
        self.cells = self._solver.cells
        self.eighths_done = 0  # of the count or seek in hand

    def load(self, maze: Maze, order: str) -> None:
        if maze is not self._maze:
            self._maze = maze
            self.total = None
            self.eighths_done = 0
            self._counter.start(maze, maze.floor, maze.start)
        self._order = order
        self._solver.load(maze, order)
        self._arrive(0)

    def index(self) -> int | None:
        if not self.length:
            return None
        if self._place >= 0:
            return self._place + 1
        return None if self.total is None else self.total + self._place + 1

    def step(self, direction: int) -> bool:
        forwards = direction > 0
        wrapped = self._solver.next() if forwards else self._solver.previous()
        if wrapped:
            self._arrive(0 if forwards else -1)
        else:
            self._arrive(self._place + direction)
        return wrapped

    def seek(self, index: int) -> None:
        assert self._maze and self.total
        self._seek = self._seek_in_slices(self._maze, index - 1)
        self.seeking = True
        self.eighths_done = 0

    def cancel_seek(self) -> None:
        self._seek = None
        self.seeking = False

    def work(self) -> bool:
        """Do one slice of the count or the seek. False if there was nothing to do."""
        if self._seek:
            self.eighths_done = next(self._seek)
        elif self._maze is None or self.total is not None:
            return False
        elif self._counter.work():
            self.eighths_done = self._counter.eighths_done()
        else:
            self.total = self._counter.total()
        return True

    def _arrive(self, place: int) -> None:
        self._place = place
        self.cells = self._solver.cells
        self.length = self._solver.length()
        self.cancel_seek()

    def _seek_in_slices(self, maze: Maze, place: int) -> "Iterator[int]":
        """Fix the path move by move: at each fork, count the paths that go the first way, and
        pass over them all if the one wanted is not among them. Yields progress between slices."""
        scout, counter = self._scout, self._counter
        scout.load(maze, self._order)
        free = bytearray(maze.floor)
        toggle(free, maze.start)
        to_pass = place
        depth = 0
        while to_pass > _WORTH_STEPPING:
            cell = scout.cells[depth + 1]
            if scout.can_turn(depth):
                eighths = 8 * depth // (depth + 8)  # the first moves are by far the dearest
                yield eighths
                this_way = 1
                if not holds(maze.exit_board, cell):
                    counter.start(maze, free, cell)
                    while counter.work():
                        yield eighths
                    this_way = counter.total()
                if to_pass >= this_way:
                    to_pass -= this_way
                    scout.turn(depth)
                    continue
            toggle(free, cell)
            depth += 1
        for _ in range(to_pass):
            yield 7
            scout.next()
        self._solver, self._scout = scout, self._solver
        self._arrive(place)
        yield 7
