"""A frame of 64 inks, and the drawing of mazes on it. Only `Frame()` allocates.

On a one-colour panel every ink but OFF is lit, so walls and paths must take turns: together they
merge into a blob.
"""

from picomaze.compat import const, micropython, ptr8, ptr32
from picomaze.solving.maze import Maze

OFF = const(0)
WALL = const(1)
PATH = const(2)
DEAD = const(3)
START = const(4)
EXIT = const(5)
SIGN = const(6)
NEAREST = const(7)  # the inks from here to FARTHEST are a gradient
FARTHEST = const(22)

_START_BLINK_MS = const(375)
_EXIT_BLINK_MS = const(125)
_LIT = const(0x23)  # "#" in a picture


class Frame:
    """Cells are those of the maze last given to `centre`; pictures cover the whole frame."""

    def __init__(self, colour: bool) -> None:
        self.colour = colour
        self.pixels = bytearray(64)
        self._origin = 0  # the pixel of cell 0
        self._walls = bytearray(8)  # a bitboard of pixels

    def centre(self, maze: Maze) -> None:
        """Put the maze in the middle, with a frame of wall on each side that has room."""
        top = (8 - maze.height) // 2
        left = (8 - maze.width) // 2
        self._origin = top * 8 + left
        framed_row = ((1 << maze.width + 2) - 1) << left >> 1 & 0xFF
        for row in range(8):
            self._walls[row] = framed_row if top - 1 <= row <= top + maze.height else 0
        for row in range(maze.height):
            self._walls[top + row] ^= maze.floor[row] << left

    @micropython.viper
    def clear(self) -> object:
        words = ptr32(self.pixels)
        for at in range(16):
            words[at] = 0

    def dot(self, cell: int, ink: int) -> None:
        self.pixels[self._origin + cell] = ink

    def area(self, board: bytearray, ink: int) -> None:
        _fill(self.pixels, board, self._origin, ink)

    def maze(self, maze: Maze, shown_ms: int) -> None:
        """The maze alone. On one colour the start blinks slowly and the exits quickly."""
        _fill(self.pixels, self._walls, 0, WALL)
        if self.colour or not shown_ms // _START_BLINK_MS & 1:
            self.dot(maze.start, START)
        if self.colour or not shown_ms // _EXIT_BLINK_MS & 1:
            self.area(maze.exit_board, EXIT)

    def surroundings(self, maze: Maze) -> None:
        """The maze round a path, where the panel has the colours for both."""
        if self.colour:
            self.maze(maze, 0)

    @micropython.viper
    def trail(self, cells: ptr8, first: int, end: int, ink: int) -> object:
        pixels = ptr8(self.pixels)
        origin = int(self._origin)
        for at in range(first, end):
            pixels[origin + cells[at]] = ink

    @micropython.viper
    def gradient(self, distance: ptr8, reach: int, greatest: int) -> object:
        """Shade each cell no farther than `reach` by its share of the `greatest` distance."""
        pixels = ptr8(self.pixels)
        origin = int(self._origin)
        step = ((FARTHEST - NEAREST) << 8) // greatest + 1 if greatest else 0
        for cell in range(64):
            if distance[cell] <= reach:
                pixels[origin + cell] = NEAREST + (distance[cell] * step >> 8)

    def picture(self, art: bytes) -> None:
        self.marks(art, 0, 0, 64)

    @micropython.viper
    def marks(self, art: ptr8, first: int, pixel: int, count: int) -> object:
        """From `pixel` on, light those for which `art[first : first + count]` has a `#`."""
        pixels = ptr8(self.pixels)
        for at in range(count):
            if art[first + at] == _LIT:
                pixels[pixel + at] = SIGN

    def progress(self, eighths: int) -> None:
        """A bar between two rails. It is never empty."""
        pixels = self.pixels
        for column in range(8):
            pixels[8 + column] = pixels[48 + column] = WALL
            if column <= eighths:
                pixels[24 + column] = pixels[32 + column] = SIGN


@micropython.viper
def _fill(pixels: ptr8, board: ptr8, origin: int, ink: int) -> object:
    for row in range(8):
        at = origin + (row << 3)
        bits = board[row]
        while bits:
            if bits & 1:
                pixels[at] = ink
            bits >>= 1
            at += 1
