"""The ends that a program gives: by name, in a call, or in its test for having arrived."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from picomaze_host.reading import mentions
from picomaze_host.reading.constants import Constants, simplified
from picomaze_host.reading.geometry import is_framed
from picomaze_host.reading.grid import Cell, Grid, Statement
from picomaze_host.reading.mentions import LineIndex, Mention

_ASSIGNED = re.compile(r"""["']?(?: ?\[\d?\]){0,2} ?(?:(?:: ?[\w\[\], ]{1,30})?=(?!=)|:)\s*""")
_TYPE_NAME = re.compile(r"\bnew\b|[\w.:<>]++(?= ?[({\[])")
_CALL = re.compile(r"(\w++)([\"']? ?[=:] ?\w*+| ?)[(\[{]((?:[^()\n;:]|\([^()\n]{0,40}+\)){1,80}+)")
_LOOSE_PAIR = re.compile(
    r"(?:[xX]|[rR]ow|\b[ri]) ?= ?(\d\d?) ?[,;\n][^=]{0,40}(?:[yY]|[cC]ol|\b[cj]) ?= ?(\d\d?)\b"
)
_SEARCH = re.compile(r"path|solve|maze|[db]fs|search|find|star|walk|route|explore", re.IGNORECASE)
_NO_SEARCH = re.compile(
    r"print|show|draw|init|creat|range|min|max|rand|pixel|led|set|pin|spi|i2c|for|if|while"
    r"|size|shape|colou?r|dir|move|step|delta|^d[xyrc]?$",
    re.IGNORECASE,
)
_ARRIVAL = re.compile(
    r"\b([\w.]{1,20}+) ?===? ?([\w +-]{1,20}?)\)? ?(?:&&|and) ?\(?[\w.]{1,20} ?===? ?"
    r"(\w++(?: ?[-+] ?\w++)?)"
    r"|\(([\w.]{1,20}+), ?[\w.]{1,20}\) ?== ?\(([^,\n]{1,20}),([^)\n]{1,20})\)"
)


@dataclass(frozen=True)
class _Call:
    """Numbers in brackets after a name, be it called or assigned to."""

    line: int
    cells: list[Cell]
    is_search: bool


def statements_in(code: str, grids: list[Grid]) -> list[Statement]:
    code = simplified(code, grids[0].size if len(grids) == 1 else None)
    constants = Constants(code)
    statements = list(_named(code, constants))
    if len({s.role for s in statements}) == 2 and all(s.cells == ((0, 0),) for s in statements):
        statements = []  # variables that the program has yet to fill in
    calls = list(_calls(code, constants, {grid.size for grid in grids}))
    for implied in (_searches(calls), _arrivals(code, constants)):
        roles = {statement.role for statement in statements}
        starts = {(0, 0)} | {cell for s in statements if s.role == "start" for cell in s.cells}
        found = [s for s in implied if s.role not in roles]
        statements += [s for s in found if s.role == "start" or starts.isdisjoint(s.cells)]
    if line := _unexplained_cell(code, calls, grids, statements):
        roles = {statement.role for statement in statements}
        statements += [Statement(role, line) for role in ("start", "exit") if role not in roles]
    return statements


def _named(code: str, constants: Constants) -> Iterator[Statement]:
    halves = []
    for mention in mentions.mentions_in(code):
        value = constants.substitute(_value(mention))
        cells, is_xy = mentions.pairs_in(value)
        if mention.axis and (number := re.fullmatch(r"[\s(]*(\d{1,4})[\s)]*", value)):
            halves.append((mention, int(number[1])))
        elif cells and not re.search(r"\w", _TYPE_NAME.sub("", mentions.PAIR.sub("", value))):
            yield Statement(mention.role, mention.line, cells, False, is_xy)
        elif not mention.is_terse and _seems_a_place(mention.role, value):
            yield Statement(mention.role, mention.line)
    yield from mentions.joined(halves, may_count_from_one=False)


