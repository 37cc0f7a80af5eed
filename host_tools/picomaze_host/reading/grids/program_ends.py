"""The ends that a program gives: by name, in a call, or in its test for having arrived."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from picomaze_host.reading.geometry import is_framed
from picomaze_host.reading.grid import Grid, Statement
from picomaze_host.reading.grids import names, prose
from picomaze_host.reading.grids.names import Meaning
from picomaze_host.reading.grids.values import LAST, Binding, Values

_SEARCH = re.compile(
    r"path|solve|maze|[db]fs|search|find|star|walk|route|explore|shortest", re.IGNORECASE
)
# Whole names, and words in names, whose numbers are known not to be cells.
_OTHER_NAMES = re.compile(
    r"(?i)min|max|for|if|while|print(?:f|ln)?|moves|steps|d[xyrc]?|"
    r"up|down|left|right|north|south|east|west"
)
_OTHER_WORDS = re.compile(
    r"(?:rand\w*|\w*range|\w*(?:pixel|size|plot|shape|colou?r|line)|rect\w*|oval|"
    r"circle|text|string|image|led|pin|spi|figure|dir|direction|delta|offset)s?"
)
_SHOWING = re.compile(r"(?i)print|show|draw|creat")  # what these are given need not be the ends
_COUNTS_FROM_ONE = re.compile(
    r"""= *+\[[\s.]*+(?:(?:-?\d++, *+)*+-?\d++[;\s]++-?\d++[ ,]|['"][^'"\n]*+['"] *+;)"""  # MATLAB
    r"|^ *+(?:end[;.]? *+$|end program|local \w|(?:%++|--) ?[A-Za-z]{2})"  # Julia, Fortran, Lua
    r"|[=(-] *+c\(|\[ ?1 ?\.\. ?\w"  # R and Pascal
    r"|^ *+\w++ *+= *+\{\s*+\{",  # braces with no type: Lua and Mathematica
    re.MULTILINE,
)
_COUNTS_FROM_ZERO = re.compile(r"^ *+(?:def |#include)|\bint \w++ ?[=;(\[]", re.MULTILINE)
_INDEXED = re.compile(
    r"(?i)\w\[[\w.]{,12}?([xy])(?: ?[-+] ?1)?(?:\]\[|, ?|\]\.\w{1,9}\()[\w.]{,12}?(?!\1)[xy]\b"
)


def statements_in(values: Values, grids: list[Grid], grid_names: set[str]) -> list[Statement]:
    """Names count most, then the arguments of a search, then a test. Any other cell is a doubt."""
    text = values.program.text
    from_one = bool(_COUNTS_FROM_ONE.search(text)) and not _COUNTS_FROM_ZERO.search(text)
    statements = list(_named(values))
    if len({s.role for s in statements}) == 2 and all(s.cells == ((0, 0),) for s in statements):
        statements = []  # variables that the program has yet to fill in
    loose, tests = list(_loose(values, grids, grid_names)), list(_arrivals(values))
    whole_searches = {s.line for s in loose if s.role == "exit"}  # these must agree with the names
    statements += [s for s in loose if s.role and s.line in whole_searches]
    for implied in (loose, tests):
        roles = {"", *(statement.role for statement in statements)}
        starts = {cell for s in statements if s.role == "start" for cell in s.cells}
        starts |= {(0, 0), (int(from_one), int(from_one))}
        found = [s for s in implied if s.role not in roles]
        statements += [s for s in found if s.role == "start" or starts.isdisjoint(s.cells)]
    statements = [s for s in statements if (s.role, s.cells) != ("exit", ((LAST, LAST),))]

    explained = {(0, 0)} | {cell for statement in statements for cell in statement.cells}
    for grid in grids:
        (height, width), inset = grid.size, int(is_framed(grid.rows))
        corners = [] if from_one else [(inset, inset), (height - 1 - inset, width - 1 - inset)]
        explained |= {grid.size, *corners}
    side = max(max(grid.size) for grid in grids) + from_one
    lines = [s.line for s in loose + tests for c in s.cells if c not in explained and max(c) < side]
    if lines:
        statements += prose.doubts(statements, min(lines))
    return [replace(s, may_count_from_one=from_one) for s in _ordered(statements, values)]


def _ordered(statements: list[Statement], values: Values) -> list[Statement]:
    """`maze[y][x]` tells that x is the column, and makes a bare pair doubtful."""
    rows = {letter.lower() for letter in _INDEXED.findall(values.program.text)}
    comments = values.program.comments.values()
    speaks_of_xy = "y" in rows or any(map(prose.COLUMN_FIRST.search, comments))
    ordered = []
    for statement in statements:
        if rows == {"y"} and statement.order == "xy":
            statement = replace(statement, order="column")
        elif rows == {"x"}:
            statement = replace(statement, order="row")
        elif speaks_of_xy and statement.order == "plain":
            statement = replace(statement, order="xy")
        ordered.append(statement)
    return ordered


def _meaning(binding: Binding) -> Meaning:
    name, subscript = names.meaning(binding.target.name), binding.target.items
    if len(subscript) == 1 and subscript[0].text in ("0", "1") and binding.sign == "=":
        return name._replace(axis=("row", "col")[int(subscript[0].text)], is_terse=False)
    return name


def _known(values: Values, binding: Binding) -> tuple[list[tuple[str, int]], bool]:
    """The numbers in a value that can be told, and whether that is all of it."""
    numbers = values.numbers(binding.value)
    known = [(axis, value) for axis, value in numbers if value is not None]
    return known, len(known) == len(numbers)


def _named(values: Values) -> Iterator[Statement]:
    halves = []
    for binding in values.bindings:
        name, line = _meaning(binding), binding.target.line
        is_built = binding.sign == "(" and bool(name.axis or binding.value[1:])
        is_built = is_built and not re.search("init|begin", binding.target.name)
        if not name.role or not (binding.sign == "=" or is_built):
            continue
        known, is_whole = _known(values, binding)
        is_zero = known == [("", 0)] and is_whole and not name.axis  # as in `{start: 0}`
        if is_zero or {value for _, value in known} == {-1}:
            continue  # a placeholder
        if name.axis and is_whole and len(known) == 1:
            halves.append((name, line, known[0][1]))
        elif is_whole and len(known) > 1 and not len(known) % 2:
            yield names.statement_of(name.role, line, known)
        elif not name.is_terse:
            text = values.program.source(binding.value)[:200]
            has_number = known or re.search(r"(?<![\w\[])\d", text)
            is_side = text[:1] in ("'", '"') and names.names_unusual_side(name.role, text)
            if is_side or (has_number and (is_whole or re.search("[-,]", text))):
                yield Statement(name.role, line)
    yield from names.joined(halves)


def _loose(values: Values, grids: list[Grid], grid_names: set[str]) -> Iterator[Statement]:
    """Cells under other names. Those that are passed to a search have a role."""
    sizes, halves = {grid.size for grid in grids}, []
    looped = {binding.target.text for binding in values.bindings if binding.sign == "in"}
    for binding in values.bindings:
        target, is_call = binding.target, binding.sign == "("
        name, line = target.name[:60], target.line
        has_grid = is_call and any(node.text in grid_names for node in binding.value)
        role, is_other = names.meaning(name).role, _is_no_place(name)
        is_named = role and binding.sign == "="
        if binding.sign not in ("=", "(", "in") or is_named or (is_other and not has_grid):
            continue
        known = _known(values, binding)[0]
        is_search = is_call and not (is_other or role) and _is_search(values, binding, looped)
        is_long = len(known) > (6 if is_search else 4)
        if binding.sign == "in" or (is_long and any(values.pairs(binding.value))):
            yield from _listed(values, binding, is_end=bool(role))
            continue
        if target.text == "[" and target.head and binding.value and binding.value[0].kind == "word":
            indices = values.numbers(target.head.items) + values.numbers(target.items)
            known = [("", n) for _, n in indices if n is not None]  # maze[3][0] = 2
        if tuple(value for _, value in known[:2]) in sizes:
            del known[:2]
        if len(known) > 6 or any(value < 0 for _, value in known):
            continue
        if is_search:
            for role, pair in (("start", known[:2]), ("exit", known[2:4])):
                if len(pair) == 2 and (role == "start" or pair[0][1] + pair[1][1] > 0):
                    yield names.statement_of(role, line, pair)
        elif len(known) == 1 and not is_call and (axis := names.meaning(name).axis):
            if name not in ("i", "j"):
                halves.append((Meaning("", axis, True), line, known[0][1]))
        elif len(known) in (2, 4) or (is_call and len(known) > 2):  # as in push(row, column, 0)
            is_held = role or has_grid or (len(known) == 2 and not is_call and not target.head)
            if is_held or max(value for _, value in known[:4]) > 1:  # else 0 and 1 are steps
                yield names.statement_of("", line, known[: 4 if known[3:] else 2])
    yield from names.joined(halves)


def _listed(values: Values, binding: Binding, *, is_end: bool) -> Iterator[Statement]:
    """Each cell that a loop goes through. Any other list may be a route, so its first and last."""
    pairs = list(values.pairs(binding.value))
    if binding.sign != "in":
        del pairs[1:-1]
    numbers = [number for pair in pairs for number in pair]
    if numbers and min(numbers) >= 0 and (is_end or max(numbers) > 1):  # else they are steps
        yield names.statement_of("", binding.target.line, [("", number) for number in numbers])


def _is_search(values: Values, call: Binding, looped: set[str]) -> bool:
    """Whether its first pair is the start. It is not, if the start is a name of unknown value."""
    name = call.target.name[:60]
    starts = [
        n for n in call.value if n.text in looped or names.meaning(n.text) == Meaning("start")
    ]
    is_known = all(value is not None for _, value in values.numbers(starts))
    return is_known and bool(_SEARCH.search(name)) and not _SHOWING.search(name)


def _is_no_place(name: str) -> bool:
    is_other_name = _OTHER_NAMES.fullmatch(name.rpartition(".")[2]) or name.endswith(".begin")
    return bool(is_other_name) or any(map(_OTHER_WORDS.fullmatch, names.words_in(name)))


def _arrivals(values: Values) -> Iterator[Statement]:
    """`x == 4 && y == 2` and `(x, y) == (4, 2)` give the exit. `here == (4, 2)` is a doubt."""
    tests = [b for b in values.bindings if b.sign in ("==", "===") and b.value]
    for test in tests:
        known, is_whole = _known(values, test)
        if not is_whole or len(known) != 2:
            continue
        if len(test.target.items) == 2:
            axis = names.meaning(test.target.items[0].text).axis
            yield names.statement_of("exit", test.target.line, [(axis, known[0][1]), known[1]])
        elif max(value for _, value in known) > 1:  # else it is a step
            yield names.statement_of("", test.target.line, known)
    for first, second in pairwise(tests):
        between = values.program.text[first.value[-1].end : second.target.start]
        if not re.fullmatch(r"\)?\s*(?:&&|and)\s*\(?", between):
            continue
        pair = [value for _, value in values.numbers(first.value) + values.numbers(second.value)]
        if len(pair) == 2 and pair[0] is not None and pair[1] is not None:
            axis, numbers = names.meaning(first.target.text).axis, (pair[0], pair[1])
            if axis or max(numbers) > 1:
                labelled = list(zip((axis, ""), numbers, strict=True))
                yield names.statement_of("exit" if axis else "", first.target.line, labelled)
