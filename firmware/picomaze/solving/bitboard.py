"""Sets of cells as bitboards (see `maze`). Nothing here allocates."""

from picomaze.compat import micropython, ptr8


def holds(board: bytearray, cell: int) -> int:
    return board[cell >> 3] >> (cell & 7) & 1


def toggle(board: bytearray, cell: int) -> None:
    board[cell >> 3] ^= 1 << (cell & 7)


@micropython.viper
def neighbours(board: ptr8, cell: int) -> int:
    """A mask with bit `direction` set where one step from `cell` lands in `board`."""
    row = cell >> 3
    column = cell & 7
    ways = (board[row] >> column & 2) | (board[row] << 4 >> column & 8)
    if row < 7:
        ways |= board[row + 1] >> column & 1
    if row > 0:
        ways |= board[row - 1] << 2 >> column & 4
    return ways
