"""Everything that `picomaze solve` was asked about one maze, as JSON or for the terminal."""

from dataclasses import dataclass
from typing import Any

from picomaze.maze import DIRECTIONS, Maze, check_order, position
from picomaze_host import answers
from picomaze_host.terminal import out, remark, say
from picomaze_host.text_drawing import (
    counted_noun,
    draw_distances,
    draw_grid,
    draw_path,
    length_of,
)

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
            if self.plain_run.gave_up:
                remark(
                    f"The plain search stopped after {answers.MOST_PLAIN_STEPS:,} steps, having "
                    f"found {len(self.plain_run.marks_at)} of the paths listed."
                )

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

    def show(self, name: str) -> None:
        say(f"{name}: {self.maze.size()}, {self._summary()}")
        out.print(draw_grid(self.maze.rows))
        for path in self.paths:
            say(f"\nPath {path.index:,}: {length_of(path)}: {path.moves}")
            out.print(draw_path(self.maze, path))
            if self.plain_run and path.index in self.plain_run.marks_at:
                say("Marks (0 floor, 1 wall, 2 path, -1 dead):")
                out.print(draw_grid(self.plain_run.marks_at[path.index]))
        if self.paths and self.paths[-1].index < self.total:
            last = self.paths[-1].index
            say(f"\n{self.total - last:,} more; see them with: solve --from {last + 1}")
        if self.plain_run and (self.plain_run.gave_up or not self.total):
            say("\nMarks when the plain search stopped:")
            out.print(draw_grid(self.plain_run.last_marks))
        if self.question.distance:
            say("\nMoves from the start:")
            out.print(draw_distances(self.maze, self.distances))
            for where, moves in self.exit_distances().items():
                distance = "cannot be reached" if moves is None else counted_noun(moves, "move")
                say(f"Exit {where}: {distance}")

    def _summary(self) -> str:
        if self.shortest_moves is None:
            return "no path"
        moves = counted_noun(self.shortest_moves, "move")
        if self.question.shortest:
            return f"{counted_noun(self.total, 'shortest path')} of {moves}"
        return f"{counted_noun(self.total, 'path')}, the shortest of {moves}"
