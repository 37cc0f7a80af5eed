"""Counts paths without listing them, by carrying a table of states across the junctions.

All that the junctions ahead need to know of those behind is how pieces of path cross the cut (see
`plan`). Each corridor of the cut has a two-bit plug. Pieces cannot cross each other, so the two
ends of one nest like brackets. The table keeps one count for each different row of plugs.

A state is stored before the last junction's own corridors are decided, with only what must leave
that junction. That takes about half the room and half the look-ups.

Nothing can overflow. A full table ends the sweep with FULL, and a count that outgrows its words
ends it with TOO_NARROW.
"""

from picomaze.compat import const, micropython, ptr8, ptr16, ptr32, word
from picomaze.solving.junctions import Junctions
from picomaze.solving.plan import Plan

# How a run ended.
UNFINISHED = const(0)
DONE = const(1)
FULL = const(2)
TOO_NARROW = const(3)

_DOOR = const(1)  # as in `junctions`

_OPEN = const(1)  # the left end of a piece
_CLOSE = const(2)  # the right end of a piece
_END = const(3)  # a piece whose far end is the start or an exit

# A state's key is its plugs << 4, _HAS_EXIT, and what leaves the last junction: a plug, 0 for
# nothing, or _UNTOUCHED for nothing or both ends of a new piece.
_UNTOUCHED = const(4)
_HAS_EXIT = const(8)
_NEW_PIECES = b"\x00\x09\x21\x24\x81\x84\x90"  # nothing, then each OPEN and CLOSE among 4 corridors

# A choice is one way to go on from a state: the plugs of the last junction's corridors << 10, an
# END for each of these that it uses, and _HAS_EXIT.
_VALID = const(0x10)
_DOOR_PLUG = const(_END << 6)  # a junction with a door has at most three corridors
_START_PLUG = const(_END << 8)

# A rule says what becomes of the plugs that meet at a junction: 0 if they cannot, else _VALID,
# what leaves it, and these.
_SEEK_RIGHT = const(0x20)  # two pieces are joined, so the bracket that matches one must change
_SEEK_LEFT = const(0x40)
_FINISH = const(_SEEK_RIGHT | _SEEK_LEFT)
_MAKE_END = const(0x80)  # it becomes an END, not the opposite bracket

# The words of a sweep's state.
_STEP = const(0)  # of the plan: the next to begin
_LIVE = const(1)  # a bit for each corridor of the plan's cut that is in use
_SOURCE = const(2)
_DOORS_AHEAD = const(3)
_WAITING = const(4)  # states before this junction
_MADE = const(5)  # states after it
_STRIDE = const(6)  # words in an entry; negative while the states after it are at the high end
_LAST_ENTRY = const(7)
_KEY_BITS = const(8)
_GAP_AT = const(9)  # in bits: where the last junction's corridors go, and how many they are
_GAP = const(10)
_INS_AT = const(11)  # likewise for this junction's corridors, in and out
_INS = const(12)
_OUTS = const(13)
_BASE = const(14)
_SLOT_BITS = const(15)  # of the part of the index in use
_CLEARED = const(16)  # pairs of slots, from the first, that hold no garbage
_STATE_WORDS = const(17)

# The table's first 16 words give, by the low bits of a key, where its list of choices begins.
_CHOICES = const(16)  # 10 lists that each end in 0: 20 rows of plugs, in at most 5 choices each
# The rest is entries: the total, then two stacks that grow towards each other. They swap roles at
# each junction. An entry is a word with the key, under the count's top bits, and then the count's
# other bits, 30 to a word and lowest first.
_TOTAL = const(126)
_LIMB_BITS = const(30)
_LIMB_MASK = const(0x3FFFFFFF)

# The index finds a state by hashing, with linear probing. A slot holds an entry's number plus a
# base that rises with each junction, so a slot below the base is free and clearing is rare.
_HASH_FACTOR = const(0x2545F491)
_MOST_ENTRIES = const(0xC000)
_JUNCTION_COST = const(16)  # beginning one takes about as long as this many states


@micropython.viper
def _tabulate_rules(rules: ptr8) -> object:
    for plugs in range(1024):
        left = right = more = 0
        rest = plugs
        while rest:
            if rest & 3:
                more = left
                left = right
                right = rest & 3
            rest >>= 2
        if more or (left == _OPEN and right == _CLOSE):  # a fork, or a closed loop
            continue
        if not left:
            rule = right or _UNTOUCHED
        elif left == _CLOSE and right == _OPEN:
            rule = 0
        elif left == _END and right == _END:
            rule = _FINISH
        else:
            rule = _SEEK_RIGHT if left & right == _OPEN else _SEEK_LEFT
            if left != right:
                rule |= _MAKE_END
        rules[plugs] = _VALID | rule


_RULES = bytearray(1024)  # by the plugs that meet, leftmost lowest
_tabulate_rules(_RULES)


