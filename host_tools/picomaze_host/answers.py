"""Whole answers about a maze, from the firmware's own modules run to their end."""



from picomaze.maze import DIRECTIONS, Maze, moves_along
from picomaze.paths import AllPaths, Cursor
from picomaze.shortest import ShortestPaths


def _finish(cursor: Cursor) -> None:
    while isinstance(cursor, AllPaths) and cursor.work():
        pass


def counted(maze: Maze, order: str = DIRECTIONS, *, shortest: bool = False) -> Cursor:
    """A cursor on path 1, with its total known."""
    cursor = ShortestPaths() if shortest else AllPaths()
    cursor.load(maze, order)
    _finish(cursor)
    return cursor


def count_paths(maze: Maze) -> int:
    return counted(maze).total or 0


def shortest_path(maze: Maze) -> str | None:
    cursor = counted(maze, shortest=True)
    return moves_along(cursor.cells, cursor.length) if cursor.length else None
