"""The breadth-first wave from the start: its distances, and its queue step by step."""

from picomaze.compat import TYPE_CHECKING, half_word
from picomaze.library.path import place_of
from picomaze.solving.distances import UNREACHED, spread
from picomaze.solving.maze import Maze

if TYPE_CHECKING:
    from collections.abc import Iterator


class Wave:
    """A breadth-first search, which tries directions in the order DRUL and passes through exits."""

    def __init__(self, maze: Maze) -> None:
        self._maze = maze
        self._distances = memoryview(bytearray(2 * maze.cells))
        self._queue = memoryview(bytearray(2 * maze.cells))  # every cell that was ever in it
        self._reached = spread(maze, ord("S"), self._distances, self._queue)

    def distances(self) -> list[list[int | None]]:
        maze = self._maze
        firsts = [maze.cell(row, 0) for row in range(maze.height)]
        return [[self._to(cell) for cell in range(at, at + maze.width)] for at in firsts]

    def to_nearest_exit(self) -> int | None:
        nearest = min(half_word(self._distances, cell) for cell in self._maze.exits())
        return nearest if nearest < UNREACHED else None

    def steps(self) -> "Iterator[WaveStep]":
        """Replay the search. A cell joined the queue when the first of its neighbours was taken."""
        tail = 1
        for head in range(self._reached):
            cell, old_tail = half_word(self._queue, head), tail
            for step in self._maze.steps:
                if tail < self._reached and half_word(self._queue, tail) == cell + step:
                    tail += 1
            yield WaveStep(self, half_word(self._distances, cell), head, old_tail, tail)

    def queued(self, first: int, end: int) -> tuple[tuple[int, int], ...]:
        """Return the slice `[first:end]` of all the cells, in the order of joining the queue."""
        return tuple([place_of(self._maze, half_word(self._queue, at)) for at in range(first, end)])

    def _to(self, cell: int) -> int | None:
        moves = half_word(self._distances, cell)
        return moves if moves < UNREACHED else None


class WaveStep:
    """`cell` leaves the queue, and its new neighbours are `added`. It is `distance` moves from the
    start, and they are one more. `waiting` is the length of the queue afterwards."""

    def __init__(self, wave: Wave, distance: int, head: int, old_tail: int, tail: int) -> None:
        self.cell = wave.queued(head, head + 1)[0]
        self.distance = distance
        self.added = wave.queued(old_tail, tail)
        self.waiting = tail - head - 1
        self._wave = wave
        self._tail = tail

    @property
    def queue(self) -> tuple[tuple[int, int], ...]:
        """The queue after this step, with the next cell to leave it first."""
        return self.front(self.waiting)

    def front(self, count: int) -> tuple[tuple[int, int], ...]:
        """Return `queue[:count]`, at a cost that does not grow with the queue."""
        head = self._tail - self.waiting
        return self._wave.queued(head, min(head + count, self._tail))

    def __repr__(self) -> str:
        return f"WaveStep({self.cell}, distance={self.distance}, waiting={self.waiting})"
