"""The depth-first search that steps from each path to the next, or to the one before.

It is plain backtracking with one more rule: a cell that was left without finding a path stays dead
until a cell of the last path is popped. So between two paths no cell is in more than one failed
attempt, and the work is linear in the size of the maze.

A level of the stack is one byte. Its low four bits are the ways out of its cell, less the way
back. Its high four bits are 1 + the direction taken, or 0 before the first; the ways still to try
are those that come later in the order. A "route" is any buffer whose bytes give moves in
their high bits like that. Whoever writes one leaves its low bits alone.

A cell's mark is 16 bits. The low four are its ways out, of which only an exit has none. The rest
are _ON_PATH, or the stamp under which it last died. Raising the stamp revives every dead cell.
"""

from picomaze.compat import const, micropython, ptr8, ptr16, ptr32
from picomaze.solving.maze import DIRECTIONS, Maze

# What a step did.
PUSHED = const(0)
FOUND = const(1)  # pushed an exit
POPPED = const(2)
FINISHED = const(3)  # nothing is left to try

_WALL = const(0x23)  # as in `maze`
_EXIT = const(0x45)
_WAYS = const(0x000F)
_STAMP = const(0x0010)
_ON_PATH = const(0xFFF0)

# All state is one buffer, because each further one would cost microseconds a call. Its first words
# are the turns. By level, they give: the step << 16 | the ways on << 8 | the level after the turn.
_STEPS = const(79)  # then by the high bits of a level, the step taken
_TOP = const(84)  # the byte of the stack's top level
_CELL = const(85)  # the mark of that level's cell
_PROVEN = const(86)  # the levels up to this byte lie on the last path
_KEPT = const(87)  # those up to this byte were on the path before it too
_NOW = const(88)  # the stamp
_ORDER = const(89)  # two bits for each direction, first lowest
_HEADING = const(90)  # 1 if the turns go forwards through the order, -1 if backwards
_MARKS = const(91)  # the first mark, in 16-bit units
_MARKS_END = const(92)
_STACK = const(4 * 93)  # in bytes


