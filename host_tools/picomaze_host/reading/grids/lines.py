"""Finds the grids in a text that has one row on each line, among titles and numbers."""

import re
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Literal

from picomaze import Refusal
from picomaze_host.reading.geometry import is_framed
from picomaze_host.reading.grid import PANEL_SIDE, Grid, check_count, quoted
from picomaze_host.reading.grids import cells, headers, prose, thin_walls
from picomaze_host.reading.symbols import EXITS, KNOWN, STARTS, is_word, symbol_of

_WRAPPED = re.compile(r"""\s*+(?:[\[{(]++([^\[\]{}()]*+)[\]})]++|0b([01]++))[,;\s]*+""")
_QUOTED = re.compile(r"""\s*+(["'])([^"']{2,}+)\1[,;]?\s*+""")
_NUMBERS = re.compile(r"[\s(\"]*+(?:0|[1-9]\d{0,2}+)(?:[\s,;()\">-]++(?:0|[1-9]\d{0,2}+)){0,5}\W*+")
_SIDE = re.compile(r"[1-9]\d\d? ?[\t,;]*+")
_SIZE = re.compile(r"[\s\"]*+\d{1,3} ?[xX*\u00d7] ?\d{1,3}(?: with border)?[\s,;\"]*+")
# Words such as "start" and "wall" may fill a cell, but not when they are used like this.
_LABELLED_END = re.compile(r"\W*+(?:start|end|exit|goal|finish)(?:\W++\d++){2}\W*+", re.IGNORECASE)
_WORDS = sorted(symbol for symbol in KNOWN if len(symbol) > 1)
_DEFINITION = re.compile(
    rf"(?:(?=.*[=:]).*| *\S [- ]*(?=\w+ *$))\b(?:{'|'.join(_WORDS)})\b", re.IGNORECASE
)
_MARKDOWN_RULE = re.compile(r"\|(?: ?:?-{2,}+:? ?\|)++ *+")
_ENCLOSING = ("/*", "*/", '"""', "'''")
_GAPS = cells.SEPARATORS + ' "'
_MOST_LINES = 10_000
_STROKES = frozenset("-=*~_`:")  # a line of these is an ornament, unless rows use them too


@dataclass
class _Line:
    number: int
    text: str  # without a comment, or the brackets or quotes round a row
    tokens: list[str]
    kind: Literal["blank", "row", "numbers", "prose"]
    note: str = ""  # the comment, or the words after a row

    @property
    def symbols(self) -> set[str]:
        return set("".join(self.tokens))

    @property
    def shape(self) -> tuple[int, int]:
        """The same for all rows of a grid, whether spaced or packed."""
        return len(self.tokens), len(self.tokens[0]) if len(self.tokens) == 1 else 0


def grids_in(text: str, first_line: int = 1) -> list[Grid]:
    """The grids, each with what the text round it states."""
    check_length(text.count("\n") + 1)
    lines = _classified(text.split("\n"), first_line)
    by_number = {line.number: line for line in lines}
    grids: list[Grid] = []
    for is_passage, group in groupby(lines, lambda line: line.kind in ("row", "blank")):
        if is_passage:
            passage = list(group)
            above = by_number.get(passage[0].number - 1)
            header = _numbers(above).values if above and above.kind == "numbers" else []
            for block in _blocks(passage, header):
                grids.append(grid_of([x.text for x in block], [x.number for x in block], header))
                if noted := [line.number for line in block if line.note]:
                    grids[-1].notes.append(f"left out the words after the row on line {noted[0]}")
                check_count(grids)
    if grids:
        headers.explain(grids, [_numbers(line) for line in lines if line.kind == "numbers"])
        _check_nothing_is_lost(grids, by_number)
        words = {x.number: (x.text if x.kind == "prose" else "") + x.note for x in lines}
        prose.attach(grids, words)
    return grids


def check_length(count: int) -> None:
    if count > _MOST_LINES:
        raise Refusal(f"too large: {count:,} lines; the limit is {_MOST_LINES:,}")


