"""The exact number of shortest paths, or of those that begin a certain way, a slice at a time.

A wave from the exits gives each cell its distance, and a shortest path is one that goes downhill
at every move. A cell's count is the sum of its downhill neighbours'. A cell with only one way down
has the count of the first fork that it leads to, so only forks are added up; an exit is a fork too.

Counts can have any length, so they are added a limb at a time: each pass over the forks finds one
more limb of every count, and leaves each fork's carry for the next.
"""

from picomaze.compat import const, micropython, ptr8, ptr16, ptr32
from picomaze.solving.distances import spread
from picomaze.solving.maze import EXIT, Maze

_LIMB_BITS = const(14)  # so that four limbs and a carry add up within 16 bits
_LIMB_MASK = const(0x3FFF)
_ONE_WAY = const(1 << 1 | 1 << 2 | 1 << 4 | 1 << 8)  # a bit for each mask that has one way


class ShortestCounter:
    """An `interfaces.Counter` of the paths of least length. Only making it and `total` allocate.

    Whole counts are kept for a window of the forks that ends at the one asked about, as wide as
    there is room for. The next few that are asked about are usually in it.
    """

    def __init__(self, cells: int, marks: memoryview, table: memoryview) -> None:
        """From `start` on it owns `table`, and the ways in the search's `marks`."""
        self._marks = marks
        cells += cells & 1
        # By cell, at first its distance. Then a fork's carry and limb, or else the cell's fork.
        self._sums = table[: 2 * cells]
        # At first the whole wave. Then its forks, nearest to an exit first, and then the window.
        self._wave = table[2 * cells :]
        self._forks = self._here = self._asked = 0  # a fork is asked for by its place in the wave
        self._window_end = self._window = self._count_bytes = self._limbs = self._most_limbs = 0
        self._adding = False

    def start(self, maze: Maze) -> None:
        """Also leaves only the downhill ways in the marks."""
        self._maze = maze
        reached = spread(maze, EXIT, self._sums, self._wave)
        self._mark_downhill(reached, maze.start)
        self._forks = self._keep_forks(reached, maze.steps)
        self._most_limbs = self._count_bytes = 0
        self._begin(self._place_of(maze.start), 1)

    def work(self) -> bool:
        if self._adding:
            self._adding = self._add_limb(self._limbs, self._window_end, self._maze.steps)
            self._keep_limb(self._limbs * _LIMB_BITS, self._window_end, self._window)
            self._limbs += 1
            self._most_limbs = max(self._most_limbs, self._limbs)
        return self._adding

    def eighths_done(self) -> int:
        return 8 * self._limbs // (self._limbs + 4)

    def total(self) -> int:
        first = 2 * self._forks + (self._window_end - self._asked) * self._count_bytes
        end = first + (self._limbs * _LIMB_BITS + 7) // 8
        return int.from_bytes(self._wave[first:end], "little")

    def rewind(self) -> None:
        self._here = self._maze.start
        self._window = 0
        self._count_bytes = self._most_limbs * _LIMB_BITS // 8 + 2

    def is_open(self, direction: int) -> bool:
        return bool(self._marks[2 * self._here] >> direction & 1)

    def start_way(self, direction: int) -> None:
        self._asked = self._place_of(self._here + self._maze.steps[direction])
        if not 0 <= self._window_end - self._asked < self._window:
            self._begin(self._asked, (len(self._wave) - 2 * self._forks) // self._count_bytes)

    @micropython.viper
    def go(self, direction: int, route: ptr8, moves: int) -> int:
        marks = ptr16(self._marks)
        steps = ptr32(self._maze.steps)
        cell = int(self._here)
        while direction < 4:
            route[moves] = route[moves] & 15 | direction + 1 << 4
            moves += 1
            cell += steps[direction]
            direction = 0
            while direction < 4 and marks[cell] & 15 != 1 << direction:
                direction += 1
        self._here = cell
        return moves

    def _begin(self, place: int, window: int) -> None:
        self._asked = self._window_end = place
        self._window = window
        self._limbs = 0
        self._adding = place >= 0

    @micropython.viper
    def _place_of(self, cell: int) -> int:
        """Of the fork that has the cell's count; -1 if the wave never came there."""
        place = int(self._forks) - 1
        wave = ptr16(self._wave)
        if _ONE_WAY >> (ptr16(self._marks)[cell] & 15) & 1:
            cell = ptr16(self._sums)[cell]
        while place >= 0 and wave[place] ^ cell:
            place -= 1
        return place

    @micropython.viper
    def _mark_downhill(self, reached: int, start: int) -> object:
        wave = ptr16(self._wave)
        distance = ptr16(self._sums)
        marks = ptr16(self._marks)
        stride = int(self._maze.stride)
        marks[start] = 0
        for place in range(reached):
            cell = wave[place]
            height = distance[cell]
            marks[cell] = (  # each difference is negative if that neighbour is lower
                (distance[cell + stride] - height >> 16 & 1)
                | (distance[cell + 1] - height >> 16 & 2)
                | (distance[cell - stride] - height >> 16 & 4)
                | (distance[cell - 1] - height >> 16 & 8)
            )

    @micropython.viper
    def _keep_forks(self, reached: int, steps: ptr32) -> int:
        """Drop all other cells from the wave, and tell each its fork. Returns how many are left."""
        wave = ptr16(self._wave)
        fork_of = ptr16(self._sums)
        marks = ptr16(self._marks)
        forks = 0
        for place in range(reached):
            cell = wave[place]
            ways = marks[cell] & 15
            if _ONE_WAY >> ways & 1:
                fork_of[cell] = fork_of[cell + steps[(ways >> 1) - (ways >> 3)]]  # its bit's number
            else:
                fork_of[cell] = wave[forks] = cell
                forks += 1
        return forks

    @micropython.viper
    def _add_limb(self, limb: int, last: int, steps: ptr32) -> bool:
        """For the forks up to the place `last`. True if any count has more limbs."""
        wave = ptr16(self._wave)
        sums = ptr16(self._sums)
        marks = ptr16(self._marks)
        one_way = _ONE_WAY  # viper would build a large constant afresh at each use
        mask = _LIMB_MASK
        carries = 0
        for place in range(last + 1):
            cell = wave[place]
            ways = marks[cell] & 15
            total = sums[cell] >> _LIMB_BITS if limb else 0 if ways else 1
            direction = 0
            while ways:
                if ways & 1:
                    below = cell + steps[direction]
                    if one_way >> (marks[below] & 15) & 1:
                        below = sums[below]
                    total += sums[below] & mask
                ways >>= 1
                direction += 1
            sums[cell] = total
            carries |= total
        return carries > mask

    @micropython.viper
    def _keep_limb(self, bit: int, last: int, window: int) -> object:
        """Put it into each count of the window. They are in bytes, lowest first."""
        wave = ptr16(self._wave)
        sums = ptr16(self._sums)
        kept = ptr8(self._wave)
        size = int(self._count_bytes)
        at = 2 * int(self._forks) + (bit >> 3)
        bit &= 7
        for back in range(window if window <= last else last + 1):
            bits = (sums[wave[last - back]] & _LIMB_MASK) << bit | kept[at] & (1 << bit) - 1
            kept[at] = bits & 255
            kept[at + 1] = bits >> 8 & 255
            kept[at + 2] = bits >> 16
            at += size
