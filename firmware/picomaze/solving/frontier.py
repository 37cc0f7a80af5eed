"""Counts the paths between two cells without listing them, by sweeping a frontier over the grid.

Cells are decided one at a time in reading order. All that the rest of the grid needs to know of
the cells behind is the frontier, so the sweep keeps one count for each distinct frontier.

A frontier has a plug for each column, which says what hangs from the last cell swept there. The
two plugs of a piece of path with both ends on the frontier nest like brackets, because pieces
cannot cross. The newest cell's plug may yet go right or down; all others go down. If the newest
cell is a corner that goes both right and down, its plug is NONE and the frontier is "forked".

No maze can overflow the tables. A frontier has one END for each terminal (start or exit) passed.
With two there are at most C(8,2) * M(6) = 1,428 frontiers and C(7,2) * M(5) = 441 forked ones,
where M are the Motzkin numbers; with fewer ENDs there are fewer. That is 1,869 before a cell and
1,869 after it. Taking one frontier makes at most three, so after taking k the pool holds at most
1,869 - k + min(3k, 1,869), which peaks at 3,115. A count has 44 bits; on the open grid, where
they are largest, none needs more than 40.
"""

from struct import pack_into

from picomaze.compat import const, micropython, ptr8, ptr16, ptr32

_NONE = const(0)
_OPEN = const(1)  # the left end of a piece
_CLOSE = const(2)  # the right end of a piece
_END = const(3)  # a piece whose far end is a terminal

# An outcome, one thing that a cell can do to a frontier, is 16 bits.
_FORK = const(0x001)
_LEFT_SHIFT = const(1)  # the new plug of the column to the left
_HERE_SHIFT = const(3)  # the new plug of this column
_RELABEL_SHIFT = const(5)  # unless NONE, what the far end of a joined piece becomes
_SEEK_RIGHT = const(0x080)  # that far end is to the right, not the left
_FINISH = const(0x100)  # the terminals are joined
_VALID = const(0x200)

# In the rules, a case's outcomes start at (above << 3 | left << 1 | forked) * 4 and end with 0.
_TERMINAL = const(128)  # added to that for a terminal cell

# The pool holds two stacks, one at each end: the frontiers before this cell, which shrinks, and
# those after it, which grows. They change roles at each cell. An entry is two words:
#   word 0   bit 0: forked; bits 2-17: the plugs of columns 0-7; bits 18-31: high
#   word 1   low, where the count is high << 30 | low
_POOL_WORDS = const(2 * 3115)
_KEY_BITS = const(18)
_KEY_MASK = const((1 << _KEY_BITS) - 1)
_LOW_BITS = const(30)
_LOW_MASK = const(0x3FFFFFFF)

# The index finds an entry of the growing stack by hashing, with linear probing. A slot holds the
# entry's position plus a base that rises with each cell. So a slot below the base is free, and
# the index needs clearing only when the base nears 16 bits.
_INDEX_SLOTS = const(3072)
_HASH_FACTOR = const(0x2545F491)
_HIGHEST_BASE = const(0x10000 - _POOL_WORDS)

# The words of `_state`.
_WAITING = const(0)  # entries in the shrinking stack
_MADE = const(1)  # entries in the growing stack
_DOWNWARD = const(2)  # 1 if the growing stack is at the high end of the pool
_CELL = const(3)  # the next cell to begin
_SHIFT = const(4)  # where in a key the plugs left of and above this cell are
_RULES_AT = const(5)  # where this kind of cell's rules start
_BLOCKED = const(6)  # outcome bits that would run into a wall
_SOURCE = const(7)
_TARGET = const(8)
_TOTAL_LOW = const(9)
_TOTAL_HIGH = const(10)
_BASE = const(11)
_STATE_WORDS = const(12)

_CELL_COST = const(12)  # beginning a cell takes about as long as advancing this many frontiers


