"""Turns three bouncing contacts into what the player means. At rest it allocates nothing."""

from picomaze.compat import const

NAMES = ("prev", "mode", "next")  # in the order of their bits
MODE_BIT = const(2)

# Gestures. Each comes with a direction: -1 for PREV, 1 for NEXT, 0 for MODE.
STEP = const(0)
STEP_HELD = const(1)
CHANGE_MAZE = const(2)
CHANGE_MODE = const(3)
SHOW_NUMBER = const(4)

_SETTLE_MS = const(20)
_REPEAT_AFTER_MS = const(400)
_REPEAT_EVERY_MS = const(125)
_BREATHER_MS = const(70)  # after a slow change, to show it and to serve the host
_HOLD_MS = const(600)
_STUCK_MS = const(60_000)
_MOST_WAITING = const(8)  # gestures


class _Button:
    def __init__(self, down: bool) -> None:
        self.down = down
        self.stuck = down  # held at power-up or for a minute: ignored until it is released
        self.presses = 0
        self.chorded = False  # its press was used up by MODE with NEXT or PREV, or by a hold
        self.since_edge_ms = _SETTLE_MS
        self.repeat_at_ms = 0


class Buttons:
    def __init__(self, contacts: int) -> None:
        """`contacts` is as `Board.buttons_down` gives it."""
        self._all = [_Button(bool(contacts >> bit & 1)) for bit in range(3)]
        self._mode = self._all[1]
        self.gestures: list[tuple[int, int]] = []  # with their directions; take them from the front
        self._is_busy = False
        self.at_rest = False  # all released, and done bouncing

    def update(self, contacts: int, elapsed_ms: int, is_busy: bool = False) -> bool:
        """Read the contacts. True if that adds a gesture. Holds do not repeat while `is_busy`."""
        if self.at_rest and not contacts:
            return False
        waiting = len(self.gestures)
        self._is_busy = is_busy or waiting > 0
        self.at_rest = True
        self._update(self._mode, bool(contacts & MODE_BIT), 0, elapsed_ms)
        self._update(self._all[0], bool(contacts & 1), -1, elapsed_ms)
        self._update(self._all[2], bool(contacts & 4), 1, elapsed_ms)
        return len(self.gestures) > waiting

    def report(self) -> dict[str, object]:
        return {
            "presses": {name: button.presses for name, button in zip(NAMES, self._all)},
            "stuck": [name for name, button in zip(NAMES, self._all) if button.stuck],
        }

    def _update(self, button: _Button, down: bool, direction: int, elapsed_ms: int) -> None:
        button.since_edge_ms = min(button.since_edge_ms + elapsed_ms, _STUCK_MS)
        if down != button.down and button.since_edge_ms >= _SETTLE_MS:
            button.down = down
            button.since_edge_ms = 0
            if down:
                self._pressed(button, direction)
            elif not (direction or button.chorded or button.stuck):
                self._record(CHANGE_MODE, 0)
            button.stuck = False
        elif button.down and not button.stuck:
            self._held(button, direction)
        if button.down or button.since_edge_ms < _SETTLE_MS:
            self.at_rest = False

    def _pressed(self, button: _Button, direction: int) -> None:
        button.presses += 1
        button.chorded = False
        button.repeat_at_ms = _REPEAT_AFTER_MS
        if direction:
            self._arrow(button, STEP, direction)

    def _held(self, button: _Button, direction: int) -> None:
        held_ms = button.since_edge_ms
        if held_ms >= _STUCK_MS:
            button.stuck = True
        elif not direction:
            if held_ms >= _HOLD_MS and not button.chorded:
                button.chorded = True
                self._record(SHOW_NUMBER, 0)
        elif self._is_busy:
            button.repeat_at_ms = max(button.repeat_at_ms, held_ms + _BREATHER_MS)
        elif held_ms >= button.repeat_at_ms:
            # Keep the beat, but never make up for repeats that a slow moment swallowed.
            button.repeat_at_ms = max(button.repeat_at_ms + _REPEAT_EVERY_MS, held_ms + _SETTLE_MS)
            self._arrow(button, STEP_HELD, direction)

    def _arrow(self, button: _Button, gesture: int, direction: int) -> None:
        if self._mode.down and not self._mode.stuck:
            self._mode.chorded = button.chorded = True
            self._record(CHANGE_MAZE, direction)
        elif not button.chorded:
            self._record(gesture, direction)

    def _record(self, gesture: int, direction: int) -> None:
        if len(self.gestures) < _MOST_WAITING:
            self.gestures.append((gesture, direction))
