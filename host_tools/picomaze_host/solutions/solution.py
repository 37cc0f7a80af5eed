"""Everything that `picomaze solve` was asked about one maze."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

import picomaze
from picomaze.library.path import place_of
from picomaze.solving.maze import DIRECTIONS, Maze
from picomaze_host.solutions.textbook_grid import run_marked_search

DEFAULT_LIMIT = 10


@dataclass(frozen=True)
class Question:
    order: str = DIRECTIONS
    first: int = 1
    limit: int = DEFAULT_LIMIT
    shortest: bool = False  # numbers and total then refer to the shortest paths, as on the board
    marks: bool = False
    distance: bool = False
    cells: bool = False


class Solution:
    def __init__(
        self, maze: Maze, question: Question, progress: Callable[[str, int], bool] | None = None
    ) -> None:
        self.maze = maze
        self.question = question
        self._all = paths = picomaze.solve(maze, question.order, question.shortest, progress)
        self.total = paths.run(paths.counting())  # None if given up, or if there are `too_many`
        self.too_many = paths.too_many
        rest = iter(paths) if question.first == 1 else paths.starting_at(question.first)
        self.paths = list(islice(rest, question.limit))
        self.has_more = bool(self.paths and next(rest, None))
        self.shortest_moves = paths.shortest_moves()
        self.marked_run = None
        if question.marks:
            self.marked_run = run_marked_search(maze, question.order, self.paths)

    @cached_property
    def distances(self) -> list[list[int | None]]:
        return self._all.distances()

    @property
    def exit_distances(self) -> dict[tuple[int, int], int | None]:
        exits = (place_of(self.maze, cell) for cell in self.maze.exits())
        return {(row, column): self.distances[row][column] for row, column in exits}

    def as_json(self, offset: tuple[int, int]) -> dict[str, Any]:
        """`offset` is where the maze's cell 0,0 is in its file."""
        result: dict[str, Any] = {
            "rows": self.maze.rows,
            "offset": offset,
            "total": self.total,
            "shortest_moves": self.shortest_moves,
            "paths": [path.moves for path in self.paths],
        }
        if self.too_many:
            result["too_many"] = True
        if self.question.cells:
            result["cells"] = [path.cells for path in self.paths]
        if self.marked_run:
            result["marks"] = list(self.marked_run.marks_at.values())
        if self.question.distance:
            result["distance_map"] = self.distances
            result["distances"] = {f"{r},{c}": d for (r, c), d in self.exit_distances.items()}
        return result
