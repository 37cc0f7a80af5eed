"""Everything that `picomaze solve` was asked about one maze."""

from dataclasses import dataclass
from typing import Any

from picomaze.solving.maze import DIRECTIONS, Maze, check_order
from picomaze_host import answers

DEFAULT_LIMIT = 10


@dataclass(frozen=True)
class Question:
    order: str = DIRECTIONS
    first: int = 1
    limit: int = DEFAULT_LIMIT
    shortest: bool = False  # numbers and total then refer to the shortest paths, as on the board
    marks: bool = False
    distance: bool = False


class Solution:
    def __init__(self, maze: Maze, question: Question, progress: answers.Progress) -> None:
        check_order(question.order)
        self.maze = maze
        self.question = question
        paths = answers.counted(maze, question.order, shortest=question.shortest, progress=progress)
        self.total = paths.total  # None if the count was given up, or there are `too_many`
        self.too_many = paths.too_many()
        self.paths = list(answers.paths_from(paths, question.first, question.limit, progress))
        is_cut_short = self.paths and len(self.paths) == question.limit
        self.has_more = bool(is_cut_short) and not paths.step(1)
        self.distances = answers.distance_map(maze)
        self.exit_distances = {
            (maze.row(cell), maze.column(cell)): self.distances[maze.row(cell)][maze.column(cell)]
            for cell in maze.exits()
        }
        self.shortest_moves = min(filter(None, self.exit_distances.values()), default=None)
        self.marked_run = None
        if question.marks:
            self.marked_run = answers.run_marked_search(maze, question.order, self.paths)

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
        if self.marked_run:
            result["marks"] = list(self.marked_run.marks_at.values())
        if self.question.distance:
            result["distance_map"] = self.distances
            result["distances"] = {f"{r},{c}": d for (r, c), d in self.exit_distances.items()}
        return result
