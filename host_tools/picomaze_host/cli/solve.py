"""`picomaze solve`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from picomaze import Refusal
from picomaze.solving.maze import DIRECTIONS
from picomaze_host.answers import MOST_PLAIN_STEPS
from picomaze_host.cli.maze_input import (
    STDIN,
    ExitOption,
    Hints,
    MazeOption,
    StartOption,
    WallOption,
    load_one,
)
from picomaze_host.cli.options import LimitOption
from picomaze_host.cli.output_files import ReplaceFileOption, save_sealed
from picomaze_host.cli.solution_text import print_solution
from picomaze_host.cli.terminal import remark
from picomaze_host.solution import DEFAULT_LIMIT, Question, Solution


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
    replace: ReplaceFileOption = False,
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
        from picomaze_host.render import images  # Pillow is slow to load

        images.check_request(image, question)
        if file != STDIN and image.exists() and image.samefile(file):
            raise Refusal(f"{image} is the maze itself; give the picture another name")
    solution = Solution(named.maze, question)
    if solution.plain_run and solution.plain_run.gave_up:
        remark(
            f"The plain search stopped after {MOST_PLAIN_STEPS:,} steps, having "
            f"found {len(solution.plain_run.marks_at)} of the paths listed."
        )
    if image:
        save_sealed(image, images.picture(image.suffix, solution), replace)
        remark(f"Wrote {image}")
    if as_json:
        print(json.dumps(solution.as_json()))
    else:
        print_solution(solution, named.name)
