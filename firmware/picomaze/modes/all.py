"""Mode `all`: one path at a time, in a loop of maze, growing path and whole path."""

from picomaze.compat import const, micropython, ptr8
from picomaze.drawing import pictures
from picomaze.drawing.frame import PATH, Frame
from picomaze.modes.mode import CELL_MS, PAUSE_MS
from picomaze.modes.path_mode import PathMode

_RAPID_MS = const(450)  # a little over the wait before a held button repeats


class AllMode(PathMode):
    SIGN = pictures.ALL

    def begin(self) -> None:
        self._loop_ms = 0  # the maze until PAUSE_MS, then a cell each CELL_MS, then a pause
        self._since_move_ms = _RAPID_MS
        self._shown = bytearray(64)  # the path before the latest move, to find the fork
        _copy_path(self._shown, self.cursor.cells, self.cursor.length)

    def skip_introduction(self) -> None:
        self._grow_from(self.cursor.length)

    def moved(self) -> None:
        """Neighbouring paths differ only in their tails, so cut to the fork and regrow from it."""
        length = self.cursor.length
        shared = _copy_path(self._shown, self.cursor.cells, length)
        if self._since_move_ms < _RAPID_MS:
            self._grow_from(length)
        else:
            self._grow_from(shared if shared < length else 0)
        self._since_move_ms = 0

    def paint(self, frame: Frame, elapsed_ms: int) -> None:
        length = self.cursor.length
        path_ms = self._loop_ms - PAUSE_MS
        if path_ms < 0:
            if frame.colour:
                self._paint_path(frame, length)
            frame.maze(self.maze, self._loop_ms)
        elif length:
            self._paint_path(frame, min(path_ms // CELL_MS + 1, length))
            frame.surroundings(self.maze)
        else:
            frame.picture(pictures.NO_PATH)
        self._loop_ms = (self._loop_ms + elapsed_ms) % (2 * PAUSE_MS + length * CELL_MS)
        if self._since_move_ms < _RAPID_MS:
            self._since_move_ms += elapsed_ms

    def _paint_path(self, frame: Frame, cells: int) -> None:
        frame.trail(self.cursor.cells, 0, cells, PATH)

    def _grow_from(self, cells: int) -> None:
        self._loop_ms = PAUSE_MS + cells * CELL_MS


@micropython.viper
def _copy_path(target: ptr8, cells: ptr8, length: int) -> int:
    """Returns how many leading cells were already the same."""
    shared = 0
    while shared < length and target[shared] == cells[shared]:
        shared += 1
    for at in range(shared, length):
        target[at] = cells[at]
    return shared
