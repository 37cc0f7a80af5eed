"""What the editor shows: the grid, and a question."""

from collections.abc import Sequence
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
from picomaze_host.common.cells import Cell
from picomaze_host.editor.draft import Draft

CELL_WIDTH, CELL_HEIGHT = 5, 2
_ARROWS = dict(zip(DIRECTIONS, "↓→↑←", strict=True))
_SMALL_CELL = (1, 2)
_WHEEL_CELLS = 3
_CURSOR = "bold white on #1f6feb"
_FLOOR_STYLES = ("bold #ffd33d on #1c2128", "bold #ffd33d on #252b34")
_STYLES = {"#": "#8b9bb4 on #8b9bb4", "S": "bold black on #4ec96b", "E": "bold black on #ff7b72"}


class MazeView(Widget):
    """Draws what fits of a draft, and reports what the mouse does in cells."""

    DEFAULT_CSS = "MazeView { width: 1fr; height: 1fr; }"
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
        self._corner: Cell = (0, 0)  # the first cell in view
        self._arrows: dict[Cell, str] = {}
        self._held: Cell | None = None

    def show(self, draft: Draft, cursor: Cell) -> None:
        self._draft, self._cursor = draft, cursor
        self._scroll_to_cursor()

    def show_path(self, cells: Sequence[Cell], moves: str) -> None:
        self._arrows = {cell: _ARROWS[move] for cell, move in zip(cells, moves, strict=False)}
        self.refresh()

    @property
    def cell_size(self) -> Cell:
        """Lines and columns: large if the whole maze then fits."""
        height, width = self._draft.size
        fits = height * CELL_HEIGHT <= self.size.height and width * CELL_WIDTH <= self.size.width
        return (CELL_HEIGHT, CELL_WIDTH) if fits else _SMALL_CELL

    @property
    def cells_in_view(self) -> Cell:
        lines, columns = self.cell_size
        return max(1, self.size.height // lines), max(1, self.size.width // columns)

    def render(self) -> Text:
        rows, columns = (
            range(first, min(first + shown, side))
            for first, shown, side in zip(
                self._corner, self.cells_in_view, self._draft.size, strict=True
            )
        )
        cell_lines, cell_columns = self.cell_size
        text = Text(no_wrap=True, overflow="crop")
        for row in rows:
            for line in range(cell_lines):
                for column in columns:
                    self._add_piece(text, (row, column), line, cell_columns)
                text.append("\n")
        text.rstrip_end(len(text) - 1)
        return text

    def _add_piece(self, text: Text, cell: Cell, line: int, width: int) -> None:
        """One line of one cell. Every kind of cell differs in shape too, not only in colour."""
        symbol = self._draft.at(cell)
        style = _STYLES.get(symbol, _FLOOR_STYLES[sum(cell) % 2])
        mark = "" if line else self._arrows.get(cell, "") if symbol == "." else symbol
        piece = "█" * width if symbol == "#" else mark.center(width)
        if cell != self._cursor:
            text.append(piece, style)
        elif width == CELL_WIDTH:
            left, right = "┗┛" if line else "┏┓"
            text.append_tokens([(left, _CURSOR), (piece[1:-1], style), (right, _CURSOR)])
        else:
            text.append(("#" if symbol == "#" else mark or "[") + "]", _CURSOR)

    def _scroll_to_cursor(self) -> None:
        top, left = (
            min(max(first, at + 1 - shown), at)
            for first, shown, at in zip(self._corner, self.cells_in_view, self._cursor, strict=True)
        )
        self._scroll((top, left))

    def _scroll(self, corner: Cell) -> None:
        top, left = (
            max(0, min(first, side - shown))
            for first, shown, side in zip(corner, self.cells_in_view, self._draft.size, strict=True)
        )
        self._corner = top, left
        self.refresh()

    def on_resize(self) -> None:
        self._scroll_to_cursor()

    def on_mouse_scroll_down(self, event: events.MouseEvent) -> None:
        self._turn_wheel(event, _WHEEL_CELLS)

    def on_mouse_scroll_up(self, event: events.MouseEvent) -> None:
        self._turn_wheel(event, -_WHEEL_CELLS)

    def _turn_wheel(self, event: events.MouseEvent, cells: int) -> None:
        top, left = self._corner
        self._scroll((top, left + cells) if event.shift or event.ctrl else (top + cells, left))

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
        (top, left), (lines, columns) = self._corner, self.cell_size
        row, column = top + event.y // lines, left + event.x // columns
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
