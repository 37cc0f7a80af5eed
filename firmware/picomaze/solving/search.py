"""The depth-first search that steps from each path to the next, or to the one before.

It is plain backtracking with one more rule: a cell that was left without finding a path stays dead
until a cell of the last path is popped. So between two paths no cell is in more than one failed
attempt, and the work is linear in the size of the maze.

A level of the stack is one byte. Its low four bits are the ways out of its cell, less the way
back. Its high four bits are 1 + the direction taken, or 0 before the first; the ways still to try
are those that come later in the order. A "route" is any buffer whose bytes give moves in
their high bits like that. Whoever writes one leaves its low bits alone.

A cell's mark is two bytes. The first is its ways out, of which only an exit has none. The second
is _ON_PATH, or the stamp under which it last died. Raising the stamp revives every dead cell.
"""

from picomaze.compat import const, micropython, ptr8, ptr16, ptr32, word
from picomaze.solving.maze import DIRECTIONS, Maze
from picomaze.solving.memory import Memory

# What a step did.
PUSHED = const(0)
FOUND = const(1)  # pushed an exit
POPPED = const(2)
FINISHED = const(3)  # nothing is left to try

_WALL = const(0x23)  # as in `maze`
_EXIT = const(0x45)
_WAYS = const(0x0F)
_ON_PATH = const(0xFF)

# All state is one buffer, because each further one would cost microseconds a call. In it a cell is
# the second byte of its mark. The first words are the turns. By level, they give: the step to the
# next cell << 16 | the ways on from there << 8 | the level after the turn; or 0 if none is left.
_STEPS = const(79)  # then by the high bits of a level, the step taken
_TOP = const(84)  # the byte of the stack's top level
_CELL = const(85)  # that level's cell
_PROVEN = const(86)  # the levels up to this byte lie on the last path
_KEPT = const(87)  # those up to this byte were on the path before it too
_STAMP = const(88)
_ORDER = const(89)  # two bits for each direction, first lowest
_HEADING = const(90)  # 1 if the turns go forwards through the order, -1 if backwards
_FIRST_CELL = const(91)
_END_CELL = const(92)
_STACK = const(4 * 93)  # in bytes; the marks follow


class Search:
    """Stands on a trail of `length()` cells from the start, whose moves are in `levels`.

    Only `Search()` allocates.
    """

    def __init__(self, cells: int, memory: Memory) -> None:
        """For a maze with that many cells."""
        self._marks_at = (_STACK + cells + 3) // 4 * 4
        self._memory = memory.take(self._marks_at + 2 * cells)
        self.levels = self._memory[_STACK : self._marks_at]
        self.marks = self._memory[self._marks_at :]

    def load(self, maze: Maze, order: str) -> None:
        """Stand on the start of `maze`, to try directions in `order`."""
        _mark_ways(self.marks, maze.symbols, maze.cells, maze.stride)
        self.begin(maze, order)

    def begin(self, maze: Maze, order: str) -> None:
        """As `load`, but keep to the ways that the caller has put in `marks`."""
        packed = 0
        for direction in range(4):
            packed |= direction << 2 * order.index(DIRECTIONS[direction])
        _begin(self._memory, self._marks_at + 1, maze.start, maze.cells, maze.steps, packed)

    def next(self) -> int:
        """Go on to the next path: FOUND, or else FINISHED and back on the start, to begin again."""
        return _run(1, 0, self._memory)

    def previous(self) -> int:
        """As `next`, with the order of directions reversed."""
        return _run(-1, 0, self._memory)

    def step(self) -> int:
        """One push or pop on the way to the next path."""
        return _run(1, 1, self._memory)

    def length(self) -> int:
        return word(self._memory, _TOP) - (_STACK - 1)

    def head(self) -> int:
        """The trail's last cell."""
        return word(self._memory, _CELL) - self._marks_at >> 1

    def shared(self) -> int:
        """How many cells the path just found has in common with the one before, from the start."""
        return word(self._memory, _KEPT) - (_STACK - 1)

    def has_way_on(self) -> bool:
        """Whether any cell beside the trail's last is neither wall, trail nor dead."""
        memory = self._memory
        cell = word(memory, _CELL)
        for direction in range(4):
            beside = cell + word(memory, _STEPS + 1 + direction)
            if memory[cell - 1] >> direction & 1 and memory[beside] < word(memory, _STAMP):
                return True
        return False

    def follow(self, route: memoryview, moves: int) -> None:
        """Jump to the first path that begins with those moves. There must be one."""
        if not self.stand_on(route, moves):
            self.next()

    def stand_on(self, route: memoryview, moves: int) -> bool:
        """Jump to the trail of those moves. True if it is a path."""
        return _follow(self._memory, route, moves)

    def retreat(self, moves: int = 0) -> None:
        """Jump back along the trail, to the start or that many moves from it."""
        _follow(self._memory, self.levels, moves)

    @micropython.viper
    def save(self, route: ptr8) -> int:
        """Copy the trail's moves, and return how many they are."""
        levels = ptr8(self.levels)
        moves = ptr32(self._memory)[_TOP] - _STACK
        for move in range(moves):
            route[move] = route[move] & _WAYS | levels[move] & 0xF0
        return moves


@micropython.viper
def _begin(buffer: object, first: int, start: int, cells: int, steps: ptr32, order: int) -> object:
    words = ptr32(buffer)
    memory = ptr8(buffer)
    for direction in range(4):
        words[_STEPS + 1 + direction] = 2 * steps[direction]
    words[_ORDER] = order
    words[_HEADING] = 0
    words[_FIRST_CELL] = first
    words[_END_CELL] = first + 2 * cells
    words[_CELL] = cell = first + 2 * start
    words[_TOP] = words[_PROVEN] = words[_KEPT] = _STACK
    words[_STAMP] = 1
    memory[_STACK] = memory[cell - 1]
    memory[cell] = _ON_PATH


