"""The one loop: buttons, serial line, a slice of work, the display. Nothing in it blocks."""

from picomaze import buttons
from picomaze.compat import TYPE_CHECKING, const
from picomaze.crash_log import last_crash, record_crash
from picomaze.drawing import pictures
from picomaze.drawing.screen import Screen
from picomaze.link import Link, longest_line
from picomaze.modes import MODE_NAMES, MODE_SIGNS
from picomaze.protocol import Protocol
from picomaze.session import Session
from picomaze.view import View

if TYPE_CHECKING:
    from collections.abc import Iterator

    from picomaze.interfaces import Board
    from picomaze.modes.mode import Mode

_IDLE_MS = const(20)
_GLANCE_MS = const(7)
_BUTTON_IDLE_MS = const(10)  # while one is down or settling
_BUSY_FRAME_MS = const(40)  # a frame after every slice of work would slow that by a fifth
_TICKS_MASK = const(0x3FFFFFFF)
_SAVE_DELAY_MS = const(500)  # a run of presses makes one write to flash, after the last
_CRASH_SIGN_MS = const(2000)
_RELAPSE_MS = const(10_000)  # a second crash within this makes the restart a safe one
_MOST_PROBLEMS = const(10)


class App:
    """Left alone, it allocates nothing and sleeps between ticks."""

    def __init__(self, board: "Board") -> None:
        self._board = board
        self.session = Session(board)
        self._screen = Screen(board.display)
        self._adjust_screen()
        self._view = View(self.session, self._screen)
        self._link = Link(board.serial, longest_line(board.room.side))
        self._protocol = Protocol(self._link, self.session, board, self._info)
        self._contacts = contacts = board.buttons_down()
        self._buttons = buttons.Buttons(contacts, self._on_gesture)
        self.session.safe_start = bool(contacts & buttons.MODE_BIT)
        self._must_resume = not self.session.safe_start
        self._ticks = self._keep_ticking()
        self._working: Mode | None = None  # the mode that did a slice of work in the last tick
        self._unpainted_ms = 0
        self._save_in_ms = 0
        self._relapse_ms = 0

    def run(self) -> None:
        """Until Ctrl-C, which is no Exception and so is never caught."""
        try:
            while True:
                self._rest(self.tick())
        finally:
            try:
                self._board.display.close()
            except OSError:  # there is no panel to darken
                pass

    def tick(self) -> int:
        """Once round the loop. Returns how many milliseconds may pass before the next."""
        return next(self._ticks)

    def _rest(self, ms: int) -> None:
        """Until a byte comes or a contact changes. A glance costs far less than a tick."""
        board = self._board
        while ms > 0 and board.buttons_down() == self._contacts:
            if board.serial.wait(min(ms, _GLANCE_MS)):
                return
            ms -= _GLANCE_MS

    def _keep_ticking(self) -> "Iterator[int]":
        """A generator, so that its large frame is allocated once (see `compat`)."""
        last = self._board.ticks_ms()
        while True:
            now = self._board.ticks_ms()
            busy = False
            try:
                busy = self._tick((now - last) & _TICKS_MASK)
            except Exception as error:
                self._recover(error)
            last = now
            yield 0 if busy else _IDLE_MS if self._buttons.at_rest else _BUTTON_IDLE_MS

    def _tick(self, elapsed_ms: int) -> bool:
        """True if there is more to do at once."""
        session = self.session
        if self._must_resume:
            self._must_resume = False
            session.resume()
            if self._relapse_ms > 0:
                session.signs.show(pictures.CRASHED, _CRASH_SIGN_MS)
        self._contacts = self._board.buttons_down()
        self._buttons.update(self._contacts, elapsed_ms)
        served = self._protocol.serve()
        busy = self._link.transfer(elapsed_ms) or served
        if served:
            self._adjust_screen()
        busy = self._work_and_paint(elapsed_ms) or busy

        if self._relapse_ms > 0:
            self._relapse_ms -= elapsed_ms
        if self._save_in_ms > 0:
            self._save_in_ms -= elapsed_ms
            if self._save_in_ms <= 0:
                session.save()
        return busy

    def _work_and_paint(self, elapsed_ms: int) -> bool:
        """A press is shown before any work is done. True if there is more to do at once."""
        mode, pressed = self.session.mode, self._view.pressed
        working = mode if mode and not pressed and mode.work() else None
        self._unpainted_ms += elapsed_ms
        if not working or working is not self._working or self._unpainted_ms >= _BUSY_FRAME_MS:
            self._view.paint(self._unpainted_ms)
            self._unpainted_ms = 0
        self._working = working
        return pressed or working is not None

    def _adjust_screen(self) -> None:
        session = self.session
        self._screen.adjust(session.orientation(), session.brightness(), session.tiling())

    def _on_gesture(self, gesture: int, direction: int) -> None:
        session = self.session
        self._view.pressed = True
        self._view.number_wanted = False
        if not session.mode or gesture == buttons.CHANGE_MAZE:
            self._view.acknowledge(pictures.DARK)
            session.change_maze(direction or 1)
            session.scroll_name()
            self._save_in_ms = _SAVE_DELAY_MS
        elif gesture == buttons.CHANGE_MODE:
            self._view.acknowledge(MODE_SIGNS[session.next_mode()])
            session.choose_mode(MODE_NAMES[session.next_mode()])
            self._save_in_ms = _SAVE_DELAY_MS
        elif gesture == buttons.SHOW_NUMBER:
            session.signs.dismiss()
            self._view.number_wanted = True
        else:
            if session.mode.steps_through_mazes:
                self._view.acknowledge(pictures.DARK)
            session.stepped(session.mode.press(direction, gesture == buttons.STEP_HELD))

    def _recover(self, error: Exception) -> None:
        """Keep the traceback, say so on the matrix and to a waiting host, and start again."""
        self.session.close()
        self.session.safe_start = self._relapse_ms > 0
        self._must_resume = not self.session.safe_start
        self._relapse_ms = _RELAPSE_MS
        self._view.number_wanted = False
        self.session.signs.show(pictures.CRASHED, _CRASH_SIGN_MS)
        self._protocol.fail("the firmware failed and has restarted; run: picomaze doctor")
        record_crash(self._board.files, self._board.describe(error))

    def _info(self) -> dict[str, object]:
        session = self.session
        problems = [session.settings.problem, session.save_problem]
        problems.extend(session.store.problems.values())
        info = self._board.facts()
        info.update(self._buttons.report())
        info.update(
            {
                "board": self._board.name,
                "display_problem": self._screen.problem,
                "orientation": session.orientation(),
                "tiling": None if self._board.tiling is None else session.tiling(),
                "panel": [self._board.display.width, self._board.display.height],
                "brightness": session.brightness(),
                "order": session.order,
                "safe_start": session.safe_start,
                "problems": [problem for problem in problems if problem][:_MOST_PROBLEMS],
                "crash": last_crash(self._board.files),
            }
        )
        return info
