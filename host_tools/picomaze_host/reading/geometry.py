"""Borders and connections of a rectangle of cells."""

from collections.abc import Sequence

from picomaze_host.common.cells import Cell
from picomaze_host.reading.symbols import BLANK, FLOORS


def neighbours(cell: Cell) -> list[Cell]:
    """Down, right, up and left, in the order of `DIRECTIONS`."""
    row, column = cell
    return [(row + 1, column), (row, column + 1), (row - 1, column), (row, column - 1)]


def reach(origin: Cell, cells: set[Cell]) -> set[Cell]:
    """Those of `cells` that are joined to `origin`."""
    reached, frontier = {origin}, [origin]
    while frontier:
        for cell in neighbours(frontier.pop()):
            if cell in cells and cell not in reached:
                reached.add(cell)
                frontier.append(cell)
    return reached


def ring(height: int, width: int) -> list[Cell]:
    """The outermost cells, in reading order."""
    sides = {(row, column) for row in range(height) for column in (0, width - 1)}
    return sorted(sides | {(row, column) for row in (0, height - 1) for column in range(width)})


def is_framed(rows: Sequence[Sequence[str]], most_doors: int = 2) -> bool:
    """Whether one symbol that could be a wall runs round the rows, but for some doors."""
    if len(rows) < 3 or len(rows[0]) < 3 or any(len(row) != len(rows[0]) for row in rows):
        return False
    frame = rows[0][0]
    if frame in FLOORS | {BLANK} or {rows[0][-1], rows[-1][0], rows[-1][-1]} != {frame}:
        return False
    return sum(rows[r][c] != frame for r, c in ring(len(rows), len(rows[0]))) <= most_doors
