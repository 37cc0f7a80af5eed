"""The depth-first search that steps from each path to the next, or to the one before.

It only ever enters a cell from which an exit can still be reached, so it never meets a dead end
and no step costs more than one walk down the stack and one back up. Only `Solver()` allocates.
"""

from picomaze.compat import const, micropython, ptr8, ptr32
from picomaze.solving.maze import BIASED_STEPS, DIRECTIONS, Maze

# A "way" is the bit `1 << direction`. All state is one bytearray, laid out at these offsets.
_LENGTH = const(0)  # cells in the path
_FREE = const(4)  # bitboard of floor that the path does not cover; the bytes either side stay 0
_REACHED = const(16)  # bitboard of what the last flood reached; the bytes either side stay 0
_EXITS = const(28)  # bitboard
_STEPS = const(36)  # by way: its entry of BIASED_STEPS
_FORWARDS = const(45)  # the order of directions
_BACKWARDS = const(70)  # the same, reversed
_CELLS = const(95)  # by level: the path's cell
_STACK = const(159)  # by level: the ways that reach an exit | the way taken << 4
_STATE_SIZE = const(224)

# An order is two lookups: [ways] gives the first of those ways, [_LATER + way] all that follow it.
_LATER = const(16)
_WAYS = const(0x0F)
_TOP_LEVEL = const(63)
_MAY_SPLIT = const(0x10)

# As 32-bit words, a bitboard is two halves: rows 0-3 and rows 4-7.
_FIRST_COLUMN = const(0x01010101)
_UPPER_THREE_ROWS = const(0x00FFFFFF)


class Solver:
    """Stands on one path: `cells[:length()]`, from the start to an exit. Length 0 means none."""

    def __init__(self) -> None:
        self._state = bytearray(_STATE_SIZE)
        self.cells = memoryview(self._state)[_CELLS:_STACK]

    def load(self, maze: Maze, order: str) -> None:
        """Stand on the first path of `maze`, trying directions in `order`."""
        state = self._state
        _tabulate(state, order, _FORWARDS)
        _tabulate(state, order, _BACKWARDS)
        for row in range(8):
            state[_FREE + row] = maze.floor[row]
            state[_EXITS + row] = maze.exit_board[row]
        state[_FREE + (maze.start >> 3)] ^= 1 << (maze.start & 7)
        state[_CELLS] = maze.start
        state[_STACK] = _ways_to_exits(state, maze.start)
        state[_LENGTH] = 1 if state[_STACK] else 0
        self.next()

    def length(self) -> int:
        return self._state[_LENGTH]

    def next(self) -> bool:
        """Move to the following path. True if that wrapped round to the first."""
        return _search(self._state, _FORWARDS, _TOP_LEVEL)

    def previous(self) -> bool:
        """Move to the path before. True if that wrapped round to the last."""
        return _search(self._state, _BACKWARDS, _TOP_LEVEL)

    def can_turn(self, depth: int) -> bool:
        """Whether a later path shares `cells[:depth + 1]` and then goes another way."""
        level = self._state[_STACK + depth]
        return bool(level & self._state[_FORWARDS + _LATER + (level >> 4)])

    def turn(self, depth: int) -> None:
        """Move to the first such path."""
        _search(self._state, _FORWARDS, depth)


