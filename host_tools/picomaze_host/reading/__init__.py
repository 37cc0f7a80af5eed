"""Reads mazes in the forms that people have them.

One pipeline serves every form. `find_grids` turns bytes into rows of symbols (`text`, then
`arrays`, `lines` or `picture`, then `stated`). `interpret` gives the symbols a meaning (`legend`),
trims the border and places the ends (`layout`), and accepts a reading only if it has no rival
(`choosing`).
"""

from picomaze import Refusal
from picomaze.solving.maze import Maze
from picomaze_host.reading import arrays, headers, lines, stated
from picomaze_host.reading.choosing import interpret
from picomaze_host.reading.grid import Ambiguity, Choice, Grid, Hints, Origin, Reading
from picomaze_host.reading.layout import Layout
from picomaze_host.reading.text import decode

__all__ = [
    "MAX_BYTES",
    "Ambiguity",
    "Choice",
    "Grid",
    "Hints",
    "Origin",
    "Reading",
    "file_text",
    "find_grids",
    "interpret",
]

MAX_BYTES = 1_000_000
_PNG_SIGNATURE = b"\x89PNG"


def find_grids(data: bytes) -> list[Grid]:
    """Every grid in a file, in order; there is at least one."""
    if len(data) > MAX_BYTES:
        raise Refusal("too large: the limit for a file is 1 MB")
    if data.startswith(_PNG_SIGNATURE):
        from picomaze_host.reading import picture  # Pillow is slow to load

        return [picture.grid_in(data)]
    text = decode(data)
    if text.startswith("type octile"):
        raise Refusal("line 1: a Moving AI map, whose letters are kinds of terrain, is not read")
    source = arrays.read_source(text)
    if source.grids:
        stated.attach(source.grids, source.code, source.comments)
        return source.grids
    grids, prose = lines.grids_in(text)
    if not grids:
        raise Refusal("no maze found: write one row on each line, with # wall, . floor, S and E")
    stated.attach(grids, "", prose)
    return grids


def file_text(maze: Maze) -> str:
    """Text that reads back as exactly this maze. A size line keeps a solid border in place."""
    has_border = Layout(Grid([list(row) for row in maze.rows], []), maze.rows).trim
    size = headers.size_line(maze.height, maze.width)
    return "".join(f"{line}\n" for line in [size] * has_border + maze.rows)
