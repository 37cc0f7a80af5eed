"""The firmware running in real time on a thread, with a loopback socket for its USB port."""

import math
import select
import socket
import threading
import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Self

from picomaze import Refusal
from picomaze.app import App
from picomaze.library.path import cells_along
from picomaze.library.solver import computer_limits, trail_moves
from picomaze.library.steps import to_try
from picomaze.modes.watch import WatchMode
from picomaze.solving.maze import Maze
from picomaze.solving.paths import Room
from picomaze.store import MAX_MAZES
from picomaze_host.render.leds import whole_maze
from picomaze_host.sim.board import MemoryDisplay, SimulatedBoard

Level = tuple[tuple[int, int], int]  # of the stack: a cell, and its ways still to try

# Gestures, as stretches of (contacts closed, milliseconds).
Gesture = Sequence[tuple[int, int]]
_PREV, _MODE, _NEXT = 1, 2, 4
_BEAT_MS = 25
TAP_PREV: Gesture = [(_PREV, _BEAT_MS)]
TAP_MODE: Gesture = [(_MODE, _BEAT_MS)]
TAP_NEXT: Gesture = [(_NEXT, _BEAT_MS)]
HOLD_MODE: Gesture = [(_MODE, 700)]
MAZE_PREV: Gesture = [(_MODE, _BEAT_MS), (_MODE | _PREV, _BEAT_MS)]
MAZE_NEXT: Gesture = [(_MODE, _BEAT_MS), (_MODE | _NEXT, _BEAT_MS)]

_LONGEST_TICK_MS = 50  # a stalled computer pauses the board, and does not turn a tap into a hold
_MOST_QUEUED_STRETCHES = 24  # a key held down repeats faster than a button can be pressed
_SLOWEST, _FASTEST = 0.125, 16.0
_BUSY = b'{"ok":false,"error":"busy"}\r\n'


@dataclass(frozen=True)
class Overview:
    inks: list[bytearray]  # the whole maze, by row
    corner: tuple[int, int]  # its row and column at the matrix's first LED


class SocketSerial:
    """Serves the first host, and tells others that it is busy.

    As on USB, what is written while there is no host is lost.
    """

    def __init__(self, port_number: int) -> None:
        self._server = socket.create_server(("127.0.0.1", port_number))
        self.url = f"socket://127.0.0.1:{self._server.getsockname()[1]}"
        self._hosts: list[socket.socket] = []
        self._received: deque[int] = deque()

    def read_byte(self) -> int:
        self.wait(0)
        return self._received.popleft() if self._received else -1

    def write(self, data: bytes) -> int:
        if self._hosts:
            if not select.select([], self._hosts[:1], [], 0)[1]:
                return 0
            with suppress(ConnectionError):
                return self._hosts[0].send(data)
        return len(data)

    def wait(self, ms: int) -> bool:
        if self._received:
            return True
        ready = select.select([*self._hosts, self._server], [], [], ms / 1000)[0]
        # Oldest first: a host that has just left must not make the board busy for the next.
        speaker = next((host for host in self._hosts if host in ready), None)
        if speaker:
            self._hear(speaker)
        elif ready:
            self._hosts.append(self._server.accept()[0])
            self._hosts[-1].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return bool(self._received)

    def _hear(self, host: socket.socket) -> None:
        with suppress(ConnectionError):
            data = host.recv(4096)
            if host is self._hosts[0]:
                self._received.extend(data)
            else:  # only now, as pyserial drops what arrives while it opens a port
                host.send(_BUSY)
        if not self._received:
            self._hosts.remove(host)
            host.close()

    def close(self) -> None:
        for end in (*self._hosts, self._server):
            end.close()


