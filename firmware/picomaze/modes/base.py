"""The interface of a mode, with what the modes that stand on a numbered path have in common."""

from picomaze.canvas import Canvas
from picomaze.compat import TYPE_CHECKING, const
from picomaze.maze import Maze, moves_along
from picomaze.paths import AllPaths, Cursor

if TYPE_CHECKING:
    from collections.abc import Callable

CELL_MS = const(120)  # the pace at which a trail grows
PAUSE_MS = const(1500)  # how long a maze or a whole path is held


class Mode:
    """Made afresh, on path 1, whenever the maze, the mode or the order changes.

    A subclass supplies NAME, SIGN, `paint` and `moved`, and does its setting up in `begin`.
    `paint` must not allocate, and no method may take more than a few milliseconds.
    """

    NAME = ""
    SIGN = b""  # the picture that announces it

    def __init__(
        self, maze: Maze, order: str, paths: AllPaths, random_bits: "Callable[[int], int]"
    ) -> None:
        self.maze = maze
        self.order = order
        self.paths = paths  # already loaded; its count outlives a change of mode
        self.random_bits = random_bits
        self.cursor: Cursor = paths
        self.waiting = False  # for a count or a seek, before the path asked for can be shown
        self._wanted: int | None = None
        self.begin()

    def begin(self) -> None:
        raise NotImplementedError

    def paint(self, canvas: Canvas, elapsed_ms: int) -> None:
        """Move the animation on, and draw it on a blank canvas."""
        raise NotImplementedError

    def moved(self) -> None:
        """The cursor is on another path."""
        raise NotImplementedError

    def skip_introduction(self) -> None:
        """Show the first path without delay, if this mode can."""

    def press(self, direction: int, held: bool) -> bool:
        """NEXT (1) or PREV (-1). True if that wrapped round."""
        return self.step(direction)

    def step(self, direction: int) -> bool:
        """The request `next` (1) or `prev` (-1). True if that wrapped round."""
        self.waiting = False
        wrapped = self.cursor.step(direction)
        self.moved()
        return wrapped

    def goto(self, index: int) -> None:
        """Wait until the total is known, then for the way to that path, if there is one."""
        self._wanted = index
        self.waiting = True

    def work(self) -> bool:
        """Do one slice of counting or seeking. False if there was none to do."""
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
        """The k and N to scroll, once they are known."""
        total = self.cursor.total
        return None if total is None else (self.cursor.index() or 0, total)

    def status(self) -> list[tuple[str, object]]:
        cursor = self.cursor
        path = moves_along(cursor.cells, cursor.length) if cursor.length else None
        return [("index", cursor.index()), ("total", cursor.total), ("path", path)]
