"""Tells a program from a text maze, and finds a maze that is drawn among its lines."""

import re
from contextlib import suppress
from itertools import groupby
from textwrap import dedent

from picomaze import Refusal
from picomaze_host.reading.geometry import is_framed
from picomaze_host.reading.grid import Grid, check_count
from picomaze_host.reading.grids import cells, lines
from picomaze_host.reading.symbols import KNOWN, is_word

NO_GRID = (
    "no grid is written out in this program's code. One that it builds, loads or shows as an "
    "example is not read: print the maze, and give that text"
)
_CODE = re.compile(
    r"^[ \t]*+(?:#include|#define|<\?php|(?:from [\w.]+ )?import [\w.]+(?:$|;|,| as )"
    r"|(?:def|function|func|fun|fn|class) [^\W\d]\w* ?[(:]|for \w[\w, ]{,40} in .*+(?<=:)"
    r"|print\w*\(|(?:int|char|bool|byte|var|val|let|const|static) \w[\w *\[\]:]*[=;(])"
    r"|^[ \t]*+\w+\[[^=\n]*\] *=|\w[(\[]\w+, ?\w+[)\]] *(?::?=|<-)"  # a cell is set
    r"|^[\w.]+ *= *[\w.]+\(|^\w+\.\w+\(|\w ?\([^()\n]*\)\s*+\{|\{\s*+\"\w+\" ?:",
    re.MULTILINE,
)
_COMMENT_SIGN = re.compile(r"(?m)^[ \t]*+(?://++|[*#%] |-- )")
_COMMENT_BRACKET = re.compile(r"/\*++|(?<!\*)\*++/|\"{3}|'{3}")


def is_program(text: str) -> bool:
    """Rows under a title are none, whatever it says. Nor is Markdown with rows outside its code."""
    rest = [line for line in text.split("\n") if line.strip(" \t{}")][1:]
    if rest and all(map(_is_drawn, rest)) and not all(map(_COMMENT_SIGN.match, rest)):
        return False
    parts = text.split("```")
    has_rows = len(parts) > 1 and sum(map(_is_drawn, "".join(parts[::2]).split("\n"))) > 2
    return not has_rows and all(map(_CODE.search, parts[1::2] or [text]))


def drawings_in(text: str, *, may_be_examples: bool) -> list[Grid]:
    """Runs of lines with no words, as in a comment, that have a border or mark both ends."""
    texts = _COMMENT_BRACKET.sub(lambda sign: " " * len(sign[0]), text).split("\n")
    lines.check_length(len(texts))
    grids: list[Grid] = []
    for is_drawn, group in groupby(enumerate(texts, 1), lambda line: _is_drawn(line[1])):
        numbers, rows = zip(*group, strict=True)
        found = _mazes_in(rows, numbers[0]) if is_drawn and len(rows) > 2 else []
        width, used = min(len(row.rstrip()) for row in rows), set("".join(rows).lower()) | KNOWN
        for number in (numbers[0] - 1, numbers[-1] + 1) if found else ():
            beside = "".join(texts[number - 1 : number]).rstrip()
            if len(beside) >= width and used.issuperset(beside[:width].lower()):
                raise lines.row_with_words(number, beside)
        grids += found
        check_count(grids)
    for grid in grids:
        grid.notes.append(f"took the drawing on line {grid.lines[0]}, as no array holds a grid")
        if may_be_examples and not grid.fault:
            grid.fault = grid.at_line("this drawing is the only grid, but may be just an example")
    return grids


def _mazes_in(rows: tuple[str, ...], line: int) -> list[Grid]:
    """A `#` or `*` before each row is a comment sign, unless only it closes the border."""
    drawing = "\n".join(rows)
    bare, count = _COMMENT_SIGN.subn("", drawing)
    ways = []
    for text in [bare, drawing] if count == len(rows) else [drawing]:
        with suppress(Refusal):
            ways.append(list(filter(_is_maze, lines.grids_in(dedent(text), line))))
    closed = [grids for grids in ways if grids and is_framed(grids[0].rows, 0)]
    return (closed or ways or [[]])[0]


def _is_drawn(text: str) -> bool:
    is_cells = len(text.strip()) > 2 and not re.search(r"""[(){}\[\]"']""", text)
    return is_cells and not any(map(is_word, cells.tokens_of(text)))


def _is_maze(grid: Grid) -> bool:
    """An empty box is an ornament."""
    inside = {symbol for row in grid.rows[1:-1] for symbol in row[1:-1]}
    is_walled = min(grid.size) > 4 and is_framed(grid.rows) and len(inside) > 1
    return grid.has_rooms or is_walled or all(lines.marked_ends(grid.rows))
