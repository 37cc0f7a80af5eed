"""Homework as PDF pages in grey, which fit both A4 and Letter paper: the sheet, and its key."""

import io
from collections.abc import Iterable, Iterator
from textwrap import wrap

from PIL import Image, ImageDraw

from picomaze.solving.maze import Maze
from picomaze_host.common.wording import counted_noun
from picomaze_host.generating.homework import Exercise
from picomaze_host.marking.roles import SHEET_QUESTIONS, Role
from picomaze_host.render.fonts import axis_numbers, font

_DOTS_PER_INCH = 200  # and all lengths are in dots
_WIDTH, _HEIGHT = 1654, 2200
_MARGIN = 110
_HEADING = 170
_BESIDE = 50  # a maze: its row numbers
_LARGEST_CELL = 100
_LEAST_RULED_CELL = 24  # a smaller one has no lines round it, and only some numbers
_BLACK, _WALL, _RULE, _WHITE = 0, 150, 200, 255

_RULES = (
    "A path goes from S to E by moves down, right, up and left (D, R, U, L), "
    "and enters no cell twice."
)
_QUESTIONS_HEIGHT = 800
_LETTERS_ACROSS = 104  # a page, in the size of a question
_WRITING_LINE = 76

_KEY_LEGEND = "The line is a shortest path. The rings are the stack when E is first pushed."
_ABOVE, _BELOW = 90, 230  # each maze of the key: its name and column numbers; its answers
_ANSWER_SIZE, _ANSWER_LINE = 24, 34


def pdf_of(pages: Iterable[Image.Image]) -> bytes:
    file = io.BytesIO()
    for number, page in enumerate(pages):
        # A page at a time, to save memory; and undated, so that a seed gives the same bytes.
        dates = {"creationDate": None, "modDate": None}
        page.save(file, "PDF", resolution=_DOTS_PER_INCH, quality=80, append=number > 0, **dates)
    return file.getvalue()


def student_pages(named: dict[str, Exercise]) -> Iterator[Image.Image]:
    """A page of questions for each maze."""
    top = _MARGIN + _HEADING + _BESIDE
    space = _WIDTH - 2 * _MARGIN - _BESIDE, _HEIGHT - _MARGIN - _QUESTIONS_HEIGHT - top
    for name, exercise in named.items():
        page, draw = _page(name, _RULES)
        _write(draw, _WIDTH // 2, _MARGIN + 20, "Name: " + "_" * 40, 30)
        maze = exercise.maze
        cell = _cell_size(maze, *space)
        _draw_maze(draw, (_WIDTH - maze.width * cell) // 2, top, cell, exercise, is_key=False)
        _draw_questions(draw, top + maze.height * cell + 60, exercise)
        yield page


def key_pages(named: dict[str, Exercise]) -> Iterator[Image.Image]:
    items = list(named.items())
    across, down, cell = _key_layout(items[0][1].maze)
    width, height = _tile_size(across, down)
    for first in range(0, len(items), across * down):
        page, draw = _page("Answer key", _KEY_LEGEND)
        for place, (name, exercise) in enumerate(items[first : first + across * down]):
            left = _MARGIN + place % across * width
            top = _MARGIN + _HEADING + place // across * height
            _write(draw, left, top, name, 34)
            _draw_maze(draw, left + _BESIDE, top + _ABOVE, cell, exercise, is_key=True)
            below = top + _ABOVE + exercise.maze.height * cell + 18
            most_lines = (top + height - below) // _ANSWER_LINE - 1
            for row, line in enumerate(_answers(exercise, width, most_lines)):
                _write(draw, left, below + _ANSWER_LINE * row, line, _ANSWER_SIZE)
        yield page


def _page(title: str, subtitle: str) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    page = Image.new("L", (_WIDTH, _HEIGHT), _WHITE)
    draw = ImageDraw.Draw(page)
    _write(draw, _MARGIN, _MARGIN, title, 52)
    _write(draw, _MARGIN, _MARGIN + 80, subtitle)
    return page, draw


def _draw_questions(draw: ImageDraw.ImageDraw, y: int, exercise: Exercise) -> None:
    """Each question has lines to write on. The count is asked for only if the key has it."""
    questions = {Role.COUNT: 1, Role.SHORTEST: 1, Role.STACK: 3}
    if exercise.total is None:
        del questions[Role.COUNT]
    left = _MARGIN + _BESIDE
    for number, (role, lines) in enumerate(questions.items(), 1):
        _write(draw, _MARGIN, y, f"{number}.")
        for line in wrap(SHEET_QUESTIONS[role], _LETTERS_ACROSS):
            _write(draw, left, y, line)
            y += 40
        for _ in range(lines):
            y += _WRITING_LINE
            draw.line((left, y, _WIDTH - _MARGIN, y), _WALL, 2)
        y += 40


def _key_layout(maze: Maze) -> tuple[int, int, int]:
    """Mazes across and down, and a cell's size: the most mazes that leave cells easy to read."""
    for across, down in (2, 3), (2, 2), (1, 2), (1, 1):
        width, height = _tile_size(across, down)
        cell = _cell_size(maze, width - 2 * _BESIDE, height - _ABOVE - _BELOW)
        if cell >= _LEAST_RULED_CELL:
            break
    return across, down, cell


def _tile_size(across: int, down: int) -> tuple[int, int]:
    return (_WIDTH - 2 * _MARGIN) // across, (_HEIGHT - 2 * _MARGIN - _HEADING) // down


def _cell_size(maze: Maze, width: int, height: int) -> int:
    return min(_LARGEST_CELL, width // maze.width, height // maze.height)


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
        for place in exercise.paths[0].cells:
            draw.circle(centre(*place), max(0.26 * cell, 2), _WHITE, _BLACK, max(1, cell // 20))
        points = [centre(*place) for place in exercise.shortest.cells]
        draw.line(points, _BLACK, max(2, cell // 7), joint="curve")

    radius = max(0.42 * cell, 12)
    for place, symbol in symbols.items():
        if symbol in "SE":
            draw.circle(centre(*place), radius, _WHITE, _BLACK, 2)
            _write(draw, *centre(*place), symbol, 1.4 * radius, "mm")
    for row in axis_numbers(maze.height, 0, cell):
        _write(draw, left - 12, centre(row, 0)[1], str(row), 22, "rm")
    for column in axis_numbers(maze.width, 0, cell):
        _write(draw, centre(0, column)[0], top - 12, str(column), 22, "ms")


def _answers(exercise: Exercise, width: int, most_lines: int) -> list[str]:
    """The key's lines for one maze. Moves and cells are spelt out only if they fit."""
    if not exercise.shortest:
        return ["There is no path."]
    total = "too many to count" if exercise.total is None else f"{exercise.total:,}"
    moves = exercise.shortest.moves
    shortest = f"Shortest, {counted_noun(len(moves), 'move')}"
    letters = (width - _BESIDE) // _ANSWER_SIZE  # capitals are narrower than that, and digits more
    lines = [f"Paths: {total}", *wrap(f"{shortest}: {moves}", 3 * letters // 2)]
    if len(lines) >= most_lines:
        lines[1:] = [f"{shortest}, as drawn"]
    stack = wrap(f"Stack: {exercise.stack}".replace(" ", "   "), 3 * letters)
    if len(lines) + len(stack) > most_lines:
        stack = [f"Stack: {len(exercise.paths[0].cells):,} cells, listed in answers.csv"]
    return lines + stack


def _write(
    draw: ImageDraw.ImageDraw, x: float, y: float, text: str, size: float = 28, anchor: str = "la"
) -> None:
    draw.text((x, y), text, _BLACK, font(size), anchor)
