"""A PNG as a grid: one pixel, or one square of pixels, for each cell."""

import io
from typing import cast

from PIL import Image, ImageChops
from PIL.PngImagePlugin import PngImageFile

from picomaze import Refusal
from picomaze_host.reading.geometry import is_framed
from picomaze_host.reading.grid import PANEL_SIDE, Grid

MAX_PIXELS_A_SIDE = 4096
_MOST_CELLS_A_SIDE = 400  # past the limit, so that a refusal can give the size


def grid_in(data: bytes) -> Grid:
    image = _decode(data)
    drawing = ImageChops.invert(image).getbbox()
    if drawing is None:
        raise Refusal("the picture is all white or transparent: draw the walls in black")
    if min(drawing[:2]) > 0 and drawing[2] < image.width and drawing[3] < image.height:
        rows = _cells(image.crop(drawing))
        if rows and is_framed(rows) and any("white" in row for row in rows):
            return Grid(rows, [], ["left out the white margin round the border"])
    rows = _cells(image)
    if rows is None or _is_line_drawing(rows):
        raise Refusal(
            "the picture is not a grid of equal squares, each of one colour: "
            "draw walls as thick as corridors, and enlarge without smoothing"
        )
    pixels = image.width / len(rows[0])
    return Grid(rows, [], [f"one cell is {pixels:.4g} pixels wide"] if pixels > 1 else [])


def _is_line_drawing(rows: list[list[str]]) -> bool:
    """Whether the cells are so fine that no corridor is one cell wide."""
    lines = ["".join(line) for line in [*rows, *zip(*rows, strict=True)]]
    has_corridor = any("blackwhiteblack" in line for line in lines)
    return max(len(rows), len(rows[0])) > PANEL_SIDE + 2 and not has_corridor


def _decode(data: bytes) -> Image.Image:
    """The picture laid on white. Its size is checked from the header, before any pixel is read."""
    try:
        image = PngImageFile(io.BytesIO(data))
        if max(image.size) > MAX_PIXELS_A_SIDE:
            raise Refusal(
                f"too large: {image.width}x{image.height} pixels; "
                f"the limit is {MAX_PIXELS_A_SIDE} a side"
            )
        paper = Image.new("RGBA", image.size, "white")
        return Image.alpha_composite(paper, image.convert("RGBA")).convert("RGB")
    except (OSError, SyntaxError, ValueError) as error:
        raise Refusal(f"the PNG is damaged: {error}") from error


def _cells(image: Image.Image) -> list[list[str]] | None:
    """The coarsest grid of squares that has a line wherever the colour changes."""
    width, height = image.size
    across, down = _changes(image), _changes(image.transpose(Image.Transpose.TRANSPOSE))
    is_enlarged = max(image.size) > PANEL_SIDE
    for columns in range(1, min(width, _MOST_CELLS_A_SIDE) + 1) if is_enlarged else [width]:
        rows = round(height * columns / width)
        is_square = rows > 0 and abs(height / rows - width / columns) < 1 / min(rows, columns)
        if not is_square or rows > _MOST_CELLS_A_SIDE:
            continue
        if _on_lines(across, width, columns) and _on_lines(down, height, rows):
            small = image.resize((columns, rows), Image.Resampling.NEAREST)
            return [
                [_colour_name(small, x, y) for x in range(columns)] for y in range(small.height)
            ]
    return None


def _changes(image: Image.Image) -> list[int]:
    """The columns of pixels that differ from the one before."""
    width, height = image.size
    if width == 1:
        return []
    left, right = image.crop((0, 0, width - 1, height)), image.crop((1, 0, width, height))
    differs = ImageChops.difference(left, right).getprojection()[0]
    return [x + 1 for x, flag in enumerate(differs) if flag]


def _on_lines(changes: list[int], length: int, cells: int) -> bool:
    """Scaling by a fraction leaves a line up to a pixel astray; a thin line is two changes."""
    pitch = length / cells
    slack = 0.99 if pitch >= 8 else 0
    lines = {round(x / pitch) for x in changes if abs(x - round(x / pitch) * pitch) <= slack}
    return len(lines - {0, cells}) == len(changes)


def _colour_name(image: Image.Image, x: int, y: int) -> str:
    red, green, blue = colour = cast(tuple[int, int, int], image.getpixel((x, y)))
    if max(colour) < 80:
        return "black"
    if min(colour) > 215:
        return "white"
    if green > 1.5 * max(red, blue):
        return "green"
    if red > 2.5 * max(green, blue):
        return "red"
    return f"#{red:02x}{green:02x}{blue:02x}"
