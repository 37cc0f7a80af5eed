"""A frame of inks, one for each LED. Only `Frame()` allocates."""

from picomaze.compat import const, micropython, ptr8, ptr32

OFF = const(0)
WALL = const(1)
PATH = const(2)
DEAD = const(3)
START = const(4)
EXIT = const(5)
SIGN = const(6)
NEAREST = const(7)  # the inks from here to FARTHEST are a gradient
FARTHEST = const(22)

_LIT = const(0x23)  # "#" in a picture


class Frame:
    """Its pixels are in reading order. On a one-colour panel every ink but OFF is lit."""

    width = 8
    height = 8

    def __init__(self, colour: bool) -> None:
        self.colour = colour
        self.pixels = bytearray(self.width * self.height)

    @micropython.viper
    def clear(self) -> object:
        words = ptr32(self.pixels)
        for at in range(16):
            words[at] = 0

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