@micropython.viper
def _search(state: ptr8, order: int, deepest: int) -> bool:
    """Retreat to the last level, no deeper than `deepest`, that has a way left in `order`. Take
    it, and then the first way at each level until an exit. True if no level had one left."""
    depth = state[_LENGTH] - 1
    if depth < 0:
        return False
    windows = ptr8(_WINDOWS)
    later = order + _LATER
    wrapped = False

    while True:
        cell = state[_CELLS + depth]
        ways = state[_STACK + depth]
        untried = state[(ways >> 4) + later] & ways
        if untried and depth <= deepest:
            break
        if not depth:
            untried = ways & _WAYS
            wrapped = True
            break
        row = (cell >> 3) + _FREE
        state[row] = 1 << (cell & 7) | state[row]
        depth -= 1

    ways &= _WAYS
    while True:
        way = state[order + untried]
        state[_STACK + depth] = way << 4 | ways
        cell = state[_STEPS + way] - 8 + cell
        depth += 1
        state[_CELLS + depth] = cell
        row = cell >> 3
        column = cell & 7
        if state[_EXITS + row] >> column & 1:
            break
        beside = 1 << column ^ state[_FREE + row]
        state[_FREE + row] = beside
        # One way from here reaches an exit, or we would not have come. So do all that are joined
        # to it; only when the cells round about cannot tell is a flood needed.
        ways = windows[
            (state[row + (_FREE - 1)] << 1 >> column & 0o007)
            | (beside << 4 >> column & 0o070)
            | (state[row + (_FREE + 1)] << 7 >> column & 0o700)
        ]
        if ways & _MAY_SPLIT:
            ways = int(_ways_to_exits(state, cell))
        untried = ways

    state[_STACK + depth] = 0
    state[_LENGTH] = depth + 1
    return wrapped


@micropython.viper
def _ways_to_exits(state: ptr8, cell: int) -> int:
    """Flood the free cells from the exits, and return the ways from `cell` into the flood."""
    words = ptr32(state)
    first_column = _FIRST_COLUMN
    has_left = ~first_column
    has_right = ~(first_column << 7)
    words[_REACHED >> 2] = 0
    words[(_REACHED >> 2) + 1] = 0
    half = 1
    dry = words[(_FREE >> 2) + 1]
    fresh = words[(_EXITS >> 2) + 1] & dry
    # Fill one half until it stops growing, then whatever that spills into the other, and so on.
    while True:
        while fresh:
            dry ^= fresh
            fresh = (
                fresh << 8
                | (fresh >> 8 & _UPPER_THREE_ROWS)
                | (fresh << 1 & has_left)
                | (fresh >> 1 & has_right)
            ) & dry
        wet = words[(_FREE >> 2) + half] ^ dry
        words[(_REACHED >> 2) + half] = wet
        spill = (wet << 24 | words[_EXITS >> 2]) if half else (wet >> 24 & 0xFF)
        half ^= 1
        dry = words[(_FREE >> 2) + half] ^ words[(_REACHED >> 2) + half]
        fresh = spill & dry
        if not fresh:
            break

    row = (cell >> 3) + _REACHED
    column = cell & 7
    return (
        (state[row + 1] >> column & 1)
        | (state[row] >> column & 2)
        | (state[row - 1] << 2 >> column & 4)
        | (state[row] << 4 >> column & 8)
    )


def _tabulate(state: bytearray, order: str, at: int) -> None:
    """Fill in the lookups at `_FORWARDS` or `_BACKWARDS`."""
    later = state[at + _LATER] = _WAYS
    for rank in range(4):
        direction = DIRECTIONS.index(order[rank if at == _FORWARDS else 3 - rank])
        way = 1 << direction
        later ^= way
        state[_STEPS + way] = BIASED_STEPS[direction]
        state[at + _LATER + way] = later
        state[at + way] = way
        others = later
        while others:  # every subset of the later ways
            state[at + (way | others)] = way
            others = (others - 1) & later


@micropython.viper
def _survey_windows(table: ptr8) -> object:
    """For each 3x3 window of free cells (bit 0 top left, in reading order): the ways out of its
    centre, plus _MAY_SPLIT unless they are all joined to each other inside the window."""
    for window in range(512):
        ways = (window >> 7 & 1) | (window >> 4 & 2) | (window << 1 & 4) | (window & 8)
        # Bit n: the corner between direction n and the one before it.
        corners = (window >> 6 & 1) | (window >> 7 & 2) | (window & 4) | (window << 3 & 8)
        groups = ways & ~((ways << 1 | ways >> 3) & corners)
        if groups & (groups - 1):
            ways |= _MAY_SPLIT
        table[window] = ways


_WINDOWS = bytearray(512)  # a constant, shared by every Solver
_survey_windows(_WINDOWS)
