"""Mazes, paths and grids of numbers as coloured ASCII, which any terminal and any file can hold."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from rich.console import Console, ConsoleOptions
from rich.segment import Segment
from rich.style import Style

from picomaze.solving.maze import Maze
from picomaze_host.answers import NumberedPath, cells_along
from picomaze_host.wording import counted_noun

_ARROWS = {"D": "v", "R": ">", "U": "^", "L": "<"}
_LOOKS = {"#": "blue", ".": "dim", "S": "bold green", "E": "bold red"}
_LOOKS |= dict.fromkeys(_ARROWS.values(), "bold yellow")
_STYLES = {symbol: Style.parse(look) for symbol, look in _LOOKS.items()}


def length_of(path: NumberedPath) -> str:
    return f"{counted_noun(len(path.moves), 'move')}, {len(path.moves) + 1:,} cells"


class TextGrid:
    """Indented, with every column as wide as the widest entry.

    The columns are spaced, unless only that would make a terminal wrap them.
    """

    def __init__(self, rows: Iterable[Sequence[object]]) -> None:
        self._rows = [[str(entry) for entry in row] for row in rows]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Segment]:
        width = max(len(max(row, key=len)) for row in self._rows)
        is_tight = console.is_terminal and width == 1 and 2 * len(self._rows[0]) >= console.width
        pitch = 1 if is_tight else width + 1
        for row in self._rows:
            yield Segment(" ")
            for style, entries in groupby(row, _STYLES.get if console.is_terminal else _no_style):
                yield Segment("".join([entry.rjust(pitch) for entry in entries]), style)
            yield Segment.line()


def _no_style(_entry: str) -> None:
    return None


def draw_path(maze: Maze, path: NumberedPath) -> TextGrid:
    """Each cell between the ends points to the next."""
    grid = [list(row) for row in maze.rows]
    for (row, column), move in zip(cells_along(maze, path.moves)[1:], path.moves[1:], strict=False):
        grid[row][column] = _ARROWS[move]
    return TextGrid(grid)


def draw_distances(maze: Maze, distances: list[list[int | None]]) -> TextGrid:
    return TextGrid(
        [symbol if moves is None else moves for symbol, moves in zip(*row, strict=True)]
        for row in zip(maze.rows, distances, strict=True)
    )
