"""Mode `watch`: the search running by itself, a step at a time, dead ends and all."""

from picomaze.compat import const
from picomaze.drawing import overlays, pictures
from picomaze.drawing.frame import DEAD, OFF, SIGN
from picomaze.drawing.viewport import Viewport
from picomaze.modes.mode import CELL_MS, PathMode
from picomaze.solving.dead_cells import DeadCells
from picomaze.solving.search import FINISHED, FOUND, PUSHED

_STEPS_WHEN_HELD = const(4)
_FLASH_MS = const(100)
_DEAD_END_MS = const(4 * _FLASH_MS)
_SIGN_MS = const(800)
_FOUND_MS = const(1400)

# On one colour the trail and the walls take turns, and the search waits while the walls show.
_TRAIL_TURN_MS = const(950)
_WALLS_TURN_MS = const(750)


class WatchMode(PathMode):
    """Runs the search slowly. Its status gives the path last found, which at first is path 1."""

    def begin(self) -> None:
        self.paths.load(self.maze, self.order)
        self._dead = DeadCells(self.paths)
        self.is_paused = False
        self._hold(CELL_MS)
        self._turn_ms = _TRAIL_TURN_MS

    def moved(self) -> None:
        if self.paths.has_path:
            self._dead.forget(True)
            self._hold(_FOUND_MS)
            self._turn_ms = 0

    def press(self, direction: int, held: bool) -> bool:
        """NEXT pauses and steps; PREV resumes."""
        if self.waiting:
            self.waiting = False
            self.paths.cancel()
            self.moved()
        self.is_paused = direction > 0
        if self.is_paused:
            for _ in range(_STEPS_WHEN_HELD if held else 1):
                self._advance()
                if self._hold_ms > _DEAD_END_MS:
                    break
        return False

    def paint(self, viewport: Viewport, elapsed_ms: int) -> None:
        turn_ms = 0 if viewport.walls_stay() else self._turn_ms + elapsed_ms
        self._turn_ms = turn_ms % (_TRAIL_TURN_MS + _WALLS_TURN_MS)
        walls_ms = self._turn_ms - _TRAIL_TURN_MS
        if walls_ms < 0:
            self._pass(elapsed_ms)

        head = self.paths.search.head()
        viewport.follow(head)
        if walls_ms >= 0:
            viewport.maze(walls_ms, head)
        elif self._sign:
            viewport.frame.picture(self._sign)
        else:
            self._paint_search(viewport)
            self._mark_head(viewport, head)

    def _pass(self, elapsed_ms: int) -> None:
        self._shown_ms += elapsed_ms
        if self.is_paused:
            self._shown_ms %= 2 * _FLASH_MS
        elif self._shown_ms >= self._hold_ms and not self.waiting:
            self._advance()
            if self._hold_ms == _DEAD_END_MS:  # show the walls before it turns back
                self._turn_ms = _TRAIL_TURN_MS - _DEAD_END_MS + _FLASH_MS
            elif self._hold_ms > _DEAD_END_MS:
                self._turn_ms = 0

    def _paint_search(self, viewport: Viewport) -> None:
        trail = self.paths.search.trail()
        if viewport.frame.colour:
            overlays.area(viewport, self._dead.bits, DEAD)
        viewport.trail(trail, trail.length + 1)
        viewport.surroundings()

    def _mark_head(self, viewport: Viewport, head: int) -> None:
        """Make the head white or, on one colour, set it apart by a gap. It flashes at a stop."""
        trail = self.paths.search.trail()
        if self._hold_ms > CELL_MS:
            viewport.dot(head, OFF if self._shown_ms // _FLASH_MS & 1 else SIGN)
        elif viewport.frame.colour:
            viewport.dot(head, SIGN)
        elif trail.length > 1:
            viewport.dot(trail.cell_after(self.maze, trail.length - 1), OFF)

    def _hold(self, ms: int, sign: bytes = b"") -> None:
        """Stay on this step for `ms`."""
        self._hold_ms = ms
        self._sign = sign
        self._shown_ms = 0

    def _advance(self) -> None:
        event = self._dead.step()
        if event == FOUND:
            self._hold(_FOUND_MS)
        elif event == FINISHED:
            self._dead.forget(False)
            self._hold(_SIGN_MS, pictures.WRAPPED if self.paths.has_path else pictures.NO_PATH)
        elif event == PUSHED and not self.paths.search.has_way_on():
            self._hold(_DEAD_END_MS)
        else:
            self._hold(CELL_MS)
