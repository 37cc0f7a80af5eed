"""The commands that need no board: `solve` and `sim`."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from picomaze import Refusal
from picomaze.maze import DIRECTIONS
from picomaze.store import Store
from picomaze_host import images
from picomaze_host.commands.maze_input import (
    STDIN,
    ExitOption,
    Hints,
    MazeOption,
    NamedMaze,
    StartOption,
    WallOption,
    load_all,
    load_one,
)
from picomaze_host.simulated import MemoryFiles
from picomaze_host.solution import DEFAULT_LIMIT, Question, Solution
from picomaze_host.terminal import remark, take_keyboard
from picomaze_host.virtual_board import VirtualBoard

LimitOption = Annotated[
    int, typer.Option(metavar="N", min=0, max=100_000, help="How many paths to print.")
]


def solve(
    file: Annotated[Path, typer.Argument(help="A maze in any form, or - for standard input.")],
    limit: LimitOption = DEFAULT_LIMIT,
    first: Annotated[int, typer.Option("--from", metavar="K", help="Begin at path K.")] = 1,
    order: Annotated[str, typer.Option(help="The order in which to try directions.")] = DIRECTIONS,
    shortest: Annotated[bool, typer.Option("--shortest", help="Only the shortest paths.")] = False,
    marks: Annotated[
        bool, typer.Option("--marks", help="The plain search's grid at each path.")
    ] = False,
    distance: Annotated[
        bool, typer.Option("--distance", help="Each cell's distance from the start.")
    ] = False,
    image: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write a .png or an animated .gif.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    wall: WallOption = None,
    start: StartOption = None,
    exits: ExitOption = None,
    maze: MazeOption = None,
) -> None:
    """Count a maze's paths exactly, and draw them."""
    question = Question(order.upper(), first, limit, shortest, marks, distance)
    named = load_one(file, Hints(wall, start, exits, maze))
    if image:
        images.check_request(image, question)
        if file != STDIN and image.exists() and image.samefile(file):
            raise Refusal(f"{image} is the maze itself; give the picture another name")
    solution = Solution(named.maze, question)
    if image:
        images.save_image(image, solution)
        remark(f"Wrote {image}")
    if as_json:
        print(json.dumps(solution.as_json()))
    else:
        solution.show(named.name)


def sim(
    files: Annotated[
        list[Path] | None, typer.Argument(help="Mazes to add, or - for standard input.")
    ] = None,
    listen: Annotated[
        int, typer.Option(min=0, max=65535, help="The TCP port for uploads; 0 takes a free one.")
    ] = 0,
    limit: LimitOption = DEFAULT_LIMIT,
    wall: WallOption = None,
    start: StartOption = None,
    exits: ExitOption = None,
    maze: MazeOption = None,
) -> None:
    """Run the firmware on a virtual board in this terminal. With no terminal, print paths."""
    mazes = load_all(files or [], Hints(wall, start, exits, maze))
    if not (sys.stdout.isatty() and (sys.stdin.isatty() or STDIN in (files or []))):
        for named in mazes or [NamedMaze("first", Store(MemoryFiles()).get("first"))]:
            Solution(named.maze, Question(limit=limit)).show(named.name)
        return

    from picomaze_host.simulator import Simulator  # Textual would slow every command's start

    take_keyboard()
    with VirtualBoard(port_number=listen) as board:
        for named in reversed(mazes):  # the last one loaded is the one shown
            board.load(named.name, named.maze)
        Simulator(board).run()
