"""A question of one line, over the simulator."""

from collections.abc import Callable
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Input, Static

from picomaze import Refusal
from picomaze_host.common.wording import printable


class Prompt(ModalScreen[None]):
    """It stays, showing the cause, while `take` refuses the answer."""

    DEFAULT_CSS = """
    Prompt { align: center bottom; background: transparent; }
    Prompt Vertical { height: auto; padding: 1 2; background: $panel; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss")]

    def __init__(self, question: str, take: Callable[[str], None]) -> None:
        super().__init__()
        self._question = question
        self._take = take

    def compose(self) -> ComposeResult:
        with Vertical():
            yield Static(Text(self._question))
            yield Input(compact=True)
            yield Static(Text("enter: do it   escape: go back", "dim"), id="cause")

    def on_input_submitted(self, event: Input.Submitted) -> None:
        try:
            if event.value.strip():
                self._take(event.value.strip())
        except Refusal as refusal:
            self.query_one("#cause", Static).update(Text(printable(str(refusal)), "bold yellow"))
            event.input.select_all()
        else:
            self.dismiss()
