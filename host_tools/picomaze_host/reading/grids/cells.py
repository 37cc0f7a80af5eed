"""Cuts lines of text into cells, whether they are packed, spaced or a table."""

import csv
import re
from collections import Counter
from string import ascii_lowercase

from picomaze import Refusal
from picomaze_host.reading.geometry import is_framed
from picomaze_host.reading.grid import PANEL_SIDE, Grid, too_large
from picomaze_host.reading.grids.text import SAVE_AS_UTF8, UNDECODED
from picomaze_host.reading.symbols import BLANK, BLOCKS, FLOORS, KNOWN, TERRAIN, symbol_of

SEPARATORS = "\t;,|"
TOKEN = re.compile(f"[^\\s\"'{SEPARATORS}]+")
tokens_of = TOKEN.findall  # the pieces of a line, whatever parts them
_DRAWN_FLOORS = FLOORS | {"0"}
_MOST_PADDED_CELLS = 150_000  # 257x257, drawn two characters wide


def split(texts: list[str]) -> tuple[list[list[str]], bool]:
    """The symbols on each line, and whether blanks among them are cells."""
    filled = [text for text in texts if text.strip()]
    separator = max(SEPARATORS, key=lambda s: sum(s in text for text in filled))
    if 2 * sum(separator in text for text in filled) > len(filled):
        table = [_fields(text, separator) for text in texts]
        if not _is_one_column(table):
            return _table_cells(table, texts, separator)
        texts = [next(filter(str.strip, fields), "") for fields in table]
    rows = [_words_or_characters(text) for text in texts]
    if _blanks_are_cells(texts, rows):
        return [[symbol_of(c) if c != "\t" else c for c in text] for text in texts], True
    return rows, False


def _blanks_are_cells(texts: list[str], spaced: list[list[str]]) -> bool:
    """Blanks are cells if no floor is drawn, or if the rows line up only when they are counted."""
    whole = "\n".join(texts).lower()
    words = set(whole.split())
    if _DRAWN_FLOORS.isdisjoint(whole):
        return not all(len(word) > 1 and word in KNOWN for word in words)
    lengths = [len(text.rstrip()) for text in texts if text.strip()]
    is_ragged = len({len(row) for row in spaced if row}) > 1
    has_runs = any(len(symbol_of(word)) > 2 and word not in KNOWN for word in words)
    has_gaps = any(" " in text.strip() for text in texts)
    return is_ragged and has_runs and has_gaps and max(lengths) - min(lengths) < 2


