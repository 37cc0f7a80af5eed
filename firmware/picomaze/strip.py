"""A small maze, its path and its number side by side, on a panel of 32x8 or 8x32."""

from picomaze.compat import const
from picomaze.drawing.frame import OFF, Frame
from picomaze.drawing.text import Text, fraction
from picomaze.drawing.viewport import Viewport
from picomaze.modes.mode import Mode

_PANE_PITCH = const(9)
_BLINK_CYCLE_MS = const(750)


class Strip:
    """`viewport` must draw on `pane`."""

    def __init__(self, frame: Frame, viewport: Viewport) -> None:
        self.pane = Frame(frame.colour)
        self._frame = frame
        self._viewport = viewport
        self._down, self._across = (0, _PANE_PITCH) if frame.width > 8 else (_PANE_PITCH, 0)
        self._number: tuple[int | None, int | None] | None = None
        self._text: Text | None = None
        self._maze_ms = self._text_ms = 0

    def paint(self, mode: Mode, elapsed_ms: int) -> None:
        self._maze_ms = (self._maze_ms + elapsed_ms) % _BLINK_CYCLE_MS
        self._viewport.maze(self._maze_ms)
        self._move_pane(0, 0)
        mode.paint(self._viewport, elapsed_ms)
        self._move_pane(self._down, self._across)
        self._paint_number(mode.number(), elapsed_ms)

    def _move_pane(self, top: int, left: int) -> None:
        self._frame.stamp(self.pane.pixels, top, left)
        self.pane.fill(OFF)

    def _paint_number(self, number: "tuple[int | None, int | None] | None", ms: int) -> None:
        if number != self._number:
            self._number, self._text_ms = number, 0
            self._text = self._text_of(number) if number else None
        if self._text:
            self._text.paint(self._text_ms)
            self._text_ms = (self._text_ms + ms) % self._text.lasts_ms

    def _text_of(self, number: "tuple[int | None, int | None]") -> Text:
        return Text(fraction(number), self._frame, 2 * self._down + 1, 2 * self._across)
