"""A picture as a grid: finds the lines between its cells, and judges each cell by its middle."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, chain, islice, pairwise, product
from math import ceil, floor, gcd
from operator import ne, sub
from statistics import mode

from picomaze import Refusal
from picomaze.solving.maze import MAX_SIDE
from picomaze_host.reading.geometry import is_framed, reach
from picomaze_host.reading.grid import PANEL_SIDE, Grid, too_large
from picomaze_host.reading.grids import colours
from picomaze_host.reading.grids.pixels import PALETTE, Box, Ink, Pixels

_MOST_TRIES = 3
_OFF_CENTRE = list(product((0.35, 0.65), repeat=2))
_COLOURLESS = bytes(at for at, colour in enumerate(PALETTE) if max(colour) - min(colour) < 102)
_IS_BLACK = bytes(max(colour) < 52 or colour == (102, 102, 102) for colour in PALETTE).ljust(256)
_Lines = list[float]  # where cells meet along one axis, both ends included


def grid_in(image: Pixels) -> Grid:
    is_sharp = image.colour_count <= 8
    ink = _ink_of(image, is_sharp)
    size = image.width, image.height
    grid = _maze_in(image, ink, in_colour=True)
    if image.colour_count > 2 and not (grid and _has_corridors(grid.rows)):
        # Marks and routes in colour hide the grid or suggest a finer one, so try the black alone.
        black = Ink([row.translate(_IS_BLACK) for row in image.in_palette])
        plain = _maze_in(image, black, in_colour=False)
        if plain and min(plain.size) >= 5 and (not grid or plain.size < grid.size):
            return plain
    # A start of several cells shows that the grid is too fine.
    if grid and not 4 <= sum(row.count("green") for row in grid.rows) < grid.size[1]:
        return grid
    across, down = ink.edges
    pitch = gcd(*size, *(at for edges in (across, down) for at, n in enumerate(edges) if n))
    is_grid = is_sharp and 8 * pitch * sum(across) > image.width * image.height
    if is_grid and max(size) > pitch * MAX_SIDE:
        raise Refusal(too_large(image.height // pitch, image.width // pitch))
    raise Refusal(
        "the picture is not a grid of squares or thin-walled rooms in up to 12 colours. "
        "Crop away any desktop or dark window round the maze, and use colour for marks, not black"
    )


def _maze_in(image: Pixels, ink: Ink, in_colour: bool) -> Grid | None:
    """A maze with a border may have a margin, a heading or a window round it."""
    whole, edge = (0, 0, image.width, image.height), min(image.width, image.height) // 50
    inked = left, top, right, bottom = ink.box() if any(map(any, ink.edges)) else whole
    inset = (left + edge, top + edge, right - edge, bottom - edge)  # without a window's outline
    first = inked if all(map(ne, inked, whole)) else whole
    inner = ink.main_block(inset)
    inner = inner if inked == whole or all(map(ne, inner, inset)) else whole
    found, place, pitch = None, whole, 0.0
    for box in dict.fromkeys([first, whole, ink.main_block(whole), inner]):
        grid = _grid_within(box, image, ink, in_colour)
        if grid and (box == whole or (is_framed(grid.rows) and len(set(chain(*grid.rows))) > 1)):
            its_pitch = (box[2] - box[0]) / grid.size[1]
            if its_pitch > 1.5 * pitch:  # text or a window may have passed for a finer grid
                found, place, pitch = grid, box, its_pitch
    if not found or place == whole:
        return found
    rest = ink.without(place)
    other = _grid_within(rest.main_block(whole), image, rest, in_colour=False)
    if other and is_framed(other.rows) and _has_corridors(other.rows):
        raise Refusal("the picture holds more than one maze: crop it to one")
    return replace(found, notes=[*found.notes, "left out what lies round the border"])


def _ink_of(image: Pixels, is_sharp: bool) -> Ink:
    """Light colours are ink in a sharp picture. In a smoothed one, only the darker half is."""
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


def _grid_within(box: Box, image: Pixels, ink: Ink, in_colour: bool) -> Grid | None:
    """The coarsest grid whose cells are plain in their middles, and account for the edges."""
    across, down = ink.cropped(box).edges
    rulings = (islice(_rulings(across, down, is_exact), _MOST_TRIES) for is_exact in (True, False))
    for xs, ys, is_ruled in chain(*rulings):
        pixels = len(across) / (len(xs) - 1)
        columns, lines = _samples(box, xs, ys)
        cells = Ink([bytes(ink.rows[y][x] for x in columns) for y in lines])
        if sum(map(sum, cells.edges)) * pixels < 0.3 * sum(across + down):
            continue
        source = image if in_colour else ink
        middles = source.colours_at(columns, lines)
        others = (source.colours_at(*_samples(box, xs, ys, *at)) for at in _OFF_CENTRE)
        if any(max(map(abs, map(sub, middles, other))) > 110 for other in others):
            continue
        try:
            rows = _symbols(middles, len(columns))
        except Refusal:  # JPEG noise adds colours; try another grid
            continue
        has_rooms = is_ruled and len({*chain(*rows[::2], *(row[::2] for row in rows))}) > 1
        if (has_rooms and image.colour_count > 2) or not in_colour:
            _add_marks(rows, image, [box[0] + x for x in xs], [box[1] + y for y in ys])
        _name_routes(rows, has_rooms)
        if has_rooms:
            return Grid(rows, [], has_rooms=True)
        if is_ruled:  # squared paper
            return Grid([row[1::2] for row in rows[1::2]], [])
        if pixels >= 4 or max(len(columns), len(lines)) <= 2 * PANEL_SIDE or _has_corridors(rows):
            return Grid(rows, [], [f"one cell is {pixels:.4g} pixels wide"] if pixels > 1 else [])
    return None


def _rulings(
    across: list[int], down: list[int], is_exact: bool
) -> Iterator[tuple[_Lines, _Lines, bool]]:
    """Rulings of squares or of thin walls that all or most edges lie on, the coarsest first."""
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
    """The share of edge pixels that lie on the inner lines. `sums` are their running totals."""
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


def _symbols(data: bytes, width: int) -> list[list[str]]:
    pixels: list[colours.Colour] = list(zip(data[::3], data[1::3], data[2::3], strict=True))
    symbols = list(map(colours.names_for(Counter(pixels)).__getitem__, pixels))
    return [symbols[at : at + width] for at in range(0, len(symbols), width)]


def _add_marks(rows: list[list[str]], image: Pixels, xs: _Lines, ys: _Lines) -> None:
    """A white cell takes the colour of a mark or a line that lies anywhere in it."""
    for row, (top, bottom) in zip(rows, pairwise(map(round, ys)), strict=True):
        lines = [line for line in image.in_palette[top:bottom] if line.strip(_COLOURLESS)]
        for at, (left, right) in enumerate(pairwise(map(round, xs)) if lines else ()):
            marks = b"".join(line[left:right] for line in lines).translate(None, _COLOURLESS)
            if row[at] == "white" and 40 * len(marks) > (right - left) * (bottom - top):
                row[at] = colours.name_of(PALETTE[mode(marks)])


def _name_routes(rows: list[list[str]], has_rooms: bool) -> None:
    """A thin, winding line of red or green is a route, and not a row or a patch of ends."""
    for marker in ("red", "green"):
        cells = {(r, c) for r, row in enumerate(rows) for c, s in enumerate(row) if s == marker}
        is_winding = len(cells) > 4 and all(len(set(axis)) > 1 for axis in zip(*cells, strict=True))
        is_patch = any({(r + 1, c), (r, c + 1), (r + 1, c + 1)} <= cells for r, c in cells)
        is_line = (is_winding and not is_patch) or (has_rooms and len(cells) > 2)
        if is_line and reach(min(cells), cells) == cells:
            for r, c in cells:
                rows[r][c] = f"{marker}-line"


def _has_corridors(rows: list[list[str]]) -> bool:
    """If hardly any floor is one cell wide, these are the pixels of a drawing, not its cells."""
    lines = ["".join(line) for line in chain(rows, zip(*rows, strict=True))]
    narrow = sum(line.count("blackwhiteblack") for line in lines)
    return 200 * narrow >= sum(row.count("white") for row in rows)
