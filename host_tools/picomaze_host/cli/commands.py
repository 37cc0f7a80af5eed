"""The table of commands, and how one is run. Each one's module is imported only when needed."""

import io
import sys
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from picomaze import VERSION, Refusal
from picomaze_host.cli.pipes import outlasting_reader
from picomaze_host.cli.terminal import complain

# By heading in the help: each command, and the `module.function` of this package that it is.
_COMMANDS = {
    "Without a board": {
        "sim": "sim.sim",
        "solve": "solve.solve",
        "check": "check.check",
        "new": "new.new",
        "edit": "edit.edit",
    },
    "Building a board": {
        "wiring": "wiring.wiring",
        "flash": "flash.flash",
        "setup": "setup.setup",
        "doctor": "doctor.doctor",
        "build": "build.build",
        "uf2": "uf2.uf2",
    },
    "Mazes on a board": {
        "upload": "mazes.upload",
        "list": "mazes.list_mazes",
        "download": "mazes.download",
        "remove": "mazes.remove",
        "send": "mazes.send",
    },
}
# These print last, and can print for long, so they stop when their reader does.
_ONLY_PRINTING_IS_LEFT = ("solve", "sim")


class _LazyGroup(TyperGroup):
    # Typer does not export the types of its contexts and commands.
    def list_commands(self, ctx: Any) -> list[str]:  # noqa: ANN401
        return [name for commands in _COMMANDS.values() for name in commands]

    def get_command(self, ctx: Any, cmd_name: str) -> Any:  # noqa: ANN401
        for heading, commands in _COMMANDS.items():
            if cmd_name in commands:
                module, function = commands[cmd_name].split(".")
                alone = typer.Typer(add_completion=False)
                register = alone.command(cmd_name, rich_help_panel=heading)
                register(getattr(import_module(f"{__package__}.{module}"), function))
                return typer.main.get_command(alone)
        self.commands = dict.fromkeys(self.list_commands(ctx), self)  # for "Did you mean ...?"
        return None


app = typer.Typer(cls=_LazyGroup, no_args_is_help=True, add_completion=False)


@app.callback(invoke_without_command=True)
def _top(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Light every path through a maze on a Raspberry Pi Pico with an 8x8 LED matrix."""
    if version:
        print(f"picomaze {VERSION}")
        raise typer.Exit
    if context.invoked_subcommand not in _ONLY_PRINTING_IS_LEFT:
        context.with_resource(outlasting_reader("stdout"))


def run() -> None:
    """Turns a refusal into one line and exit status 1."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name may not fit the code page
    with outlasting_reader("stderr"):
        try:
            app(prog_name="picomaze")
        except (Refusal, OSError) as error:
            complain(str(error))
            sys.exit(1)
