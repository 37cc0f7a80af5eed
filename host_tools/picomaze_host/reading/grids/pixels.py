"""Decoded pictures in plain bytes, so that a browser can supply them as well as Pillow.

Whole rows are worked on at once, as bytes or as one long integer: no loop here visits pixels.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby, pairwise

MOST_PIXELS_A_SIDE = 4096
Box = tuple[int, int, int, int]  # left, top, right and bottom; the last two lie outside

# Each channel's share of a grey. They add up to 255 at most, so no sum carries into the next byte.
_SHARES = [bytes(round(n * weight) for n in range(256)) for weight in (0.299, 0.587, 0.114)]


@dataclass(frozen=True)
class Pixels:
    """A picture laid on white."""

    width: int
    height: int
    row: Callable[[int], bytes]  # red, green, blue and 255 for each pixel

    def greys(self) -> Iterator[bytes]:
        """By row, a byte for each pixel."""
        return map(_grey, map(self.row, range(self.height)))

    def has_more_colours_than(self, most: int) -> bool:
        colours: set[int] = set()
        for row, _ in groupby(map(self.row, range(self.height))):
            colours.update(memoryview(row).cast("I"))
            if len(colours) > most:
                return True
        return False


@dataclass(frozen=True)
class Ink:
    """By row, 1 for each dark pixel and 0 for each light one."""

    rows: list[bytes]

    @cached_property
    def edges(self) -> tuple[list[int], list[int]]:
        """For each column, and then each row, how many pixels differ from those just before."""
        width, whole = len(self.rows[0]), b"".join(self.rows)
        return _changes(whole[x::width] for x in range(width)), _changes(self.rows)

    def box(self) -> Box | None:
        """The smallest that holds every dark pixel."""
        inked = [y for y, row in enumerate(self.rows) if 1 in row]
        if not inked:
            return None
        left = min(self.rows[y].index(1) for y in inked)
        right = max(self.rows[y].rindex(1) for y in inked)
        return left, inked[0], right + 1, inked[-1] + 1

    def cropped(self, box: Box) -> "Ink":
        left, top, right, bottom = box
        if (right - left, bottom - top) == (len(self.rows[0]), len(self.rows)):
            return self
        return Ink([row[left:right] for row in self.rows[top:bottom]])


@lru_cache(maxsize=1)  # most rows of a maze are like the one above
def _grey(row: bytes) -> bytes:
    shares = (row[channel::4].translate(share) for channel, share in enumerate(_SHARES))
    return sum(map(int.from_bytes, shares)).to_bytes(len(row) // 4)


def _changes(lines: Iterable[bytes]) -> list[int]:
    return [0, *((one ^ other).bit_count() for one, other in pairwise(map(int.from_bytes, lines)))]
