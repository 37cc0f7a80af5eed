"""The commands that talk to running firmware: `upload`, `list`, `download`, `remove`, `send`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from picomaze import Refusal
from picomaze_host.cli.maze_input import Hints
from picomaze_host.cli.options import PortOption
from picomaze_host.cli.output_files import save_files
from picomaze_host.cli.terminal import remark, say
from picomaze_host.cli.uploading import NameOption, ReplaceOption, load_named, upload_mazes
from picomaze_host.common.wording import counted_noun
from picomaze_host.device.connection import connect
from picomaze_host.maze_file.names import file_name
from picomaze_host.reading import file_text


def upload(
    hints: Hints,
    files: Annotated[
        list[Path], typer.Argument(help="Mazes in any form, or - for standard input.")
    ],
    port: PortOption = None,
    name: NameOption = None,
    replace: ReplaceOption = False,
) -> None:
    """Store mazes on the board, and show the last. If any is bad, none is sent."""
    mazes = load_named(files, name, hints)
    with connect(port) as board:
        upload_mazes(board, mazes, replace)


def list_mazes(port: PortOption = None) -> None:
    """Print the names of the mazes on the board."""
    with connect(port) as board:
        for name in board.names():
            say(name)


def download(
    names: Annotated[
        list[str] | None, typer.Argument(help="Without any, every maze.", show_default=False)
    ] = None,
    folder: Annotated[
        Path | None,
        typer.Option("--out", metavar="DIR", help="Save files here, instead of printing."),
    ] = None,
    port: PortOption = None,
    replace: ReplaceOption = False,
) -> None:
    """Print mazes from the board, or save them as text files."""
    with connect(port) as board:
        held = board.names()
        wanted = _chosen(names or held, held)
        mazes = {}
        for name in wanted:
            try:
                mazes[name] = board.fetch(name)
            except Refusal as damage:
                board.request("hello")  # raises in turn if it is the line that failed
                remark(str(damage))
    if folder:
        files = {folder / file_name(name, held): file_text(mazes[name]).encode() for name in mazes}
        folder.mkdir(parents=True, exist_ok=True)
        save_files(files, replace)  # an earlier download may be a maze's only copy
        for path in files:
            say(f"Saved {path}")
    else:
        titled = len(wanted) > 1
        for name, maze in mazes.items():
            say(f"Maze {name}\n{file_text(maze)}" if titled else file_text(maze).rstrip())
    if len(mazes) < len(wanted):
        raise Refusal(f"{counted_noun(len(wanted) - len(mazes), 'maze')} could not be read")


def remove(names: Annotated[list[str], typer.Argument()], port: PortOption = None) -> None:
    """Delete mazes from the board. If any name is unknown, none is deleted."""
    with connect(port) as board:
        for name in _chosen(names, board.names()):
            board.request(f"del {name}")
            say(f"Removed {name}")


def send(
    words: Annotated[list[str], typer.Argument(metavar="REQUEST...", help="Try: help")],
    port: PortOption = None,
) -> None:
    """Send one request of the serial protocol, and print the reply."""
    with connect(port) as board:
        reply = board.exchange(" ".join(words))
    print(json.dumps(reply, separators=(",", ":")))
    if not reply["ok"]:
        raise typer.Exit(1)


def _chosen(names: list[str], held: list[str]) -> list[str]:
    for name in names:
        if name not in held:
            raise Refusal(f"no maze is named '{name}'; see: picomaze list")
    return list(dict.fromkeys(names))
