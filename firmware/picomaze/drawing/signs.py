"""What covers the mode's own display for a while: a picture, scrolling text or the panel test."""

from picomaze.compat import const
from picomaze.drawing import pictures
from picomaze.drawing.frame import Frame

_SCROLL_MS_PER_COLUMN = const(80)
_TEST_PICTURE_MS = const(3000)
_TEST_CYCLE_MS = const(3500)  # the rest of it lights every LED

_CHARACTERS = const("0123456789/.kMGE?")
_FONT = (
    "### .#. ### ### #.# ### ### ### ### ### ..# . #.. #...# .### ### ##.",
    "#.# ##. ..# ..# #.# #.. #.. ..# #.# #.# ..# . #.# ##.## #... #.. ..#",
    "#.# .#. ### .## ### ### ### .#. ### ### .#. . ##. #.#.# #.## ##. .#.",
    "#.# .#. #.. ..# ..# ..# #.# .#. #.# ..# #.. . #.# #...# #..# #.. ...",
    "### ### ### ### ..# ### ### .#. ### ### #.. # #.# #...# .### ### .#.",
)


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


class Signs:
    """One sign at a time; a new one replaces it. Only `scroll` allocates."""

    def __init__(self) -> None:
        self._picture = b""
        self._text_rows: list[bytes] | None = None
        self._shown_ms = 0
        self._lasts_ms = 0

    def show(self, picture: bytes, ms: int) -> None:
        self._picture = picture
        self._text_rows = None
        self._shown_ms = 0
        self._lasts_ms = ms

    def scroll(self, text: str) -> None:
        rows = []
        for strip in _FONT:
            glyphs = strip.split()
            letters = ".".join([glyphs[_CHARACTERS.index(character)] for character in text])
            rows.append(("...." + letters + "........").encode())
        self.show(b"", (len(rows[0]) - 8) * _SCROLL_MS_PER_COLUMN)
        self._text_rows = rows

    def test(self) -> None:
        """Stays until it is dismissed."""
        self.show(pictures.TEST, _TEST_CYCLE_MS)

    def dismiss(self) -> None:
        self._lasts_ms = 0

    def paint(self, frame: Frame, elapsed_ms: int) -> bool:
        """False if there is no sign to paint."""
        if self._shown_ms >= self._lasts_ms:
            return False
        if self._text_rows:
            _paint_text(frame, self._text_rows, self._shown_ms // _SCROLL_MS_PER_COLUMN)
        elif self._picture is pictures.TEST:
            frame.picture(
                pictures.TEST if self._shown_ms < _TEST_PICTURE_MS else pictures.EVERY_LED
            )
            self._shown_ms = (self._shown_ms + elapsed_ms) % _TEST_CYCLE_MS
            return True
        else:
            frame.picture(self._picture)
        self._shown_ms += elapsed_ms
        return True


def _paint_text(frame: Frame, rows: list[bytes], first_column: int) -> None:
    for row in range(len(rows)):
        frame.marks(rows[row], first_column, 8 * row + 8, 8)
