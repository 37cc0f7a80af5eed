"""Homework as PDF pages in grey, which fit both A4 and Letter paper: the sheet, and its key."""

import io
import math
from collections.abc import Iterator

from PIL import Image, ImageDraw, ImageFont

from picomaze.solving.maze import Maze
from picomaze_host.homework import Exercise
from picomaze_host.wording import counted_noun

_DOTS_PER_INCH = 200  # and all lengths are in dots
_WIDTH, _HEIGHT = 1654, 2200
_MARGIN = 110
_HEADING = 170
_ABOVE, _BELOW = 90, 150  # of each maze: its name and column numbers; its answers
_BESIDE = 50  # its row numbers
_LARGEST_CELL = 64
_LEAST_RULED_CELL = 24  # a smaller one has no lines round it, and only some numbers
_BLACK, _WALL, _RULE, _WHITE = 0, 150, 200, 255
_RULES = (
    "A path goes from S to E by moves down, right, up and left (D, R, U, L), "
    "and enters no cell twice."
)


def worksheet(named: dict[str, Exercise], *, is_key: bool) -> bytes:
    file = io.BytesIO()
    for number, page in enumerate(pages(named, is_key=is_key)):
        # A page at a time, to save memory; and undated, so that a seed gives the same bytes.
        dates = {"creationDate": None, "modDate": None}
        page.save(file, "PDF", resolution=_DOTS_PER_INCH, quality=80, append=number > 0, **dates)
    return file.getvalue()


def pages(named: dict[str, Exercise], *, is_key: bool) -> Iterator[Image.Image]:
    items = list(named.items())
    across, down = _layout(items[0][1].maze)
    width, height = _tile_size(across, down)
    for first in range(0, len(items), across * down):
        page = Image.new("L", (_WIDTH, _HEIGHT), _WHITE)
        draw = ImageDraw.Draw(page)
        _write(draw, _MARGIN, _MARGIN, "Answer key" if is_key else "Mazes", 52)
        _write(draw, _MARGIN, _MARGIN + 80, _RULES, 28)
        if not is_key:
            _write(draw, _WIDTH // 2, _MARGIN + 20, "Name: " + "_" * 40, 30)
        for place, (name, exercise) in enumerate(items[first : first + across * down]):
            left = _MARGIN + place % across * width
            top = _MARGIN + _HEADING + place // across * height
            cell = _cell_size(exercise.maze, across, down)
            _write(draw, left, top, name, 34)
            _draw_maze(draw, left + _BESIDE, top + _ABOVE, cell, exercise, is_key)
            lines = _answers(exercise, width) if is_key else _blanks(exercise, width)
            for row, line in enumerate(lines):
                _write(draw, left, top + _ABOVE + exercise.maze.height * cell + 24 + 48 * row, line)
        yield page


def _layout(maze: Maze) -> tuple[int, int]:
    """Mazes across and down: the most that leaves a cell wide enough for a pencil."""
    roomy = (tiles for tiles in ((2, 3), (2, 2), (1, 2)) if _cell_size(maze, *tiles) >= 36)
    return next(roomy, (1, 1))


def _tile_size(across: int, down: int) -> tuple[int, int]:
    return (_WIDTH - 2 * _MARGIN) // across, (_HEIGHT - 2 * _MARGIN - _HEADING) // down


def _cell_size(maze: Maze, across: int, down: int) -> int:
    width, height = _tile_size(across, down)
    fits = (width - 2 * _BESIDE) // maze.width, (height - _ABOVE - _BELOW) // maze.height
    return min(_LARGEST_CELL, *fits)


def _draw_maze(
    draw: ImageDraw.ImageDraw, left: int, top: int, cell: int, exercise: Exercise, is_key: bool
) -> None:
    maze = exercise.maze
    is_ruled = cell >= _LEAST_RULED_CELL

    def centre(row: int, column: int) -> tuple[float, float]:
        return left + (column + 0.5) * cell, top + (row + 0.5) * cell

    symbols = {(r, c): s for r, row in enumerate(maze.rows) for c, s in enumerate(row)}
    for (row, column), symbol in symbols.items():
        x, y = left + column * cell, top + row * cell
        if symbol == "#" or is_ruled:
            box = x, y, x + cell - (not is_ruled), y + cell - (not is_ruled)
            draw.rectangle(box, _WALL if symbol == "#" else None, _RULE if is_ruled else None)
    frame = left - 2, top - 2, left + maze.width * cell + 2, top + maze.height * cell + 2
    draw.rectangle(frame, outline=_BLACK, width=3)
    if is_key and exercise.shortest:
        points = [centre(*place) for place in exercise.shortest.cells]
        draw.line(points, _BLACK, max(2, cell // 7), joint="curve")

    radius = max(0.42 * cell, 12)
    for place, symbol in symbols.items():
        if symbol in "SE":
            draw.circle(centre(*place), radius, _WHITE, _BLACK, 2)
            _write(draw, *centre(*place), symbol, 1.4 * radius, "mm")
    every = 1 if cell >= 36 else 5 * math.ceil(12 / cell)
    for row in range(0, maze.height, every):
        _write(draw, left - 12, centre(row, 0)[1], str(row), 22, "rm")
    for column in range(0, maze.width, every):
        _write(draw, centre(0, column)[0], top - 12, str(column), 22, "ms")


def _blanks(exercise: Exercise, width: int) -> list[str]:
    """The number is asked for only if the key has it."""
    number = [] if exercise.total is None else ["Number of paths: " + "_" * 10]
    return [*number, "A shortest path: " + "_" * ((width - 280) // 14)]


def _answers(exercise: Exercise, width: int) -> list[str]:
    total = "too many to count" if exercise.total is None else f"{exercise.total:,}"
    if not exercise.shortest:
        return ["There is no path."]
    moves = exercise.shortest.moves
    shown = f": {moves}" if 19 * len(moves) < width - 360 else ", as drawn"
    return [f"Number of paths: {total}", f"Shortest, {counted_noun(len(moves), 'move')}{shown}"]


def _write(
    draw: ImageDraw.ImageDraw, x: float, y: float, text: str, size: float = 28, anchor: str = "la"
) -> None:
    draw.text((x, y), text, _BLACK, ImageFont.load_default(size), anchor)