def _value(mention: Mention) -> str:
    """What is assigned to a name, or nothing where the name is only used."""
    text = mention.after
    if assigned := _ASSIGNED.match(text):
        text = text[assigned.end() :]
        if listed := re.match(r"- (\d+)\s+- (\d+)", text):  # YAML
            return f"{listed[1]}, {listed[2]}"
    elif not mention.before.endswith("#define ") and not re.match(r" ?[({][^(){}\n]*,", text):
        return ""
    depth = 0
    for offset, character in enumerate(text):
        depth += (character in "([{") - (character in ")]}")
        ends_item = character == "," and not re.match(r", ?\d", text[offset : offset + 3])
        if depth < 0 or character == ";" or (depth == 0 and (character == "\n" or ends_item)):
            return text[:offset]
    return text


def _seems_a_place(role: str, value: str) -> bool:
    """Tell `(0, cols - 1)`, `15` and "top right" from `clock()` and the placeholder -1."""
    if re.fullmatch(r"(?:\W*?-1)+\W*", value):
        return False
    if re.match("[\"']", value) and mentions.names_unusual_side(role, value.replace("_", " ")):
        return True
    has_number = re.search(r"(?<![\w\[])\d|\[\d+,", value)
    return bool(has_number and (re.search("[-,]", value) or not re.search(r"[^\W\d]", value)))


def _calls(code: str, constants: Constants, sizes: set[Cell]) -> Iterator[_Call]:
    index = LineIndex(code)
    for name in re.finditer(r"(?<!\w)[^\W\d]\w*+(?=[ =(:\"'])", code):
        call = _CALL.match(code, name.start())
        if not call or _NO_SEARCH.search(call[1]) or not re.search(r"\d", call[3]):
            continue
        items = re.split(r"[,(){}\[\]]", re.sub(r"(?<=\w)(?:\[[^\]]*\])+", "", call[3]))
        numbers = [number for item in items if (number := constants.value(item)) is not None]
        if tuple(numbers[:2]) in sizes:
            del numbers[:2]
        is_search = bool(_SEARCH.search(call[1])) and not call[2].strip()
        if is_search or len(numbers) in (2, 4):
            cells = list(zip(numbers[::2], numbers[1::2], strict=False))
            yield _Call(index.line_at(call.start()), cells, is_search)


def _searches(calls: list[_Call]) -> Iterator[Statement]:
    """`solve(maze, 0, 1, 4, 2)`."""
    for call in calls:
        if call.is_search:
            for role, cell in zip(("start", "exit"), call.cells, strict=False):
                yield Statement(role, call.line, (cell,), False)


def _unexplained_cell(
    code: str, calls: list[_Call], grids: list[Grid], statements: list[Statement]
) -> int | None:
    """The line of a cell under a name that is not known: `go(3, 0)`, `px = 3; py = 0`."""
    explained = {(0, 0)} | {cell for statement in statements for cell in statement.cells}
    for grid in grids:
        (height, width), inset = grid.size, int(is_framed(grid.rows))
        explained |= {grid.size, (inset, inset), (height - 1 - inset, width - 1 - inset)}
    index = LineIndex(code)
    found = [(call.line, cell) for call in calls for cell in call.cells if max(cell) > 1]
    found += [
        (index.line_at(m.start()), (int(m[1]), int(m[2]))) for m in _LOOSE_PAIR.finditer(code)
    ]
    side = max(max(grid.size) for grid in grids)
    lines = [line for line, cell in found if cell not in explained and max(cell) < side]
    return min(lines, default=None)


def _arrivals(code: str, constants: Constants) -> Iterator[Statement]:
    """`if (x == 4 && y == 2)`."""
    index = LineIndex(code)
    for test in _ARRIVAL.finditer(code):
        name, *texts = filter(None, test.groups())
        first, second = (constants.value(text) for text in texts)
        if first is not None and second is not None:
            is_column_first = name.lower().rpartition(".")[2] in ("c", "col", "j", "y")
            cell = (second, first) if is_column_first else (first, second)
            yield Statement("exit", index.line_at(test.start()), (cell,), False)
