"""Tells a program from a text maze, and finds a maze that is drawn among its lines."""

import re
from contextlib import suppress
from itertools import groupby
from textwrap import dedent

from picomaze import Refusal
from picomaze_host.reading.geometry import is_framed
from picomaze_host.reading.grid import Grid, check_count
from picomaze_host.reading.grids import cells, lines
from picomaze_host.reading.symbols import is_word, symbol_of

NO_GRID = (
    "no grid is written out in this program's code. One that it builds, loads or shows as an "
    "example is not read: print the maze, and give that text"
)
_CODE = re.compile(
    r"^[ \t]*+(?:#include|#define|<\?php|(?:from [\w.]+ )?import [\w.]+(?:$|;|,| as )"
    r"|(?:def|function|func|fun|fn|class) [^\W\d]\w* ?[(:]|for \w[\w, ]* in .*:$|print\w*\("
    r"|(?:int|char|bool|byte|var|val|let|const|static) \w[\w *\[\]:]*[=;(]|\w+\[[^=\n]*\] *=)"
    r"|^[\w.]+ *= *[\w.]+\(|^\w+\.\w+\(|\w ?\([^()\n]*\)\s*+\{",
    re.MULTILINE,
)
_COMMENT_SIGN = re.compile(r"(?m)^[ \t]*+(?://++|[*#%] |-- )")


def is_program(text: str) -> bool:
    """A Markdown page is one only if all of its fenced blocks are."""
    return all(map(_CODE.search, text.split("```")[1::2] or [text]))


def drawings_in(text: str) -> list[Grid]:
    """Runs of lines with no words, as in a comment, that have a border or mark both ends."""
    lines.check_length(text.count("\n") + 1)
    grids: list[Grid] = []
    for is_drawn, group in groupby(enumerate(text.split("\n"), 1), lambda line: _is_drawn(line[1])):
        numbers, texts = zip(*group, strict=True)
        if not is_drawn or len(texts) < 3:
            continue
        bare, count = _COMMENT_SIGN.subn("", "\n".join(texts))
        drawing = dedent(bare if count == len(texts) else "\n".join(texts))
        rows = [list(map(symbol_of, row)) for row in drawing.split("\n")]
        found = []
        with suppress(Refusal):
            found = [g for g in lines.grids_in(drawing, numbers[0]) if _is_maze(g, drawing)]
        if not found and len(set(map(len, rows))) == 1 and all(lines.marked_ends(rows)):
            found = [Grid(rows, list(numbers), fault=f"line {numbers[0]}: the walls are unclear")]
        grids += found
        check_count(grids)
    return grids


def _is_drawn(text: str) -> bool:
    is_cells = len(text.strip()) > 2 and not re.search(r"""[(){}\[\]"']|/\*|\*/""", text)
    return is_cells and not any(map(is_word, cells.tokens_of(text)))


def _is_maze(grid: Grid, drawing: str) -> bool:
    """Unless they part rooms, `|` signs were wrongly taken to part the columns of a table."""
    is_whole = all(lines.marked_ends(grid.rows)) or (min(grid.size) > 4 and is_framed(grid.rows))
    return grid.has_rooms or (is_whole and "|" not in drawing)
