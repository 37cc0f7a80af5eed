"""Output and questions. Markup is off, so a user's text is only ever text."""

import os
import sys
from collections.abc import Iterable

import typer
from rich.console import Console
from rich.prompt import IntPrompt, Prompt
from rich.segment import Segment, Segments
from rich.text import Text

from picomaze import Refusal
from picomaze_host.common.wording import printable
from picomaze_host.render.text import TextGrid

out = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
err = Console(markup=False, emoji=False, highlight=False, soft_wrap=True, stderr=True)


def say(text: str) -> None:
    """A result, on stdout."""
    out.print(printable(text))


def show(*blocks: str | TextGrid) -> None:
    """As `say`, for results that can be long: Rich is left out unless there is colour to show."""
    texts = [printable(block) if isinstance(block, str) else block for block in blocks]
    if out.is_terminal and any(isinstance(text, TextGrid) for text in texts):
        out.print(Segments(segment for text in texts for segment in _segments(text)), end="")
    else:
        print(*texts, sep="\n", flush=True)


def _segments(text: str | TextGrid) -> Iterable[Segment]:
    return [Segment(text + "\n")] if isinstance(text, str) else text.segments(out.width)


def complain(cause: str) -> None:
    err.print(printable(f"error: {cause}"), style="red")


def remark(text: str) -> None:
    """An assumption or a warning, on stderr."""
    err.print(printable(text), style="yellow")


def warn(warnings: list[str]) -> None:
    for warning in warnings:
        remark(f"warning: {warning}")


def can_ask() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()


def confirm(situation: str, option: str, action: str = "replace it") -> None:
    """Ask before an `action`, and stop on a no. With no terminal, refuse and name `option`."""
    if not can_ask():
        raise Refusal(f"{situation}; pass {option} to {action}")
    typer.confirm(printable(f"{situation}; {action}?"), abort=True, err=True)


def ask_number(question: str, lowest: int, highest: int, default: int | None = None) -> int:
    choices = [str(number) for number in range(lowest, highest + 1)]
    prompt = IntPrompt(
        Text(f"{question} [{lowest}-{highest}]"), console=err, choices=choices, show_choices=False
    )
    return prompt() if default is None else prompt(default=default)


def ask_word(question: str, words: list[str]) -> str:
    """One of `words`, in either case. Enter takes the first."""
    text = Text(printable(f"{question} [{words[0]}]"))
    prompt = Prompt(
        text,
        console=err,
        choices=words,
        case_sensitive=False,
        show_choices=False,
        show_default=False,
    )
    return prompt(default=words[0])


def take_keyboard() -> None:
    """Before a full-screen command: after a maze was piped in, keys must come from the terminal."""
    if not sys.stdout.isatty():
        raise Refusal("this command needs a terminal")
    if not sys.stdin.isatty():
        with open("CONIN$" if os.name == "nt" else "/dev/tty", "rb+", buffering=0) as keyboard:
            os.dup2(keyboard.fileno(), 0)
