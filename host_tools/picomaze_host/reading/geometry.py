"""Borders and connections of a rectangle of cells."""

from collections.abc import Sequence

from picomaze_host.reading.grid import Cell
from picomaze_host.reading.symbols import BLANK, FLOORS


def corners(height: int, width: int) -> set[Cell]:
    return {(row, column) for row in (0, height - 1) for column in (0, width - 1)}


def ring(height: int, width: int) -> set[Cell]:
    sides = {(row, column) for row in range(height) for column in (0, width - 1)}
    return sides | {(row, column) for row in (0, height - 1) for column in range(width)}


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


def is_framed(rows: Sequence[Sequence[str]]) -> bool:
    """Whether one symbol that is no floor runs round the rows, but for two doors at most."""
    if len(rows) < 3 or len(rows[0]) < 3 or any(len(row) != len(rows[0]) for row in rows):
        return False
    frame, size = rows[0][0], (len(rows), len(rows[0]))
    doors = {(row, column) for row, column in ring(*size) if rows[row][column] != frame}
    return frame != BLANK and frame not in FLOORS and len(doors) <= 2 and not doors & corners(*size)