def why_no_grid(text: str) -> Refusal:
    for number, line in enumerate(text.split("\n"), 1):
        if not re.search(r"[(\[{]", line) and re.search(r"(?:[#.01xX][ ,;\t]?){4}", line):
            return row_with_words(number, line)
    return Refusal("no maze found: write one row on each line, with # wall, . floor, S and E")


def row_with_words(number: int, text: str) -> Refusal:
    return Refusal(
        f"line {number} looks like a row with words in it: {quoted(text.strip())}; "
        "remove them, or put a blank line between a title and its maze"
    )


def grid_of(texts: list[str], numbers: list[int], header: list[int]) -> Grid:
    """One maze from its lines, their numbers in the file, and the numbers written above it."""
    drawn = {at: text for at, text in enumerate(texts) if text.strip()}
    rows, drawn_lines = list(drawn.values()), [numbers[at] for at in drawn]
    is_even, fault = len(set(map(len, rows))) == 1, ""
    if thin_walls.is_drawing(rows):
        try:
            return thin_walls.grid_of(rows, drawn_lines)
        except Refusal as refusal:
            if not is_even:
                raise
            fault = str(refusal)
    elif is_even and all("|" in row for row in rows) and re.search("[-=]{3}", rows[0]):
        fault = f"line {drawn_lines[0]}: the walls are unclear"
    if fault:  # the strokes are still a grid, if the user names the walls
        return Grid([list(map(symbol_of, row)) for row in rows], drawn_lines, fault=fault)
    return cells.grid_of(texts, numbers, header)


def _classified(texts: list[str], first_line: int) -> list[_Line]:
    """Give each line a kind, first by what it holds and then by the lines round it."""
    lines = [
        _line_of(number, _unwrapped(text.partition("//")[0]), text.partition("//")[2])
        for number, text in enumerate(texts, first_line)
        if not _MARKDOWN_RULE.fullmatch(text)
    ]
    _part_notes(lines)
    _mark_sizes([line for line in lines if line.kind != "blank"])
    rows = [line for line in lines if line.kind == "row"]
    strokes = _STROKES.difference(*(row.symbols for row in rows if not row.symbols <= _STROKES))
    for index, line in enumerate(lines):
        above, below = lines[max(index - 1, 0) : index], lines[index + 1 : index + 2]
        is_drawing = "|" in line.text or thin_walls.is_drawing([x.text for x in [line, *below]])
        if line.kind != "row" or is_drawing:
            continue
        beside = [x for x in above + below if x.kind == "row"]
        fits_in = any(x.shape == line.shape or x.symbols == line.symbols for x in beside)
        if _is_numbers(line, above + below):
            line.kind = "numbers"
        elif line.symbols <= strokes and not (fits_in and line.symbols & KNOWN):
            line.kind = "prose"
    for is_row, run in groupby(lines, lambda line: line.kind == "row"):
        if is_row:
            _peel_titles(list(run))
    return lines


def _mark_sizes(lines: list[_Line]) -> None:
    """Beside rows that are much longer, `11` and `101` are a height and a width, and not rows."""
    if any(line.kind == "row" and len("".join(line.tokens)) > 5 for line in lines):
        for is_number, group in groupby(lines, lambda line: bool(_SIDE.fullmatch(line.text))):
            run = list(group)
            for line in run if is_number and (len(run) == 2 or run == lines[:1]) else []:
                line.kind = "numbers"


def _line_of(number: int, text: str, note: str) -> _Line:
    tokens = cells.tokens_of(text)
    is_prose = _LABELLED_END.fullmatch(text) or _DEFINITION.match(text) or any(map(is_word, tokens))
    if is_prose and not _SIZE.fullmatch(text):
        return _Line(number, text, tokens, "prose", note)
    return _Line(number, text, tokens, "row" if tokens or "|" in text else "blank", note)


