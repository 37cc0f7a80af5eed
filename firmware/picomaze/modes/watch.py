"""Mode `watch`: the search running by itself, a step at a time, dead ends and all."""

from picomaze.compat import const
from picomaze.drawing import pictures
from picomaze.drawing.frame import DEAD, OFF, PATH
from picomaze.drawing.viewport import Viewport
from picomaze.modes.mode import CELL_MS, PAUSE_MS
from picomaze.modes.path_mode import PathMode
from picomaze.solving.marks import MarkedSearch
from picomaze.solving.search import FINISHED, FOUND, PUSHED

_STEPS_WHEN_HELD = const(4)
_FLASH_MS = const(100)
_DEAD_END_MS = const(4 * _FLASH_MS)
_SIGN_MS = const(800)


class WatchMode(PathMode):
    """Its status is the path last found, at first path 1."""

    def begin(self) -> None:
        self.paths.load(self.maze, self.order)
        self.marked = MarkedSearch(self.paths)
        self._paused = False
        self._hold(0)
        self._maze_ms = PAUSE_MS  # the maze shows for this long before the next step

    def moved(self) -> None:
        if self.paths.has_path:
            self.marked.forget(True)
            self._hold(PAUSE_MS)

    def press(self, direction: int, held: bool) -> bool:
        """NEXT pauses and steps; PREV resumes."""
        if self.waiting:
            self.waiting = False
            self.paths.cancel()
            self.moved()
        self._paused = direction > 0
        if self._paused:
            for _ in range(_STEPS_WHEN_HELD if held else 1):
                self._advance()
                if self._hold_ms > _DEAD_END_MS:
                    break
        return False

    def paint(self, viewport: Viewport, elapsed_ms: int) -> None:
        self._shown_ms += elapsed_ms
        if self._paused:
            self._shown_ms %= 2 * _FLASH_MS
        elif self._shown_ms >= self._hold_ms + self._maze_ms and not self.waiting:
            self._advance()

        viewport.follow(self.paths.search.head())
        if self._maze_ms and self._shown_ms >= self._hold_ms and not self._paused:
            viewport.maze(self._shown_ms - self._hold_ms)
        elif self._sign:
            viewport.frame.picture(self._sign)
        else:
            self._paint_search(viewport)

    def _paint_search(self, viewport: Viewport) -> None:
        search = self.paths.search
        if viewport.frame.colour:
            viewport.area(self.marked.dead, DEAD)
        viewport.trail(search.levels, search.length(), PATH)
        if self._hold_ms == _DEAD_END_MS:
            viewport.dot(search.head(), OFF if self._shown_ms // _FLASH_MS & 1 else DEAD)
        viewport.surroundings()

    def _hold(self, ms: int, sign: bytes = b"") -> None:
        """Stay on this step for `ms`."""
        self._hold_ms = ms
        self._sign = sign
        self._shown_ms = 0
        self._maze_ms = 0

    def _advance(self) -> None:
        event = self.marked.step()
        if event == FOUND:
            self._hold(PAUSE_MS)
            self._maze_ms = PAUSE_MS
        elif event == FINISHED:
            self.marked.forget(False)
            self._hold(_SIGN_MS, pictures.WRAPPED if self.paths.has_path else pictures.NO_PATH)
            self._maze_ms = PAUSE_MS
        elif event == PUSHED and not self.paths.search.has_way_on():
            self._hold(_DEAD_END_MS)
        else:
            self._hold(CELL_MS)
