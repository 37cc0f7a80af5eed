"""`picomaze solve` with several files."""

import json
from pathlib import Path
from typing import Any

import typer

from picomaze import Refusal
from picomaze_host.cli.maze_input import Hints, load_each
from picomaze_host.cli.progress import long_work
from picomaze_host.cli.terminal import complain, remark, show
from picomaze_host.render.text import table
from picomaze_host.solutions.solution import Question, Solution

_GIVEN_UP = "not counted"


def solve_several(
    files: list[Path], hints: Hints, question: Question, keep_counting: bool, as_json: bool
) -> None:
    """A file that cannot be solved is named, and the rest still are. The exit status is then 1."""
    rows = [("File", "Size", "Shortest paths" if question.shortest else "Paths", "Fewest moves")]
    objects: list[dict[str, Any]] = []
    for file in files:
        try:
            for label, named in load_each(file, hints):
                with long_work(keep_counting=keep_counting) as progress:
                    solution = Solution(named.maze, question, progress)
                rows.append((label, named.maze.size(), _count(solution), _moves(solution)))
                objects.append({"file": label} | solution.as_json(named.origin.offset))
        except Refusal as refusal:
            complain(str(refusal))
            objects.append({"file": str(file), "error": str(refusal)})
    if any(row[2] == _GIVEN_UP for row in rows):
        remark("A count was given up, as it takes long. To go on, add --keep-counting")
    if as_json:
        print(json.dumps(objects))
    elif len(rows) > 1:
        show(*table(rows, "<>>>"))
    raise typer.Exit(any("error" in fields for fields in objects))


def _count(solution: Solution) -> str:
    if solution.total is None:
        return "too many" if solution.too_many else _GIVEN_UP
    return f"{solution.total:,}"


def _moves(solution: Solution) -> str:
    return "no path" if solution.shortest_moves is None else f"{solution.shortest_moves:,}"
