"""A maze in canonical form, and the geometry that every other module shares.

A cell is the number `row * 8 + column`, whatever the maze's own width. A direction is an index
into `DIRECTIONS`. A bitboard is 8 bytes, one for each row, with bit `column` set for a member.
"""

from picomaze import Refusal

MAX_SIDE = 8
DIRECTIONS = "DRUL"
CELL_STEPS = (8, 1, -8, -1)
BIASED_STEPS = bytes([step + 8 for step in CELL_STEPS])  # for viper, which has no signed bytes


class Maze:
    """Checked rows of `#` wall, `.` floor, one `S` and one or more `E`. Treat it as read-only."""

    def __init__(self, rows: list[str]) -> None:
        self.rows = rows
        self.height = len(rows)
        self.width = len(rows[0]) if rows else 0
        _check_shape(rows, self.height, self.width)
        self.floor = bytearray(8)  # bitboard of every cell but walls
        self.exit_board = bytearray(8)
        self.exits: list[int] = []
        starts = []
        for row, symbols in enumerate(rows):
            stray = symbols.lstrip("#.SE")
            if stray:
                where = f"{row},{len(symbols) - len(stray)}"
                raise Refusal(f"unknown symbol '{stray[:1]}' at {where}; use # . S E")
            for column, symbol in enumerate(symbols):
                if symbol != "#":
                    self.floor[row] |= 1 << column
                if symbol == "S":
                    starts.append(row * 8 + column)
                elif symbol == "E":
                    self.exits.append(row * 8 + column)
                    self.exit_board[row] |= 1 << column
        if not starts:
            raise Refusal("no start: mark one cell S")
        if len(starts) > 1:
            raise Refusal(f"two starts: {position(starts[0])} and {position(starts[1])}")
        if not self.exits:
            raise Refusal("no exit: mark at least one cell E")
        self.start = starts[0]

    @classmethod
    def sized(cls, size: str, rows: list[str]) -> "Maze":
        """As `Maze(rows)`, but first hold them against a stated `RxC`, which exposes lost text."""
        numbers = size.split("x")
        if len(numbers) != 2 or not all(is_number(number) for number in numbers):
            raise Refusal(f"bad size '{size}': write rows x columns, such as 5x5")
        height, width = int(numbers[0]), int(numbers[1])
        _check_shape(rows, height, width)
        return cls(rows)

    def size(self) -> str:
        return f"{self.height}x{self.width}"


def _check_shape(rows: list[str], height: int, width: int) -> None:
    if height > MAX_SIDE or width > MAX_SIDE:
        raise Refusal(f"too large: {height}x{width}; the limit is {MAX_SIDE}x{MAX_SIDE}")
    if len(rows) != height:
        raise Refusal(f"the size says {height} rows, but there are {len(rows)}")
    for row, symbols in enumerate(rows):
        if len(symbols) != width:
            raise Refusal(f"row {row} has {len(symbols)} cells, not {width}")


def is_number(text: str) -> bool:
    """ASCII digits only: `int` and `isdigit` accept more, and not the same on both interpreters."""
    return bool(text) and not text.strip("0123456789")


def position(cell: int) -> str:
    return f"{cell >> 3},{cell & 7}"


def moves_along(cells: memoryview, length: int) -> str:
    """The first `length` cells of a path, written as moves."""
    return "".join(
        [DIRECTIONS[CELL_STEPS.index(cells[at] - cells[at - 1])] for at in range(1, length)]
    )


def check_order(order: str) -> None:
    if len(order) != len(DIRECTIONS) or not all(letter in order for letter in DIRECTIONS):
        raise Refusal(f"bad order '{order}': use each of D, R, U and L once")
