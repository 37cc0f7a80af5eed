"""What the editor shows: the grid, and a question."""

from dataclasses import dataclass

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.message import Message
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Button, Label

from picomaze.solving.maze import DIRECTIONS
from picomaze_host.editor.draft import Draft
from picomaze_host.reading.geometry import neighbours
from picomaze_host.reading.grid import Cell

CELL_WIDTH, CELL_HEIGHT = 5, 2
_ARROWS = dict(zip(DIRECTIONS, "↓→↑←", strict=True))
_FLOOR_SHADES = ("#1c2128", "#252b34")
_STYLES = {"#": "#8b9bb4 on #8b9bb4", "S": "bold black on #4ec96b", "E": "bold black on #ff7b72"}


class MazeView(Widget):
    """Draws a draft, and reports what the mouse does in cells. It changes nothing itself."""

    DEFAULT_CSS = "MazeView { width: auto; height: auto; }"
    ALLOW_SELECT = False

    @dataclass
    class Pressed(Message):
        cell: Cell
        is_right_button: bool

    @dataclass
    class Dragged(Message):
        cell: Cell

    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        self._cursor: Cell = (0, 0)
        self._arrows: dict[Cell, str] = {}
        self._held: Cell | None = None

    def show(self, draft: Draft, cursor: Cell, moves: str) -> None:
        self._draft, self._cursor, self._arrows = draft, cursor, {}
        (cell,) = draft.cells_of("S")
        for move in moves:
            self._arrows[cell] = _ARROWS[move]
            cell = neighbours(cell)[DIRECTIONS.index(move)]
        self.refresh(layout=True)

    def render(self) -> Text:
        height, width = self._draft.size
        lines = [
            Text().join(self._piece((row, column), line) for column in range(width))
            for row in range(height)
            for line in range(CELL_HEIGHT)
        ]
        return Text("\n", no_wrap=True, overflow="crop").join(lines)

    def _piece(self, cell: Cell, line: int) -> Text:
        """One line of one cell. Every kind of cell differs in shape too, not only in colour."""
        symbol = self._draft.at(cell)
        style = _STYLES.get(symbol, f"bold #ffd33d on {_FLOOR_SHADES[sum(cell) % 2]}")
        mark = "" if line else self._arrows.get(cell, "") if symbol == "." else symbol
        piece = Text("█" * CELL_WIDTH if symbol == "#" else mark.center(CELL_WIDTH), style)
        if cell != self._cursor:
            return piece
        left, right = "┗┛" if line else "┏┓"
        frame = "bold white on #1f6feb"
        return Text.assemble((left, frame), piece[1:-1], (right, frame))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if cell := self._cell_under(event):
            self._held = cell if event.button == 1 else None
            self.post_message(self.Pressed(cell, event.button != 1))
            self.capture_mouse(self._held is not None)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        cell = self._cell_under(event)
        # A quick hand skips cells, so walk to the pointer one cell at a time.
        while cell and self._held and self._held != cell:
            row, column = (a + (b > a) - (b < a) for a, b in zip(self._held, cell, strict=True))
            self._held = row, column
            self.post_message(self.Dragged(self._held))

    def on_mouse_up(self, event: events.MouseUp) -> None:
        self.on_mouse_move(events.MouseMove.from_event(self, event))
        self._held = None
        self.release_mouse()

    def _cell_under(self, event: events.MouseEvent) -> Cell | None:
        row, column = event.y // CELL_HEIGHT, event.x // CELL_WIDTH
        height, width = self._draft.size
        return (row, column) if 0 <= row < height and 0 <= column < width else None


class Question(ModalScreen[str | None]):
    """Gives the answer chosen by its button or its first letter, or None for Escape."""

    DEFAULT_CSS = """
    Question { align: center middle; }
    Question Vertical { width: 60; height: auto; padding: 1 2; border: round $accent; }
    Question Vertical { background: $surface; }
    Question Label { width: 100%; }
    Question Horizontal { height: auto; margin-top: 1; }
    Question Button { margin-right: 1; }
    """

    def __init__(self, question: str, *answers: str) -> None:
        super().__init__()
        self.question = question
        self._answers = {answer[0].lower(): answer for answer in answers}

    def compose(self) -> ComposeResult:
        with Vertical():
            yield Label(self.question, markup=False)
            with Horizontal():
                yield Button("Cancel (esc)")  # first, so that a hasty Enter does no harm
                for key, answer in self._answers.items():
                    yield Button(f"{answer} ({key})", name=answer)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.dismiss(event.button.name)

    def on_key(self, event: events.Key) -> None:
        if event.key == "escape" or event.key in self._answers:
            event.stop()
            self.dismiss(self._answers.get(event.key))
