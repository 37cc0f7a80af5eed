"""The ends that a program states by name, or passes to a search. All else is left to a question.

Code that does anything may start or stop anywhere, so each end that it does not state is a doubt.
Its tests and its other cells are only guesses, which put the likeliest reading first.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from picomaze_host.common.cells import Cell
from picomaze_host.reading.grid import Order, Statement
from picomaze_host.reading.grids import names
from picomaze_host.reading.grids.values import ASSIGNMENT, BRACKETS, NAME

_CALL = re.compile(rf"({NAME})(?=(?=\()({BRACKETS}))")
_ALONE = r"(?<![-+*/%\w.])(?<![\w\]]\[)(-?\d{1,6})(?:\.0*)?(?![-+*/%\w.])"  # a number
_NUMBER = re.compile(rf"""(?:(?<!\w)(\w+)["']? ?[=:] ?)?{_ALONE}""")  # with its label
_WRAPPING = re.compile(r"""new |[\w:<>\[\]]{,40}[(\[{]|[\s"',.)\]}]""")
_SEARCH = re.compile(r"(?!.*(print|show|draw)).*(path|solve|maze|[db]fs|search|find|star|short)")
_TEST = re.compile(rf"({NAME}) ?===? ?(\d+)\)? ?(?:&&|and) ?\(?({NAME}) ?===? ?{_ALONE}")
_PAIR = re.compile(r"(?<![\w\]])[(\[{] ?(\d{1,3})(?:, ?| )(\d{1,3})(?![\w.])")
_STEPS = re.compile(r"(?<=[(\[{])(?:[][(){}, ]{,9}+-?[01]\b){4,}+")
_ACTION = re.compile(
    r"\b(?:if|while|return)\b|[=!]="  # a test or a result
    r"|\(\s*+[^(),]++,|\),"  # several values in round brackets
    r"|\]\[\w+\] ?= ?\w|^\d+ \d+$",  # a cell that is set, or input pasted below the code
    re.MULTILINE,
)
_UNQUOTED_NAME = re.compile(rf"""(?<!["']){NAME}(?!["'])""")
_COUNTS_FROM_ZERO = re.compile(  # Python, C and its kin, JavaScript and JSON
    r'(?m)^ *+(?:def |import |#include|let |const \w+ = \[)|\bint(?: \w++ ?[=;(]| ?\w*\[|\{)|\w":'
)
_Y_IS_ROW = re.compile(r"(?i)\w\[[\w.]{,12}?y(?:\]\[|, ?|\]\.\w{1,9}\()[\w.]{,12}?x\b")
_IF_Y_IS_ROW: dict[Order, Order] = {"xy": "column", "plain": "either"}


def statements_in(code: str, text: str, sizes: set[Cell]) -> list[Statement]:
    """`code` is `text` as `Values` works it out, and `sizes` are those of its grids."""
    statements = [*_named(code), *_searches(code, sizes), *_guesses(code), *_doubts(code)]
    from_one = not _COUNTS_FROM_ZERO.search(text)  # it may be MATLAB, Lua, Pascal or the like
    side = max(map(max, sizes)) + from_one
    orders = _IF_Y_IS_ROW if _Y_IS_ROW.search(code) else {}
    return [
        replace(s, may_count_from_one=from_one, order=orders.get(s.order, s.order))
        for s in statements
        if s.role or any(max(cell) < side and cell not in sizes for cell in s.cells)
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
    """Such as `start = (0, 0)` and `goalRow = N - 1`."""
    halves = []
    for line, match in _matches(ASSIGNMENT, code):
        name, value = names.meaning(match[1]), match[3].strip()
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
        elif name.role and (name.axis or not name.is_terse) and not re.search(r"\w\[[01]\]", value):
            is_side = value[:1] in "'\"" and names.SIDE.search(value)
            if is_side or is_plain or re.match(r"[(\[{].*,|[\w.()]+[-+*/]", value):
                yield Statement(name.role, line)
    yield from names.joined(halves)


def _searches(code: str, sizes: set[Cell]) -> Iterator[Statement]:
    """`solve(maze, 0, 0, 2, 4)` gives both ends. `dfs(3, 0)` and `Point end(2, 4)` are guesses."""
    for line, call in _matches(_CALL, code):
        is_search, numbers = _SEARCH.match(call[1].lower()), _numbers(call[2])
        role = "start" if is_search else "" if "." in call[1] else names.meaning(call[1]).role
        first, second = (names.statement_of("", line, numbers[at : at + 2]) for at in (0, 2))
        if is_search and len(numbers) == 4 and second.cells != ((0, 0),):
            yield replace(first, role="start", order="either")
            yield replace(second, role="exit", order="either")
        elif role and first.cells and min(first.cells[0]) >= 0 and sizes.isdisjoint(first.cells):
            yield replace(first, role=role, order="either", is_guess=True)


def _guesses(code: str) -> Iterator[Statement]:
    """`x == 4 && y == 2` may be the exit. A pair in brackets that is no step may be an end."""
    for line, test in _matches(_TEST, code):
        numbers = [(names.meaning(test[at]).axis, int(test[at + 1][:6])) for at in (1, 3)]
        if all(axis for axis, _ in numbers):
            yield replace(names.statement_of("exit", line, numbers), is_guess=True)
    code = _STEPS.sub(lambda steps: "" if "-" in steps[0] else steps[0], code)
    for line, pair in _matches(_PAIR, code):
        yield Statement("", line, ((int(pair[1]), int(pair[2])),))


def _doubts(code: str) -> Iterator[Statement]:
    """One for each end, unless the code only declares its data and never names that end."""
    meanings = set(map(names.meaning, _UNQUOTED_NAME.findall(code)))
    for role in names.ROLES:
        if _ACTION.search(code) or any(m.role == role and not m.is_terse for m in meanings):
            yield Statement(role, 0, is_guess=True, doubt=f"the code leaves the {role} unclear")
