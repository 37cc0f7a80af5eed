"""A line of text, five LEDs high. It stands still if it fits, and else scrolls."""

from picomaze.compat import const, fill, micropython, ptr8
from picomaze.drawing.frame import SIGN, Frame

_MS_PER_COLUMN = const(80)
_STILL_MS = const(1500)
_SPACE = const(0x20)
_LIT = const(0x23)  # "#"
_ZERO = const(0x30)
_QUESTION_MARK = const(0x3F)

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
    """Write a number whole if it is below 10,000, and else as 12k, 1.2M, 789G or 6.0E36."""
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


class Text:
    """A line of text in the space from the LED `top`, `left` to the frame's right edge.

    Only `Text()` allocates, and `add_number` from 10,000 on.
    """

    def __init__(self, most_characters: int, frame: Frame, top: int, left: int) -> None:
        self._frame = frame
        self._corner = top * frame.width + left
        self._room = frame.width - left
        self._columns = bytearray(6 * most_characters)  # each has its top LED in bit 0
        self._length = 0  # in columns, with a blank one after each character

    def clear(self) -> None:
        fill(self._columns, self._length, 0)
        self._length = 0

    def add(self, capitals: bytes) -> None:
        """Append text in UTF-8. A character that the font lacks becomes a question mark."""
        for code in capitals:
            if code & 0xC0 != 0x80 and not self._add(code):  # not inside a character
                self._add(_QUESTION_MARK)

    def add_number(self, number: int | None) -> None:
        if number is None or number >= 10_000:
            self.add(abbreviate(number).upper().encode())
            return
        for unit in (1000, 100, 10, 1):
            if number >= unit or unit == 1:
                self._add(_ZERO + number // unit % 10)

    def lasts_ms(self) -> int:
        width = self._length - 1
        return _STILL_MS if width <= self._room else (self._room // 2 + width) * _MS_PER_COLUMN

    def paint(self, shown_ms: int) -> None:
        spare = self._room - (self._length - 1)
        if spare >= 0:
            self._paint(self._corner, -(spare // 2))
        else:
            self._paint(self._corner, shown_ms // _MS_PER_COLUMN - self._room // 2)

    def _add(self, code: int) -> bool:
        for characters, art in _FONT:  # noqa: SIM110  # `any` would allocate a generator
            if self._add_glyph(code, characters, art):
                return True
        return False

    @micropython.viper
    def _add_glyph(self, code: int, characters: object, glyphs: object) -> bool:
        """Append a character's columns. False if it is not among `characters`."""
        codes = ptr8(characters)
        number = int(len(characters)) - 1  # type: ignore[arg-type]
        while codes[number] != code:
            number -= 1
            if number < 0:
                return False
        art = ptr8(glyphs)
        stride = int(len(glyphs)) // 5  # type: ignore[arg-type]
        columns = ptr8(self._columns)
        length = int(self._length)
        for at in range(stride):
            if art[at] == _SPACE:
                number -= 1
            elif not number:
                for row in range(5):
                    columns[length] |= int(art[row * stride + at] == _LIT) << row
                length += 1
        self._length = length + 1
        return True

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
