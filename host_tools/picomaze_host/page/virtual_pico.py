"""The firmware's own app, moved on by whoever looks at it: a browser's Python has no threads."""

import time
from collections import deque

from picomaze.app import App
from picomaze_host.render.leds import led_colour
from picomaze_host.sim.board import MemoryDisplay, SimulatedBoard

_LONGEST_TICK_MS = 50  # a stall pauses the board, and does not turn a tap into a hold
_LEAST_CONTACT_MS = 25  # anything shorter would be taken for bounce


class _Usb:
    """The board's end of the line."""

    def __init__(self) -> None:
        self.to_board: deque[int] = deque()
        self.to_host = bytearray()

    def read_byte(self) -> int:
        return self.to_board.popleft() if self.to_board else -1

    def write(self, data: bytes) -> int:
        self.to_host += data
        return len(data)

    def wait(self, ms: int) -> bool:
        """Never called, as the app is only ticked."""
        return False


class VirtualPico:
    """It has a Pico's limits. It is also the `Line` to itself."""

    def __init__(self) -> None:
        self._usb = _Usb()
        self._now_ms, self._last = 0.0, time.monotonic()
        self._board = SimulatedBoard(MemoryDisplay(True), self._usb, lambda: int(self._now_ms))
        self._app = App(self._board)
        self._contacts: deque[int] = deque()
        self._contacts_last_until = 0.0

    def set_contacts(self, contacts: int) -> None:
        """As `Board.buttons_down`. The app sees every change, however quickly they come."""
        self._contacts.append(contacts)

    def tick(self) -> bool:
        """True if there is more to do at once."""
        now = time.monotonic()
        self._now_ms += min(1000 * (now - self._last), _LONGEST_TICK_MS)
        self._last = now
        if self._contacts and self._now_ms >= self._contacts_last_until:
            self._board.contacts = self._contacts.popleft()
            self._contacts_last_until = self._now_ms + _LEAST_CONTACT_MS
        return not self._app.tick()

    def leds(self) -> list[list[str]]:
        """By row, as CSS colours. A dark LED has none."""
        width = self._app.session.frame.width
        colours = [
            f"#{bytes(led_colour(ink)).hex()}" * bool(ink) for ink in self._board.display.frame
        ]
        return [colours[at : at + width] for at in range(0, len(colours), width)]

    def window(self) -> tuple[int, int, int, int]:
        """The top, left, height and width of the part of the maze that the matrix shows."""
        frame, viewport = self._app.session.frame, self._app.session.viewport
        return viewport.top, viewport.left, frame.height, frame.width

    def write(self, data: bytes) -> None:
        self._usb.to_board.extend(data)

    def read(self) -> bytes:
        self.tick()
        data = bytes(self._usb.to_host)
        self._usb.to_host.clear()
        return data
