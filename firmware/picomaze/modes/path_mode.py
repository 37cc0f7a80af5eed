"""What the modes that stand on a numbered path have in common."""

from picomaze.modes.mode import Mode


class PathMode(Mode):
    """A subclass supplies `begin`, `paint` and `moved`."""

    def moved(self) -> None:
        """`paths` is on another path."""
        raise NotImplementedError

    def step(self, direction: int) -> bool:
        self.waiting = False
        wrapped = self.paths.step(direction)
        self.moved()
        return wrapped

    def work(self) -> bool:
        if self.paths.work():
            return True
        if not self.waiting:
            return False
        self.waiting = False
        self.moved()
        return True

    def number(self) -> "tuple[int | None, int | None] | None":
        paths = self.paths
        if paths.is_counting:
            return None
        return paths.index() if paths.has_path else 0, paths.total
