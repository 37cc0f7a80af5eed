"""Finds the grids in C, Java, Python or JSON by their brackets. Nothing is ever run."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from picomaze import Refusal
from picomaze_host.reading import cells, lines
from picomaze_host.reading.constants import Constants
from picomaze_host.reading.grid import MOST_MAZES, Grid, too_many_mazes
from picomaze_host.reading.symbols import KNOWN, TERRAIN, is_word, symbol_of

# A string or comment that is never closed runs to the end of its line or of the text, so that
# no part of the text is searched twice.
_TOKEN = re.compile(
    r"""(?P<comment>//.*|```.*|/\*(?s:.*?)(?:\*/|\Z)|\#if\ 0(?s:.*?)(?:\#endif|\Z)|\#(?!define).*)
    |(?P<string>\"\"\"(?s:.*?)(?:\"\"\"|\Z)|'''(?s:.*?)(?:'''|\Z)|`[^`]*+`
        |"(?:\\n"[\s+\\]*+"|[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?)
    |(?P<call>new\b|\.[^\W\d]\w*+|[^\W\d]\w*+!?(?=[(\[{]))
    |(?P<value>-?\d[\w.]*+|\w++)
    |(?P<open>[\[{(])|(?P<close>[\]})])|(?P<semicolon>;)|(?P<newline>\n)|(?P<operator>[^\s,])""",
    re.VERBOSE,
)
_BITS = re.compile(r"0?b([01_]{2,})", re.IGNORECASE)
_DECLARED = re.compile(r"(\w+) ?\[([^\[\]]+)\] ?\[([^\[\]]+)\][\w ]*=\s*$")
_CHANGE = r"\[\d+(?:\]\[|, ?)\d+\] ?= ?(?:[01]\b|['\"])|\.(?:append|insert|push|add)| ?\+="
_NAMED = re.compile(r"(\w+)[^\w=]*(?:\[[^\[\]]*\] ?)*=[^=]*$")


@dataclass
class _Value:
    text: str
    line: int
    is_string: bool
    row: int  # changes at each line break and semicolon


@dataclass
class _List:
    offset: int
    line: int
    values: list[_Value] = field(default_factory=list)
    lists: list["_List"] = field(default_factory=list)
    is_data: bool = True  # holds no operator
    end: int | None = None


@dataclass(frozen=True)
class Source:
    """A program's grids, and the rest of it. `code` and `comments` keep their line numbers."""

    grids: list[Grid]
    code: str
    comments: str


def read_source(text: str) -> Source:
    lists, strings, code, comments = _scan(text)
    constants = Constants(code)
    found = [(grid, node) for node in lists if (grid := _grid_of(node, code, constants))]
    found = [pair for pair in found if not _is_slight(pair[0])] or found
    if len(found) > MOST_MAZES:
        raise too_many_mazes()
    for grid, node in found:
        _check_whole(grid, node, code, constants)
    grids = [grid for grid, _ in found]
    for string in strings:
        if _is_drawing(string.text.split("\n")):
            grids += lines.grids_in(string.text, string.line)[0]
        if len(grids) > MOST_MAZES:
            raise too_many_mazes()
    return Source(sorted(grids, key=lambda grid: grid.lines[0]), code, comments)


def _scan(text: str) -> tuple[list[_List], list[_Value], str, str]:
    """Every bracketed list, every string of several lines, the code, and the comments."""
    lists: list[_List] = []
    strings: list[_Value] = []
    stack = [_List(0, 1)]
    code, comments = list(text), ["\n" if c == "\n" else " " for c in text]
    line, row = 1, 0
    for token in _TOKEN.finditer(text):
        kind, inner, span = token.lastgroup, stack[-1], slice(*token.span())
        if kind == "comment":
            code[span], comments[span] = comments[span], code[span]
        elif kind == "open":
            stack.append(_List(token.start(), line))
            lists.append(stack[-1])
        elif kind == "close" and len(stack) > 1:
            stack.pop().end = token.end()
            _adopt(stack[-1], inner)
        elif kind == "string":
            value = _Value(_unquoted(token[0]), line, True, row)
            inner.values.append(value)
            if "\n" in value.text.strip("\n"):
                strings.append(value)
        elif kind == "value":
            inner.values.append(_Value(token[0], line, False, row))
        elif kind == "operator":
            inner.is_data = False
        row += kind in ("newline", "semicolon")
        line += token[0].count("\n")
    for unclosed, child in pairwise(stack[1:]):
        if child.values:
            unclosed.lists.append(child)
    return lists, strings, "".join(code), "".join(comments)


def _adopt(parent: _List, child: _List) -> None:
    only = child.values[0] if len(child.values) == 1 and not child.lists else None
    if only and only.is_string and len(only.text) > 1:  # list("S..#")
        parent.values.append(only)
        return
    if len(child.lists) == 1 and not child.values and not child.lists[0].lists:
        child = child.lists[0]  # array([0, 1])
    if child.values or child.lists:
        parent.lists.append(child)


def _unquoted(literal: str) -> str:
    quote = literal[:3] if literal[:3] in ('"""', "'''") else literal[0]
    text = literal.removeprefix(quote).removesuffix(quote)
    text = re.sub(r'(?<=\\n)"[\s+\\]*"', "", text).replace("\\\n", "\n")
    return text.replace("\\r", "").replace("\\n", "\n")


def _is_drawing(texts: list[str]) -> bool:
    """Whether strings are rows of a maze, rather than messages."""
    tokens = [token for text in texts for token in cells.tokens_of(text)]
    drawn = Counter(symbol for symbol in "".join(tokens).lower() if symbol not in "seg")
    terrain = sum(count for symbol, count in drawn.items() if symbol in TERRAIN)
    is_varied = len(set(texts) - {""}) > 1 or drawn.total() > 2 * len(texts)
    return is_varied and 2 * terrain > drawn.total() and 2 * sum(map(is_word, tokens)) < len(texts)


def _grid_of(node: _List, code: str, constants: Constants) -> Grid | None:
    if not node.is_data:
        return None
    if node.lists:
        if any(child.lists or not child.is_data or not child.values for child in node.lists):
            return None
        rows = [child.values for child in node.lists]
    elif len(node.values) < 2:
        return None
    elif all(bits := [_BITS.fullmatch(value.text) for value in node.values]):
        digits = [list(match[1].replace("_", "")) for match in bits if match]
        return Grid(digits, [value.line for value in node.values])
    elif all(v.is_string for v in node.values) and any(len(v.text) > 1 for v in node.values):
        texts = [value.text.removesuffix("\n") for value in node.values]
        if not _is_drawing(texts) or any("\n" in text for text in texts):
            return None
        return lines.grid_of_strings(texts, [value.line for value in node.values])
    else:
        rows = _folded(node, code, constants)
    grid = Grid([[symbol_of(v.text) for v in row] for row in rows], [row[0].line for row in rows])
    return grid if _is_maze_like(grid, node) else None


def _folded(node: _List, code: str, constants: Constants) -> list[list[_Value]]:
    """A flat list in rows: as declared, or else as laid out, or else by a stated width."""
    laid_out = [list(row) for _, row in groupby(node.values, lambda value: value.row)]
    declared = _declared_size(node, code, constants) if len(node.values) > 3 else None
    width = declared[1] if declared else None
    if not width and len(laid_out) in (1, len(node.values)) and len(node.values) > 8:
        width = constants.width
    if not width or width < 0:
        return laid_out
    return [node.values[first : first + width] for first in range(0, len(node.values), width)]


def _declared_size(node: _List, code: str, constants: Constants) -> tuple[int, int] | None:
    match = _DECLARED.search(code[max(node.offset - 80, 0) : node.offset])
    if not match:
        return None
    height, width = constants.value(match[2]), constants.value(match[3])
    return None if height is None or width is None else (height, width)


def _is_maze_like(grid: Grid, node: _List) -> bool:
    """Tell a maze from a table of directions, coordinates or colours, and from arguments."""
    counts = Counter(symbol for row in grid.rows for symbol in row)
    height, width = len(grid.rows), max(map(len, grid.rows))
    if height < 2 or width < 2 or (min(height, width) == 2 and "-1" in counts):
        return False
    known = sum(n for symbol, n in counts.items() if symbol in KNOWN or not symbol)
    if width == 2 or (not node.lists and height == 2):
        return known == counts.total()
    return 2 * known > counts.total() or (len(counts) <= 5 and counts.total() >= 16)


def _is_slight(grid: Grid) -> bool:
    """A pair of columns or a blank table is a maze only if the file has no better."""
    return len(grid.rows[0]) == 2 or len({symbol for row in grid.rows for symbol in row}) == 1


def _check_whole(grid: Grid, node: _List, code: str, constants: Constants) -> None:
    """Refuse a grid of which the text shows only a part."""
    if node.end is None:
        raise Refusal(f"line {node.line}: this bracket is never closed; is the file cut off?")
    if node.lists and node.values:
        raise Refusal(f"line {node.values[0].line}: write out every row of the grid in brackets")
    cells.check_rectangle(grid)
    declared = _declared_size(node, code, constants)
    if declared and declared != grid.size and not (node.values and node.values[0].is_string):
        sizes = (
            f"declared as {declared[0]}x{declared[1]}, but {grid.size[0]}x{grid.size[1]} is given"
        )
        if not (declared[0] > grid.size[0] and declared[1] > grid.size[1]):
            raise Refusal(f"line {node.line}: the array is {sizes}")
        grid.notes.append(f"the array is {sizes}; the rest is left out")
    if name := _NAMED.search(code[max(node.offset - 80, 0) : node.offset]):
        change = rf"\b{name[1]}(?:{_CHANGE})"
        if match := re.search(change, code):
            line = code.count("\n", 0, match.start()) + 1
            raise Refusal(f"line {line} changes the grid: write the change into it instead")
