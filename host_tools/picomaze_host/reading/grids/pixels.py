"""Decoded pictures in plain bytes, so that a browser can supply them as well as Pillow.

Whole rows are worked on at once, as bytes or as one long integer: no loop here visits pixels.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache, reduce
from itertools import groupby, pairwise, product
from operator import or_

MOST_PIXELS_A_SIDE = 4096
Box = tuple[int, int, int, int]  # left, top, right and bottom; the last two lie outside

# Each channel's share of a byte. They add up to 255 at most, so no sum carries into the next one.
_GREY = tuple(bytes(round(n * weight) for n in range(256)) for weight in (0.299, 0.587, 0.114))
_INDEX = tuple(bytes(n // 43 * weight for n in range(256)) for weight in (36, 6, 1))
_WHITE_BLACK = b"\xff\xff\xff", b"\0\0\0"
PALETTE = list(product(range(0, 256, 51), repeat=3))


@dataclass(frozen=True)
class Pixels:
    """A picture laid on white."""

    width: int
    height: int
    row: Callable[[int], bytes]  # red, green, blue and 255 for each pixel

    def greys(self) -> Iterator[bytes]:
        """By row, a byte for each pixel."""
        return (_mixed(self.row(y), _GREY) for y in range(self.height))

    @cached_property
    def in_palette(self) -> list[bytes]:
        """By row, each pixel's index in `PALETTE`."""
        return [_mixed(self.row(y), _INDEX) for y in range(self.height)]

    def colours_at(self, columns: list[int], lines: list[int]) -> bytes:
        """The red, green and blue where those cross, in reading order."""
        return b"".join(row[4 * x : 4 * x + 3] for row in map(self.row, lines) for x in columns)

    @cached_property
    def colour_count(self) -> int:
        """Counting stops once there are over eight."""
        colours: set[int] = set()
        for row, _ in groupby(map(self.row, range(self.height))):
            colours.update(memoryview(row).cast("I"))
            if len(colours) > 8:
                break
        return len(colours)


@dataclass(frozen=True)
class Ink:
    """By row, 1 for each dark pixel and 0 for each light one."""

    rows: list[bytes]

    @cached_property
    def edges(self) -> tuple[list[int], list[int]]:
        """For each column, and then each row, how many pixels differ from those just before."""
        width, whole = len(self.rows[0]), b"".join(self.rows)
        return _changes(whole[x::width] for x in range(width)), _changes(self.rows)

    def colours_at(self, columns: list[int], lines: list[int]) -> bytes:
        return b"".join(_WHITE_BLACK[self.rows[y][x]] for y in lines for x in columns)

    def box(self) -> Box:
        """The smallest that holds every dark pixel."""
        inked = [y for y, row in enumerate(self.rows) if 1 in row]
        left = min(self.rows[y].index(1) for y in inked)
        return left, inked[0], max(self.rows[y].rindex(1) for y in inked) + 1, inked[-1] + 1

    def main_block(self, box: Box) -> Box:
        """The largest part of `box` that blank lines set apart, if no other is half as large."""
        left, top, right, bottom = box
        for _ in range(2):
            top, bottom = _main_run(bytes(1 in row[left:right] for row in self.rows), top, bottom)
            columns = reduce(or_, map(int.from_bytes, self.rows[top:bottom]))
            left, right = _main_run(columns.to_bytes(len(self.rows[0])), left, right)
        return left, top, right, bottom

    def without(self, box: Box) -> "Ink":
        left, top, right, bottom = box
        erased = [row[:left] + bytes(right - left) + row[right:] for row in self.rows[top:bottom]]
        return Ink(self.rows[:top] + erased + self.rows[bottom:])

    def cropped(self, box: Box) -> "Ink":
        left, top, right, bottom = box
        return Ink([row[left:right] for row in self.rows[top:bottom]])


@lru_cache(maxsize=1)  # most rows of a maze are like the one above
def _mixed(row: bytes, tables: tuple[bytes, ...]) -> bytes:
    shares = (row[channel::4].translate(table) for channel, table in enumerate(tables))
    return sum(map(int.from_bytes, shares)).to_bytes(len(row) // 4)


def _main_run(flags: bytes, start: int, end: int) -> tuple[int, int]:
    runs = sorted(re.compile(b"\1+").finditer(flags, start, end), key=lambda run: -len(run[0]))
    is_clear = runs and all(2 * len(run[0]) < len(runs[0][0]) for run in runs[1:2])
    return runs[0].span() if is_clear else (start, end)


def _changes(lines: Iterable[bytes]) -> list[int]:
    return [0, *((one ^ other).bit_count() for one, other in pairwise(map(int.from_bytes, lines)))]
