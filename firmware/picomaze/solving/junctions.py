"""A maze as a graph of junctions and corridors, with all that lies on no path left out.

Junctions are numbered from 1, which is the start. Each has a "link" for each direction, at
`links[4 * junction + direction]`. A link is 0, or DOOR if an exit is one step that way, or else a
corridor: then it is the index of the link at the corridor's far end.
"""

from picomaze.compat import const, half_word, micropython, ptr8, ptr16, ptr32
from picomaze.solving.maze import Maze
from picomaze.solving.memory import Memory

DOOR = const(1)

_WALL = const(0x23)  # as in `maze`
_EXIT = const(0x45)
_UNJOINED = const(2)  # as a link, during a survey
_UNSEEN = const(0xFFFE)
_NEVER = const(0xFFFF)
_DIRECTION_OF = b"\0\0\1\0\2\0\0\0\3"  # by a mask of one way


class Junctions:
    """Only `Junctions()` allocates."""

    def __init__(self, most: int, ways: memoryview, memory: Memory) -> None:
        """Room for `most` junctions.

        It keeps the low four bits of `ways`, by cell: the two ways along a corridor, or else 0.
        """
        self.count = 0
        self.links = memory.take(8 * (most + 1))  # 16 bits each
        self.places = memory.take(2 * (most + 1))  # by junction: its row << 8 | its column
        self.most = most
        self._ways = ways
        self._end = bytearray(4)  # the cell where the last `walk` stopped

    def use_scratch(self, scratch: memoryview) -> None:
        """A survey overwrites 4 bytes a cell of it."""
        size = 2 * len(self._ways)
        self._numbers = scratch[:size]  # by cell, in the depth-first order; later, its junction
        self._order = scratch[size : 2 * size]  # the cells by those numbers

    def list_useful_cells(self, maze: Maze) -> None:
        """The first half of a survey."""
        self.maze = maze
        _clear(0, maze.cells, self._numbers, maze.symbols)
        self._useful = _list_useful_cells(
            0, maze.start, maze.steps, self._numbers, self._order, self._ways
        )

    def join(self) -> bool:
        """The second half. False if the maze has more than `most` junctions."""
        self.count = self._find_junctions(self.maze.steps, self._useful)
        self._join_junctions(self.count, self.maze.steps)
        return bool(self.count)

    def walk(self, junction: int, direction: int, route: memoryview, moves: int) -> int:
        """Add the moves along that link to a route (see `search`), and return its new length."""
        place = half_word(self.places, junction)
        cell = self.maze.cell(place >> 8, place & 255)
        return _walk(cell, direction, self._ways, self.maze.steps, route, moves, self._end)

    def link(self, junction: int, direction: int) -> int:
        return half_word(self.links, 4 * junction + direction)

    @micropython.viper
    def _find_junctions(self, steps: ptr32, useful: int) -> int:
        """Fill in `_ways`, `places` and the doors. Returns the count, or 0 if it is too high."""
        numbers = ptr16(self._numbers)
        order = ptr16(self._order)
        ways = ptr8(self._ways)
        links = ptr16(self.links)
        places = ptr16(self.places)
        most = int(self.most)
        count = 0
        for here in range(1, useful + 1):
            cell = order[here]
            corridors = doors = onward = 0
            for direction in range(4):
                beside = steps[direction] + cell
                number = numbers[beside]
                if not number:
                    doors |= 1 << direction
                    ways[beside] &= 0xF0
                elif number <= useful and order[number] == beside:
                    onward |= 1 << direction
                    corridors += 1
            if doors or corridors ^ 2 or here == 1:
                if count == most:
                    return 0
                count += 1
                places[count] = cell // steps[0] - 1 << 8 | cell % steps[0]
                for direction in range(4):
                    links[4 * count + direction] = (doors >> direction & DOOR) | (
                        onward << 1 >> direction & _UNJOINED
                    )
                onward = 0
            ways[cell] = ways[cell] & 0xF0 | onward
        return count

    @micropython.viper
    def _join_junctions(self, count: int, steps: object) -> object:
        junction_at = ptr16(self._numbers)
        links = ptr16(self.links)
        places = ptr16(self.places)
        stride = ptr32(steps)[0]
        ways = self._ways
        route = self._order
        end = self._end
        for junction in range(1, count + 1):
            junction_at[((places[junction] >> 8) + 1) * stride + (places[junction] & 255)] = (
                junction
            )
        for link in range(4, 4 * count + 4):
            if links[link] == _UNJOINED:
                cell = ((places[link >> 2] >> 8) + 1) * stride + (places[link >> 2] & 255)
                moves = int(_walk(cell, link & 3, ways, steps, route, 0, end))
                far = 4 * junction_at[ptr32(end)[0]] + ((ptr8(route)[moves - 1] >> 4) - 1 ^ 2)
                links[link] = far
                links[far] = link


@micropython.viper
def _clear(symbol: int, cell: int, buffer: object, symbols: ptr8) -> object:
    """On entry `cell` is how many there are."""
    numbers = ptr16(buffer)
    while cell:
        cell -= 1
        symbol = symbols[cell]
        if not symbol ^ _WALL:
            numbers[cell] = _NEVER
        elif symbol ^ _EXIT:
            numbers[cell] = _UNSEEN
        else:
            numbers[cell] = 0


@micropython.viper
def _list_useful_cells(
    direction: int,
    cell: int,
    steps: ptr32,
    by_cell: object,
    cells: object,
    came: ptr8,
) -> int:
    """Leave the cells that lie on some path in `cells[1:]`, and return how many they are.

    This is Hopcroft and Tarjan's search for a block, with the exits as cell number 0. A branch
    that reaches nothing earlier than the cell that it hangs from is dropped. The low bits of `came`
    hold, by number, 1 + the direction that led to each cell. Until the search has left a cell for
    good, its place in `cells` holds the lowest number that it has reached.
    """
    numbers = ptr16(by_cell)
    order = ptr16(cells)
    unseen = _UNSEEN
    here = low = listed = numbers[cell] = 1
    while True:
        while direction ^ 4:
            number = numbers[cell + steps[direction]]
            direction += 1
            if number >> 1 ^ unseen >> 1:  # neither unseen nor a wall
                if number < low:
                    low = number
            elif not number & 1:
                order[here] = low
                cell += steps[direction - 1]
                here = low = listed = listed + 1
                numbers[cell] = here
                came[here] = came[here] & 0xF0 | direction
                direction = 0
        order[here] = cell
        if here == 1:
            return listed
        direction = came[here] & 15
        cell -= steps[direction - 1]
        if low >= numbers[cell]:
            listed = here - 1
        here = numbers[cell]
        if order[here] < low:
            low = order[here]


@micropython.viper
def _walk(
    cell: int, direction: int, ways: ptr8, steps: ptr32, route: ptr8, moves: int, end: object
) -> int:
    direction_of = ptr8(_DIRECTION_OF)
    while True:
        route[moves] = route[moves] & 15 | direction + 1 << 4
        moves += 1
        cell += steps[direction]
        if not ways[cell] & 15:
            ptr32(end)[0] = cell
            return moves
        direction = direction_of[ways[cell] & 15 ^ 1 << (direction ^ 2)]
