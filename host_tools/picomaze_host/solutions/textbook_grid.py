"""The grid of marks that textbooks draw, kept up by replaying the search's steps."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

import picomaze
from picomaze.library.path import Path
from picomaze.solving.maze import Maze

MOST_MARKED_STEPS = 1_000_000
FLOOR_MARK, WALL_MARK, PATH_MARK, DEAD_MARK = 0, 1, 2, -1

Marks = list[list[int]]


@dataclass(frozen=True)
class MarkedRun:
    """What the search had marked on finding each path, and when it stopped."""

    marks_at: dict[int | None, Marks]  # by the path's number
    last_marks: Marks
    gave_up: bool


def run_marked_search(maze: Maze, order: str, wanted: Iterable[Path]) -> MarkedRun:
    """Run the search until it has found all the `wanted` paths or, if there are none, ends."""
    numbers = {path.moves: path.number for path in wanted}
    marks = [[WALL_MARK if symbol == "#" else FLOOR_MARK for symbol in row] for row in maze.rows]
    marks_at: dict[int | None, Marks] = {}
    for step in islice(picomaze.solve(maze, order).steps(), 1 + MOST_MARKED_STEPS):
        if not step.depth:
            break
        row, column = step.cell
        left = DEAD_MARK if step.is_dead else FLOOR_MARK
        marks[row][column] = PATH_MARK if step.kind == "push" else left
        if step.path and step.path.moves in numbers:
            marks_at[numbers[step.path.moves]] = [row.copy() for row in marks]
        if step.path and len(marks_at) == len(numbers):
            break
    else:
        return MarkedRun(marks_at, marks, gave_up=True)
    return MarkedRun(marks_at, marks, gave_up=False)
