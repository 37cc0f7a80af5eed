"""Pictures of a solution: a PNG sheet to print, or a GIF of the LED matrix."""

import io
import math
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from picomaze import Refusal
from picomaze.drawing.palette import PALETTE
from picomaze.solving.maze import Maze
from picomaze_host.answers import DEAD_MARK, NumberedPath
from picomaze_host.render.recording import record
from picomaze_host.render.text import length_of
from picomaze_host.solution import Question, Solution

MOST_PATHS = 100

_OVERSAMPLING = 3  # Pillow draws without antialiasing, so draw large and shrink
_LED_PITCH = 36
_PANEL, _DARK_LED = (14, 14, 18), (38, 38, 44)
_CELL = 32 * _OVERSAMPLING
_TILES_ACROSS = 4
_CELL_COLOURS = {"#": "#2b3a67", ".": "white", "S": "#8fe39f", "E": "#ff9d94"}


def check_request(file: Path, question: Question) -> None:
    if file.suffix.lower() not in (".png", ".gif"):
        raise Refusal(f"cannot write {file}: name a .png or a .gif file")
    if question.limit > MOST_PATHS:
        raise Refusal(f"a picture holds at most {MOST_PATHS} paths; lower --limit")


def picture(suffix: str, solution: Solution) -> bytes:
    """The content of a .png or a .gif file."""
    file = io.BytesIO()
    if suffix.lower() == ".png":
        _sheet(solution).save(file, "PNG")
    else:
        frames, durations = zip(*record(solution), strict=True)
        first, *rest = (led_image(frame) for frame in frames)
        first.save(file, "GIF", save_all=True, append_images=rest, duration=list(durations), loop=0)
    return file.getvalue()


def led_colour(ink: int, colour: bool = True) -> tuple[int, int, int]:
    """How an LED looks on a screen."""
    if not ink:
        return _DARK_LED
    red, green, blue = PALETTE[3 * ink : 3 * ink + 3] if colour else (255, 32, 24)
    return red, green, blue


def led_image(frame: bytes, colour: bool = True) -> Image.Image:
    pitch = _LED_PITCH * _OVERSAMPLING
    image = Image.new("RGB", (9 * pitch, 9 * pitch), _PANEL)
    draw = ImageDraw.Draw(image)
    for pixel, ink in enumerate(frame):
        centre = (pixel % 8 + 1) * pitch, (pixel // 8 + 1) * pitch
        draw.circle(centre, 0.4 * pitch, led_colour(ink, colour))
    return image.reduce(_OVERSAMPLING)


def _sheet(solution: Solution) -> Image.Image:
    maze = solution.maze
    tiles = []
    for path in solution.paths:
        marks = solution.plain_run.marks_at.get(path.index, []) if solution.plain_run else []
        labels = [["x" if mark == DEAD_MARK else "" for mark in row] for row in marks]
        tiles.append(_tile(maze, f"Path {path.index:,}\n{length_of(path)}", labels, path))
    if solution.question.distance:
        labels = [["" if d is None else str(d) for d in row] for row in solution.distances]
        tiles.append(_tile(maze, "Moves from\nthe start", labels))
    tiles = tiles or [_tile(maze, "" if solution.total else "No path", [])]

    width, height = tiles[0].size
    across = min(len(tiles), _TILES_ACROSS)
    sheet = Image.new("RGB", (across * width, math.ceil(len(tiles) / across) * height), "white")
    for number, tile in enumerate(tiles):
        sheet.paste(tile, (number % across * width, number // across * height))
    return sheet


def _tile(
    maze: Maze, caption: str, labels: list[list[str]], path: NumberedPath | None = None
) -> Image.Image:
    """The maze under a caption of two lines. `labels`, if any, go on its cells."""
    image = Image.new("RGB", ((max(maze.width, 4) + 1) * _CELL, (maze.height + 2) * _CELL), "white")
    draw = ImageDraw.Draw(image)
    font = ImageFont.load_default(0.42 * _CELL)
    half = _CELL // 2

    def centre(cell: int) -> tuple[int, int]:
        return ((cell & 7) + 1) * _CELL, ((cell >> 3) + 2) * _CELL

    draw.text((half, 0.35 * _CELL), caption, "black", font)
    cells = {8 * r + c: symbol for r, row in enumerate(maze.rows) for c, symbol in enumerate(row)}
    for cell, symbol in cells.items():
        x, y = centre(cell)
        box = x - half, y - half, x + half, y + half
        draw.rectangle(box, _CELL_COLOURS[symbol], "#b8bfd0", _OVERSAMPLING)
    if path:
        draw.line([centre(cell) for cell in path.cells], "#f5a300", _CELL // 4, joint="curve")
    for cell, symbol in cells.items():
        label = labels[cell >> 3][cell & 7] if labels else ""
        draw.text(centre(cell), label or symbol.strip("#."), "black", font, anchor="mm")
    return image.reduce(_OVERSAMPLING)