def _joined(left: int, right: int) -> list[int]:
    """The outcome, if there is one, of two plugs meeting in a cell."""
    if left == _END and right == _END:
        return [_FINISH]
    if left == _OPEN and right == _CLOSE:
        return []  # a closed loop
    if left == _CLOSE and right == _OPEN:
        return [0]
    if left == _OPEN or right == _OPEN:
        return [(left + right - _OPEN) << _RELABEL_SHIFT | _SEEK_RIGHT]
    return [(left + right - _CLOSE) << _RELABEL_SHIFT]


def _entered(from_left: int, from_above: int, terminal: int) -> list[int]:
    """The outcomes for a cell that these plugs enter. A terminal brings an END of its own."""
    plugs = [plug for plug in (from_left, _END * terminal, from_above) if plug]
    if not plugs:
        return [0, _FORK]
    if len(plugs) == 1:
        return [plugs[0] << _HERE_SHIFT]
    return _joined(plugs[0], plugs[1]) if len(plugs) == 2 else []


def _tabulate() -> bytearray:
    table = bytearray(2 * _TERMINAL * 2)
    for case in range(64):
        terminal, above, left, forked = case >> 5, case >> 3 & 3, case >> 1 & 3, case & 1
        # Each choice: what stays in the column to the left, and what comes right from it.
        choices = [(_OPEN, _CLOSE) if forked else (left, _NONE)]
        if left:
            choices.append((_NONE, left))
        at = case * 4
        for stays, comes in choices:
            for outcome in _entered(comes, above, terminal):
                pack_into("<H", table, 2 * at, _VALID | stays << _LEFT_SHIFT | outcome)
                at += 1
    return table


_RULES = _tabulate()


