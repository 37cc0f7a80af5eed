"""Mazes, paths and grids of numbers as coloured ASCII, which any terminal and any file can hold."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style

from picomaze.library.path import Path, cells_along
from picomaze.solving.maze import Maze
from picomaze_host.common.cells import beside
from picomaze_host.common.wording import counted_noun, printable

_ARROWS = {"D": "v", "R": ">", "U": "^", "L": "<"}
_LOOKS = {"#": "blue", ".": "dim", "S": "bold green", "E": "bold red", "X": "bold white on red"}
_LOOKS |= dict.fromkeys(_ARROWS.values(), "bold yellow")
_STYLES = {symbol: Style.parse(look) for symbol, look in _LOOKS.items()}


def length_of(path: Path) -> str:
    return f"{counted_noun(len(path.moves), 'move')}, {len(path.moves) + 1:,} cells"


def table(rows: Sequence[Sequence[str]], alignments: str) -> list[str]:
    """Lines that are never wrapped or cut. Each column's alignment is `<` or `>`."""
    columns = []
    for alignment, entries in zip(alignments, zip(*rows, strict=True), strict=True):
        texts = [printable(entry) for entry in entries]
        width = max(map(cell_len, texts))
        pads = [" " * (width - cell_len(text)) for text in texts]
        pairs = zip(texts, pads, strict=True)
        columns.append([text + pad if alignment == "<" else pad + text for text, pad in pairs])
    return ["  ".join(row).rstrip() for row in zip(*columns, strict=True)]


class TextGrid:
    """Indented, with every column as wide as the widest entry. `str` gives it without colour."""

    def __init__(self, rows: Sequence[Sequence[str]], width: int = 1) -> None:
        """Every entry of `rows` must be `width` characters long."""
        self._rows = rows
        self._width = width

    @classmethod
    def of_numbers(cls, rows: Iterable[Iterable[object]]) -> "TextGrid":
        texts = [[str(entry) for entry in row] for row in rows]
        width = max(len(max(row, key=len)) for row in texts)
        return cls([[text.rjust(width) for text in row] for row in texts], width)

    def __str__(self) -> str:
        return "\n".join(["  " + " ".join(row) for row in self._rows])

    def segments(self, columns: int) -> Iterator[Segment]:
        """The grid in colour. Its columns are spaced, unless the terminal is too narrow for it."""
        gap = "" if self._width == 1 and 2 * len(self._rows[0]) >= columns else " "
        for row in self._rows:
            yield Segment(" ")
            for style, entries in groupby(row, lambda entry: _STYLES.get(entry[-1])):
                yield Segment(gap + gap.join(entries), style)
            yield Segment.line()


def draw_path(maze: Maze, path: Path) -> TextGrid:
    return TextGrid(_with_arrows(maze, path.moves))


def draw_bad_move(maze: Maze, good_moves: str, bad_move: str) -> TextGrid:
    """An X marks the cell that it runs into or, if there is none, the last that was reached."""
    grid = _with_arrows(maze, good_moves + bad_move)
    last = cells_along(maze, good_moves)[-1]
    row, column = beside(last, bad_move)
    if not (0 <= row < maze.height and 0 <= column < maze.width):
        row, column = last
    grid[row][column] = "X"
    return TextGrid(grid)


def _with_arrows(maze: Maze, moves: str) -> list[list[str]]:
    """The maze's symbols, with an arrow on each floor cell that a move leaves."""
    grid = [list(row) for row in maze.rows]
    for (row, column), move in zip(cells_along(maze, moves), moves, strict=False):
        if grid[row][column] == ".":
            grid[row][column] = _ARROWS[move]
    return grid


def draw_distances(maze: Maze, distances: list[list[int | None]]) -> TextGrid:
    return TextGrid.of_numbers(
        [symbol if moves is None else moves for symbol, moves in zip(*row, strict=True)]
        for row in zip(maze.rows, distances, strict=True)
    )
