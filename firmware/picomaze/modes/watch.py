"""Mode `watch`: the plain search running by itself, dead ends and all."""

from picomaze.compat import const
from picomaze.drawing import pictures
from picomaze.drawing.frame import DEAD, OFF, PATH, Frame
from picomaze.modes.mode import CELL_MS, PAUSE_MS
from picomaze.modes.path_mode import PathMode
from picomaze.solving.plain_search import ADVANCED, FINISHED, FOUND, PlainSearch

_PATIENCE_STEPS = const(50)  # in a branch that can reach no exit
_STEPS_WHEN_HELD = const(4)
_FLASH_MS = const(100)
_DEAD_END_MS = const(4 * _FLASH_MS)
_GIVE_UP_MS = const(8 * _FLASH_MS)
_SIGN_MS = const(800)


class WatchMode(PathMode):
    """The cursor keeps step with the search: it is on the path last found, at first path 1."""

    SIGN = pictures.WATCH

    def begin(self) -> None:
        self.search = PlainSearch(self.maze, self.order)
        self._paused = False
        self._found_one = False
        self._lost_after = 0  # if not 0, the trail reaches no exit from beyond this many cells
        self._lost_steps = 0
        self._hold(0)
        self._maze_ms = PAUSE_MS  # the maze shows for this long before the next step

    def moved(self) -> None:
        if self.cursor.length:
            self.search.follow(self.cursor.cells, self.cursor.length)
            self._found_one = True
            self._lost_after = 0
            self._hold(PAUSE_MS)

    def press(self, direction: int, held: bool) -> bool:
        """NEXT pauses and steps; PREV resumes."""
        self.paths.cancel_seek()
        self.waiting = False
        self._paused = direction > 0
        if self._paused:
            for _ in range(_STEPS_WHEN_HELD if held else 1):
                self._advance()
                if self._hold_ms > _DEAD_END_MS:
                    break
        return False

    def paint(self, frame: Frame, elapsed_ms: int) -> None:
        self._shown_ms += elapsed_ms
        if self._paused:
            self._shown_ms %= 2 * _FLASH_MS
        elif self._shown_ms >= self._hold_ms + self._maze_ms:
            self._advance()

        if self._maze_ms and self._shown_ms >= self._hold_ms and not self._paused:
            frame.maze(self.maze, self._shown_ms - self._hold_ms)
        elif self._sign:
            frame.picture(self._sign)
        else:
            self._paint_search(frame)

    def _paint_search(self, frame: Frame) -> None:
        search = self.search
        if frame.colour:
            frame.area(search.dead, DEAD)
        frame.trail(search.cells, 0, search.length, PATH)
        if self._flash_from:
            ink = OFF if self._shown_ms // _FLASH_MS & 1 else DEAD
            frame.trail(search.cells, self._flash_from, search.length, ink)
        frame.surroundings(self.maze)

    def _hold(self, ms: int, flash_from: int = 0, sign: bytes = b"") -> None:
        """Stay on this step for `ms`, flashing the trail beyond `flash_from` cells, if not 0."""
        self._hold_ms = ms
        self._flash_from = flash_from
        self._sign = sign
        self._shown_ms = 0
        self._maze_ms = 0

    def _advance(self) -> None:
        search = self.search
        if self._lost_after and self._lost_steps >= _PATIENCE_STEPS:
            if self._flash_from != self._lost_after:
                self._hold(_GIVE_UP_MS, self._lost_after)
            else:
                search.give_up(self._lost_after)
                self._lost_after = 0
                self._hold(CELL_MS)
            return

        event = search.step()
        self._hold(CELL_MS)
        self._lost_steps += 1
        if event == FOUND:
            if self._found_one:
                self.cursor.step(1)
            self._found_one = True
            self._hold(PAUSE_MS)
            self._maze_ms = PAUSE_MS
        elif event == FINISHED:
            search.restart()
            self._hold(_SIGN_MS, 0, pictures.WRAPPED if self.cursor.length else pictures.NO_PATH)
            self._maze_ms = PAUSE_MS
        elif event == ADVANCED:
            if not self._lost_after and search.is_hopeless():
                self._lost_after = search.length - 1
                self._lost_steps = 1
            if search.at_dead_end():
                self._hold(_DEAD_END_MS, search.length - 1)
        elif search.length <= self._lost_after:
            self._lost_after = 0
