"""The whole maze in a terminal, with the part that is on the matrix lit."""

from functools import cache
from itertools import groupby

from rich.color import Color
from rich.style import Style
from rich.text import Text

from picomaze.drawing.frame import Frame
from picomaze_host.common.cells import Cell
from picomaze_host.virtual.leds import led_colour

_DIMMING = 0.7
_Look = tuple[int, bool] | None  # an ink, and whether it is on the matrix; None for no cell


def draw_map(inks: list[bytearray], corner: Cell, columns: int, lines: int) -> Text:
    """A cell is two columns wide if the maze then fits, and otherwise half a line high.

    If even that does not fit, the map shows the part round the matrix, which begins at `corner`.
    """
    top, left = corner
    height, width = len(inks), len(inks[0])
    is_large = height <= lines and 2 * width <= columns
    rows = _span(top + Frame.height // 2, height, 2 * lines)
    across = _span(left + Frame.width // 2, width, columns)

    def look(row: int, column: int) -> _Look:
        if row >= rows.stop:
            return None
        return inks[row][column], 0 <= row - top < Frame.height and 0 <= column - left < Frame.width

    block = "\u2580\u2580" if is_large else "\u2580"
    text = Text(no_wrap=True, overflow="crop")
    for row in rows if is_large else rows[::2]:
        pairs = ((look(row, c), look(row if is_large else row + 1, c)) for c in across)
        for pair, run in groupby(pairs):
            text.append(block * len(list(run)), _style(*pair))
        text.append("\n")
    return text


def _span(middle: int, side: int, shown: int) -> range:
    first = max(0, min(middle - shown // 2, side - shown))
    return range(first, min(first + shown, side))


@cache
def _style(upper: _Look, lower: _Look) -> Style:
    return Style(color=_colour(upper), bgcolor=_colour(lower))


def _colour(look: _Look) -> Color | None:
    if look is None:
        return None
    ink, is_on_matrix = look
    if is_on_matrix:
        return Color.from_rgb(*(min(255, part + 48) for part in led_colour(ink)))
    return Color.from_rgb(*(part * _DIMMING for part in led_colour(ink)))
