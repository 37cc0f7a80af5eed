"""Sets of cells as bitboards (see `maze`). Nothing here allocates."""

from picomaze.compat import const, micropython, ptr8, ptr32

# Seen as two 32-bit words, a bitboard has rows 0-3 in the first and rows 4-7 in the second.
_FIRST_COLUMN = const(0x01010101)
_UPPER_THREE_ROWS = const(0x00FFFFFF)


def holds(board: bytearray, cell: int) -> int:
    return board[cell >> 3] >> (cell & 7) & 1


def toggle(board: bytearray, cell: int) -> None:
    board[cell >> 3] ^= 1 << (cell & 7)


@micropython.viper
def copy(target: object, source: object) -> object:
    """Unlike `target[:] = source`, which allocates a slice."""
    into = ptr32(target)
    words = ptr32(source)
    into[0] = words[0]
    into[1] = words[1]


@micropython.viper
def neighbours(board: object, cell: int) -> int:
    """A mask with bit `direction` set where one step from `cell` lands in `board`."""
    rows = ptr8(board)
    row = cell >> 3
    column = cell & 7
    beside = rows[row] << 1 >> column
    ways = (beside >> 1 & 2) | (beside & 1) << 3
    if row ^ 7:
        ways |= rows[row + 1] >> column & 1
    if row:
        ways |= (rows[row - 1] >> column & 1) << 2
    return int(ways)


@micropython.viper
def flood(reached: object, seeds: object, within: object) -> object:
    """Make `reached` the cells of `within` that are joined, through it, to one of `seeds`."""
    wet = ptr32(reached)
    sources = ptr32(seeds)
    floor = ptr32(within)
    first_column = _FIRST_COLUMN
    has_left = ~first_column
    has_right = ~(first_column << 7)
    has_below = _UPPER_THREE_ROWS
    wet[0] = 0
    wet[1] = 0
    half = 1
    dry = floor[1]
    fresh = sources[1] & dry
    # Fill one half until it stops growing, then whatever that spills into the other, and so on.
    while True:
        while fresh:
            dry ^= fresh
            fresh = dry & (
                fresh << 8
                | (fresh >> 8 & has_below)
                | (fresh << 1 & has_left)
                | (fresh >> 1 & has_right)
            )
        filled = floor[half] ^ dry
        wet[half] = filled
        spill = (filled << 24 | sources[0]) if half else (filled >> 24 & 0xFF)
        half ^= 1
        dry = floor[half] ^ wet[half]
        fresh = spill & dry
        if not fresh:
            break