@micropython.viper
def _run(turn: int, cell: int, buffer: object) -> int:
    """On entry `turn` is the heading, and `cell` is 1 to stop after one step.

    Both are then reused, since viper keeps only its first two variables in registers.
    """
    words = ptr32(buffer)
    memory = ptr8(buffer)
    if turn ^ words[_HEADING]:
        _tabulate_turns(buffer, turn)
    single_step = cell
    top = words[_TOP]
    cell = words[_CELL]
    proven = words[_PROVEN]
    stamp = words[_STAMP]
    any_dead = 1
    event = PUSHED
    turn = memory[top]
    while True:
        turn = words[turn]
        while turn:
            # As `memory[...] >= stamp`, which viper would make slower: that cell is not free.
            if not (memory[(turn >> 16) + cell] ^ 0xFF) + stamp >> 8:
                turn = words[turn & 0xFF]
                continue
            cell = (turn >> 16) + cell
            memory[top] = turn & 0xFF
            top += 1
            memory[cell] = _ON_PATH
            turn >>= 8
            turn = memory[cell - 1] & turn
            if single_step:
                break
            turn = words[turn]
        else:
            turn = top
            if turn ^ proven:
                if not memory[cell - 1]:
                    turn = 0
                    break
                memory[cell] = stamp
                any_dead = 1
            elif turn ^ _STACK:
                memory[cell] = 0
                proven = turn - 1
                if any_dead:
                    any_dead = 0
                    stamp += 1
                    if stamp == _ON_PATH:
                        stamp = int(_forget_stamps(0, 0, buffer))
            else:
                turn = memory[cell - 1]
                event = FINISHED
                break
            top = turn = turn - 1
            turn = memory[turn]
            cell -= words[(turn >> 4) + _STEPS]
            if not single_step:
                continue
            event = POPPED
        break

    memory[top] = turn
    if event == PUSHED and not memory[cell - 1]:
        event = FOUND
        words[_KEPT] = proven
        proven = top
    words[_TOP] = top
    words[_CELL] = cell
    words[_PROVEN] = proven
    words[_STAMP] = stamp
    return event


@micropython.viper
def _tabulate_turns(buffer: object, heading: int) -> object:
    words = ptr32(buffer)
    words[_HEADING] = heading
    for ways in range(16):
        turn = 0  # built from the last direction to the first
        for rank in range(4):
            direction = words[_ORDER] >> 2 * (3 - rank if heading > 0 else rank) & 3
            level = direction + 1 << 4 | ways
            words[level] = turn
            if ways >> direction & 1:
                onward = _WAYS ^ 1 << (direction ^ 2)
                turn = words[_STEPS + 1 + direction] << 16 | onward << 8 | level
        words[ways] = turn


@micropython.viper
def _forget_stamps(cell: int, end: int, buffer: object) -> int:
    """Revive every cell that is not on the path, and return the first stamp."""
    memory = ptr8(buffer)
    cell = ptr32(buffer)[_FIRST_CELL]
    end = ptr32(buffer)[_END_CELL]
    while cell ^ end:
        if memory[cell] ^ _ON_PATH:
            memory[cell] = 0
        cell += 2
    return 1


@micropython.viper
def _follow(buffer: object, route: ptr8, moves: int) -> bool:
    """Pop to where `route` leaves the trail, and push the rest of it. True if that is a path."""
    words = ptr32(buffer)
    memory = ptr8(buffer)
    cell = words[_CELL]
    top = words[_TOP]
    fork = _STACK
    end = _STACK + moves
    while fork < top and fork < end and not (memory[fork] ^ route[fork - _STACK]) >> 4:
        fork += 1
    while top > fork:
        memory[cell] = 0
        top -= 1
        cell -= words[(memory[top] >> 4) + _STEPS]
    memory[top] = memory[top] & _WAYS
    while top < end:
        taken = route[top - _STACK] >> 4
        memory[top] = memory[top] | taken << 4
        top += 1
        cell += words[taken + _STEPS]
        memory[top] = memory[cell - 1] & (_WAYS ^ 1 << (taken - 1 ^ 2))
        memory[cell] = _ON_PATH
    words[_TOP] = top
    words[_CELL] = cell
    words[_STAMP] = int(_forget_stamps(0, 0, buffer))
    is_path = top > _STACK and memory[cell - 1] == 0
    words[_KEPT] = fork
    words[_PROVEN] = top if is_path else fork
    return is_path


@micropython.viper
def _mark_ways(buffer: object, symbols: ptr8, cells: int, stride: int) -> object:
    marks = ptr16(buffer)
    for cell in range(stride, cells - stride):
        ways = 0
        if symbols[cell] ^ _WALL and symbols[cell] ^ _EXIT:
            ways = (  # each difference is negative unless there is a wall
                (_WALL - symbols[cell + stride] >> 8 & 1)
                | (_WALL - symbols[cell + 1] >> 8 & 2)
                | (_WALL - symbols[cell - stride] >> 8 & 4)
                | (_WALL - symbols[cell - 1] >> 8 & 8)
            )
        marks[cell] = ways


def moves_of(route: memoryview, moves: int) -> str:
    """The first moves of a route, as letters."""
    letters = bytearray(moves)
    _spell(letters, route, moves, b"?DRUL")
    return letters.decode()


@micropython.viper
def _spell(letters: ptr8, route: ptr8, moves: int, alphabet: ptr8) -> object:
    for move in range(moves):
        letters[move] = alphabet[route[move] >> 4]
