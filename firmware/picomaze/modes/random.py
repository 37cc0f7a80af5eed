"""Mode `random`: a path drawn so that each of the N is as likely as any other."""

from picomaze.compat import const
from picomaze.drawing import pictures
from picomaze.modes.all import AllMode

_CHUNK_BITS = const(24)


class RandomMode(AllMode):
    SIGN = pictures.RANDOM

    def begin(self) -> None:
        super().begin()
        self._must_draw = self.waiting = bool(self.cursor.length)
        self._asked = False  # the first draw is made unasked, and keeps the maze's introduction

    def moved(self) -> None:
        if self._asked:
            super().moved()
        else:
            super().begin()

    def step(self, direction: int) -> bool:
        self._asked = True
        if not self.cursor.length:
            self.moved()
        elif not self.waiting:  # else a held button would cancel every draw
            self._must_draw = self.waiting = True
        return False

    def goto(self, index: int) -> None:
        self._asked = True
        self._must_draw = False
        super().goto(index)

    def work(self) -> bool:
        total = self.cursor.total
        if self._must_draw and total:
            self._must_draw = False
            super().goto(self._random_below(total) + 1)
        return super().work()

    def _random_below(self, limit: int) -> int:
        """Draws that fall in the last, partial multiple of `limit` are thrown away: no bias."""
        while True:
            number = 0
            span = 1
            while span < limit:
                number = number << _CHUNK_BITS | self.random_bits(_CHUNK_BITS)
                span <<= _CHUNK_BITS
            if number < span - span % limit:
                return number % limit
