"""Finds the grids in C, Java, Python, JSON and the like: arrays, and strings that draw one."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, pairwise, permutations
from textwrap import dedent

from picomaze import Refusal
from picomaze_host.reading.grid import Grid, check_count
from picomaze_host.reading.grids import cells, lines, names, program_ends, prose
from picomaze_host.reading.grids.syntax import Node, parse, split
from picomaze_host.reading.grids.values import Binding, Values
from picomaze_host.reading.symbols import BLANK, KNOWN, TERRAIN, is_word, symbol_of

_BITS = re.compile(r"0?b([01_]{2,})", re.IGNORECASE)
_EXAMPLE = re.compile(r"(?is)(?:>>>|\bexample|\be\.g\.).*")  # and the rest of a docstring
_ADDING = re.compile(r"\.(?:append|insert|push|add)")


def grids_in(text: str) -> list[Grid]:
    """The grids, each with what the program states; none if it is not a program after all."""
    program = parse(text)
    values = Values(program)
    targets = {_inner(b.value[-1]): b.target for b in values.bindings if b.sign == "=" and b.value}
    arrays = _arrays(values, targets)
    grids = [*arrays.values(), *_drawings(program.strings)] or _drawings(program.docstrings)
    check_count(grids)
    grid_names = {targets[group].name for group in arrays if group in targets}
    for change in filter(_is_change, values.bindings):
        if change.target.name.partition(".")[0] in grid_names:
            raise Refusal(f"line {change.target.line} changes the grid: write the change into it")
        if not grids and len(values.numbers(change.value)) > 2:
            raise Refusal(f"line {change.target.line} builds a grid in steps: write one array")
    if not grids:
        return []

    for docstring in program.docstrings:
        program.remark(docstring.line, _EXAMPLE.sub("", docstring.text))
    for statement in split(program.groups[0].items, "\n"):  # bare numbers beside an array
        text = program.source(statement[:8])[:99]
        if statement[0] not in arrays and re.fullmatch(r"[\d ,()\[\]]{3,30}", text):
            program.remark(statement[0].line, f"= {text}")
    grids.sort(key=lambda grid: grid.lines[0])
    values.learn(grids[0].size if len(grids) == 1 else None, set(arrays))
    legend = dict(_legend(values))
    for grid in grids:
        grid.legend = legend | grid.legend
    prose.attach(grids, program.comments, program_ends.statements_in(values, grids, grid_names))
    return grids


def _arrays(values: Values, targets: dict[Node, Node]) -> dict[Node, Grid]:
    groups = values.program.groups
    tried = {group: _grid_of(group, targets.get(group), values) for group in groups[1:]}
    rows = {_inner(node) for group, grid in tried.items() if grid for node in group.items}
    found = {group: grid for group, grid in tried.items() if grid and group not in rows}
    found = {group: grid for group, grid in found.items() if _likeness(grid, group) == 2} or found
    for group, grid in found.items():
        _check_whole(grid, group, targets.get(group), values)
    for group in groups:
        if _are_wall_flags([found[item].rows for item in group.items if item in found]):
            raise Refusal(f"line {group.line}: four wall flags for each room are not read: draw it")
    return found


def _inner(node: Node) -> Node:
    """The data in `array([0, 1])`, `list("S.#")` and `"S.#".toCharArray()`."""
    method = node.root or node
    if method.head and method.head.kind == "string":
        return method.head
    is_wrapper = node.text == "(" and len(node.items) == 1 and node.items[0].kind != "word"
    return _inner(node.items[0]) if is_wrapper else node


def _grid_of(group: Node, target: Node | None, values: Values) -> Grid | None:
    items = [_inner(node) for node in group.items if node.text != "::"]
    if len(items) < 2 or any(node.kind == "sign" for node in items):
        return None
    if any(node.kind == "group" for node in items):
        rows = [node.items for node in items if node.kind == "group"]
        if not all(row and all(cell.kind in ("word", "string") for cell in row) for row in rows):
            return None
    elif all(_BITS.fullmatch(node.text) for node in items):
        digits = [list(node.text.lower().partition("b")[2].replace("_", "")) for node in items]
        return Grid(digits, [node.line for node in items])
    elif all(node.kind == "string" for node in items) and any(node.text[1:] for node in items):
        texts = [node.text.removesuffix("\n") for node in items]
        if not _is_drawing(texts) or any("\n" in text for text in texts):
            return None
        size = [len(texts), max(map(len, texts))]  # quotes leave no doubt about blanks at an edge
        return lines.grid_of(texts, [node.line for node in items], size)
    else:
        rows = _folded(items, _declared_size(target, values), values)
    grid = Grid([[symbol_of(cell.text) for cell in row] for row in rows], [r[0].line for r in rows])
    return grid if _likeness(grid, group) else None


def _likeness(grid: Grid, group: Node) -> int:
    """0 for arguments, directions or colours, 2 for a maze, and 1 if it is one failing a better."""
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


def _folded(
    items: list[Node], declared: tuple[int, int] | None, values: Values
) -> list[list[Node]]:
    """A flat list in rows: as declared, or else as laid out, or else by a stated width."""
    laid_out = [[items[0]]]
    for last, node in pairwise(items):
        if node.lead == ";" or node.line != last.line:
            laid_out.append([])
        laid_out[-1].append(node)
    width = declared[1] if declared and len(items) > 3 else None
    if not width and len(laid_out) in (1, len(items)) and len(items) > 8:
        width = values.width
    if not width or width < 0:
        return laid_out
    return [items[first : first + width] for first in range(0, len(items), width)]


def _declared_size(target: Node | None, values: Values) -> tuple[int, int] | None:
    if not target or not target.head or not target.head.head or target.head.head.head:
        return None
    height, width = values.whole(target.head.items), values.whole(target.items)
    return None if height is None or width is None else (height, width)


def _check_whole(grid: Grid, group: Node, target: Node | None, values: Values) -> None:
    """Refuse a grid of which the text shows only a part."""
    if not group.end:
        raise Refusal(f"line {group.line}: this bracket is never closed; is the file cut off?")
    kinds = [_inner(node).kind for node in group.items]
    if "group" in kinds and "word" in kinds and "::" not in (node.text for node in group.items):
        line = group.items[kinds.index("word")].line
        raise Refusal(f"line {line}: write out every row of the grid in brackets")
    cells.check_rectangle(grid)
    declared, (height, width) = _declared_size(target, values), grid.size
    if declared and declared != grid.size and kinds[0] != "string":
        sizes = f"the array is declared as {declared[0]}x{declared[1]}, but {height}x{width}"
        if declared[0] <= height or declared[1] <= width:
            raise Refusal(f"line {group.line}: {sizes} is given")
        grid.notes.append(f"{sizes} is given; the rest is left out")


def _is_change(binding: Binding) -> bool:
    """Such as `maze[1][2] = 1`, `maze[1] = [0, 1, 0]` and `maze.append(row)`."""
    target, value = binding.target, binding.value
    if binding.sign == "=" and target.text in ("[", "(") and target.head and len(value) == 1:
        is_fixed = all(n.text.isdecimal() for n in target.items + target.head.items)
        is_row = value[0].text in ("[", "(") and not target.head.head
        return is_fixed and (is_row or value[0].kind == "string" or value[0].text in ("0", "1"))
    return binding.sign == "+=" or (binding.sign == "(" and bool(_ADDING.search(target.text)))


def _are_wall_flags(rooms: list[list[list[str]]]) -> bool:
    """Rows of rooms with four flags each look like mazes, but neighbours agree on their walls."""
    if len(rooms) < 2 or {(len(row), len(row[0])) for row in rooms} != {(len(rooms[0]), 4)}:
        return False
    across = [pair for row in rooms for pair in pairwise(row)]
    down = [pair for column in zip(*rooms, strict=True) for pair in pairwise(column)]
    return any(
        all(a[east] == b[west] for a, b in across) and all(a[south] == b[north] for a, b in down)
        for east, west, south, north in permutations(range(4))
    )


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


def _legend(values: Values) -> Iterator[tuple[str, str]]:
    """From constants such as `WALL = 1` and `START = 'S'`. A variable `wall` may be a counter."""
    for binding in values.bindings:
        if binding.sign != "=" or len(binding.value) != 1 or binding.value[0].kind == "group":
            continue
        name, symbol = binding.target.text, symbol_of(binding.value[0].text)
        role, axis, is_terse = names.meaning(name)
        if name == "WALL" or (name == "wall" and binding.target.kind == "string"):
            yield symbol, "#"
        elif role and not axis and not is_terse:
            yield symbol, role[0].upper()