def _fields(text: str, separator: str) -> list[str]:
    if '"' not in text:
        return text.split(separator)
    try:
        return next(csv.reader([text], delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise Refusal(f"not a table: {error}") from error


def _is_one_column(table: list[list[str]]) -> bool:
    """Whether each line holds a whole row in one field, as after a tab or before a comma."""
    filled = [[symbol_of(field) for field in fields if field.strip()] for fields in table]
    return all(len(fields) <= 1 for fields in filled) and any(
        len(fields[0]) > 1 and fields[0] not in KNOWN for fields in filled if fields
    )


def _table_cells(
    table: list[list[str]], texts: list[str], separator: str
) -> tuple[list[list[str]], bool]:
    rows = [[symbol_of(field.strip().strip("'")) for field in fields] for fields in table]
    if separator == "|" and all(row[0] == row[-1] == BLANK for row in rows):
        rows = [row[1:-1] for row in rows]
    rows = [row if text.strip(" ") else [] for row, text in zip(rows, texts, strict=True)]
    margin = min((_indent(row) for row in rows if any(row)), default=0)
    tight = [_without_trailing_blanks(row)[margin:] for row in rows]
    has_holes = any(BLANK in row for row in tight if not _is_ruler(row[1:]))
    has_drawn_floor = any(not _DRAWN_FLOORS.isdisjoint(row) for row in rows)
    if has_holes or not has_drawn_floor:
        return rows, True
    return tight, False


def _words_or_characters(text: str) -> list[str]:
    words = text.split()
    if len(words) == 1 and words[0].lower() not in KNOWN | {"-1"}:
        return list(words[0].lower())
    return [symbol_of(word.strip("'\"")) for word in words]


def grid_of(texts: list[str], lines: list[int], header: list[int]) -> Grid:
    """One maze's lines as a rectangle. `header` is the numbers above it, which may be its size."""
    for text, line in zip(texts, lines, strict=True):
        if UNDECODED in text:
            raise Refusal(f"line {line}: {SAVE_AS_UTF8}")
    rows, has_blank_cells = split(texts)
    is_drawn = has_blank_cells and all(len(r) == len(t) for r, t in zip(rows, texts, strict=True))
    filled = [index for index, row in enumerate(rows) if any(row)]
    if not filled:
        raise Refusal(f"line {lines[0]}: no maze found")
    width = max(len(_without_trailing_blanks(row)) for row in rows)
    # An empty line is a row of floor only in a file whose trailing spaces were stripped.
    is_stripped = is_drawn and all(rows[index][-1] for index in filled)
    kept = [
        index
        for index, row in enumerate(rows)
        if any(row)
        or (has_blank_cells and len(row) >= width)
        or (is_stripped and filled[0] < index < filled[-1])
    ]
    grid = Grid([rows[index] for index in kept], [lines[index] for index in kept])
    _drop_rulers(grid)
    if has_blank_cells:
        _square_off(grid, is_drawn, header)
    check_rectangle(grid)
    if is_drawn:
        _narrow(grid)
    return grid


def check_rectangle(grid: Grid) -> None:
    usual = Counter(len(row) for row in grid.rows).most_common(1)[0][0]
    for row, line in zip(grid.rows, grid.lines, strict=True):
        if len(row) != usual:
            raise Refusal(f"ragged rows: line {line} has {len(row)} cells, the others have {usual}")


def _is_ruler(symbols: list[str]) -> bool:
    """Whether they count 0 1 2, 1 2 3 or a b c, as the labels of rows and columns do."""
    count = len(symbols)
    return count >= 3 and symbols in (
        [str(number) for number in range(count)],
        [str(number + 1) for number in range(count)],
        list(ascii_lowercase[:count]),
    )


def _drop_rulers(grid: Grid) -> None:
    if len(grid.rows) > 1 and _is_ruler([symbol for symbol in grid.rows[0] if symbol]):
        grid.notes.append(f"line {grid.lines[0]} labels the columns")
        del grid.rows[0], grid.lines[0]
    if all(len(row) > 1 for row in grid.rows) and _is_ruler([row[0] for row in grid.rows]):
        grid.notes.append("the first column labels the rows")
        grid.rows = [row[1:] for row in grid.rows]


def _square_off(grid: Grid, is_drawn: bool, header: list[int]) -> None:
    """Where blanks are floor, tell the floor from the margin, and restore what editors strip."""
    if not is_drawn and any(not _DRAWN_FLOORS.isdisjoint(row) for row in grid.rows):
        check_rectangle(grid)  # a table that draws its floor has lost no blanks
        grid.notes.append("empty cells are floor")
    width = max(map(len, grid.rows))
    if width * len(grid.rows) > _MOST_PADDED_CELLS:
        raise grid.refusal(too_large(len(grid.rows), width))
    rows = [row + [BLANK] * (width - len(row)) for row in grid.rows]
    filled = [index for index, row in enumerate(rows) if any(row)]
    if not filled:
        raise grid.refusal("no maze found")
    left = min(_indent(rows[index]) for index in filled)
    right = max(len(_without_trailing_blanks(row)) for row in rows)
    grid.padded_lines = {
        n for n, row in zip(grid.lines, grid.rows, strict=True) if len(row) < right
    }
    if grid.padded_lines:
        grid.notes.append("blanks are floor, so short rows were padded with floor")
    core = [rows[index][left:right] for index in filled]
    if is_framed(core) or (is_drawn and _is_spaced(core) and is_framed([r[::2] for r in core])):
        grid.rows, grid.lines = core, [grid.lines[index] for index in filled]
        return
    if len(filled) > 2 and filled == list(range(filled[0], filled[-1] + 1, 2)) and is_drawn:
        raise grid.refusal("every other line is empty: delete them, or draw the floor with dots")
    margins = {"top": filled[0], "bottom": len(rows) - 1 - filled[-1]}
    margins |= {"left": left, "right": width - right}
    empty_sides = " and ".join(side for side, depth in margins.items() if depth)
    if empty_sides and sorted(header) != sorted([len(rows), width]):
        raise grid.refusal(
            f"the empty cells along the {empty_sides} could be floor or margin: delete them, "
            f"or keep them by writing {len(rows)}x{width} on a line above the maze"
        )
    grid.rows = rows


def _narrow(grid: Grid) -> None:
    """Undo the drawing of each cell two characters wide, which makes it look square."""
    width = grid.size[1]
    if _is_spaced(grid.rows):
        if width <= PANEL_SIDE and not is_framed([row[::2] for row in grid.rows]):
            raise grid.refusal(
                "every other column is empty, which could be floor or spacing: "
                "draw the floor with dots"
            )
        grid.rows = [row[::2] for row in grid.rows]
        grid.notes.append("every other column is spacing")
        return
    if width % 2 or not (width > PANEL_SIDE + 2 or any(BLOCKS & set(row) for row in grid.rows)):
        return
    pairs = [[row[x : x + 2] for x in range(0, width, 2)] for row in grid.rows]
    halves = {a + b for row in pairs for a, b in row if a != b}  # only a mark may be that narrow
    if all(len(half) == 1 and half.isalpha() and half not in TERRAIN for half in halves):
        grid.rows = [[a or b for a, b in row] for row in pairs]
        grid.notes.append("one cell is two characters wide")


def _is_spaced(rows: list[list[str]]) -> bool:
    return len(rows[0]) >= 3 and not any(any(row[1::2]) for row in rows)


def _indent(row: list[str]) -> int:
    return next(index for index, symbol in enumerate(row) if symbol)


def _without_trailing_blanks(row: list[str]) -> list[str]:
    return row[: len(row) - _indent(row[::-1])] if any(row) else []
