"""Steps through the paths of a maze, and knows each one's number and their total."""

from picomaze import Refusal
from picomaze.compat import TYPE_CHECKING, const
from picomaze.solving.counter import Counter
from picomaze.solving.maze import DIRECTIONS, Maze
from picomaze.solving.memory import Memory
from picomaze.solving.search import FINISHED, FOUND, Search, moves_of

if TYPE_CHECKING:
    from collections.abc import Iterator

    from picomaze.solving import interfaces
    from picomaze.solving.distances import Distances

_WORTH_STEPPING = const(100)  # so few paths are quicker to step over than to count
_SMALL_CELLS = const(1200)  # a 32x32 has fewer; loading a larger maze is a slice in itself


class Room:
    """The longest side of a maze, how many junctions a count may have, and the memory for it all.

    That needs 8 bytes a cell, 13 a junction and 2 KB more. The smaller a maze is, the more is left
    for the count's table, which is scratch for other work too.
    """

    def __init__(self, side: int, junctions: int, memory_bytes: int) -> None:
        self.side = side
        self.junctions = junctions
        self.memory_bytes = memory_bytes


PICO_ROOM = Room(64, 320, 40 * 1024)


class Paths:
    """Stands on one path, or on none if the maze has none, in memory that is allocated once.

    It counts and seeks in the background: call `work` while that returns True.
    """

    def __init__(self, room: Room) -> None:
        self._room = room
        self._memory = Memory(room.memory_bytes)
        self._cells = 0  # of the maze that the memory is shared out for
        self._counted: Maze | None = None  # the maze of `_all_total`
        self._all_total: int | None = None
        self._route_moves = 0
        self._route_index: int | None = None
        self._index: int | None = None  # from 1; until there is a total, 0 is the last path
        self._job: Iterator[int] | None = None
        self._is_away = False
        self.is_starting_over = False  # `single_step` has yet to find path 1
        self.has_path = False
        self.total: int | None = None  # None while `is_counting`, and if there are too many
        self.is_counting = False
        self.is_prepared = False  # `arrive` has a path to go to
        self.eighths_done = 0  # of the count or seek in hand

    def load(self, maze: Maze, order: str = DIRECTIONS) -> None:
        """Stand on path 1 of all."""
        self._count_all(maze)
        self.search.load(maze, order)
        self._find_first(order)

    def load_shortest(self, maze: Maze, order: str = DIRECTIONS) -> None:
        """Stand on path 1 of those of least length, which are then the only ones."""
        from picomaze.solving.shortest import ShortestCounter

        self._share_memory(maze.cells)
        self._count(maze, ShortestCounter(self._cells, self.search.marks, self._table))
        self.search.begin(maze, order)
        self._find_first(order)
        if maze.cells < _SMALL_CELLS:
            self.work()  # so that a small total is known at once

    def load_distances(self, maze: Maze) -> "Distances":
        """Stand on no path, but count them all. The distances last until the next load."""
        from picomaze.solving.distances import Distances

        self._count_all(maze)
        self.has_path = False
        return Distances(maze, self.search.marks, self._table)

    def too_many(self) -> bool:
        return self.total is None and not self.is_counting

    def index(self) -> int | None:
        """The path's number from 1, or None if there is no path or its number is not known."""
        return self._index if self.has_path and self._index and self._index > 0 else None

    def moves(self, first: int = 0, most: int = 0xFFFF) -> str:
        """The path as letters, or that part of it."""
        if not self.has_path:
            return ""
        route = self._route if self._is_away else self.search.levels
        length = self._route_moves if self._is_away else self.search.length() - 1
        return moves_of(route[first:], max(0, min(most, length - first)))

    def step(self, direction: int) -> bool:
        """Move to the next (1) or previous (-1) path. True if that wrapped round."""
        self.cancel()
        return self.has_path and self._step(direction)

    def check_total(self) -> None:
        if self.too_many():
            raise Refusal("this maze is too open: it has too many paths to count")

    def check_index(self, index: int) -> None:
        """Once the count has ended."""
        self.check_total()
        if not self.total:
            raise Refusal("this maze has no path")
        if not 1 <= index <= self.total:
            raise Refusal(f"there is no path {index}; the range is 1 to {self.total}")

    def seek(self, index: int) -> None:
        """Set off for a path that passes `check_index`. It is reached when `work` runs out."""
        self._begin_job(self._seek(index))

    def prepare(self, index: int) -> None:
        """As `seek`, but stay here until `arrive`."""
        self._begin_job(self._find_route(index))

    def find(self, pieces: list[bytes]) -> None:
        """Set off for the path whose moves pass `finding.check_moves`, and work out its number.

        It is reached when `work` runs out, after any count. With too many, it has no number.
        """
        self._begin_job(self._find(pieces))

    def prepare_random_turns(self, seed: int) -> None:
        """Prepare some path, with no number, from 30 random bits. It needs no total."""
        from picomaze.solving.random_turns import draw_route

        self.cancel()
        self._route_moves = draw_route(self.maze, seed, self._route, self._table)
        self._route_index = None
        self.is_prepared = True

    def leave_path(self) -> memoryview:
        """For whoever moves the search by hand: there is no number until the next `find`.

        It drops any seek or prepared path, and lends its route (see `search`) until the next.
        """
        self.cancel()
        self._index = None
        return self._route

    def arrive(self) -> None:
        self.search.follow(self._route, self._route_moves)
        self._index = self._route_index
        self.is_prepared = False

    def cancel(self) -> None:
        """Drop any seek or prepared path, and bring the search back from `single_step`."""
        self._job = None
        self.is_prepared = self.is_starting_over = False
        if self._is_away:
            self._is_away = False
            self.search.follow(self._route, self._route_moves)

    def work(self) -> bool:
        """Do one slice of the count or the seek. False if there was nothing to do."""
        if not self.is_counting:
            if not self._job:
                return False
            self.eighths_done = next(self._job)
            if self.eighths_done == 8:
                self._job = None
        elif self._counter.work():
            self.eighths_done = self._counter.eighths_done()
        else:
            self._end_count()
        return True

    def start_over(self) -> None:
        """Put the search back on the start, for `single_step` to find path 1 again."""
        self._go_away()
        self.is_starting_over = True
        self.search.retreat()

    def single_step(self) -> int:
        """One step of the search (see there). The path stood on is the one that it found last."""
        self._go_away()
        event = self.search.step()
        if event == FOUND:
            if self.is_starting_over:
                self._index = 1
            elif self._index is not None:
                self._index += 1
            self._is_away = self.is_starting_over = False
        elif event == FINISHED:
            self.is_starting_over = True
        return event

    def _go_away(self) -> None:
        self._job = None
        if self.has_path and not self._is_away:
            self._is_away = True
            self._route_moves = self.search.save(self._route)

    def _share_memory(self, cells: int) -> None:
        if cells != self._cells:
            memory = self._memory
            memory.taken = 0
            self.search = Search(cells, memory)
            self._route = memory.take(cells)  # the path prepared, or one that the search has left
            self._all = Counter(min(self._room.junctions, cells), self._route, memory)
            self._table = memory.rest()
            self._cells, self._counted = cells, None

    def _count_all(self, maze: Maze) -> None:
        self._share_memory(maze.cells)
        is_counted = maze is self._counted
        self._count(maze, self._all, not is_counted)
        if is_counted:
            self.total = self._all_total
        else:
            self._counted = None

    def _count(self, maze: Maze, counter: "interfaces.Counter", afresh: bool = True) -> None:
        self.maze = maze
        self._is_away = False
        self.cancel()
        self._counter = counter
        self.total = None
        self.eighths_done = 0
        self.is_counting = afresh
        if afresh:
            counter.start(maze)

    def _end_count(self) -> None:
        self.total = self._counter.total()
        self.is_counting = False
        if self.total and self._index is not None and self._index < 1:
            self._index += self.total
        if self._counter is self._all:
            self._counted, self._all_total = self.maze, self.total

    def _find_first(self, order: str) -> None:
        self._order = order
        self._index = 1
        self.has_path = self.search.next() == FOUND

    def _step(self, direction: int) -> bool:
        search = self.search
        if (search.next() if direction > 0 else search.previous()) == FOUND:
            if self._index is not None:
                self._index += direction
            return False
        search.next() if direction > 0 else search.previous()
        self._index = 1 if direction > 0 else self.total or 0
        return True

    def _begin_job(self, job: "Iterator[int]") -> None:
        """A job yields its eighths done between slices, and 8 when it is finished."""
        self.cancel()
        self._job = job
        self.eighths_done = 0

    def _seek(self, index: int) -> "Iterator[int]":
        counted = index if index > _WORTH_STEPPING else 1
        for eighths in self._find_route(counted):
            yield min(eighths, 7)
        self.arrive()
        for _ in range(index - counted):
            yield 7
            self._step(1)
        yield 8

    def _find(self, pieces: list[bytes]) -> "Iterator[int]":
        from picomaze.solving.finding import count_before, write_route

        moves = write_route(pieces, self._route)
        index = None
        if self.total:
            index = 1 + (yield from count_before(self._counter, self._order, self._route, moves))
        self._route_moves, self._route_index = moves, index
        self.arrive()
        yield 8

    def _find_route(self, index: int) -> "Iterator[int]":
        """At each fork, count the paths that go the first way or the last, whichever is nearer to
        the one wanted, and drop that way if it is not among them. Once the one wanted is the first
        that is left, the search can find the rest."""
        counter = self._counter
        counter.rewind()
        order = [DIRECTIONS.index(letter) for letter in self._order]
        to_pass, left, moves, forks = index - 1, self.total or 0, 0, 0
        while to_pass:
            ways = [direction for direction in order if counter.is_open(direction)]
            eighths = 8 * forks // (forks + 8)  # the first forks are by far the dearest
            while len(ways) > 1:
                cut = 1 if 2 * to_pass < left else len(ways) - 1
                counter.start_way(ways[0 if cut == 1 else -1])
                while counter.work():
                    yield eighths
                before_cut = counter.total() or 0
                if cut > 1:
                    before_cut = left - before_cut
                if to_pass < before_cut:
                    ways, left = ways[:cut], before_cut
                else:
                    ways, left, to_pass = ways[cut:], left - before_cut, to_pass - before_cut
            moves = counter.go(ways[0], self._route, moves)
            forks += 1
            yield eighths
        self._route_moves, self._route_index = moves, index
        self.is_prepared = True
        yield 8
