"""The interface of a mode."""

from picomaze.compat import TYPE_CHECKING, const
from picomaze.drawing.frame import Frame
from picomaze.solving.maze import Maze
from picomaze.solving.paths import AllPaths, Cursor

if TYPE_CHECKING:
    from collections.abc import Callable

CELL_MS = const(120)  # the pace at which a trail grows
PAUSE_MS = const(1500)  # how long a maze or a whole path is held


class Mode:
    """Made afresh, on path 1, whenever the maze, the mode or the order changes.

    `paint` must not allocate, and no method may take more than a few milliseconds.
    """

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
        self.begin()

    def begin(self) -> None:
        """Set up whatever else the mode needs."""
        raise NotImplementedError

    def paint(self, frame: Frame, elapsed_ms: int) -> None:
        """Move the animation on, and draw it on a blank frame."""
        raise NotImplementedError

    def skip_introduction(self) -> None:
        """Show the first path without delay, if this mode can."""

    def press(self, direction: int, held: bool) -> bool:
        """NEXT (1) or PREV (-1). True if that wrapped round."""
        return self.step(direction)

    def step(self, direction: int) -> bool:
        """The request `next` (1) or `prev` (-1). True if that wrapped round."""
        raise NotImplementedError

    def goto(self, index: int) -> None:
        """Set off for that path, and be `waiting` until it is reached."""
        raise NotImplementedError

    def work(self) -> bool:
        """Do one slice of counting or seeking. False if there was none to do."""
        return self.paths.work()

    def number(self) -> tuple[int, int] | None:
        """The k and N to scroll, once they are known."""
        raise NotImplementedError

    def status(self) -> list[tuple[str, object]]:
        """The fields of a status reply, after `maze` and `mode`."""
        raise NotImplementedError
