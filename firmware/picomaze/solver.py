"""The depth-first search that steps from each path to the next, or to the one before.

It only ever enters a cell from which an exit can still be reached, so it never meets a dead end
and no step costs more than one walk down the stack and one back up. Only `Solver()` allocates.
"""

from picomaze.bitboard import copy, flood, neighbours, toggle
from picomaze.compat import const, micropython, ptr8
from picomaze.maze import CELL_STEPS, DIRECTIONS, Maze

# A "way" is the bit `1 << direction`. Each level of the stack is one byte: the low four bits are
# the ways from that cell that reach an exit, and the high four hold the way taken.
_WAYS = const(0x0F)
_TAKEN_SHIFT = const(4)
_LEVELS = const(64)

# An order of directions is kept as three lookups in one bytearray:
#   [ways]                the first of those ways
#   [_LATER + way]        the ways that come after it (after way 0, all of them)
#   [_STEP + way]         the change of cell, plus _STEP_BIAS to make it fit a byte
_LATER = const(16)
_STEP = const(25)
_STEP_BIAS = const(8)
_ORDER_SIZE = const(34)

_MAY_SPLIT = const(0x10)


@micropython.viper
def _survey_windows(table: object) -> object:
    """For each 3x3 window of free cells (bit 0 top left, in reading order): the ways out of its
    centre, plus _MAY_SPLIT unless they are all joined to each other inside the window."""
    entries = ptr8(table)
    for window in range(512):
        ways = (window >> 7 & 1) | (window >> 4 & 2) | (window << 1 & 4) | (window & 8)
        # Bit n: the corner between direction n and the one before it.
        corners = (window >> 6 & 1) | (window >> 7 & 2) | (window & 4) | (window << 3 & 8)
        groups = ways & ~((ways << 1 | ways >> 3) & corners)
        if groups & (groups - 1):
            ways |= _MAY_SPLIT
        entries[window] = ways


_WINDOWS = bytearray(512)  # a constant, shared by every Solver
_survey_windows(_WINDOWS)


class Solver:
    """Stands on one path: `cells[:length]`, from the start to an exit. `length` 0 means none."""

    def __init__(self) -> None:
        self.cells = bytearray(_LEVELS)
        self.length = 0
        self._stack = bytearray(_LEVELS)
        self._free = bytearray(8)  # floor that the path does not cover
        self._exits = bytearray(8)
        self._reached = bytearray(8)
        self._forwards = bytearray(_ORDER_SIZE)
        self._backwards = bytearray(_ORDER_SIZE)

    def load(self, maze: Maze, order: str) -> None:
        """Stand on the first path of `maze`, trying directions in `order`."""
        _tabulate(self._forwards, order, 0, 1)
        _tabulate(self._backwards, order, 3, -1)
        copy(self._exits, maze.exit_board)
        copy(self._free, maze.floor)
        toggle(self._free, maze.start)
        flood(self._reached, self._exits, self._free)
        self.cells[0] = maze.start
        self._stack[0] = neighbours(self._reached, maze.start)
        self.length = 1 if self._stack[0] else 0
        self.next()

    def next(self) -> bool:
        """Move to the following path. True if that wrapped round to the first."""
        return self._search(self._forwards, _LEVELS)

    def previous(self) -> bool:
        """Move to the path before. True if that wrapped round to the last."""
        return self._search(self._backwards, _LEVELS)

    def can_turn(self, depth: int) -> bool:
        """Whether a later path shares `cells[:depth + 1]` and then goes another way."""
        level = self._stack[depth]
        return bool(level & self._forwards[_LATER + (level >> _TAKEN_SHIFT)])

    def turn(self, depth: int) -> None:
        """Move to the first such path."""
        self._search(self._forwards, depth)

    @micropython.viper
    def _search(self, order: object, deepest: int) -> bool:
        """Retreat to the last level, no deeper than `deepest`, that has a way left in `order`.
        Take it, and then the first way at each level until an exit."""
        depth = int(self.length) - 1
        if depth < 0:
            return False
        lookup = ptr8(order)
        stack = ptr8(self._stack)
        cells = ptr8(self.cells)
        free = ptr8(self._free)
        exits = ptr8(self._exits)
        windows = ptr8(_WINDOWS)
        wrapped = False

        while True:
            cell = cells[depth]
            level = stack[depth]
            untried = level & lookup[_LATER + (level >> _TAKEN_SHIFT)]
            if untried and depth <= deepest:
                break
            if not depth:
                untried = level & _WAYS
                wrapped = True
                break
            free[cell >> 3] |= 1 << (cell & 7)
            depth -= 1

        ways = level & _WAYS
        while True:
            way = lookup[untried]
            stack[depth] = ways | way << _TAKEN_SHIFT
            cell += lookup[_STEP + way] - _STEP_BIAS
            depth += 1
            cells[depth] = cell
            row = cell >> 3
            column = cell & 7
            if exits[row] >> column & 1:
                break
            beside = free[row] ^ 1 << column
            free[row] = beside
            window = (beside << 1 >> column & 7) << 3
            if row:
                window |= free[row - 1] << 1 >> column & 7
            if row ^ 7:
                window |= (free[row + 1] << 1 >> column & 7) << 6
            # One way from here reaches an exit, or we would not have come. So do all that are
            # joined to it; only when the window cannot tell is a flood needed.
            ways = windows[window]
            if ways & _MAY_SPLIT:
                reached = self._reached
                flood(reached, self._exits, self._free)
                ways = int(neighbours(reached, cell))
            untried = ways

        stack[depth] = 0
        self.length = depth + 1
        return wrapped


def _tabulate(lookup: bytearray, order: str, first: int, stride: int) -> None:
    """Fill the lookups for `order`, read from position `first` in steps of `stride`."""
    later = lookup[_LATER] = _WAYS
    for rank in range(4):
        direction = DIRECTIONS.index(order[first + rank * stride])
        way = 1 << direction
        later ^= way
        lookup[_LATER + way] = later
        lookup[_STEP + way] = CELL_STEPS[direction] + _STEP_BIAS
        lookup[way] = way
        others = later
        while others:  # every subset of the later ways
            lookup[way | others] = way
            others = (others - 1) & later
