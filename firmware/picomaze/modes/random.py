"""Mode `random`: a path drawn so that each of the N is as likely as any other.

If they are too many to count, it takes random turns instead. Each draw is prepared while the one
before is shown.
"""

from picomaze.modes.all import AllMode
from picomaze.solving.random_turns import SEED_BITS, random_below


class RandomMode(AllMode):
    def begin(self) -> None:
        super().begin()
        self._wants_draw = self.waiting = self.paths.has_path
        self._asked = False  # the first draw is made unasked, and keeps the maze's introduction

    def moved(self) -> None:
        if self._asked:
            super().moved()
        else:
            self.introduce()

    def step(self, direction: int) -> bool:
        self._asked = True
        if not self.paths.has_path:
            self.moved()
        elif not self.waiting:  # else a held button would cancel a `goto`
            self._wants_draw = self.waiting = True
            self._take_draw()
        return False

    def await_path(self) -> None:
        self._asked = True
        self._wants_draw = False
        super().await_path()

    def work(self) -> bool:
        paths = self.paths
        if paths.work() or self._take_draw():
            return True
        if self.waiting and not self._wants_draw:
            return super().work()
        if paths.is_prepared or not paths.has_path:
            return False
        if paths.total:
            paths.prepare(random_below(paths.total, self.random_bits) + 1)
        else:
            paths.prepare_random_turns(self.random_bits(SEED_BITS))
        return True

    def _take_draw(self) -> bool:
        if not (self._wants_draw and self.paths.is_prepared):
            return False
        self._wants_draw = self.waiting = False
        self.paths.arrive()
        self.moved()
        return True