def _part_notes(lines: list[_Line]) -> None:
    """Words after a row are a note, if the row is as long as the one above or below it."""
    bare = list(map(_before_words, lines))
    for at, line in enumerate(lines):
        if len(bare[at]) in (0, len(line.text.rstrip(_GAPS))):
            continue
        for other in bare[max(at - 1, 0) : at] + bare[at + 1 : at + 2]:
            has_as_many = len(cells.tokens_of(other)) == len(cells.tokens_of(bare[at])) > 2
            length = len(bare[at] if has_as_many else other)
            row, rest = line.text[:length], line.text[length:]
            symbols = set("".join(cells.tokens_of(row)).lower())
            is_row = len(other) > 1 and symbols <= set(other.lower()) | KNOWN and symbols & KNOWN
            is_note = length <= len(bare[at]) and rest[0] in _GAPS
            if is_row and is_note and re.fullmatch(r"\s*\W{,4}", bare[at][length:]):
                lines[at] = _line_of(line.number, row, rest + line.note)
                break


def _before_words(line: _Line) -> str:
    """The line up to its first word. A last "exit" after a packed row is a word, not a cell."""
    words = {token for token in set(line.tokens) if is_word(token)}
    starts = (match.start() for match in cells.TOKEN.finditer(line.text) if match[0] in words)
    text = line.text[: next(starts) if words else None].rstrip(_GAPS)
    row, _, last = text.rpartition(" ")
    row = row.rstrip(" ")
    is_note = last.lower() in _WORDS and len(row) > 1 and " " not in row and row[-1] not in _GAPS
    return row if is_note and row.lower() not in KNOWN else text


def _unwrapped(text: str) -> str:
    if text.strip() in _ENCLOSING or (not text.strip("[]{}; \t") and text.strip("; \t")):
        return ""
    if match := _WRAPPED.fullmatch(text):
        text = match[1] or match[2] or ""
    match = _QUOTED.fullmatch(text)
    return match[2].removesuffix("\\n") if match else text


def _is_numbers(line: _Line, neighbours: list[_Line]) -> bool:
    """Whether digits are a size or coordinates, which look much like a row of a 0/1 grid."""
    is_alone = all(other.shape != line.shape for other in neighbours)
    digits = re.findall(r"\d+", line.text[:100])
    is_binary = not "".join(digits).strip("01")
    if _SIZE.fullmatch(line.text):
        return not is_binary or is_alone or "s" in "".join(n.text for n in neighbours).lower()
    if not _NUMBERS.fullmatch(line.text) or re.search(r"[^\d\s,;()\">-]|-\d", line.text):
        return False
    if len(digits) == 1:
        return len(digits[0]) < 3 and (not is_binary or (is_alone and line.tokens == [line.text]))
    if not is_binary or any(len(digit) > 1 for digit in digits):
        return len(digits) == 2 or is_alone
    has_blank_cells = re.search(r"^[,;\t]|[,;\t]{2}|  ", line.text.rstrip(" "))
    is_pair = len(digits) == 2 and not has_blank_cells and not line.text.endswith((",", ";", "\t"))
    return is_pair and not any(_is_two_cells(other) for other in neighbours)


def _is_two_cells(line: _Line) -> bool:
    return len(line.tokens) == 2 and all(len(t) == 1 and t not in "23456789" for t in line.tokens)


def _numbers(line: _Line) -> headers.Numbers:
    values = [int(digits) for digits in re.findall(r"\d+", line.text)]
    return headers.Numbers(line.number, values, line.text.strip())


def _peel_titles(run: list[_Line]) -> None:
    """A first or last line with no words is still a title if it has little in common with rows."""
    for line, others in ((run[0], run[1:]), (run[-1], run[:-1])):
        if len(others) < 2 or len({other.shape for other in others[1:-1] or others}) > 1:
            continue
        used = set().union(*(other.symbols for other in others))
        own = "".join(line.tokens)
        is_unlike = len(own) > 1 and 2 * sum(character in used for character in own) < len(own)
        is_titled = is_unlike and any(c.isalnum() and c not in KNOWN for c in own.lower())
        is_as_wide = line.shape == others[1].shape or len(own) == len(others[1].tokens)
        if is_titled and not is_as_wide and not all(marked_ends([list(own.lower())])):
            line.kind = "prose"