class VirtualBoard:
    """A context manager. `port` is what to give `--port`. Its mazes last as long as it does."""

    def __init__(
        self, *, colour: bool = True, port_number: int = 0, room: Room | None = None
    ) -> None:
        self._serial = SocketSerial(port_number)
        self.port = self._serial.url
        self._now_ms = 0.0
        self._speed = 1.0
        self._board = SimulatedBoard(
            MemoryDisplay(colour),
            self._serial,
            lambda: int(self._now_ms),
            room=room or computer_limits(),
        )
        self._app = App(self._board)
        self._finish_change()
        self._starters = set(self._app.session.store.names())
        self._lock = threading.Lock()
        self._stretches: deque[tuple[int, int]] = deque()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._thread.join()
        self._serial.close()

    def perform(self, gesture: Gesture) -> None:
        if len(self._stretches) < _MOST_QUEUED_STRETCHES:
            self._stretches.extend([*gesture, (0, _BEAT_MS)])

    def load(self, name: str, maze: Maze) -> None:
        """Store and show a maze. On a full board, a starter maze gives up its place."""
        with self._lock:
            store = self._app.session.store
            self._starters.discard(name)
            if self._starters and name not in store.names() and len(store.names()) == MAX_MAZES:
                store.remove(self._starters.pop())
            store.put(name, maze.rows)
            self._app.session.show(name, maze.rows)
            self._finish_change()

    def toggle_colour(self) -> None:
        with self._lock:
            display = self._board.display
            display.colour = self._app.session.frame.colour = not display.colour

    def change_speed(self, factor: float) -> None:
        """Of the board's clock."""
        self._speed = min(max(self._speed * factor, _SLOWEST), _FASTEST)

    def choose_order(self, order: str) -> None:
        with self._lock:
            self._app.session.choose_order(order.upper())
            self._finish_change()

    def goto(self, number: int) -> None:
        """Set off for that path, or refuse."""
        with self._lock:
            mode = self._app.session.mode
            if not mode:
                raise Refusal("no maze is shown")
            mode.check_goto()
            if mode.paths.is_counting:
                raise Refusal("the paths are still being counted; try again")
            mode.paths.check_index(number)
            mode.goto(number)
            self._app.session.signs.dismiss()

    def matrix_size(self) -> tuple[int, int]:
        """LEDs across and down."""
        frame = self._app.session.frame
        return frame.width, frame.height

    def display(self) -> MemoryDisplay:
        return self._board.display

    def status(self) -> dict[str, Any]:
        """The protocol's, and more. While `searching`, `watch` has not yet come to its path."""
        with self._lock:
            session, mode = self._app.session, self._app.session.mode
            status: dict[str, Any] = dict(session.status())
            return status | {
                "path": "".join(status["path"] or ()),
                "order": session.order,
                "speed": self._speed,
                "paused": isinstance(mode, WatchMode) and mode.is_paused,
                "searching": isinstance(mode, WatchMode) and mode.paths.is_starting_over,
            }

    def stack(self) -> list[Level]:
        """The search's, from the start up. It is empty but in `watch`."""
        with self._lock:
            mode = self._app.session.mode
            if not isinstance(mode, WatchMode):
                return []
            levels = zip(
                cells_along(mode.maze, trail_moves(mode.paths)),
                mode.paths.search.levels,
                strict=False,
            )
            return [(cell, to_try(level, mode.order)) for cell, level in levels]

    def overview(self) -> Overview | None:
        """None unless the maze is larger than the matrix."""
        with self._lock:
            session = self._app.session
            mode, frame, viewport = session.mode, session.frame, session.viewport
            if not mode or (mode.maze.height <= frame.height and mode.maze.width <= frame.width):
                return None
            trail = (
                []
                if session.mode_name == "distance"
                else cells_along(mode.maze, trail_moves(mode.paths))
            )
            return Overview(whole_maze(mode.maze, trail), (viewport.top, viewport.left))

    def _finish_change(self) -> None:
        """So that another thread never finds the board between two mazes or modes."""
        while self._app.session.is_changing:
            self._app.session.continue_change()

    def _run(self) -> None:
        stretch_ends = 0
        last = time.monotonic()
        while not self._stopping.is_set():
            now = time.monotonic()
            speed = 1.0 if self._stretches else self._speed  # a press takes as long at any speed
            self._now_ms += min(1000 * (now - last) * speed, _LONGEST_TICK_MS)
            last = now
            with self._lock:
                # Judged before the tick, so that the app sees each stretch for its whole length.
                stretch_is_over = self._board.clock_ms() >= stretch_ends
                idle_ms = self._app.tick()
                if self._stretches and stretch_is_over:
                    self._board.contacts, lasts_ms = self._stretches.popleft()
                    self._app.tick()
                    stretch_ends = self._board.clock_ms() + lasts_ms
                self._finish_change()
            self._serial.wait(math.ceil(idle_ms / max(speed, 1)))
            time.sleep(0)  # however busy the app is, let a waiting thread have the lock
