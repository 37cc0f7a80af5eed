"""What modes `watch` and `distance` draw over the maze in view. Other modes do not load this."""

from picomaze.compat import const, micropython, ptr8, ptr16
from picomaze.drawing.frame import FARTHEST, NEAREST, SIGN
from picomaze.drawing.viewport import Viewport

_OUTSIDE = const(0xFFFF)  # as in `viewport`


def area(viewport: Viewport, bits: bytearray, ink: int) -> None:
    """Paint each cell whose bit is set."""
    pixels = viewport.frame.pixels
    _area(pixels, len(pixels), viewport.cells, bits, ink)


def wave(viewport: Viewport, distances: memoryview, reach: int, greatest: int) -> None:
    """Paint the cells at distance `reach`. In colour, shade all nearer cells by their distance."""
    pixels = viewport.frame.pixels
    if not viewport.frame.colour:
        greatest = 0
    _wave(pixels, len(pixels), viewport.cells, distances, reach, greatest)


@micropython.viper
def _area(pixels: ptr8, count: int, in_view: object, bits: ptr8, ink: int) -> object:
    cells = ptr16(in_view)
    for pixel in range(count):
        cell = cells[pixel]
        if cell ^ _OUTSIDE and bits[cell >> 3] >> (cell & 7) & 1:
            pixels[pixel] = ink


@micropython.viper
def _wave(
    pixels: ptr8, count: int, in_view: object, distances: object, reach: int, greatest: int
) -> object:
    """With a `greatest` of 0, only the front is drawn."""
    cells = ptr16(in_view)
    distance = ptr16(distances)
    nearest = int(NEAREST)
    step = ((int(FARTHEST) - nearest) << 20) // greatest + 1 if greatest else 0
    for pixel in range(count):
        if cells[pixel] ^ _OUTSIDE:
            moves = distance[cells[pixel]]
            if moves == reach:
                pixels[pixel] = int(SIGN)
            elif greatest and moves < reach:
                pixels[pixel] = nearest + (moves * step >> 20)