class Search:
    """Stands on a trail of `length()` cells from the start, whose moves are in `levels`.

    Only `Search()` allocates.
    """

    def __init__(self, cells: int) -> None:
        """Room for a maze with that many `symbols`."""
        self._marks_at = (_STACK + cells + 3) // 4 * 4
        self._memory = bytearray(self._marks_at + (cells + 1) // 2 * 4)
        self.levels = memoryview(self._memory)[_STACK : self._marks_at]
        self.marks = memoryview(self._memory)[self._marks_at :]

    def load(self, maze: Maze, order: str) -> None:
        """Stand on the start of `maze`, to try directions in `order`."""
        _mark_ways(self.marks, maze.symbols, maze.cells, maze.stride)
        self.begin(maze, order)

    def begin(self, maze: Maze, order: str) -> None:
        """As `load`, but keep to the ways that the caller has put in `marks`."""
        packed = 0
        for direction in range(4):
            packed |= direction << 2 * order.index(DIRECTIONS[direction])
        self._begin(maze.start, maze.cells, maze.steps, packed)

    @micropython.viper
    def _begin(self, start: int, cells: int, steps: ptr32, order: int) -> object:
        words = ptr32(self._memory)
        for direction in range(4):
            words[_STEPS + 1 + direction] = steps[direction]
        words[_ORDER] = order
        words[_HEADING] = 0
        words[_MARKS] = int(self._marks_at) >> 1
        words[_MARKS_END] = words[_MARKS] + cells
        words[_CELL] = words[_MARKS] + start
        words[_TOP] = words[_PROVEN] = words[_KEPT] = _STACK
        words[_NOW] = _STAMP
        marks = ptr16(self._memory)
        ptr8(self._memory)[_STACK] = marks[words[_CELL]]
        marks[words[_CELL]] |= _ON_PATH

    def next(self) -> int:
        """Go on to the next path: FOUND, or else FINISHED and back on the start, to begin again."""
        return _run(1, 0, self._memory)

    def previous(self) -> int:
        """As `next`, with the order of directions reversed."""
        return _run(-1, 0, self._memory)

    def step(self) -> int:
        """One push or pop on the way to the next path."""
        return _run(1, 1, self._memory)

    @micropython.viper
    def length(self) -> int:
        return ptr32(self._memory)[_TOP] - (_STACK - 1)

    @micropython.viper
    def head(self) -> int:
        """The trail's last cell."""
        words = ptr32(self._memory)
        return words[_CELL] - words[_MARKS]

    @micropython.viper
    def shared(self) -> int:
        """How many cells the path just found has in common with the one before, from the start."""
        return ptr32(self._memory)[_KEPT] - (_STACK - 1)

    @micropython.viper
    def has_way_on(self) -> bool:
        """Whether any cell beside the trail's last is neither wall, trail nor dead."""
        words = ptr32(self._memory)
        marks = ptr16(self._memory)
        cell = words[_CELL]
        free = 0
        for direction in range(4):
            if marks[cell + words[_STEPS + 1 + direction]] < words[_NOW]:
                free |= 1 << direction
        return free & marks[cell] != 0

    def follow(self, route: bytearray, moves: int) -> None:
        """Jump to the first path that begins with those moves. There must be one."""
        if not _follow(self._memory, route, moves):
            self.next()

    def retreat(self) -> None:
        """Jump back to the start."""
        _follow(self._memory, self._memory, 0)

    @micropython.viper
    def save(self, route: ptr8) -> int:
        """Copy the trail's moves, and return how many they are."""
        levels = ptr8(self.levels)
        moves = ptr32(self._memory)[_TOP] - _STACK
        for move in range(moves):
            route[move] = route[move] & _WAYS | levels[move] & 0xF0
        return moves


@micropython.viper
def _run(turn: int, cell: int, memory: object) -> int:
    """On entry `turn` is the heading, and `cell` is 1 to stop after one step.

    Both are then reused, since viper keeps only its first two variables in registers.
    """
    words = ptr32(memory)
    marks = ptr16(memory)
    stack = ptr8(memory)
    if turn ^ words[_HEADING]:
        _tabulate_turns(memory, turn)
    single_step = cell
    keep_going = _WAYS if not single_step else 0
    on_path = _ON_PATH
    top = words[_TOP]
    cell = words[_CELL]
    proven = words[_PROVEN]
    stamp = words[_NOW]
    revival = _STAMP  # or 0 while no cell is dead
    turn = stack[top]
    while True:
        turn = words[turn & 0xFF]
        if turn:
            if marks[(turn >> 16) + cell] < stamp:
                stack[top] = turn & 0xFF
                top += 1
                cell = (turn >> 16) + cell
                mark = marks[cell]
                marks[cell] = mark | on_path
                turn = turn >> 8 & mark & _WAYS
                if not mark & keep_going:
                    event = PUSHED if mark & _WAYS else FOUND
                    break
            continue
        if top > proven:
            marks[cell] = marks[cell] & _WAYS | stamp
            revival = _STAMP
        elif top ^ _STACK:
            marks[cell] &= _WAYS
            proven = top - 1
            stamp += revival
            revival = 0
            if not stamp ^ on_path:
                stamp = int(_forget_stamps(memory))
        else:
            turn = marks[cell] & _WAYS
            event = FINISHED
            break
        top -= 1
        turn = stack[top]
        cell -= words[(turn >> 4) + _STEPS]
        if single_step:
            event = POPPED
            break

    stack[top] = turn
    if event == FOUND:
        words[_KEPT] = proven
        proven = top
    words[_TOP] = top
    words[_CELL] = cell
    words[_PROVEN] = proven
    words[_NOW] = stamp
    return event


@micropython.viper
def _tabulate_turns(memory: object, heading: int) -> object:
    words = ptr32(memory)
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
def _forget_stamps(memory: object) -> int:
    """Revive every cell that is not on the path, and return the first stamp."""
    words = ptr32(memory)
    marks = ptr16(memory)
    on_path = _ON_PATH
    for cell in range(words[_MARKS], words[_MARKS_END]):
        if marks[cell] < on_path:
            marks[cell] &= _WAYS
    return _STAMP


@micropython.viper
def _follow(memory: object, route: ptr8, moves: int) -> bool:
    """Pop to where `route` leaves the trail, and push the rest of it. True if that is a path."""
    words = ptr32(memory)
    marks = ptr16(memory)
    stack = ptr8(memory)
    on_path = _ON_PATH
    cell = words[_CELL]
    top = words[_TOP]
    fork = _STACK
    end = _STACK + moves
    while fork < top and fork < end and not (stack[fork] ^ route[fork - _STACK]) >> 4:
        fork += 1
    while top > fork:
        marks[cell] &= _WAYS
        top -= 1
        cell -= words[(stack[top] >> 4) + _STEPS]
    stack[top] &= _WAYS
    while top < end:
        taken = route[top - _STACK] >> 4
        stack[top] |= taken << 4
        top += 1
        cell += words[taken + _STEPS]
        stack[top] = marks[cell] & (_WAYS ^ 1 << (taken - 1 ^ 2))
        marks[cell] |= on_path
    words[_TOP] = top
    words[_CELL] = cell
    words[_NOW] += _STAMP
    if words[_NOW] == on_path:
        words[_NOW] = int(_forget_stamps(memory))
    is_path = top > _STACK and marks[cell] & _WAYS == 0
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


def moves_of(route: bytearray | memoryview, moves: int) -> str:
    """The first moves of a route, as letters."""
    letters = bytearray(moves)
    _spell(letters, route, moves, b"?DRUL")
    return letters.decode()


@micropython.viper
def _spell(letters: ptr8, route: ptr8, moves: int, alphabet: ptr8) -> object:
    for move in range(moves):
        letters[move] = alphabet[route[move] >> 4]
