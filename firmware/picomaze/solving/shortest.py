"""The exact number of shortest paths, or of those that begin a certain way, a slice at a time.

A wave from the exits gives each cell its distance, and a shortest path is one that goes downhill
at every move. A cell's count is the sum of its downhill neighbours'. Counts can have any length,
so they are added a limb at a time: each pass over the wave finds one more limb of every count, and
leaves each cell's carry for the next.
"""

from picomaze.compat import const, half_word, micropython, ptr8, ptr16, ptr32
from picomaze.solving.distances import spread
from picomaze.solving.maze import EXIT, Maze

_LIMB_BITS = const(14)  # so that four limbs and a carry add up within 16 bits
_LIMB_MASK = const(0x3FFF)


class ShortestCounter:
    """An `interfaces.Counter` of the paths of least length. Only making it and `total` allocate.

    Whole counts are kept for a window of the wave that ends at the cell asked about, as wide as
    there is room for. The next few forks are usually in it.
    """

    def __init__(self, cells: int, marks: memoryview, table: memoryview) -> None:
        """From `start` on it owns `table`, and the ways in the search's `marks`."""
        self._marks = marks
        cells += cells & 1
        self._wave = table[: 2 * cells]  # the cells, nearest to an exit first
        self._sums = table[2 * cells : 4 * cells]  # by cell: carry and limb; at first the distances
        self._kept = table[4 * cells :]  # by limb, then by place back from the window's end
        self._place = self._start_place = self._asked = 0  # places are indexes into the wave
        self._window_end = self._window = self._limbs = self._most_limbs = 0
        self._adding = False

    def start(self, maze: Maze) -> None:
        """Also leaves only the downhill ways in the marks."""
        self._maze = maze
        reached = spread(maze, EXIT, self._sums, self._wave)
        self._mark_downhill(reached, maze.start)
        self._start_place = self._find(maze.start, reached - 1)
        self._most_limbs = 0
        self._begin(self._start_place, 1)

    def work(self) -> bool:
        if self._adding:
            self._adding = self._add_limb(self._limbs, self._window_end, self._window)
            self._limbs += 1
            self._most_limbs = max(self._most_limbs, self._limbs)
        return self._adding

    def eighths_done(self) -> int:
        return 8 * self._limbs // (self._limbs + 4)

    def total(self) -> int:
        total = 0
        for limb in range(self._limbs - 1, -1, -1):
            at = limb * self._window + self._window_end - self._asked
            total = total << _LIMB_BITS | half_word(self._kept, at)
        return total

    def rewind(self) -> None:
        self._place = self._start_place
        self._window = 0

    @micropython.viper
    def is_open(self, direction: int) -> bool:
        return ptr16(self._marks)[ptr16(self._wave)[int(self._place)]] >> direction & 1 != 0

    def start_way(self, direction: int) -> None:
        beside = half_word(self._wave, self._place) + self._maze.steps[direction]
        self._asked = self._find(beside, self._place)
        if not 0 <= self._window_end - self._asked < self._window:
            self._begin(self._asked, len(self._kept) // 2 // self._most_limbs)

    @micropython.viper
    def go(self, direction: int, route: ptr8, moves: int) -> int:
        marks = ptr16(self._marks)
        steps = ptr32(self._maze.steps)
        cell = ptr16(self._wave)[int(self._place)]
        while direction < 4:
            route[moves] = route[moves] & 15 | direction + 1 << 4
            moves += 1
            cell += steps[direction]
            direction = 0
            while direction < 4 and marks[cell] & 15 != 1 << direction:
                direction += 1
        self._place = self._find(cell, self._place)
        return moves

    def _begin(self, place: int, window: int) -> None:
        self._asked = self._window_end = place
        self._window = window
        self._limbs = 0
        self._adding = place >= 0

    @micropython.viper
    def _find(self, cell: int, place: int) -> int:
        """The cell's place, looking back from `place`; -1 if the wave never reached it."""
        wave = ptr16(self._wave)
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
    def _add_limb(self, limb: int, window_end: int, window: int) -> bool:
        """True if any count has more limbs."""
        wave = ptr16(self._wave)
        sums = ptr16(self._sums)
        kept = ptr16(self._kept)
        marks = ptr16(self._marks)
        stride = int(self._maze.stride)
        mask = _LIMB_MASK
        carries = 0
        for place in range(window_end + 1):
            cell = wave[place]
            ways = marks[cell] & 15
            total = sums[cell] >> _LIMB_BITS if limb else 0 if ways else 1
            if ways & 1:
                total += sums[cell + stride] & mask
            if ways & 2:
                total += sums[cell + 1] & mask
            if ways & 4:
                total += sums[cell - stride] & mask
            if ways & 8:
                total += sums[cell - 1] & mask
            sums[cell] = total
            carries |= total
        for back in range(window if window <= window_end else window_end + 1):
            kept[limb * window + back] = sums[wave[window_end - back]] & mask
        return carries > mask
