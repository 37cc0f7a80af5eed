"""Everything that `picomaze solve` was asked about one maze."""

from dataclasses import dataclass
from typing import Any

from picomaze.solving.maze import DIRECTIONS, Maze, check_order, position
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
    def __init__(self, maze: Maze, question: Question) -> None:
        check_order(question.order)
        self.maze = maze
        self.question = question
        cursor = answers.counted(maze, question.order, shortest=question.shortest)
        self.total = cursor.total or 0
        self.paths = list(answers.paths_from(cursor, question.first, question.limit))
        shortest = answers.shortest_path(maze)
        self.shortest_moves = len(shortest) if shortest else None
        self.distances = answers.distance_map(maze)
        self.plain_run = None
        if question.marks:
            self.plain_run = answers.run_plain_search(maze, question.order, self.paths)

    def exit_distances(self) -> dict[str, int | None]:
        return {position(cell): self.distances[cell >> 3][cell & 7] for cell in self.maze.exits}

    def as_json(self) -> dict[str, Any]:
        result: dict[str, Any] = {
            "rows": self.maze.rows,
            "total": self.total,
            "shortest_moves": self.shortest_moves,
            "paths": [path.moves for path in self.paths],
        }
        if self.plain_run:
            result["marks"] = list(self.plain_run.marks_at.values())
        if self.question.distance:
            result |= {"distance_map": self.distances, "distances": self.exit_distances()}
        return result
