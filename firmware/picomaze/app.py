"""The one loop: buttons, serial line, a slice of work, the display. Nothing in it blocks."""

from picomaze import STATE_FOLDER, buttons, pictures
from picomaze.canvas import OFF, SIGN
from picomaze.compat import TYPE_CHECKING, const, decode
from picomaze.link import Link
from picomaze.protocol import Protocol
from picomaze.screen import Screen
from picomaze.session import Session
from picomaze.signs import abbreviate

if TYPE_CHECKING:
    from collections.abc import Iterator

    from picomaze.interfaces import Board

CRASH_PATH = STATE_FOLDER + "/crash.txt"

_IDLE_MS = const(15)
_BUTTON_IDLE_MS = const(10)  # while one is down or settling
_TICKS_MASK = const(0x3FFFFFFF)
_SAVE_DELAY_MS = const(500)  # a run of presses makes one write to flash, after the last
_PROGRESS_AFTER_MS = const(15)  # quicker work would only flicker
_NOD_MS = const(80)
_CRASH_SIGN_MS = const(2000)
_PROBATION_MS = const(10_000)  # a second crash within this makes the restart a safe one
_CRASH_BYTES = const(600)
_MOST_PROBLEMS = const(10)


class App:
    """Left alone, it allocates nothing and sleeps between ticks."""

    def __init__(self, board: "Board") -> None:
        self._board = board
        self.session = Session(board)
        self._screen = Screen(board.display)
        self._screen.adjust(self.session.orientation(), self.session.brightness())
        self._link = Link(board.serial)
        self._protocol = Protocol(self._link, self.session, board.name, self._info)
        contacts = board.buttons_down()
        self._buttons = buttons.Buttons(contacts, self._on_gesture)
        self._safe = bool(contacts & buttons.MODE_BIT)  # no maze until one is asked for
        self._must_resume = not self._safe
        self._ticks = self._keep_ticking()
        self._pressed = False
        self._number_wanted = False
        self._waited_ms = 0
        self._nod_ms = 0
        self._save_in_ms = 0
        self._probation_ms = 0

    def run(self) -> None:
        """Until Ctrl-C, which is no Exception and so is never caught."""
        while True:
            idle_ms = self.tick()
            if idle_ms:
                self._board.serial.wait(idle_ms)

    def tick(self) -> int:
        """Once round the loop. Returns how many milliseconds may pass before the next."""
        return next(self._ticks)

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
            if self._probation_ms > 0:
                session.signs.show(pictures.CRASHED, _CRASH_SIGN_MS)
        self._buttons.update(self._board.buttons_down(), elapsed_ms)
        served = self._protocol.serve()
        busy = self._link.transfer(elapsed_ms) or served
        if served:
            self._screen.adjust(session.orientation(), session.brightness())
        if self._pressed or (session.mode and session.mode.work()):  # a press is shown first
            busy = True
        self._paint(elapsed_ms)

        if self._probation_ms > 0:
            self._probation_ms -= elapsed_ms
        if self._save_in_ms > 0:
            self._save_in_ms -= elapsed_ms
            if self._save_in_ms <= 0:
                session.save()
        return busy

    def _on_gesture(self, gesture: int, direction: int) -> None:
        session = self.session
        self._pressed = True
        self._number_wanted = False
        if not session.mode or gesture == buttons.CHANGE_MAZE:
            session.change_maze(direction or 1)
            self._save_in_ms = _SAVE_DELAY_MS
        elif gesture == buttons.CHANGE_MODE:
            session.change_mode()
            self._save_in_ms = _SAVE_DELAY_MS
        elif gesture == buttons.SHOW_NUMBER:
            session.signs.dismiss()
            self._number_wanted = True
        else:
            session.stepped(session.mode.press(direction, gesture == buttons.STEP_HELD))

    def _paint(self, elapsed_ms: int) -> None:
        canvas = self.session.canvas
        canvas.clear()
        if self._pressed:
            elapsed_ms = 0  # that time passed before the press
        self._paint_scene(elapsed_ms)

        # Two paths can cover the same cells. Blink a corner, so that every press is seen to act.
        pixels = canvas.pixels
        if self._pressed:
            self._pressed = False
            mode = self.session.mode
            unseen = self._screen.looks_like(pixels) and not (mode and mode.waiting)
            self._nod_ms = _NOD_MS if unseen else 0
        if self._nod_ms > 0:
            self._nod_ms -= elapsed_ms
            pixels[0] = OFF if pixels[0] else SIGN
        self._screen.show(pixels, elapsed_ms)

    def _paint_scene(self, elapsed_ms: int) -> None:
        session = self.session
        canvas, mode = session.canvas, session.mode
        if mode and self._number_wanted:
            self._scroll_number(mode.number())
        waiting = mode and (mode.waiting or self._number_wanted)
        self._waited_ms = self._waited_ms + elapsed_ms if waiting else 0

        if session.signs.paint(canvas, elapsed_ms):
            return
        if not mode:
            canvas.picture(pictures.SAFE_START if self._safe else pictures.NO_MAZE)
        elif self._waited_ms > _PROGRESS_AFTER_MS:
            canvas.progress(mode.paths.eighths_done)
        else:
            self._safe = False
            mode.paint(canvas, 0 if waiting else elapsed_ms)

    def _scroll_number(self, number: tuple[int, int] | None) -> None:
        if number:
            self._number_wanted = False
            self.session.signs.scroll(abbreviate(number[0]) + "/" + abbreviate(number[1]))

    def _recover(self, error: Exception) -> None:
        """Keep the traceback, say so on the matrix and to a waiting host, and start again."""
        self.session.close()
        self._safe = self._probation_ms > 0
        self._must_resume = not self._safe
        self._probation_ms = _PROBATION_MS
        self._number_wanted = False
        self.session.signs.show(pictures.CRASHED, _CRASH_SIGN_MS)
        self._protocol.fail("the firmware failed and has restarted; run: picomaze doctor")
        report = self._board.describe(error)[-_CRASH_BYTES:]
        if report != self._last_crash():  # a fault that recurs must not wear out the flash
            try:
                self._board.files.write(CRASH_PATH, report.encode())
            except OSError:
                pass

    def _last_crash(self) -> str | None:
        try:
            return decode(self._board.files.read(CRASH_PATH, 4 * _CRASH_BYTES))
        except (OSError, UnicodeError):
            return None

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
                "brightness": session.brightness(),
                "order": session.order,
                "safe_start": self._safe,
                "problems": [problem for problem in problems if problem][:_MOST_PROBLEMS],
                "crash": self._last_crash(),
            }
        )
        return info