class Sweep:
    """Adds up the paths of any number of sweeps: `clear`, then `begin` and `run` each.

    Only `Sweep()` and `total` allocate.
    """

    def __init__(self) -> None:
        self.floor = bytearray(8)  # the caller fills this before `begin`
        self._pool = bytearray(4 * _POOL_WORDS)
        self._index = bytearray(2 * _INDEX_SLOTS)
        self._state = bytearray(4 * _STATE_WORDS)

    @micropython.viper
    def clear(self) -> object:
        """Abandon any sweep, and zero the total."""
        state = ptr32(self._state)
        state[_WAITING] = state[_MADE] = 0
        state[_TOTAL_LOW] = state[_TOTAL_HIGH] = 0

    @micropython.viper
    def begin(self, source: int, target: int) -> object:
        """Start on the paths through `floor` between two of its cells."""
        state = ptr32(self._state)
        pool = ptr32(self._pool)
        pool[0] = 0  # the empty frontier,
        pool[1] = 1  # reached in one way
        state[_MADE] = 1
        state[_DOWNWARD] = 0
        state[_CELL] = 0
        state[_SOURCE] = source
        state[_TARGET] = target

    @micropython.viper
    def run(self, budget: int) -> int:
        """Advance about `budget` frontiers. Returns what is left: 0 unless the sweep ended."""
        state = ptr32(self._state)
        while budget > 0:
            waiting = state[_WAITING]
            if waiting:
                if waiting > budget:
                    waiting = budget
                _advance(0, 0, waiting, state, self._pool, self._index)
                budget -= waiting
            elif self._begin_cell():
                budget -= _CELL_COST
            else:
                return budget
        return 0

    @micropython.viper
    def cells_begun(self) -> int:
        return ptr32(self._state)[_CELL]

    @micropython.viper
    def total(self) -> object:
        state = ptr32(self._state)
        return _whole(state[_TOTAL_HIGH], state[_TOTAL_LOW])

    @micropython.viper
    def _begin_cell(self) -> bool:
        """Move on to the next floor cell, if any frontier is left. Walls change no frontier."""
        state = ptr32(self._state)
        floor = ptr8(self.floor)
        cell = state[_CELL]
        while cell < 64 and not floor[cell >> 3] >> (cell & 7) & 1:
            cell += 1
        if cell == 64 or not state[_MADE]:
            return False
        state[_CELL] = cell + 1
        state[_WAITING] = state[_MADE]
        state[_MADE] = 0
        state[_DOWNWARD] ^= 1
        state[_BASE] += _POOL_WORDS
        if state[_BASE] > _HIGHEST_BASE:
            state[_BASE] = _POOL_WORDS
            index = ptr32(self._index)
            for pair in range(_INDEX_SLOTS // 2):
                index[pair] = 0

        row = cell >> 3
        column = cell & 7
        below = 0
        if row < 7:
            below = floor[row + 1] << 1 >> column  # bit 0 is below left, bit 1 below
        onward = (below & 2) | (floor[row] >> column >> 1 & 1)
        blocked = 0
        if not below & 1:
            blocked |= 3 << _LEFT_SHIFT
        if onward != 3:
            blocked |= _FORK
        if not onward:
            blocked |= 3 << _HERE_SHIFT
        state[_BLOCKED] = blocked
        state[_SHIFT] = column << 1
        state[_RULES_AT] = 0
        if cell == state[_SOURCE] or cell == state[_TARGET]:
            state[_RULES_AT] = _TERMINAL
        return True


@micropython.viper
def _advance(
    key: int, at: int, frontiers: int, state: ptr32, entries: object, slots: object
) -> object:
    """Take that many frontiers, and add each one's count to those of its outcomes.

    `key` and `at` are scratch: viper keeps only its first two variables in registers.
    """
    pool = ptr32(entries)
    index = ptr16(slots)
    rules = ptr16(_RULES)
    base = state[_BASE]
    shift = state[_SHIFT]
    rules_at = state[_RULES_AT]
    blocked = state[_BLOCKED]
    other_plugs = _KEY_MASK & ~(15 << shift | _FORK)
    stride = -2 if state[_DOWNWARD] else 2
    bottom = _POOL_WORDS - 2 if state[_DOWNWARD] else 0  # of the growing stack
    put = bottom + stride * state[_MADE]
    take = bottom + stride * (_POOL_WORDS // 2 - state[_WAITING])
    end = take + stride * frontiers

    while take ^ end:
        at = take
        take = at + stride
        key = pool[at]
        low = pool[at + 1]
        high = key & ~_KEY_MASK
        unchanged = key & other_plugs
        key ^= high
        rule = (((key >> shift & 15) << 1 | key & _FORK) << 2) + rules_at
        while True:
            at = rule
            rule = at + 1
            outcome = rules[at]
            if not outcome:
                break
            if outcome & blocked:
                continue
            key = (outcome >> _LEFT_SHIFT & 15) << shift | unchanged
            key |= outcome & _FORK

            if outcome & (3 << _RELABEL_SHIFT | _FINISH):
                if outcome & _FINISH:
                    if not key:  # no stray piece of path is left over
                        added = state[_TOTAL_LOW] + low
                        state[_TOTAL_LOW] = added & _LOW_MASK
                        state[_TOTAL_HIGH] += (high >> _KEY_BITS) + (added >> _LOW_BITS)
                    continue
                # Find the matching bracket: OPEN (01) nests one way, CLOSE (10) the other.
                nesting = 1 if outcome & _SEEK_RIGHT else -1
                step = nesting << 1
                at = shift + 2
                while nesting:
                    at += step
                    nesting = (key >> at & 1) + nesting - (key >> at >> 1 & 1)
                key = ~(3 << at) & key | (outcome >> _RELABEL_SHIFT & 3) << at

            at = (key * _HASH_FACTOR >> 17 & 0x7FFF) * _INDEX_SLOTS >> 15
            while index[at] >= base:
                entry = index[at] - base
                if not (pool[entry] ^ key) & _KEY_MASK:
                    at = entry
                    added = pool[at + 1] + low
                    pool[at + 1] = added & _LOW_MASK
                    pool[at] = (added >> _LOW_BITS << _KEY_BITS) + high + pool[at]
                    break
                at = (at or _INDEX_SLOTS) - 1
            else:
                index[at] = base + put
                at = put
                put = at + stride
                pool[at] = key | high
                pool[at + 1] = low

    state[_WAITING] -= frontiers
    state[_MADE] = (put - bottom) * stride >> 2


def _whole(high: int, low: int) -> int:
    return high << _LOW_BITS | low
