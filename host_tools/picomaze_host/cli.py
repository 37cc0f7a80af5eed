"""The entry point: gathers the commands, and turns a refusal into one line and exit status 1."""

import sys

import typer

from picomaze import Refusal
from picomaze_host.terminal import err, printable

app = typer.Typer(
    help="Light every path through a maze on a Raspberry Pi Pico with an 8x8 LED matrix.",
    no_args_is_help=True,
    add_completion=False,
)


def main() -> None:
    try:
        app()
    except (Refusal, OSError) as error:
        err.print(printable(f"error: {error}"), style="red")
        sys.exit(1)
