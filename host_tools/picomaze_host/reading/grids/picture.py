"""A picture as a grid: finds the lines between its cells, and judges each cell by its middle."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, chain, islice, pairwise, product
from math import ceil, floor, gcd
from operator import sub

from picomaze import Refusal
from picomaze.solving.maze import MAX_SIDE
from picomaze_host.reading.geometry import is_framed, reach
from picomaze_host.reading.grid import PANEL_SIDE, Grid, too_large
from picomaze_host.reading.grids import colours
from picomaze_host.reading.grids.pixels import Box, Ink, Pixels

_MOST_TRIES = 3
_OFF_CENTRE = list(product((0.35, 0.65), repeat=2))
_Lines = list[float]  # where cells meet along one axis, both ends included


def grid_in(image: Pixels) -> Grid:
    is_sharp = not image.has_more_colours_than(8)
    ink = _ink_of(image, is_sharp)
    size = image.width, image.height
    whole = (0, 0, *size)
    box = ink.box() or whole
    if all(side != edge for side, edge in zip(box, whole, strict=True)):
        grid = _grid_within(box, image, ink)
        if grid and is_framed(grid.rows) and any("white" in row for row in grid.rows):
            return replace(grid, notes=[*grid.notes, "left out the margin round the border"])
    if grid := _grid_within(whole, image, ink):
        return grid
    across, down = ink.edges
    pitch = gcd(*size, *(at for edges in (across, down) for at, n in enumerate(edges) if n))
    is_grid = is_sharp and 8 * pitch * sum(across) > image.width * image.height
    if is_grid and max(size) > pitch * MAX_SIDE:
        raise Refusal(too_large(image.height // pitch, image.width // pitch))
    raise Refusal("the picture is not a grid of equal squares, nor of rooms between straight walls")


def _ink_of(image: Pixels, is_sharp: bool) -> Ink:
    """In a sharp picture light colours count. In any other, an edge is half-way."""
    greys = list(image.greys())
    absent = bytes(range(256))
    for row in greys:
        absent = absent.translate(None, delete=row)
    shades = [shade for shade in range(256) if shade not in absent]
    if shades[0] > 215:
        raise Refusal("the picture is all white or transparent: draw the walls in black")
    limit = shades[0] + (shades[-1] - shades[0]) * (0.75 if is_sharp else 0.5)
    is_dark = bytes(shade < limit for shade in range(256))
    return Ink([row.translate(is_dark) for row in greys])


def _grid_within(box: Box, image: Pixels, ink: Ink) -> Grid | None:
    """The coarsest grid whose cells are plain in their middles, and account for the edges."""
    across, down = ink.cropped(box).edges
    rulings = (islice(_rulings(across, down, is_exact), _MOST_TRIES) for is_exact in (True, False))
    too_colourful = None
    for xs, ys, is_ruled in chain(*rulings):
        pixels = len(across) / len(xs[1:])
        columns, lines = _samples(box, xs, ys)
        cells = Ink([bytes(ink.rows[y][x] for x in columns) for y in lines])
        if sum(map(sum, cells.edges)) * pixels < 0.3 * sum(across + down):
            continue
        middles = _colours(image, columns, lines)
        others = (_colours(image, *_samples(box, xs, ys, *at)) for at in _OFF_CENTRE)
        if any(max(map(abs, map(sub, middles, other))) > 110 for other in others):
            continue
        try:
            rows = _symbols(middles, len(columns))
        except Refusal as refusal:  # a JPEG's pixels are, though its cells may not be
            too_colourful = refusal
            continue
        ruling = {*chain(*rows[::2]), *chain(*(row[::2] for row in rows))}
        if is_ruled and len(ruling) == 1:  # squared paper
            return Grid([row[1::2] for row in rows[1::2]], [])
        if is_ruled:
            return Grid(rows, [], has_rooms=True)
        if pixels >= 4 or max(len(columns), len(lines)) <= 2 * PANEL_SIDE or _has_corridors(rows):
            return Grid(rows, [], [f"one cell is {pixels:.4g} pixels wide"] * (pixels > 1))
    if too_colourful:
        raise too_colourful
    return None


def _rulings(
    across: list[int], down: list[int], is_exact: bool
) -> Iterator[tuple[_Lines, _Lines, bool]]:
    """Lines that all or most edges lie on, the fewest first: of squares, or of thin walls."""
    width, height = len(across), len(down)
    sums = [[0, *accumulate(edges)] for edges in (across, down)]
    wall = next((at for at, count in enumerate(across) if 4 * count > height), 0)
    first = 1 if max(width, height) > PANEL_SIDE else width
    for cells in range(first, min(width, MAX_SIDE + 2) + 1):
        for pen in [0, wall] if cells % 2 and cells > 1 and wall else [0]:
            count = cells // 2 if pen else cells
            pitch = (width - pen) / count
            rows = round((height - pen) / pitch)
            astray = max((1 + rows / count) / 2, 0 if is_exact else pitch / 5)
            is_square = abs(rows * pitch + pen - height) < astray and 0 < rows <= MAX_SIDE + 2
            if not is_square or pitch < max(2.5 * pen, 1 if is_exact else 4):
                continue
            xs, ys = _lines(width, count, pen), _lines(height, rows, pen)
            # Scaling by a fraction moves an edge by up to a pixel, and smoothing rounds corners.
            slack = 0.99 * (pitch >= 8) if is_exact else max(pitch / 10, 0.5 if pitch < 6 else 1)
            share = (_share_on(xs, sums[0], slack) + _share_on(ys, sums[1], slack)) / 2
            if share >= (1 if is_exact else 0.95 if pen else 0.55):
                yield xs, ys, bool(pen)


def _lines(length: int, count: int, pen: int) -> _Lines:
    starts = [(length - pen) * n / count for n in range(count + 1)]
    return [at for start in starts for at in (start, start + pen)] if pen else starts


def _share_on(lines: _Lines, sums: list[int], slack: float) -> float:
    """How much of the edges lies on the inner lines. `sums` are their running totals."""
    total = last = 0
    for line in lines[1:-1]:
        first, last = max(ceil(line - slack), last), min(floor(line + slack) + 1, len(sums) - 1)
        total += sums[last] - sums[first]
    return total / sums[-1] if sums[-1] else 1


def _samples(
    box: Box, xs: _Lines, ys: _Lines, x: float = 0.5, y: float = 0.5
) -> tuple[list[int], list[int]]:
    """The columns and the rows of one pixel for each cell, from the same part of each."""

    def along(lines: _Lines, start: int, share: float) -> list[int]:
        return [
            start + int(near + (far - near) * (share if far - near > 4 else 0.5))
            for near, far in pairwise(lines)
        ]

    return along(xs, box[0], x), along(ys, box[1], y)


def _colours(image: Pixels, columns: list[int], lines: list[int]) -> bytes:
    """The red, green and blue where those cross, in reading order."""
    return b"".join(row[4 * x : 4 * x + 3] for row in map(image.row, lines) for x in columns)


def _symbols(data: bytes, width: int) -> list[list[str]]:
    pixels: list[colours.Colour] = list(zip(data[::3], data[1::3], data[2::3], strict=True))
    symbols = list(map(colours.names_for(Counter(pixels)).__getitem__, pixels))
    for marker in ("red", "green"):  # a winding line of it is a route, not a row of ends
        marked = {divmod(at, width) for at, symbol in enumerate(symbols) if symbol == marker}
        is_winding = len(marked) > 4 and all(
            len(set(axis)) > 1 for axis in zip(*marked, strict=True)
        )
        if is_winding and reach(min(marked), marked) == marked:
            symbols = [f"{marker}-line" if symbol == marker else symbol for symbol in symbols]
    return [symbols[at : at + width] for at in range(0, len(symbols), width)]


def _has_corridors(rows: list[list[str]]) -> bool:
    """If hardly any floor is one cell wide, these are the pixels of a drawing, not its cells."""
    lines = ["".join(line) for line in chain(rows, zip(*rows, strict=True))]
    narrow = sum(line.count("blackwhiteblack") for line in lines)
    return 200 * narrow >= sum(row.count("white") for row in rows)
