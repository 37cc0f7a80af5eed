"""`picomaze edit`."""

from pathlib import Path
from typing import Annotated

import typer

from picomaze import Refusal
from picomaze_host.cli import terminal
from picomaze_host.cli.maze_input import STDIN, Hints, load_one
from picomaze_host.cli.options import PortOption
from picomaze_host.editor.app import Editor
from picomaze_host.editor.draft import Draft
from picomaze_host.editor.save_target import SaveTarget
from picomaze_host.maze_file.names import board_name

_UNTITLED = Path("maze.txt")


def edit(
    hints: Hints,
    file: Annotated[
        Path | None, typer.Argument(help="A maze in any form, a new file, or - for standard input.")
    ] = None,
    port: PortOption = None,
) -> None:
    """Draw a maze with the mouse or keys, and watch its paths change."""
    source = file if file and file != STDIN else _UNTITLED
    if file and (file == STDIN or file.exists()):
        named = load_one(file, hints)
        draft, name = Draft(tuple(named.maze.rows)), named.name
        target = SaveTarget(source, None if file == STDIN else named.maze)
    elif source.parent.is_dir():
        target = SaveTarget(source, None)
        draft, name = Draft.empty(), board_name(target.path)
    else:
        raise Refusal(f"there is no folder {source.parent}")
    terminal.take_keyboard()
    Editor(draft, name, target, port).run()