def _blocks(passage: list[_Line], header: list[int]) -> list[list[_Line]]:
    """The mazes in a run of rows and blank lines."""
    runs = groupby(passage, lambda line: line.kind)
    blocks = [list(run) for kind, run in runs if kind == "row"]
    if len(blocks) <= 1:
        return [passage] if blocks else []
    if any(thin_walls.is_drawing([line.text for line in block[:2]]) for block in blocks):
        return blocks
    rows, has_blank_cells = cells.split([line.text for line in passage])
    row_at = {line.number: row for line, row in zip(passage, rows, strict=True)}
    parts = [[row_at[line.number] for line in block] for block in blocks]
    return [passage] if _are_one_maze(parts, has_blank_cells, header) else blocks


def _are_one_maze(parts: list[list[list[str]]], has_blank_cells: bool, header: list[int]) -> bool:
    ends = [marked_ends(part) for part in parts]
    if sum(start for start, _ in ends) > 1 or all(is_framed(part) for part in parts):
        return False
    rows = [row for part in parts for row in part]
    if has_blank_cells or header[:1] == [len(rows)] or is_framed(rows):
        return True
    if (True, False) in ends and (False, True) in ends:
        return True
    # A single row is no maze of its own, so it belongs to a neighbour that may lack it.
    larger = [part for part in parts if len(part) > 1]
    is_whole = any(is_framed(part) or all(marked_ends(part)) for part in larger)
    return len(larger) <= 1 and not is_whole


def _check_nothing_is_lost(grids: list[Grid], lines: dict[int, _Line]) -> None:
    """Refuse a row that was taken for a title, and a piece of a maze that was taken for a maze."""
    for grid in grids:
        for beside in (lines.get(grid.lines[0] - 1), lines.get(grid.lines[-1] + 1)):
            if beside and beside.kind == "prose":
                if _resembles_row(beside, grid) and not _LABELLED_END.fullmatch(beside.text):
                    raise row_with_words(beside.number, beside.text)
                grid.notes.append(f"line {beside.number} is not part of the grid")
        if len(grids) > 1 and len(grid.rows) == 1 and not all(marked_ends(grid.rows)):
            raise grid.refusal("this row stands apart: join it to its maze, or remove it")
    for upper, lower in pairwise(grids):
        over = range(upper.lines[0] - 2, upper.lines[0])
        between = range(upper.lines[-1] + 1, lower.lines[0])
        is_headed = all(any(n in lines and lines[n].tokens for n in gap) for gap in (over, between))
        upper.may_continue = _could_be_one(upper, lower, is_headed)


def _resembles_row(line: _Line, grid: Grid) -> bool:
    """Whether a line holds nearly a whole row, or is as wide as one and at least half cells."""
    symbols = {symbol for row in grid.rows for symbol in row} | STARTS | EXITS
    width = grid.size[1]
    characters = ["letter" if c.islower() and c not in "xo" else c for c in line.text.strip()]
    for pieces in (characters, line.tokens, *map(line.text.split, cells.SEPARATORS)):
        filled = [symbol_of(piece) for piece in pieces if piece.strip()]
        if len(pieces) == width > 2 and 2 * sum(s in symbols for s in filled) >= len(filled):
            return True
    drawn = [symbol_of(c) in symbols for c in characters if c not in cells.SEPARATORS + " '"]
    longest = max((len(list(run)) for is_cell, run in groupby(drawn) if is_cell), default=0)
    opening = "".join(line.tokens).lower()[:width]
    starts_with_row = len(opening) == width > 2 and symbols.union("#x").issuperset(opening)
    return starts_with_row or longest >= max(width - 1, 4)


def _could_be_one(upper: Grid, lower: Grid, is_headed: bool) -> bool:
    ends = marked_ends(upper.rows), marked_ends(lower.rows)
    if all(ends[0] + ends[1]) or (is_framed(upper.rows) and is_framed(lower.rows)):
        return False
    if any(start != end for start, end in ends) and ends[0] != ends[1]:
        return True
    (height, width), (more, other_width) = upper.size, lower.size
    are_square = min(height, more) >= width
    are_stacked = width == other_width and height + more <= max(PANEL_SIDE, width) + 2
    return are_stacked and not (is_headed or are_square)


def marked_ends(rows: list[list[str]]) -> tuple[bool, bool]:
    """Whether the rows seem to mark a start, and an exit."""
    symbols = set().union(*rows)
    return bool(symbols & (STARTS | {"a"})), bool(symbols & (EXITS | {"b", "t"}))
