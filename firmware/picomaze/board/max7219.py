"""MAX7219 modules, singly or in a chain. The one nearest the input shows the picture."""

from machine import SPI, Pin

from picomaze.board import row_bits
from picomaze.compat import TYPE_CHECKING, const

if TYPE_CHECKING:
    from typing import Any

_FIRST_DIGIT = const(0x01)
_DECODE_MODE = const(0x09)
_INTENSITY = const(0x0A)
_SCAN_LIMIT = const(0x0B)
_SHUTDOWN = const(0x0C)
_DISPLAY_TEST = const(0x0F)

_BAUD = const(1_000_000)  # a tenth of the chip's limit, for the sake of long jumper wires
_BIT_OF_COLUMN = bytes((7, 6, 5, 4, 3, 2, 1, 0))


class Max7219:
    colour = False

    def __init__(self, spi: SPI, chip_select: Pin, modules: int) -> None:
        self._spi = spi
        self._chip_select = chip_select
        self._words = bytearray(2 * modules)  # register and value for each, the nearest last
        self._asleep = True

    def configure(self, brightness: int) -> None:
        self._write(_DISPLAY_TEST, 0, 0)  # first, since it overrides all else
        self._write(_SCAN_LIMIT, 7, 7)
        self._write(_DECODE_MODE, 0, 0)
        self._write(_INTENSITY, brightness, brightness)
        self._asleep = True

    def show(self, pixels: bytearray) -> None:
        for row in range(8):
            self._write(_FIRST_DIGIT + row, row_bits(pixels, row, _BIT_OF_COLUMN), 0)
        if self._asleep:  # only now, as the digits hold garbage at power-up
            self._asleep = False
            self._write(_SHUTDOWN, 1, 1)

    def close(self) -> None:
        self._write(_SHUTDOWN, 0, 0)

    def _write(self, register: int, nearest: int, others: int) -> None:
        words = self._words
        at = len(words)
        while at:
            at -= 2
            words[at] = register
            words[at + 1] = others
        words[-1] = nearest
        self._chip_select(0)
        self._spi.write(words)
        self._chip_select(1)


def connect(profile: "dict[str, Any]") -> Max7219:
    clock = profile["clk"]
    spi = SPI(clock >> 3 & 1, _BAUD, sck=Pin(clock), mosi=Pin(profile["din"]), miso=None)
    return Max7219(spi, Pin(profile["cs"], Pin.OUT, value=1), profile["modules"])
