"""Mazes, paths and grids of numbers as coloured ASCII, which any terminal and any file can hold."""

from collections.abc import Iterable, Sequence

from rich.text import Text

from picomaze.solving.maze import Maze
from picomaze_host.answers import NumberedPath
from picomaze_host.wording import counted_noun

_ARROWS = {"D": "v", "R": ">", "U": "^", "L": "<"}
_STYLES = {"#": "blue", ".": "dim", "S": "bold green", "E": "bold red"}
_STYLES |= dict.fromkeys(_ARROWS.values(), "bold yellow")


def length_of(path: NumberedPath) -> str:
    return f"{counted_noun(len(path.cells) - 1, 'move')}, {len(path.cells)} cells"


def draw_grid(rows: Iterable[Sequence[object]]) -> Text:
    """Indented, with every column as wide as the widest entry."""
    cells = [[str(entry) for entry in row] for row in rows]
    width = max(len(entry) for row in cells for entry in row)
    return Text("\n").join(
        Text("  ")
        + Text(" ").join(Text(entry.rjust(width), _STYLES.get(entry, "")) for entry in row)
        for row in cells
    )


def draw_path(maze: Maze, path: NumberedPath) -> Text:
    """Each cell between the ends points to the next."""
    grid = [list(row) for row in maze.rows]
    for cell, move in zip(path.cells[1:], path.moves[1:], strict=False):
        grid[cell >> 3][cell & 7] = _ARROWS[move]
    return draw_grid(grid)


def draw_distances(maze: Maze, distances: list[list[int | None]]) -> Text:
    return draw_grid(
        [symbol if moves is None else moves for symbol, moves in zip(*row, strict=True)]
        for row in zip(maze.rows, distances, strict=True)
    )
