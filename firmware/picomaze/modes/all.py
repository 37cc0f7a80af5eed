"""Mode `all`: one path at a time, in a loop of maze, growing path and whole path."""

from picomaze.compat import const
from picomaze.drawing import pictures
from picomaze.drawing.frame import SIGN
from picomaze.drawing.viewport import Viewport
from picomaze.modes.mode import CELL_MS, LONGEST_GROWTH_MS, PAUSE_MS, PathMode

_RAPID_MS = const(450)  # a little over the wait before a held button repeats
_WHOLE_MS = const(2500)  # how long a whole path is shown,
_STILL_MS = const(500)  # and for how much of that it does not march


class AllMode(PathMode):
    def begin(self) -> None:
        self.paths.load(self.maze, self.order)
        self.introduce()

    def introduce(self) -> None:
        """Show the maze, and then grow the path from the start."""
        self._measure()
        self._loop_ms = 0  # the maze until PAUSE_MS, then the growth, then the whole path
        self._since_move_ms = _RAPID_MS

    def skip_introduction(self) -> None:
        self._show_whole(1)

    def moved(self) -> None:
        """Neighbouring paths differ only in their tails, so cut to the fork and regrow from it."""
        self._measure()
        shared = self.paths.search.shared() + 1  # cells
        if self._since_move_ms < _RAPID_MS:
            self._show_whole(min(shared + 1, self._length))
        elif shared < self._length:
            self._loop_ms = PAUSE_MS + (shared * self._growth_ms - 1) // self._length + 1
        else:
            self._loop_ms = PAUSE_MS
        self._since_move_ms = 0

    def paint(self, viewport: Viewport, elapsed_ms: int) -> None:
        if self._loop_ms < PAUSE_MS:
            self._paint_maze(viewport)
        elif self._length:
            self._paint_path(viewport, self._loop_ms - PAUSE_MS)
        else:
            viewport.frame.picture(pictures.NO_PATH)
        self._loop_ms += elapsed_ms
        if self._loop_ms >= PAUSE_MS + self._growth_ms + _WHOLE_MS:
            self._loop_ms = 0
            self.looped()
        if self._since_move_ms < _RAPID_MS:
            self._since_move_ms += elapsed_ms

    def looped(self) -> None:
        """Called when the whole path has been shown, and the maze comes next."""

    def ms_to_grow(self) -> int:
        """Return how long it will be until the path is whole."""
        return max(0, PAUSE_MS + self._growth_ms - self._loop_ms)

    def _paint_maze(self, viewport: Viewport) -> None:
        self._last_in_view = self._length
        viewport.follow(self.maze.start)
        if viewport.walls_stay() and self._length:
            viewport.trail(self.paths.search.trail(), self._length)
            viewport.surroundings()
        else:
            viewport.maze(self._loop_ms)

    def _paint_path(self, viewport: Viewport, grown_ms: int) -> None:
        cells = min(grown_ms * self._length // self._growth_ms + 1, self._length)
        head = self._follow(viewport, min(cells, self._last_in_view))
        viewport.trail(self.paths.search.trail(), cells, self._march())
        if cells < self._length:
            viewport.dot(head, SIGN)
        viewport.surroundings()

    def _march(self) -> int:
        """Return how far the trail's pattern has moved on. Until it begins, that is negative."""
        return (self._loop_ms - PAUSE_MS - self._growth_ms - _STILL_MS) // CELL_MS

    def _follow(self, viewport: Viewport, cells: int) -> int:
        head = self.paths.search.trail().cell_after(self.maze, cells - 1)
        viewport.follow(head)
        return head

    def _measure(self) -> None:
        self._length = self.paths.route().length + 1 if self.paths.has_path else 0
        self._last_in_view = self._length  # the viewport follows the path for this many cells
        self._growth_ms = min(self._length * CELL_MS, LONGEST_GROWTH_MS)

    def _show_whole(self, in_view: int) -> None:
        self._loop_ms = PAUSE_MS + self._growth_ms
        self._last_in_view = in_view
