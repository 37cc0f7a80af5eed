"""How every command takes mazes from files: the options, the questions and the names."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

import typer
from rich.columns import Columns
from rich.text import Text

from picomaze import Refusal
from picomaze.solving.maze import Maze
from picomaze_host.cli import terminal
from picomaze_host.common.wording import printable
from picomaze_host.maze_file import (
    STDIN,
    choice_needed,
    maze_numbers,
    naming_source,
    read_bytes,
    source_name,
)
from picomaze_host.maze_file.names import board_name
from picomaze_host.reading import (
    Ambiguity,
    Grid,
    Hints,
    Origin,
    Reading,
    find_grids,
    interpret,
)

__all__ = [
    "STDIN",
    "ExitOption",
    "Hints",
    "MazeOption",
    "NamedMaze",
    "StartOption",
    "WallOption",
    "load_all",
    "load_each",
    "load_one",
]

_PANEL = "Reading the file"

WallOption = Annotated[
    str | None,
    typer.Option(
        "--wall", metavar="SYMBOL", help="The symbol that is the wall.", rich_help_panel=_PANEL
    ),
]
StartOption = Annotated[
    str | None,
    typer.Option(
        "--start",
        metavar="R,C",
        help="The start: row and column from 0, as the file is written.",
        rich_help_panel=_PANEL,
    ),
]
ExitOption = Annotated[
    list[str] | None,
    typer.Option(
        "--exit",
        metavar="R,C",
        help="An exit; repeat for more. right, left, top or bottom is each open cell of that side.",
        rich_help_panel=_PANEL,
    ),
]
MazeOption = Annotated[
    int | None,
    typer.Option(
        "--maze",
        metavar="N",
        min=1,
        help="Which maze of a file that holds several, from 1.",
        rich_help_panel=_PANEL,
    ),
]


@dataclass(frozen=True)
class NamedMaze:
    name: str  # passes `check_name`
    maze: Maze
    origin: Origin = field(default_factory=Origin)


def load_one(path: Path, hints: Hints) -> NamedMaze:
    """The maze in a file; `-` is standard input. Of several, the user must choose one."""
    return _load(path, hints, only_one=True)[0][1]


def load_each(path: Path, hints: Hints) -> list[tuple[str, NamedMaze]]:
    """Every maze in a file, each with what to call it in a message."""
    return _load(path, hints, only_one=False)


def load_all(paths: list[Path], hints: Hints) -> list[NamedMaze]:
    """Every maze in every file, each under a name of its own, or else a refusal and none."""
    loaded: dict[str, tuple[Path, NamedMaze]] = {}
    for path in dict.fromkeys(paths):
        for _, named in load_each(path, hints):
            other_path, other = loaded.setdefault(named.name, (path, named))
            if other.maze.rows != named.maze.rows:
                raise Refusal(
                    f"{other_path} and {path} would both be named '{named.name}': rename one"
                )
    return [named for _, named in loaded.values()]


def _load(path: Path, hints: Hints, *, only_one: bool) -> list[tuple[str, NamedMaze]]:
    hints.check()  # here, so that the file is not blamed
    source = source_name(path)
    with naming_source(source):
        grids = find_grids(read_bytes(path))
        numbers = _chosen(source, grids, hints, only_one)
    mazes = []
    for number in numbers:
        label, suffix = (f"{source}, maze {number}", f"-{number}") if grids[1:] else (source, "")
        with naming_source(label):
            reading = _settled(label, grids[number - 1], hints)
        mazes.append((label, NamedMaze(board_name(path, suffix), reading.maze, reading.origin)))
    return mazes


def _chosen(source: str, grids: list[Grid], hints: Hints, only_one: bool) -> list[int]:
    numbers = maze_numbers(grids, hints)
    if len(numbers) == 1 or not only_one:
        return numbers
    if not terminal.can_ask():
        raise choice_needed(grids)
    pictures = [(f"line {grid.lines[0]}", _sketch(grid)) for grid in grids]
    return [_ask(f"{source}: which maze?", pictures)]


def _sketch(grid: Grid) -> list[str]:
    return ["".join(symbol[:1].upper() or " " for symbol in row[:12]) for row in grid.rows[:12]]


def _settled(label: str, grid: Grid, hints: Hints) -> Reading:
    while True:
        try:
            reading = interpret(grid, hints)
        except Ambiguity as ambiguity:
            if not terminal.can_ask():
                raise
            pictures = [(choice.options, choice.picture) for choice in ambiguity.choices]
            hints = ambiguity.choices[_ask(f"{label}: {ambiguity.question}", pictures) - 1].hints
        else:
            for note in reading.notes:
                terminal.remark(f"{label}: {note}")
            return reading


def _ask(question: str, pictures: list[tuple[str, list[str]]]) -> int:
    """Show captioned pictures side by side, and return the number of the one chosen."""
    terminal.err.print(printable(question))
    panels = [
        Text(printable("\n".join([f"{number}: {caption}", *map(" ".join, rows), ""])))
        for number, (caption, rows) in enumerate(pictures, 1)
    ]
    terminal.err.print(Columns(panels, padding=(0, 4)))
    return terminal.ask_number("Which one?", 1, len(pictures))
