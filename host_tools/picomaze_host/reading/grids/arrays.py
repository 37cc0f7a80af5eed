"""Finds the grids in C, Java, Python, JSON and the like: arrays, and strings that draw one."""

import re
from collections import Counter
from itertools import chain, pairwise
from textwrap import dedent

from picomaze import Refusal
from picomaze_host.common.cells import Cell
from picomaze_host.reading.grid import Grid, check_count
from picomaze_host.reading.grids import cells, lines, names, program_ends, programs, prose
from picomaze_host.reading.grids.syntax import Node, Program, parse
from picomaze_host.reading.grids.values import Values
from picomaze_host.reading.symbols import BLANK, KNOWN, TERRAIN, is_word, symbol_of

_BITS = re.compile(r"0?b([01_]{2,})", re.IGNORECASE)
_DECLARED = re.compile(r"(?<!\])\[(\d+)\]\[(\d+)\]\s*=\s*$")
_NAMED = re.compile(r"(\w+)(?:\[[^]]*\])* *=[][\w\s.(]*$")
_WIDTH = re.compile(r"""(?i)\b(?:width|cols|columns)["']? *[=:] *(\d+)""")
_CONSTANT = re.compile(r"""(?m)(["']?)\b(\w++)\1 *[=:] *["']?(-?\w+|.)["']? *(?:[,;}]|$)""")
_CHANGE = (  # after a grid's name: `[1][2] = 1`, `[1] = [0, 1]`, `+= [row]` or `.append(row)`
    r"""(?:\[\d+\]\[\d+\]|[(\[]\d+, ?\d+[)\]]) *= *(?:[01]\b|["'])|\[\d+\] *= *[(\["']"""
    r"| *\+=|\.(?:append|insert|push|add)"
)


def grids_in(text: str, is_program: bool) -> list[Grid]:
    """The grids, each with what the text round them states."""
    program = parse(text)
    arrays = _arrays(program)
    grids = [*arrays.values(), *_drawings(program.strings)]
    if is_program and not grids:
        grids = programs.drawings_in(text, may_be_examples="(" in program.code())
    if not grids:
        return []
    check_count(grids)
    grids.sort(key=lambda grid: grid.lines[0])
    code, sizes = program.code(arrays), {grid.size for grid in grids}
    for group in arrays:
        name = _NAMED.search(text[max(group.start - 80, 0) : group.start])
        if name and (change := re.search(rf"\b{name[1]}(?:{_CHANGE})", code)):
            line = code.count("\n", 0, change.start()) + 1
            raise Refusal(f"line {line} changes the grid: write the change into it")
    code = Values(code, grids[0].size if len(sizes) == 1 else None).code
    legend = _legend(code)
    statements = program_ends.statements_in(code, text, sizes)
    for grid in grids:
        if statements and "e" in (symbol for row in grid.rows[:2] for symbol in row[:2]):
            grid.legend |= {"e": "?", "s": "?"}  # E may be the entrance, as in Spanish and French
        grid.legend = legend | grid.legend
    prose.attach(grids, program.comments, statements)
    return grids


def _arrays(program: Program) -> dict[Node, Grid]:
    groups = program.groups[1:]
    values = Values(program.code(), None)
    declared = {g: _declared_size(g, program.text, values) for g in groups if g.text == "{"}
    widths = set(map(int, _WIDTH.findall(values.code)))
    width = widths.pop() if len(widths) == 1 else 0
    tried = {group: _grid_of(group, declared.get(group), width) for group in groups}
    rows = {_inner(node) for group, grid in tried.items() if grid for node in group.items}
    found = {group: grid for group, grid in tried.items() if grid and group not in rows}
    found = {group: grid for group, grid in found.items() if _likeness(grid, group) == 2} or found
    for group, grid in found.items():
        _check_whole(grid, group, declared.get(group))
    for group in groups:
        sizes = [found[item].size for item in group.items if item in found]
        if len(sizes) > 1 and all(width == 4 != height for height, width in sizes):
            raise Refusal(f"line {group.line}: four wall flags for each room are not read: draw it")
    return found


def _inner(node: Node) -> Node:
    """The data in `array([0, 1])`, `list("S.#")`, `{"row": [0, 1]}`, `"S.#".split()`."""
    method = node.head if node.head and node.kind == "group" else node
    if method.head and method.head.kind == "string":
        return method.head
    kinds = [item.kind for item in node.items[:4]]
    wrapped = ["group"] if node.text == "(" else ["string", "sign", "group"]
    is_wrapper = kinds in (["string"], wrapped)
    return _inner(node.items[-1]) if is_wrapper else node


