"""A maze in canonical form, and the geometry that every other module shares.

A cell is an index into `Maze.symbols`. A direction is an index into `DIRECTIONS`, and a set of
directions is a mask of "ways", with bit `direction` set for each.
"""

from array import array

from picomaze import Refusal
from picomaze.compat import TYPE_CHECKING, const

if TYPE_CHECKING:
    from collections.abc import Generator, Iterable, Iterator

MAX_SIDE = const(255)  # so that every cell's number fits 16 bits
DIRECTIONS = "DRUL"  # in rotation order, so `direction ^ 2` is the way back
# For each mask, its direction if it has just one, and otherwise 4.
ONLY_WAY = bytes((4, 0, 1, 4, 2, 4, 4, 4, 3, 4, 4, 4, 4, 4, 4, 4))

WALL = const(0x23)  # "#"; every other symbol has a higher code
EXIT = const(0x45)  # "E"

_ROWS_PER_SLICE = const(16)


def cells_for(height: int, width: int) -> int:
    """How many cells a maze of that size has, with the walls round it."""
    return (height + 2) * (width + 1)


class Maze:
    """Checked rows of `#` wall, `.` floor, one `S` and one or more `E`. Treat it as read-only.

    `symbols` holds the rows end to end, with a wall after each and a row of wall above and below.
    So `cell + steps[direction]` is always a cell, and no step needs a check of its bounds.
    """

    def __init__(self, rows: list[str], buffer: bytearray | None = None) -> None:
        """Given a `buffer`, it keeps `symbols` there, which spoils any maze that did so before.

        The rows must then have passed `check_rows` already.
        """
        if not buffer:
            check_rows(rows)
        self.height = len(rows)
        self.width = width = len(rows[0])
        self.stride = stride = width + 1
        self.steps = array("i", (stride, 1, -stride, -1))
        self.cells = cells_for(self.height, width)
        self.symbols = symbols = buffer or bytearray(self.cells)
        edge = ["#" * width]
        end = width
        for text in edge + rows + edge:
            symbols[end - width : end] = text.encode()
            symbols[end] = WALL
            end += stride
        self.start = symbols.find(b"S")

    @property
    def rows(self) -> list[str]:
        """The maze as text, which is built afresh each time."""
        firsts = range(self.stride, self.cells - self.stride, self.stride)
        return [self.symbols[first : first + self.width].decode() for first in firsts]

    def size(self) -> str:
        return f"{self.height}x{self.width}"

    def exits(self) -> "Iterator[int]":
        cell = self.symbols.find(b"E", 0, self.cells)
        while cell >= 0:
            yield cell
            cell = self.symbols.find(b"E", cell + 1, self.cells)

    def cell(self, row: int, column: int) -> int:
        return (row + 1) * self.stride + column

    def row(self, cell: int) -> int:
        return cell // self.stride - 1

    def column(self, cell: int) -> int:
        return cell % self.stride

    def position(self, cell: int) -> str:
        return f"{self.row(cell)},{self.column(cell)}"


def sized_rows(
    size: str, rows: "Iterable[str]", most_side: int
) -> "Generator[None, None, list[str]]":
    """Check rows against their stated size, `RxC`, so that lost text is noticed, and return them.

    It yields between slices, as a board takes a tenth of a second over a large maze.
    """
    numbers = size.split("x")
    if len(numbers) != 2 or not all(is_number(number) for number in numbers):
        raise Refusal(f"bad size '{size}': write rows x columns, such as 5x5")
    height, width = int(numbers[0]), int(numbers[1])
    _check_size(height, width, most_side)
    kept = []
    count = 0
    for row in rows:
        count += 1
        if count <= height:
            kept.append(row)
        if not count % _ROWS_PER_SLICE:
            yield None
    if count != height:
        raise Refusal(f"the size says {height} rows, but there are {count}")
    check_rows(kept, width)
    return kept


def check_rows(rows: list[str], width: int | None = None) -> None:
    if width is None:
        width = len(rows[0]) if rows else 0
    _check_size(len(rows), width, MAX_SIDE)
    start = ""
    for row, text in enumerate(rows):
        if len(text) != width:
            raise Refusal(f"row {row} has {len(text)} cells, not {width}")
        stray = text.lstrip(".#SE")
        if stray:
            where = f"{row},{width - len(stray)}"
            raise Refusal(f"unknown symbol '{stray[:1]}' at {where}; use # . S E")
        column = text.find("S")
        while column >= 0:
            if start:
                raise Refusal(f"two starts: {start} and {row},{column}")
            start = f"{row},{column}"
            column = text.find("S", column + 1)
    if not start:
        raise Refusal("no start: mark one cell S")
    if not any("E" in text for text in rows):
        raise Refusal("no exit: mark at least one cell E")


def _check_size(height: int, width: int, most_side: int) -> None:
    if height > most_side or width > most_side:
        raise Refusal(f"too large: {height}x{width}; the limit is {most_side}x{most_side}")


def is_number(text: str) -> bool:
    """Whether it is all ASCII digits. `int` and `isdigit` accept more, and vary by interpreter."""
    return bool(text) and not text.strip("0123456789")


def whole_number(text: str) -> int:
    """Read a number that may have commas between its thousands, as in 789,360."""
    first, *thousands = (text[1:] if text.startswith("-") else text).split(",")
    grouped = all(len(group) == 3 for group in thousands) and (len(first) <= 3 or not thousands)
    if not (grouped and is_number(first) and is_number(first + "".join(thousands))):
        raise Refusal(f"'{text}' is not a whole number")
    return int(text.replace(",", ""))


def check_order(order: str) -> None:
    if len(order) != len(DIRECTIONS) or not all(letter in order for letter in DIRECTIONS):
        raise Refusal(f"bad order '{order}': use each of D, R, U and L once")
