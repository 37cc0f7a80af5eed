"""The ends that a program gives: by name, in a call, or in its test for having arrived."""

import re
from collections.abc import Iterator

from picomaze_host.reading import mentions
from picomaze_host.reading.constants import Constants, simplified
from picomaze_host.reading.grid import Cell, Statement
from picomaze_host.reading.mentions import LineIndex, Mention

_ASSIGNED = re.compile(r"""["']?(?: ?\[\d?\]){0,2} ?(?:(?:: ?[\w\[\], ]{1,30})?=(?!=)|:)\s*""")
_TYPE_NAME = re.compile(r"\bnew\b|[\w.:<>]++(?= ?[({\[])")
_CALL = re.compile(r"(?<!\w)(\w++)(?: ?= ?\w*+| ?)[(\[{]((?:[^()\n;]|\([^()\n]{0,40}+\)){1,80}+)")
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


def statements_in(code: str, size: Cell | None) -> list[Statement]:
    """`size` is that of the file's grid, if it has only one."""
    code = simplified(code, size)
    constants = Constants(code)
    statements = list(_named(code, constants))
    if len({s.role for s in statements}) == 2 and all(s.cells == ((0, 0),) for s in statements):
        statements = []  # variables that the program has yet to fill in
    for implied in (_called(code, constants, size), _arrivals(code, constants)):
        roles = {statement.role for statement in statements}
        starts = {(0, 0)} | {cell for s in statements if s.role == "start" for cell in s.cells}
        found = [s for s in implied if s.role not in roles]
        statements += [s for s in found if s.role == "start" or starts.isdisjoint(s.cells)]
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


def _called(code: str, constants: Constants, size: Cell | None) -> Iterator[Statement]:
    """`solve(maze, 0, 1, 4, 2)` gives the ends. Such numbers under another name only may."""
    index = LineIndex(code)
    for name in re.finditer(r"(?<!\w)[^\W\d]\w*+(?=[ =(])", code):
        call = _CALL.match(code, name.start())
        if not call or _NO_SEARCH.search(call[1]) or not re.search(r"\d", call[2]):
            continue
        items = [constants.value(item) for item in re.split(r"[,(){}\[\]]", call[2])]
        numbers = [number for number in items if number is not None]
        if tuple(numbers[:2]) == size:
            del numbers[:2]
        cells = list(zip(numbers[::2], numbers[1::2], strict=False))
        line, is_assignment = index.line_at(call.start()), "=" in call[0][: -len(call[2])]
        if _SEARCH.search(call[1]) and not is_assignment:
            for role, cell in zip(("start", "exit"), cells, strict=False):
                yield Statement(role, line, (cell,), False)
        elif size and len(numbers) in (2, 4) and 1 < max(numbers) < max(size):
            yield from (Statement(role, line) for role in ("start", "exit"))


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