class Sweep:
    """`begin`, then `run` until it ends. Only `Sweep()` and `total` allocate.

    Others may use `table` between sweeps.
    """

    def __init__(self, junctions: Junctions, plan: Plan, table: bytearray) -> None:
        self._junctions = junctions
        self._plan = plan
        self._table = table
        self._state = bytearray(4 * _STATE_WORDS)
        slots = 2  # the index takes the last fifth to third of the table
        while slots * 10 < len(table) and slots < 0x10000:
            slots *= 2
        self._entry_words = (len(table) - 2 * slots) // 4 - _TOTAL
        self._most_entries = min(slots * 3 // 4, _MOST_ENTRIES)
        self._index = memoryview(table)[len(table) - 2 * slots :]

    @micropython.viper
    def begin(self, source: int, doors: int, limbs: int) -> object:
        """Start on the paths from junction `source` to any of the `doors` live ones."""
        state = ptr32(self._state)
        table = ptr32(self._table)
        for at in range(_STATE_WORDS):
            state[at] = 0
        size = 1 + limbs
        entries = int(self._entry_words) // size
        if entries > int(self._most_entries):
            entries = int(self._most_entries)
        for at in range(_TOTAL, _TOTAL + 2 * size):
            table[at] = 0
        table[_TOTAL + size + 1] = 1  # the empty state is reached in one way
        state[_MADE] = 1
        state[_STRIDE] = size
        state[_LAST_ENTRY] = _TOTAL + (entries - 1) * size
        state[_KEY_BITS] = 4 + 2 * ptr8(self._plan.kept)[0]
        state[_SOURCE] = source
        state[_DOORS_AHEAD] = doors

    @micropython.viper
    def run(self, live: object, budget: int) -> int:
        """Carry about `budget` states on. `live` is 0 for each junction to leave out."""
        state = ptr32(self._state)
        while budget > 0:
            states = state[_WAITING]
            if states:
                if states > budget:
                    states = budget
                outcome = int(_advance(0, states, self._state, self._table, self._index))
                if outcome:
                    return outcome
                budget -= states
            elif state[_MADE] and self._next_junction(live):
                budget -= _JUNCTION_COST
            else:
                return DONE
        return UNFINISHED

    def junctions_passed(self) -> int:
        return word(self._state, _STEP)

    def total(self) -> int:
        total = word(self._table, _TOTAL) >> word(self._state, _KEY_BITS)
        for limb in range(abs(word(self._state, _STRIDE)) - 1, 0, -1):
            total = total << _LIMB_BITS | word(self._table, _TOTAL + limb)
        return total

    @micropython.viper
    def _next_junction(self, live: ptr8) -> bool:
        """Follow the plan to the next junction that can change a state, if there is one."""
        state = ptr32(self._state)
        links = ptr16(self._junctions.links)
        steps = ptr32(self._plan.steps)
        count = int(self._junctions.count)
        while state[_STEP] < count:
            step = steps[state[_STEP]]
            state[_STEP] += 1
            junction = step & 0xFFFF
            at = step >> 16 & 15
            cut = before = state[_LIVE] & (1 << at) - 1
            after = state[_LIVE] >> at >> (step >> 20 & 7)
            ins = state[_LIVE] >> at & (1 << (step >> 20 & 7)) - 1
            outs = doors = 0
            for turn in range(step >> 27, (step >> 27) + 4):
                link = links[4 * junction + (turn & 3)]
                if link == _DOOR:
                    doors += 1
                elif step >> 23 >> (turn & 3) & 1:
                    if live[junction] and live[link >> 2]:
                        cut |= 1 << at
                        outs += 2
                    at += 1
            state[_LIVE] = cut | after << at
            start_plug = _START_PLUG if junction == state[_SOURCE] else 0
            if not live[junction]:
                continue
            if ins and not (ins & ins - 1 or outs ^ 2 or doors or start_plug):
                continue  # one way in and one out
            state[_GAP_AT] = state[_INS_AT]
            state[_GAP] = state[_OUTS]
            state[_OUTS] = outs
            state[_INS_AT] = state[_INS] = 0
            while before:
                state[_INS_AT] += 2
                before &= before - 1
            while ins:
                state[_INS] += 2
                ins &= ins - 1
            state[_DOORS_AHEAD] -= doors
            _list_choices(self._table, state[_GAP] >> 1, start_plug, doors, state[_DOORS_AHEAD])

            state[_BASE] += state[_MADE]
            if state[_BASE] + int(self._most_entries) > 0xFFFF:
                state[_BASE] = 1
                state[_CLEARED] = 0
            index = ptr32(self._index)
            slots = 8 * (1 + doors) * state[_MADE]  # more than there can be new states
            while 1 << state[_SLOT_BITS] < slots and 2 << state[_SLOT_BITS] < int(len(self._index)):
                state[_SLOT_BITS] += 1
            pairs = 1 << state[_SLOT_BITS] - 1
            for pair in range(state[_CLEARED], pairs):
                index[pair] = 0
            state[_CLEARED] = pairs
            state[_WAITING] = state[_MADE]
            state[_MADE] = 0
            state[_STRIDE] = 0 - state[_STRIDE]
            return True
        return False


@micropython.viper
def _list_choices(words: object, gap: int, start_plug: int, doors: int, doors_ahead: int) -> object:
    """For each kind of state: every way to fill the last junction's `gap` corridors, and then to
    end the path at this junction's doors or not."""
    table = ptr32(words)
    new_pieces = ptr8(_NEW_PIECES)
    at = _CHOICES
    for kind in range(10):
        leaving = kind >> 1
        has_exit = _HAS_EXIT if kind & 1 else 0
        table[has_exit | leaving] = at
        rows = 1 + (gap * (gap - 1) >> 1) if leaving == _UNTOUCHED else gap if leaving else 1
        for row in range(rows):
            plugs = new_pieces[row] if leaving == _UNTOUCHED else leaving << 2 * row
            choice = plugs << 10 | start_plug | _VALID
            if has_exit or doors_ahead:
                table[at] = choice | has_exit
                at += 1
            if not has_exit:
                for _ in range(doors):
                    table[at] = choice | _DOOR_PLUG | _HAS_EXIT
                    at += 1
        table[at] = 0
        at += 1


@micropython.viper
def _advance(key: int, at: int, state_words: object, table_words: object, slots: object) -> int:
    """Take `at` states, and add each one's count to those of the states that it leads to.

    `key` and `at` are then scratch: viper keeps only its first two variables in registers.
    """
    state = ptr32(state_words)
    table = ptr32(table_words)
    index = ptr16(slots)
    rules = ptr8(_RULES)
    gap_at = state[_GAP_AT]
    gap = state[_GAP]
    before_gap = (1 << gap_at) - 1
    ins_at = state[_INS_AT]
    ins = state[_INS]
    before_ins = (1 << ins_at) - 1
    after_ins = ~before_ins
    ins_mask = (1 << ins) - 1
    terminal_plugs = _DOOR_PLUG | _START_PLUG
    low_bits = 15 if state[_OUTS] > 2 else 15 ^ _UNTOUCHED  # a new piece needs two corridors
    key_bits = state[_KEY_BITS]
    key_mask = (1 << key_bits) - 1
    limb_mask = _LIMB_MASK
    hash_factor = _HASH_FACTOR
    hash_shift = 32 - state[_SLOT_BITS]
    slot_mask = (1 << state[_SLOT_BITS]) - 1
    base = state[_BASE]
    stride = state[_STRIDE]
    size = stride if stride > 0 else 0 - stride
    is_wide = size - 2
    bottom = _TOTAL + size if stride > 0 else state[_LAST_ENTRY]  # of the growing stack
    origin = bottom - base * stride
    fresh = base + state[_MADE]
    take = _TOTAL + size + state[_LAST_ENTRY] - bottom - stride * (state[_WAITING] - 1)
    end = take + stride * at
    state[_WAITING] -= at

    while take ^ end:
        at = take
        key = table[at]
        low = table[at + 1]
        high = key & ~key_mask
        next_choice = table[key & 15]
        key = (key ^ high) >> 4
        at = key & before_gap
        plugs = (key ^ at) << gap | at
        while True:
            at = next_choice
            choice = table[at]
            if not choice:
                break
            next_choice = at + 1
            key = choice >> 10 << gap_at | plugs
            rule = rules[choice & terminal_plugs | (key >> ins_at & ins_mask)]
            if not rule:
                continue
            key = key >> ins & after_ins | (key & before_ins)

            if rule & _FINISH == 0:
                pass
            elif rule & _FINISH != _FINISH:
                # Find the matching bracket: OPEN (01) nests one way, CLOSE (10) the other.
                nesting = 1 if rule & _SEEK_RIGHT else -1
                step = nesting << 1
                at = ins_at - 1 - nesting
                while nesting:
                    at += step
                    nesting = (key >> at & 1) + nesting - (key >> at >> 1 & 1)
                key = 3 << at | key if rule & _MAKE_END else 3 << at ^ key
            elif key:
                continue  # a stray piece of path would be left over
            else:
                key = -1

            if key < 0:
                at = _TOTAL
            else:
                key = (rule | choice) & low_bits | key << 4
                slot = key * hash_factor >> hash_shift & slot_mask
                while True:
                    at = index[slot]
                    if at < base:
                        break
                    at = at * stride + origin
                    if not (table[at] ^ key) & key_mask:
                        slot = -1
                        break
                    slot = slot + 1 & slot_mask
                if slot >= 0:
                    at = fresh * stride + origin
                    if not at ^ take:
                        return FULL
                    index[slot] = fresh
                    fresh += 1
                    table[at] = key | high
                    table[at + 1] = low
                    if is_wide:
                        for limb in range(2, size):
                            table[at + limb] = table[take + limb]
                    continue

            key = table[at + 1] + low
            table[at + 1] = key & limb_mask
            if is_wide:
                for limb in range(2, size):
                    key = (key >> _LIMB_BITS) + table[at + limb] + table[take + limb]
                    table[at + limb] = key & limb_mask
            key = (key >> _LIMB_BITS << key_bits) + high + table[at]
            if key >> 31:
                return TOO_NARROW
            table[at] = key
        take += stride

    state[_MADE] = fresh - base
    return UNFINISHED
