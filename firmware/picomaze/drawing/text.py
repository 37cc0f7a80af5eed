"""A line of text, five LEDs high. It stands still if it fits, and else scrolls."""

from picomaze.compat import const, micropython, ptr8
from picomaze.drawing.frame import SIGN, Frame

_MS_PER_COLUMN = const(80)
_STILL_MS = const(1500)
_SPACE = const(0x20)
_LIT = const(0x23)  # "#"

# fmt: off
_FONT = (
    (
        b"0123456789/.:-_!? ",
        b"### .#. ### ### #.# ### ### ### ### ### ..# . . .. ... # ##. . "
        b"#.# ##. ..# ..# #.# #.. #.. ..# #.# #.# ..# . # .. ... # ..# . "
        b"#.# .#. ### .## ### ### ### .#. ### ### .#. . . ## ... # .#. . "
        b"#.# .#. #.. ..# ..# ..# #.# .#. #.# ..# #.. . # .. ... . ... . "
        b"### ### ### ### ..# ### ### .#. ### ### #.. # . .. ### # .#. . ",
    ),
    (
        b"ABCDEFGHIJKLM",
        b".#. ##. .## ##. ### ### .### #.# ### ..# #.# #.. #...# "
        b"#.# #.# #.. #.# #.. #.. #... #.# .#. ..# #.# #.. ##.## "
        b"### ##. #.. #.# ##. ##. #.## ### .#. ..# ##. #.. #.#.# "
        b"#.# #.# #.. #.# #.. #.. #..# #.# .#. #.# #.# #.. #...# "
        b"#.# ##. .## ##. ### #.. .### #.# ### .#. #.# ### #...# ",
    ),
    (
        b"NOPQRSTUVWXYZ",
        b"#..# .##. ##. .##. ##. .## ### #.# #.# #...# #.# #.# ### "
        b"##.# #..# #.# #..# #.# #.. .#. #.# #.# #...# #.# #.# ..# "
        b"#.## #..# ##. #..# ##. .#. .#. #.# #.# #.#.# .#. .#. .#. "
        b"#..# #..# #.. #.#. #.# ..# .#. #.# #.# ##.## #.# .#. #.. "
        b"#..# .##. #.. .#.# #.# ##. .#. ### .#. #...# #.# .#. ### ",
    ),
)
# fmt: on


def abbreviate(number: int | None) -> str:
    """Whole below 10,000; then cut to two or three figures, as 12k, 1.2M, 789G or 6.0E36."""
    if number is None:
        return "?"
    digits = str(number)
    if len(digits) < 5:
        return digits
    thousands = (len(digits) - 1) // 3
    if thousands > 3:
        return digits[0] + "." + digits[1] + "E" + str(len(digits) - 1)
    whole = digits[: -3 * thousands]
    return (whole if len(whole) > 1 else whole + "." + digits[1]) + "kMG"[thousands - 1]


def fraction(number: "tuple[int | None, int | None]") -> str:
    return abbreviate(number[0]) + "/" + abbreviate(number[1])


class Text:
    """In capitals, with ? for what the font lacks. Only `Text()` allocates."""

    def __init__(self, text: str, frame: Frame, top: int, left: int) -> None:
        """Its place reaches from that LED to the frame's right edge."""
        codes = text.encode().upper()
        self._frame = frame
        self._corner = top * frame.width + left
        self._room = room = frame.width - left
        self._columns = bytearray(6 * len(codes))  # each has its top LED in bit 0
        self._length = 0
        for code in codes:
            if code & 0xC0 != 0x80 and not self._add(bytes([code])):  # not inside a character
                self._add(b"?")
        self._length -= 1
        self._fits = self._length <= room
        self._indent = (room - self._length * self._fits) // 2
        self.lasts_ms = _STILL_MS if self._fits else (room // 2 + self._length) * _MS_PER_COLUMN

    def paint(self, shown_ms: int) -> None:
        first = 0 if self._fits else shown_ms // _MS_PER_COLUMN
        self._paint(self._corner, first - self._indent)

    def _add(self, character: bytes) -> bool:
        for characters, art in _FONT:
            if character in characters:
                self._length = self._add_glyph(art, len(art) // 5, characters.find(character))
                return True
        return False

    @micropython.viper
    def _add_glyph(self, art: ptr8, stride: int, number: int) -> int:
        """Returns the new length, with a blank column after the glyph."""
        columns = ptr8(self._columns)
        length = int(self._length)
        for at in range(stride):
            if art[at] == _SPACE:
                number -= 1
            elif not number:
                for row in range(5):
                    columns[length] |= int(art[row * stride + at] == _LIT) << row
                length += 1
        return length + 1

    @micropython.viper
    def _paint(self, corner: int, first: int) -> object:
        pixels = ptr8(self._frame.pixels)
        stride = int(self._frame.width)
        columns = ptr8(self._columns)
        ink = int(SIGN)
        for across in range(int(self._room)):
            if first + across >= 0 and first + across < int(self._length):
                for row in range(5):
                    if columns[first + across] >> row & 1:
                        pixels[corner + row * stride + across] = ink
