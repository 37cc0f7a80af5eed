"""Mode `distance`: a wave from the start that labels each cell with its distance."""

from picomaze import Refusal
from picomaze.compat import const
from picomaze.drawing import pictures
from picomaze.drawing.frame import Frame
from picomaze.modes.mode import PAUSE_MS, Mode
from picomaze.solving.distances import from_start
from picomaze.solving.maze import position

_WAVE_STEP_MS = const(250)
_FRONT_BLINK_MS = const(400)


class DistanceMode(Mode):
    """The wave runs by itself, in a loop with the maze, until it is first stepped."""

    SIGN = pictures.DISTANCE

    def begin(self) -> None:
        self._distance, self._greatest = from_start(self.maze)
        self._reach = 0
        self._by_hand = False
        self._shown_ms = 0

    def step(self, direction: int) -> bool:
        reach = self._reach + direction
        self._reach = reach % (self._greatest + 1)
        self._by_hand = True
        self._shown_ms = 0
        return reach != self._reach

    def goto(self, index: int) -> None:
        raise Refusal("mode distance has no paths to go to; try: mode all")

    def paint(self, frame: Frame, elapsed_ms: int) -> None:
        if self._by_hand:
            front_is_dark = self._shown_ms >= _FRONT_BLINK_MS and not frame.colour
            self._paint_wave(frame, self._reach - 1 if front_is_dark else self._reach)
        else:
            wave_ms = self._shown_ms - PAUSE_MS
            self._reach = min(max(wave_ms, 0) // _WAVE_STEP_MS, self._greatest)
            if wave_ms < 0:
                frame.maze(self.maze, self._shown_ms)
            else:
                self._paint_wave(frame, self._reach)
        self._shown_ms = (self._shown_ms + elapsed_ms) % self.loop_ms()

    def loop_ms(self) -> int:
        if self._by_hand:
            return 2 * _FRONT_BLINK_MS
        return 2 * PAUSE_MS + self._greatest * _WAVE_STEP_MS

    def number(self) -> tuple[int, int]:
        return self._reach, self._greatest

    def status(self) -> list[tuple[str, object]]:
        distance, greatest = self._distance, self._greatest
        exits = {
            position(cell): distance[cell] if distance[cell] <= greatest else None
            for cell in self.maze.exits
        }
        return [
            ("index", None),
            ("total", self.cursor.total),
            ("path", None),
            ("wave", self._reach),
            ("distances", exits),
        ]

    def _paint_wave(self, frame: Frame, reach: int) -> None:
        frame.surroundings(self.maze)
        frame.gradient(self._distance, reach, self._greatest)
