"""Reads mazes in the forms that people have them, in two stages.

`find_grids` turns bytes into grids of symbols, each with what the file states about it.
`interpret` turns a grid into a maze, and accepts a reading only if it has no rival. Otherwise
it raises `Ambiguity`, which holds the likely readings whole, so that one answer settles the file.

    (grid,) = find_grids(b"0 1 0\\n0 0 0\\n")
    interpret(grid, Hints()).maze.rows  # ["S#.", "..E"]
"""

from picomaze.solving.maze import Maze
from picomaze_host.reading.geometry import is_framed
from picomaze_host.reading.grid import Choice, Grid, Hints, Origin, Reading, fits_if_trimmed
from picomaze_host.reading.grids import MAX_BYTES, find_grids
from picomaze_host.reading.grids.headers import size_line
from picomaze_host.reading.meaning.choosing import Ambiguity, choices_for, interpret

__all__ = [
    "MAX_BYTES",
    "Ambiguity",
    "Choice",
    "Grid",
    "Hints",
    "Origin",
    "Reading",
    "choices_for",
    "file_text",
    "find_grids",
    "interpret",
]


def file_text(maze: Maze) -> str:
    """Text that reads back as exactly this maze. A size line keeps a border in place."""
    size = maze.height, maze.width
    most_doors = sum(row.count("E") for row in maze.rows) + 1 if fits_if_trimmed(*size) else 0
    is_bordered = maze.rows[0][0] == "#" and is_framed(maze.rows, most_doors)
    lines = [size_line(*size), *maze.rows] if is_bordered else maze.rows
    return "".join(f"{line}\n" for line in lines)
