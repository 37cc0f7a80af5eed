"""How the host tools name a cell of a maze, and step from one to the next."""

from picomaze.library.path import STEP_OF

Cell = tuple[int, int]  # its row and column, from 0


def beside(cell: Cell, move: str) -> Cell:
    """The cell that a move reaches. Anything but D, R, U or L stays where it is."""
    down, right = STEP_OF.get(move, (0, 0))
    return cell[0] + down, cell[1] + right
