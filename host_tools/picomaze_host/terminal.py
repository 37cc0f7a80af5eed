"""Output and questions. Markup is off, so a user's text is only ever text."""

import sys

from rich.console import Console

out = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
err = Console(markup=False, emoji=False, highlight=False, soft_wrap=True, stderr=True)


def printable(text: str) -> str:
    """Spell out control characters, which a terminal would obey. Line breaks stay."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def say(text: str) -> None:
    """A result, on stdout."""
    out.print(printable(text))


def remark(text: str) -> None:
    """An assumption or a warning, on stderr."""
    err.print(printable(text), style="yellow")


def can_ask() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()
