"""The entry point: gathers the commands, and turns a refusal into one line and exit status 1."""

import io
import sys
from collections.abc import Callable
from typing import Annotated

import typer

from picomaze import VERSION, Refusal
from picomaze_host.commands import doctor, flash, make, mazes, setup, solve, uf2, wiring
from picomaze_host.terminal import err, printable, say

app = typer.Typer(no_args_is_help=True, add_completion=False)

_COMMANDS: dict[str, dict[str, Callable[..., None]]] = {
    "Without a board": {
        "sim": solve.sim,
        "solve": solve.solve,
        "new": make.new,
        "edit": make.edit,
    },
    "Building a board": {
        "wiring": wiring.wiring,
        "flash": flash.flash,
        "setup": setup.setup,
        "doctor": doctor.doctor,
        "build": flash.build,
        "uf2": uf2.uf2,
    },
    "Mazes on a board": {
        "upload": mazes.upload,
        "list": mazes.list_mazes,
        "download": mazes.download,
        "remove": mazes.remove,
        "send": mazes.send,
    },
}
for _panel, _commands in _COMMANDS.items():
    for _name, _command in _commands.items():
        app.command(_name, rich_help_panel=_panel)(_command)


@app.callback(invoke_without_command=True)
def _top(
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Light every path through a maze on a Raspberry Pi Pico with an 8x8 LED matrix."""
    if version:
        say(f"picomaze {VERSION}")
        raise typer.Exit


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name may not fit the code page
    try:
        app(prog_name="picomaze")
    except (Refusal, OSError) as error:
        err.print(printable(f"error: {error}"), style="red")
        sys.exit(1)
