"""The virtual board in a terminal, with keys for its buttons."""

from typing import Any, ClassVar

from rich.color import Color
from rich.style import Style
from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Static

from picomaze_host.render.leds import led_colour
from picomaze_host.sim import virtual_board
from picomaze_host.sim.maze_map import draw_map
from picomaze_host.sim.virtual_board import VirtualBoard
from picomaze_host.wording import printable

_FRAME_SECONDS = 0.025
_MAP_SECONDS = 0.1
_GESTURES = {
    "next": virtual_board.TAP_NEXT,
    "prev": virtual_board.TAP_PREV,
    "mode": virtual_board.TAP_MODE,
    "number": virtual_board.HOLD_MODE,
    "next_maze": virtual_board.MAZE_NEXT,
    "prev_maze": virtual_board.MAZE_PREV,
}
_KEYS = """\
right, left  NEXT, PREV
m            MODE: change mode
k            hold MODE: scroll k/N
down, up     MODE + NEXT, PREV: maze
c            colour or one colour
q            quit"""
_KEYS_IN_BRIEF = "right, left: step   m: mode   k: k/N   down, up: maze   c: colour   q: quit"


class Simulator(App[None]):
    ENABLE_COMMAND_PALETTE = False
    CSS = """
    Horizontal { height: 1fr; }
    #matrix { width: 37; height: 18; padding: 1 2 0 3; margin: 1 2 0 1; background: #0e0e12; }
    #map { width: 1fr; height: 1fr; margin: 1 2 0 0; display: none; }
    #status { width: 1fr; margin-top: 1; }
    .large #map { display: block; }
    .large #status { display: none; }
    #summary { margin: 1 1 0 1; display: none; }
    .large #summary { display: block; }
    #port { margin: 1 1 0 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,n", "perform('next')", priority=True),
        Binding("left,p", "perform('prev')", priority=True),
        Binding("m,space", "perform('mode')"),
        Binding("k", "perform('number')"),
        Binding("down", "perform('next_maze')", priority=True),
        Binding("up", "perform('prev_maze')", priority=True),
        Binding("c", "colour"),
        Binding("q,ctrl+c", "quit"),
    ]

    def __init__(self, board: VirtualBoard) -> None:
        super().__init__()
        self._board = board
        self._drawn: object = None
        self._mapped: object = None

    def compose(self) -> ComposeResult:
        with Horizontal():
            yield Static(id="matrix")
            yield Static(id="map")
            yield Static(id="status")
        yield Static(id="summary")
        upload = f"picomaze upload FILE --port {self._board.port}"
        yield Static(
            Text(f"To send this virtual board a maze, which lasts until you quit:\n{upload}"),
            id="port",
        )

    def on_mount(self) -> None:
        self._redraw()
        self.set_interval(_FRAME_SECONDS, self._redraw)
        self.set_interval(_MAP_SECONDS, self._redraw_map)

    def action_perform(self, gesture: str) -> None:
        self._board.perform(_GESTURES[gesture])

    def action_colour(self) -> None:
        self._board.toggle_colour()

    def _redraw(self) -> None:
        display = self._board.display()
        frame, colour, status = now = display.frame, display.colour, self._board.status()
        if now != self._drawn:
            self._drawn = now
            for matrix in self.query("#matrix").results(Static):
                matrix.update(_matrix(frame, colour))
            for panel in self.query("#status").results(Static):
                panel.update(Text.assemble((_KEYS, "dim"), "\n\n", _status(status, "\n")))
            for panel in self.query("#summary").results(Static):
                brief = _status(status | {"path": status["path"] and " "}, "   ")
                panel.update(Text.assemble(brief, "\n", (_KEYS_IN_BRIEF, "dim")))

    def _redraw_map(self) -> None:
        overview = self._board.overview()
        self.screen.set_class(bool(overview), "large")
        for panel in self.query("#map").results(Static):
            if overview and (overview, panel.size) != self._mapped:
                self._mapped = overview, panel.size
                panel.update(draw_map(overview, *panel.size))


def _matrix(frame: bytes, colour: bool) -> Text:
    """An LED is three columns by a line and a half: about square."""
    text = Text()
    for row in range(8):
        for block in ("\u2588", "\u2580"):
            for ink in frame[8 * row : 8 * row + 8]:
                text.append(3 * block + " ", Style(color=Color.from_rgb(*led_colour(ink, colour))))
            text.append("\n")
    return text


def _status(status: dict[str, Any], between: str) -> Text:
    def number(value: int | None) -> str:
        return "?" if value is None else f"{value:,}"

    lines = [f"maze  {status['maze'] or 'none'}", f"mode  {status['mode']}"]
    if "wave" in status:
        lines.append(f"wave  {status['wave']}")
    elif status["path"]:
        total = "too many to count" if status.get("too_many") else number(status["total"])
        lines += [f"path  {number(status['index'])} of {total}", status["path"]]
    elif status["maze"]:
        lines.append("no path")
    return Text(printable(between.join(lines)), "bold")
