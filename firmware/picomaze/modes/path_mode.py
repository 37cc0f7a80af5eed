"""What the modes that stand on a numbered path have in common."""

from picomaze.modes.mode import Mode
from picomaze.solving.maze import moves_along


class PathMode(Mode):
    """A subclass supplies SIGN, `begin`, `paint` and `moved`."""

    _wanted: int | None = None

    def moved(self) -> None:
        """The cursor is on another path."""
        raise NotImplementedError

    def step(self, direction: int) -> bool:
        self.waiting = False
        wrapped = self.cursor.step(direction)
        self.moved()
        return wrapped

    def goto(self, index: int) -> None:
        """Wait until the total is known, then for the way to that path, if there is one."""
        self._wanted = index
        self.waiting = True

    def work(self) -> bool:
        cursor = self.cursor
        if self.waiting and cursor.total is not None:
            if self._wanted is not None:
                if 1 <= self._wanted <= cursor.total:
                    cursor.seek(self._wanted)
                else:
                    self.waiting = False
                self._wanted = None
            elif not cursor.seeking:
                self.waiting = False
                self.moved()
                return True
        return self.paths.work() or self.waiting

    def number(self) -> tuple[int, int] | None:
        total = self.cursor.total
        return None if total is None else (self.cursor.index() or 0, total)

    def status(self) -> list[tuple[str, object]]:
        cursor = self.cursor
        path = moves_along(cursor.cells, cursor.length) if cursor.length else None
        return [("index", cursor.index()), ("total", cursor.total), ("path", path)]
