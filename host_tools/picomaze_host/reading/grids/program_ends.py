"""The ends that a program names, searches between or tests for. Its other cells are guesses."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from picomaze_host.common.cells import Cell
from picomaze_host.reading.grid import Order, Statement
from picomaze_host.reading.grids import names
from picomaze_host.reading.grids.values import ASSIGNMENT, BRACKETS, LAST, NAME

_CALL = re.compile(rf"({NAME})()(?=(?!\[)({BRACKETS}))")
_ALONE = r"(?<![-+*/%\w.])(?<![\w\]]\[)(-?\d{1,6})(?:\.0*)?(?![-+*/%\w.])"  # a number
_NUMBER = re.compile(rf"""(?:(?<!\w)(\w+)["']? ?[=:] ?)?{_ALONE}""")  # with its label
_WRAPPING = re.compile(r"""new |[\w:<>\[\]]{,40}[(\[{]|[\s"',.)\]}]""")
_SEARCH = re.compile(r"(?!.*(print|show|draw)).*(path|solve|maze|[db]fs|search|find|star|short)")
_SIDE = rf"(?:(?! and | or )[^][(){{}}&|:?;,\n]|{BRACKETS}){{1,40}}"
_TEST = re.compile(  # a name or a pair of names, what it is compared with, and any second test
    rf"({NAME}(?:\[[01]\])?)(?:, ?\w+\))? ?[=!]==? ?({_SIDE})"
    rf"(?:\)?\s*(?:&&|and)\s*\(?({NAME}(?:\[[01]\])?) ?===? ?({_SIDE}))?"
)
_CONDITION = re.compile(r"\b(?:if|while|return(?=.{,80}==))\b[^:{;\n]*")
_NO_PLACE = re.compile(  # a call or a list whose numbers are known not to be cells
    r"(?i)(?:\b(?:min|max|print|d[xyrc]|moves|steps|dir\w*)|rand\w*|range|pixel|size|plots?|line"
    r"|colou?r|rect\w*|circle|text|image|led|pin|spi|\.begin)[ =]*+[(\[]"
    r"(?:[^][()]|\B\([^()]*\)){,99}+[)\]]|\bin ?[(\[][\d, ]+[)\]]"
)
_RUN = re.compile(rf"{_ALONE}(?:(?: ?,\s*+| ){_ALONE})++|\[\d{{1,4}}\]\[\d{{1,4}}\](?= ?= ?\w)")
_COUNTS_FROM_ONE = re.compile(
    r"""= *+\[[\s.]*+(?:(?:-?\d++, *+)*+-?\d++[;\s]++-?\d++[ ,]|['"][^'"\n]*+['"] *+;)"""  # MATLAB
    r"|^ *+(?:end[;.]? *+$|end program|local \w|(?:%++|--) ?[A-Za-z]{2})"  # Julia, Fortran, Lua
    r"|[=(-] *+c\(|\[ ?1 ?\.\. ?\w"  # R and Pascal
    r"|^ *+\w++ *+= *+\{\s*+\{",  # braces with no type: Lua and Mathematica
    re.MULTILINE,
)
_COUNTS_FROM_ZERO = re.compile(r"^ *+(?:def |#include)|\bint \w++ ?[=;(\[]", re.MULTILINE)
_Y_IS_ROW = re.compile(r"(?i)\w\[[\w.]{,12}?y(?:\]\[|, ?|\]\.\w{1,9}\()[\w.]{,12}?x\b")
_IF_Y_IS_ROW: dict[Order, Order] = {"xy": "column", "plain": "either"}


def statements_in(code: str, text: str, sizes: set[Cell]) -> list[Statement]:
    """`code` is `text` as `Values` works it out, and `sizes` are those of its grids."""
    statements = list(_named(code))
    if {(s.role, s.cells) for s in statements if s.role} == {(r, ((0, 0),)) for r in names.ROLES}:
        statements = []  # variables that the program has yet to fill in
    statements += _searches(code, sizes)
    if not any(s.role == "exit" and not s.is_guess for s in statements):
        statements += _arrivals(code, statements, max(map(max, sizes)))
    statements += _cells(code)
    from_one = bool(_COUNTS_FROM_ONE.search(text)) and not _COUNTS_FROM_ZERO.search(text)
    side = max(map(max, sizes)) + from_one
    orders = _IF_Y_IS_ROW if _Y_IS_ROW.search(code) else {}
    return [
        replace(s, may_count_from_one=from_one, order=orders.get(s.order, s.order))
        for s in statements
        if s.cells != ((LAST, LAST),)
        and (s.role or any(max(cell) < side and cell not in sizes for cell in s.cells))
    ]


def _matches(pattern: re.Pattern[str], code: str) -> Iterator[tuple[int, re.Match[str]]]:
    """Each with its line."""
    line, seen = 1, 0
    for match in pattern.finditer(code):
        line, seen = line + code.count("\n", seen, match.start()), match.start()
        yield line, match


def _numbers(text: str) -> list[tuple[str, int]]:
    """Each with its axis, if it has one. A `Point` or a `Vector` is made of x and y."""
    unlabelled = "x" if re.search("Point|Vec", text) else ""
    found = [(names.meaning(label).axis, int(number)) for label, number in _NUMBER.findall(text)]
    return [(axis or ("" if at % 2 else unlabelled), n) for at, (axis, n) in enumerate(found)]


def _named(code: str) -> Iterator[Statement]:
    """Such as `start = (0, 0)`, `goalRow = N - 1` and `Point end(2, 4)`."""
    halves = []
    calls = [(line, m) for line, m in _matches(_CALL, code) if names.is_declaration(m[1], m[3])]
    for line, match in [*_matches(ASSIGNMENT, code), *calls]:
        name, value = names.meaning(match[1] + match[2]), match[3].strip()
        is_counter = match[1] in ("i", "j") and code[match.start() - 1] != "."
        if not (name.role or name.axis) or is_counter:
            continue
        numbers = _numbers(value)
        is_plain = numbers and not _WRAPPING.sub("", _NUMBER.sub("", value))
        if {n for _, n in numbers} == {-1} or (value == "0" and not name.axis):
            continue  # a placeholder
        if is_plain and name.axis and len(numbers) == 1:
            halves.append((name, line, numbers[0][1]))
        elif is_plain and name.role and not len(numbers) % 2:
            yield names.statement_of(name.role, line, numbers)
        elif name.role and len(numbers) > 1:  # such as `Node((0, 0), None)`
            yield replace(names.statement_of(name.role, line, numbers[:2]), is_guess=True)
        elif name.role and not name.is_terse and not re.search(r"\w\[[01]\]", value):
            is_side = value[:1] in "'\"" and names.names_unusual_side(name.role, value)
            if is_side or is_plain or (re.search("[-+*/,]", value) and re.search(r"\b\d", value)):
                yield Statement(name.role, line)
    yield from names.joined(halves)


def _searches(code: str, sizes: set[Cell]) -> Iterator[Statement]:
    """`solve(maze, 0, 0, 2, 4)` gives both ends. A pair alone is a guess at the start."""
    for line, call in _matches(_CALL, code):
        arguments = call[3] if call[3][0] == "(" and _SEARCH.match(call[1].lower()) else ""
        numbers = _numbers(arguments)
        start, end = (names.statement_of("", line, numbers[at : at + 2]) for at in (0, 2))
        if re.search(r"\w/+\d", arguments):  # such as `N // 2`, which is not worked out
            yield from (Statement(role, line) for role in names.ROLES)
        elif len(numbers) == 4 and end.cells != ((0, 0),):
            yield replace(start, role="start", order="either")
            yield replace(end, role="exit", order="either")
        elif start.cells and min(start.cells[0]) >= 0 and sizes.isdisjoint(start.cells):
            yield replace(start, role="start", order="either", is_guess=True)


def _arrivals(code: str, statements: list[Statement], side: int) -> list[Statement]:
    """`x == 4 && y == 2` gives the exit. A test for it that cannot be worked out is a doubt."""
    starts = {(0, 0), (1, 1), *(cell for s in statements for cell in s.cells)}
    found, doubts = [], []
    for line, test in _matches(_TEST, code):
        axis, other_axis = (names.meaning(test[at] or "").axis for at in (1, 3))
        value = f"{test[2]}, {test[4]}" if other_axis not in ("", axis) else test[2]
        numbers = [number for _, number in _numbers(re.sub(r"\b[rc]-1\b", str(LAST), value))]
        is_inside = all(1 < number < side or number == LAST for number in numbers)
        is_line = is_inside and re.search(r"\b\d", value) and test[1] not in ("i", "j")
        if axis and len(numbers) == 2 and min(numbers) >= 0:
            end = names.statement_of("exit", line, [(axis, numbers[0]), ("", numbers[1])])
            found.append(end if starts.isdisjoint(end.cells) else replace(end, role=""))
        elif axis and ("," in value or is_line) and not re.search("(?i)['\"]|start", value):
            doubts.append(line)
    for line, condition in _matches(_CONDITION, code):
        words = re.findall(r"[\w.]{3,}+(?!=[^=]|\(\d?\))", condition[0])
        doubts += [line for word in words if names.meaning(word).role == "exit"]
    if doubts and not any(s.role for s in found):
        doubt = f"line {doubts[0]} tests for an exit that cannot be worked out"
        found.append(Statement("exit", doubts[0], doubt=doubt))
    return found


def _cells(code: str) -> Iterator[Statement]:
    """Numbers side by side. A pair is a step, and no cell, if its opposite is there too."""
    code = _NO_PLACE.sub(lambda match: "\n" * match[0].count("\n"), code)
    runs = [(n, tuple(map(int, re.findall(r"-?\d+", m[0])))) for n, m in _matches(_RUN, code)]
    steps = Counter(tuple(-number for number in run) for _, run in runs if min(run) < 0)
    for line, run in runs:
        steps[run] -= 1
        if steps[run] < 0 <= min(run) and (len(run) == 2 or (len(run) <= 6 and max(run) > 1)):
            cells = zip(run[::2], run[1::2], strict=False)
            yield from (Statement("", line, (cell,)) for cell in cells)
