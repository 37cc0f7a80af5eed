"""A picture as a grid: finds the lines between its cells, and judges each cell by its middle."""

import io
import warnings
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, chain, islice, pairwise, product
from math import ceil, floor, gcd
from typing import cast

from PIL import Image, ImageChops, ImageOps, UnidentifiedImageError

from picomaze import Refusal
from picomaze.solving.maze import MAX_SIDE
from picomaze_host.reading.finding import colours
from picomaze_host.reading.geometry import is_framed, reach
from picomaze_host.reading.grid import PANEL_SIDE, Grid, too_large

_TOO_LARGE = "too large: the limit is 4096 pixels a side for PNG and RGB JPEG, or else 2048"
_MOST_TRIES = 3
_Lines = list[float]  # where cells meet along one axis, both ends included


def grid_in(data: bytes) -> Grid:
    image = _decode(data)
    ink = image.convert("L")
    darkest, lightest = cast(tuple[int, int], ink.getextrema())
    if darkest > 215:
        raise Refusal("the picture is all white or transparent: draw the walls in black")
    is_sharp = bool(image.getcolors(8))  # then light colours count; else an edge is half-way
    limit = darkest + (lightest - darkest) * (0.75 if is_sharp else 0.5)
    ink = ink.point(lambda value: 255 * (value < limit), "1")
    whole = (0, 0, *image.size)
    box = ink.getbbox() or whole
    if all(side != edge for side, edge in zip(box, whole, strict=True)):
        grid = _grid_within(box, image, ink)
        if grid and is_framed(grid.rows) and any("white" in row for row in grid.rows):
            return replace(grid, notes=[*grid.notes, "left out the margin round the border"])
    if grid := _grid_within(whole, image, ink):
        return grid
    across, down = _edges(ink)
    pitch = gcd(*image.size, *(at for edges in (across, down) for at, n in enumerate(edges) if n))
    is_grid = is_sharp and 8 * pitch * sum(across) > image.width * image.height
    if is_grid and max(image.size) > pitch * MAX_SIDE:
        raise Refusal(too_large(image.height // pitch, image.width // pitch))
    raise Refusal("the picture is not a grid of equal squares, nor of rooms between straight walls")


def _decode(data: bytes) -> Image.Image:
    """The picture laid on white. Its size is checked from the header, before any pixel is read."""
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data))
            if image.format == "EPS":  # a program, which Pillow would have Ghostscript run
                raise UnidentifiedImageError
            is_lean = image.format in ("PNG", "JPEG") and image.mode != "CMYK"
            if max(image.size) > (4096 if is_lean else 2048):  # other decoders hold several copies
                raise Image.DecompressionBombError
            ImageOps.exif_transpose(image, in_place=True)
            if not image.has_transparency_data:
                return image if image.mode == "RGB" else image.convert("RGB")
            paper = Image.new("RGB", image.size, "white")
            for top in range(0, image.height, 256):  # in strips, to spare memory
                strip = image.crop((0, top, image.width, top + 256)).convert("RGBA")
                paper.paste(strip, (0, top), strip)
            return paper
    except UnidentifiedImageError as error:
        raise Refusal(
            "not a picture, an .xlsx workbook, or text in the UTF-8 or UTF-16 encoding"
        ) from error
    except Image.DecompressionBombError as error:
        raise Refusal(_TOO_LARGE) from error
    except Exception as error:  # each decoder has errors of its own
        raise Refusal(f"the picture is damaged: {error}") from error


def _grid_within(
    box: tuple[int, int, int, int], image: Image.Image, ink: Image.Image
) -> Grid | None:
    """The coarsest grid whose cells are plain in their middles, and account for the edges."""
    across, down = _edges(ink.crop(box))
    rulings = (islice(_rulings(across, down, is_exact), _MOST_TRIES) for is_exact in (True, False))
    for xs, ys, is_ruled in chain(*rulings):
        pixels = len(across) / len(xs[1:])
        length = sum(map(sum, _edges(_sampled(ink, box, xs, ys)))) * pixels
        middles = _sampled(image, box, xs, ys)
        others = (_sampled(image, box, xs, ys, *at) for at in product((0.35, 0.65), repeat=2))
        differences = (max(ImageChops.difference(middles, other).tobytes()) for other in others)
        if length < 0.3 * sum(across + down) or max(differences) > 110:
            continue
        rows = _symbols(middles)
        ruling = {*chain(*rows[::2]), *chain(*(row[::2] for row in rows))}
        if is_ruled and len(ruling) == 1:  # squared paper
            return Grid([row[1::2] for row in rows[1::2]], [])
        if is_ruled:
            return Grid(rows, [], has_rooms=True)
        if pixels >= 4 or max(middles.size) <= 2 * PANEL_SIDE or _has_corridors(rows):
            return Grid(rows, [], [f"one cell is {pixels:.4g} pixels wide"] * (pixels > 1))
    return None


def _edges(ink: Image.Image) -> tuple[list[int], list[int]]:
    """For each column, and then each row, how many pixels differ from those just before."""
    counts = []
    for image in (ink.transpose(Image.Transpose.TRANSPOSE), ink):
        data, stride = image.tobytes(), ceil(image.width / 8)
        lines = (int.from_bytes(data[at : at + stride]) for at in range(0, len(data), stride))
        counts.append([0, *((one ^ other).bit_count() for one, other in pairwise(lines))])
    return counts[0], counts[1]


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


def _sampled(
    image: Image.Image, box: tuple[int, ...], xs: _Lines, ys: _Lines, x: float = 0.5, y: float = 0.5
) -> Image.Image:
    """One pixel for each cell, from the same part of each."""
    for lines, start, share in ((ys, box[1], y), (xs, box[0], x)):
        taken = Image.new(image.mode, (image.width, len(lines) - 1))
        for index, (near, far) in enumerate(pairwise(lines)):
            at = start + int(near + (far - near) * (share if far - near > 4 else 0.5))
            taken.paste(image.crop((0, at, image.width, at + 1)), (0, index))
        image = taken.transpose(Image.Transpose.TRANSPOSE)
    return image


def _symbols(cells: Image.Image) -> list[list[str]]:
    data = cells.tobytes()
    pixels: list[colours.Colour] = list(zip(data[::3], data[1::3], data[2::3], strict=True))
    symbols = list(map(colours.names_for(Counter(pixels)).__getitem__, pixels))
    for marker in ("red", "green"):  # a winding line of it is a route, not a row of ends
        marked = {divmod(at, cells.width) for at, symbol in enumerate(symbols) if symbol == marker}
        is_winding = len(marked) > 4 and all(
            len(set(axis)) > 1 for axis in zip(*marked, strict=True)
        )
        if is_winding and reach(min(marked), marked) == marked:
            symbols = [f"{marker}-line" if symbol == marker else symbol for symbol in symbols]
    return [symbols[at : at + cells.width] for at in range(0, len(symbols), cells.width)]


def _has_corridors(rows: list[list[str]]) -> bool:
    """If hardly any floor is one cell wide, these are the pixels of a drawing, not its cells."""
    lines = ["".join(line) for line in chain(rows, zip(*rows, strict=True))]
    narrow = sum(line.count("blackwhiteblack") for line in lines)
    return 200 * narrow >= sum(row.count("white") for row in rows)
