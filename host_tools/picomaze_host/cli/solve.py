"""`picomaze solve`."""

import json
import os
import shlex
import subprocess
from pathlib import Path
from typing import Annotated

import typer

from picomaze import Refusal
from picomaze.solving.maze import DIRECTIONS
from picomaze_host.answers import MOST_MARKED_STEPS
from picomaze_host.cli.maze_input import (
    STDIN,
    ExitOption,
    Hints,
    MazeOption,
    StartOption,
    WallOption,
    load_one,
)
from picomaze_host.cli.options import LimitOption, number
from picomaze_host.cli.output_files import ReplaceFileOption, save_sealed
from picomaze_host.cli.progress import KeepCountingOption, long_work
from picomaze_host.cli.solution_text import print_solution
from picomaze_host.cli.terminal import remark
from picomaze_host.solution import DEFAULT_LIMIT, Question, Solution


def solve(
    file: Annotated[Path, typer.Argument(help="A maze in any form, or - for standard input.")],
    limit: LimitOption = DEFAULT_LIMIT,
    first: Annotated[
        int, typer.Option("--from", metavar="K", parser=number, help="Begin at path K.")
    ] = 1,
    order: Annotated[str, typer.Option(help="The order in which to try directions.")] = DIRECTIONS,
    shortest: Annotated[bool, typer.Option("--shortest", help="Only the shortest paths.")] = False,
    marks: Annotated[bool, typer.Option("--marks", help="The search's grid at each path.")] = False,
    distance: Annotated[
        bool, typer.Option("--distance", help="Each cell's distance from the start.")
    ] = False,
    keep_counting: KeepCountingOption = False,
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
    hints = Hints(wall, start, exits, maze)
    named = load_one(file, hints)
    if image:
        from picomaze_host.render import images  # Pillow is slow to load

        images.check_request(image, question)
        if file != STDIN and image.exists() and image.samefile(file):
            raise Refusal(f"{image} is the maze itself; give the picture another name")
    with long_work(keep_counting=keep_counting) as progress:
        solution = Solution(named.maze, question, progress)
    _explain_gaps(solution)
    if image:
        save_sealed(image, images.picture(image.suffix, solution, remark), replace)
        remark(f"Wrote {image}")
    if as_json:
        print(json.dumps(solution.as_json(named.origin.offset)))
        return
    command = _command_for_more(file, question, hints, keep_counting)
    lead = "to see them, give the same input to" if file == STDIN else "see them with"
    print_solution(solution, named, f"{lead}: {command}")


def _explain_gaps(solution: Solution) -> None:
    if solution.total is None and not solution.too_many:
        remark("The count was given up, as it takes long. To go on, add --keep-counting")
    if solution.marked_run and solution.marked_run.gave_up:
        remark(
            f"The search for marks stopped after {MOST_MARKED_STEPS:,} steps, having "
            f"found {len(solution.marked_run.marks_at)} of the paths listed."
        )


def _command_for_more(file: Path, question: Question, hints: Hints, keep_counting: bool) -> str:
    """It has every option that decides which paths come, and how they are shown."""
    name = str(file)
    words = ["picomaze", "solve", f"./{name}" if name.startswith("-") and file != STDIN else name]
    values = [
        ("--wall", hints.wall),
        ("--start", hints.start),
        *(("--exit", place) for place in hints.exits or []),
        ("--maze", hints.maze),
        ("--order", question.order if question.order != DIRECTIONS else None),
        ("--limit", question.limit if question.limit != DEFAULT_LIMIT else None),
        ("--from", question.first + question.limit),
    ]
    flags = {"--shortest": question.shortest, "--marks": question.marks}
    words += [flag for flag, on in (flags | {"--keep-counting": keep_counting}).items() if on]
    words += [word for name, value in values if value is not None for word in (name, str(value))]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
