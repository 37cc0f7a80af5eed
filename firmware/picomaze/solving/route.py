"""A route: moves from the start of a maze, kept in a buffer that was allocated beforehand.

Each move is one byte, whose low two bits are its direction. So a plain direction is a move. The
other bits are ignored, which lets the search's stack be a route too.
"""

from picomaze.compat import const, copy, micropython, ptr8, ptr32
from picomaze.solving.maze import DIRECTIONS, ONLY_WAY, Maze

DIRECTION_BITS = const(3)
_LETTERS = DIRECTIONS.encode()
# For each capital, by the low five bits of its code: D is 4, L 12, R 18 and U 21.
_DIRECTION_OF = bytes([{18: 1, 21: 2, 12: 3}.get(code, 0) for code in range(32)])


class Route:
    """The first `length` of `moves` are in use. Only the two methods for letters allocate."""

    def __init__(self, buffer: memoryview) -> None:
        self.moves = buffer
        self.length = 0

    def direction(self, move: int) -> int:
        return self.moves[move] & DIRECTION_BITS

    def letters(self, first: int = 0, most: int = 0xFFFF) -> str:
        """Return the moves as text such as "DDRR", or up to `most` of them from `first` on."""
        letters = bytearray(max(0, min(most, self.length - first)))
        _translate(letters, self.moves[first:], len(letters), _LETTERS, DIRECTION_BITS)
        return letters.decode()

    def set_letters(self, pieces: list[bytes]) -> None:
        """Become the moves that those capitals spell. They must have been checked."""
        self.length = 0
        for piece in pieces:
            _translate(self.moves[self.length :], piece, len(piece), _DIRECTION_OF, 0x1F)
            self.length += len(piece)

    def set_from(self, other: "Route") -> None:
        copy(self.moves, other.moves, other.length)
        self.length = other.length

    def common_length(self, other: "Route") -> int:
        """Return how many first moves the two routes have in common."""
        if other is self:
            return self.length
        return _common_length(self.moves, other.moves, min(self.length, other.length))

    def cell_after(self, maze: Maze, count: int) -> int:
        """Return the cell that the first `count` moves lead to."""
        return _cell_after(maze.start, maze.steps, self.moves, count)

    @micropython.viper
    def add_corridor(self, cell: int, direction: int, ways: ptr8, steps: ptr32, start: int) -> int:
        """Add a move from `cell`, and go on while there is just one way on, but not past `start`.

        `ways` has a mask for each cell. Returns the cell reached.
        """
        moves = ptr8(self.moves)
        length = int(self.length)
        only_way = ptr8(ONLY_WAY)
        while direction < 4:  # `only_way` gives 4 if there are several, or none
            moves[length] = direction
            length += 1
            cell += steps[direction]
            if cell == start:
                break
            direction = only_way[~(1 << (direction ^ 2)) & ways[cell]]
        self.length = length
        return cell


@micropython.viper
def _translate(target: ptr8, source: ptr8, count: int, table: ptr8, mask: int) -> object:
    for at in range(count):
        target[at] = table[source[at] & mask]


@micropython.viper
def _common_length(moves: ptr8, other: ptr8, most: int) -> int:
    length = 0
    while length < most and not (moves[length] ^ other[length]) & DIRECTION_BITS:
        length += 1
    return length


@micropython.viper
def _cell_after(cell: int, steps: ptr32, moves: ptr8, count: int) -> int:
    for move in range(count):
        cell += steps[moves[move] & DIRECTION_BITS]
    return cell
