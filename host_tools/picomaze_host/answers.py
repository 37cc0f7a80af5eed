"""The solver's parts with a computer's room, for code that runs them a slice at a time.

For whole answers, use `picomaze.solve`.
"""

import picomaze
from picomaze.library.path import cells_along
from picomaze.library.solver import computer_room
from picomaze.solving.maze import Maze
from picomaze.solving.paths import Paths
from picomaze.solving.search import moves_of

__all__ = ["cells_along", "computer_room", "room_for", "shortest_path", "trail_of"]


def room_for(maze: Maze) -> Paths:
    return Paths(computer_room(max(maze.height, maze.width)))


def shortest_path(maze: Maze) -> str | None:
    return next((path.moves for path in picomaze.solve(maze, shortest=True)), None)


def trail_of(paths: Paths) -> list[tuple[int, int]]:
    """Where the search stands, which is not always on a path."""
    return cells_along(paths.maze, moves_of(paths.search.levels, paths.search.length() - 1))
