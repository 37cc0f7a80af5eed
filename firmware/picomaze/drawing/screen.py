"""Keeps a panel showing the current frame, the right way up, whatever befalls the panel."""

from picomaze.compat import TYPE_CHECKING, const, micropython, ptr8

if TYPE_CHECKING:
    from picomaze.interfaces import Display

_REFRESH_MS = const(1000)


class Screen:
    """Redraws only on change, and sets the panel up afresh every second: that cures the effects of
    noise, and finds a panel that was plugged in late. Allocates only while the panel is faulty."""

    def __init__(self, display: "Display") -> None:
        self._frame = bytearray(64)  # as last drawn, upright
        self.problem: str | None = None
        self._display = display
        self._turned = bytearray(64)
        self._orientation = 0
        self._brightness = 0
        self._refresh_in_ms = 0

    def adjust(self, orientation: int, brightness: int) -> None:
        if orientation != self._orientation or brightness != self._brightness:
            self._orientation = orientation
            self._brightness = brightness
            self._refresh_in_ms = 0

    def looks_like(self, pixels: bytearray) -> bool:
        """Whether the same LEDs are lit now as `pixels` would light."""
        return _same_lit(self._frame, pixels)

    def show(self, pixels: bytearray, elapsed_ms: int) -> None:
        self._refresh_in_ms -= elapsed_ms
        refresh = self._refresh_in_ms <= 0
        if refresh or pixels != self._frame:
            self._draw(pixels, refresh)

    def _draw(self, pixels: bytearray, refresh: bool) -> None:
        orient(self._frame, pixels, 0)
        orient(self._turned, pixels, self._orientation)
        try:
            if refresh:
                self._refresh_in_ms = _REFRESH_MS
                self._display.configure(self._brightness)
                self.problem = None
            if not self.problem:
                self._display.show(self._turned)
        except OSError as error:
            self.problem = str(error)


@micropython.viper
def orient(target: ptr8, pixels: ptr8, orientation: int) -> object:
    """0 to 3 are quarter turns clockwise; 4 to 7 mirror left and right first."""
    mirror = 7 if orientation & 4 else 0
    half_turn = 63 if orientation & 2 else 0
    for at in range(64):
        to = at ^ mirror ^ half_turn
        if orientation & 1:
            to = (to & 7) << 3 | (to >> 3 ^ 7)
        target[to] = pixels[at]


@micropython.viper
def _same_lit(first: ptr8, second: ptr8) -> bool:
    at = 0
    while at < 64 and int(first[at] > 0) == int(second[at] > 0):
        at += 1
    return at == 64