def _grid_of(group: Node, declared: Cell | None, stated_width: int) -> Grid | None:
    items = [_inner(node) for node in group.items if node.text != "::"]
    is_block = any(node.kind == "sign" or (node.head and node.lead == ";") for node in items)
    if len(items) < 2 or is_block:
        return None
    if any(node.kind == "group" for node in items):
        rows = [node.items for node in items if node.kind == "group"]
        if not all(row and all(cell.kind in ("word", "string") for cell in row) for row in rows):
            return None
    elif all(_BITS.fullmatch(node.text) for node in items):
        digits = [list(node.text.lower().partition("b")[2].replace("_", "")) for node in items]
        return Grid(digits, [node.line for node in items])
    elif all(node.kind == "string" for node in items) and any(len(n.text) > 1 for n in items):
        texts = [node.text.removesuffix("\n") for node in items]
        if not _is_drawing(texts) or any("\n" in text for text in texts):
            return None
        size = [len(texts), max(map(len, texts))]  # quotes leave no doubt about blanks at an edge
        return lines.grid_of(texts, [node.line for node in items], size)
    else:
        rows = _folded(items, declared, stated_width)
    grid = Grid([[symbol_of(cell.text) for cell in row] for row in rows], [r[0].line for r in rows])
    return grid if _likeness(grid, group) else None


def _likeness(grid: Grid, group: Node) -> int:
    """0 for arguments, directions or colours; 2 for a maze; 1 for a maze only if no 2 is found."""
    counts = Counter(chain.from_iterable(grid.rows))
    height, width = len(grid.rows), max(map(len, grid.rows))
    known = sum(count for symbol, count in counts.items() if symbol in KNOWN or symbol == BLANK)
    is_flat = group.items[-1].kind != "group"
    if height < 2 or width < 2 or (min(height, width) == 2 and "-1" in counts):
        return 0
    if width == 2 or (is_flat and height == 2):
        return (known == counts.total()) * (1 if width == 2 else 2)
    if 2 * known > counts.total() or (len(counts) <= 5 and counts.total() >= 16):
        return min(len(counts), 2)
    return int(len(counts) <= 4 and height > 2 and not is_flat)


def _folded(items: list[Node], declared: Cell | None, stated_width: int) -> list[list[Node]]:
    """A flat list in rows: as declared, or else as laid out, or else by a stated width."""
    laid_out = [[items[0]]]
    for last, node in pairwise(items):
        if node.lead == ";" or node.line != last.line:
            laid_out.append([])
        laid_out[-1].append(node)
    is_unfolded = len(laid_out) in (1, len(items)) and len(items) > 8
    width = declared[1] if declared and len(items) > 3 else stated_width if is_unfolded else 0
    if not width:
        return laid_out
    return [items[first : first + width] for first in range(0, len(items), width)]


def _declared_size(group: Node, text: str, values: Values) -> Cell | None:
    before = text[max(group.start - 80, 0) : group.start]
    match = before.rstrip().endswith("=") and _DECLARED.search(values.worked_out(before))
    return (int(match[1]), int(match[2])) if match else None


def _check_whole(grid: Grid, group: Node, declared: Cell | None) -> None:
    """Refuse a grid of which the text shows only a part."""
    if not group.end:
        raise Refusal(f"line {group.line}: this bracket is never closed; is the file cut off?")
    kinds = [_inner(node).kind for node in group.items]
    if "group" in kinds and "word" in kinds and "::" not in (node.text for node in group.items):
        line = group.items[kinds.index("word")].line
        raise Refusal(f"line {line}: write out every row of the grid in brackets")
    cells.check_rectangle(grid)
    height, width = grid.size
    if declared and declared != grid.size and kinds[0] != "string":
        sizes = f"the array is declared as {declared[0]}x{declared[1]}, but {height}x{width}"
        if declared[0] <= height or declared[1] <= width:
            raise Refusal(f"line {group.line}: {sizes} is given")
        grid.notes.append(f"{sizes} is given; the rest is left out")


def _drawings(strings: list[Node]) -> list[Grid]:
    lines.check_length(sum(string.text.count("\n") for string in strings))
    grids: list[Grid] = []
    for string in strings:
        if "\n" in string.text.strip("\n") and _is_drawing(string.text.split("\n")):
            first, _, rest = string.text.partition("\n")
            is_hanging = len({len(text) for text in [first, *dedent(rest).splitlines()]}) == 1
            text = f"{first}\n{dedent(rest)}" if is_hanging else string.text
            grids += lines.grids_in(text, string.line)
            check_count(grids)
    return grids


def _is_drawing(texts: list[str]) -> bool:
    """Whether strings are rows of a maze, rather than messages."""
    tokens = [token for text in texts for token in cells.tokens_of(text)]
    drawn = Counter(symbol for symbol in "".join(tokens).lower() if symbol not in "seg")
    terrain = sum(count for symbol, count in drawn.items() if symbol in TERRAIN)
    is_varied = len(set(texts) - {""}) > 1 or drawn.total() > 2 * len(texts)
    return is_varied and 2 * terrain > drawn.total() and 2 * sum(map(is_word, tokens)) < len(texts)


def _legend(code: str) -> dict[str, str]:
    """From constants such as `WALL = 1` and `START = 'S'`. A variable `wall` may be a counter."""
    legend = {}
    for quote, name, symbol in _CONSTANT.findall(code):
        role, axis, is_terse = names.meaning(name)
        if name == "WALL" or (name == "wall" and quote):
            legend[symbol_of(symbol)] = "#"
        elif role and not axis and not is_terse:
            legend[symbol_of(symbol)] = role[0].upper()
        elif symbol in prose.END_DIGITS and not quote:
            legend.setdefault(symbol, "?")
    return legend
