"""What the words and code beside a grid say about its ends and its walls.

Whatever seems to place an end becomes a `Statement`. If its cell cannot be told the statement is
left empty, so that the file is refused rather than read with the wrong ends.
"""

import re
from bisect import bisect
from collections.abc import Iterator
from dataclasses import replace

from picomaze_host.reading.constants import Constants, simplified
from picomaze_host.reading.grid import Cell, Grid, Statement

_START = re.compile("start(?:s|ing)?|begin|entry|entrance|source|src|origin|rukou|起点|入口")
_EXIT = re.compile("(?:end|exit|goal|target)s?|ending|finish|dest(?:ination)?|dst|chukou|终点|出口")
_ROLES = {"start": _START, "exit": _EXIT}
_INITIALS = {"s": "start"} | dict.fromkeys("egtf", "exit")
_AXES = dict.fromkeys(["row", "r", "i"], "row") | dict.fromkeys(["col", "column", "c", "j"], "col")
_AXES |= {"x": "x", "y": "y"}
_NOT_PLACES = {"time", "ms", "color", "colour", "char", "symbol", "pin", "led", "rgb"}

_NAME = re.compile(r"起点|入口|终点|出口|(?<![A-Za-z0-9_])[A-Za-z_][A-Za-z0-9_.]*+")
_NAME_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[^\W\d_]+")
_AXIS = r"(?:\b(row|col|column|[rcxyij])\b\W{0,4})?"
_PAIR = re.compile(
    rf"{_AXIS}(?<![\w.-])(\d{{1,4}})[\s,;\]\[\"]{{1,40}}\.?{_AXIS}(\d{{1,4}})\b", re.I
)
_ASSIGNED = re.compile(
    r"""["']?(?: ?\[\d?\]){0,2} ?(?:(?:: ?[\w\[\], ]{1,30})?=(?!=)|:|(?=[({]))"""
)
_SIDE = re.compile(r"top|bottom|upper|lower|left|right|cent|middle|\brow|\bcol|[左右][上下]", re.I)
_USUAL_CORNER = {
    "start": re.compile(r"(?:top|upper).left|左上", re.I),
    "exit": re.compile(r"(?:bottom|lower).right|右下", re.I),
}
_SEARCH = re.compile(r"path|solve|maze|[db]fs|search|find|star|walk|route|explore", re.I)
_CALL = re.compile(r"\b(\w++) ?\(((?:[^()\n]|\([^()\n]{0,40}+\)){1,80}+)\)")
_ARRIVAL = re.compile(
    r"\b([\w.]{1,20}+) ?===? ?([\w +-]{1,20}?)\)? ?(?:&&|and) ?\(?[\w.]{1,20} ?===? ?"
    r"(\w++(?: ?[-+] ?\w++)?)"
    r"|\(([\w.]{1,20}+), ?[\w.]{1,20}\) ?== ?\(([^,\n]{1,20}),([^)\n]{1,20})\)"
)
_WALL_WORD = r"(?:walls?|blocked|obstacles?)\b|墙|障碍|不通|不可|不能"
_FLOOR_WORD = r"(?:open|free|floor|paths?|passages?|roads?|empty|walkable)\b|通|路|可|空"
_MEANS = r"'?s? ?(?:[=:-]>?|is|are|means?|for|marks?|represents?|denotes?|表示|代表|为|是) ?"
_LEGEND = re.compile(
    rf"(?<![A-Za-z0-9.])([01]){_MEANS}(?:an? |the )?(?:({_WALL_WORD})|{_FLOOR_WORD})(?! ?[=:])"
    r"|\bwalls? ?(?:[=:]|is|are) ?([01])\b(?! ?[=:])",
    re.IGNORECASE,
)
_WALL_CONSTANT = re.compile(
    r"""(?:\bWALL\b|["']wall["'])[ \t]*+[=:]?[ \t]*+([01])\b(?![ \t]*+,[ \t]*+\d)"""
)


def attach(grids: list[Grid], code: str, prose: str) -> None:
    """Give each grid what is said about it. `code` and `prose` keep the file's line numbers."""
    size = grids[0].size if len(grids) == 1 else None
    code = simplified(code, size)
    constants = Constants(code)
    statements = [*_Text(code, constants).named(), *_Text(prose, None).named()]
    statements += _implied(_Text(code, constants), constants, statements, size)
    if not statements:
        statements = _Text(prose, None).unexplained(grids, is_comment=bool(code))
    _share_out(grids, sorted(statements, key=lambda statement: statement.line))

    walls = set(_WALL_CONSTANT.findall(code))
    for digit, wall_word, wall_digit in _LEGEND.findall(prose):
        walls.add(wall_digit or (digit if wall_word else str(1 - int(digit))))
    if len(walls) == 1:
        for grid in grids:
            grid.stated_wall = min(walls)


class _Text:
    """Code if it comes with its constants, and otherwise prose."""

    def __init__(self, text: str, constants: Constants | None) -> None:
        self.text = text
        self._constants = constants
        self._breaks = [match.start() for match in re.finditer("\n", text)]

    def line_at(self, offset: int) -> int:
        return bisect(self._breaks, offset - 1) + 1

    def named(self) -> Iterator[Statement]:
        """Statements such as `start = (0, 1)`, `int ex = 4, ey = 2` and "exit at row 4, col 2"."""
        names = [(m, *meaning) for m in _NAME.finditer(self.text) if (meaning := self._meaning(m))]
        halves: dict[str, tuple[int, dict[str, int]]] = {}
        for index, (name, role, axis) in enumerate(names):
            limit = names[index + 1][0].start() if index + 1 < len(names) else len(self.text)
            value = self._value(name, min(limit, name.end() + 400))
            line = self.line_at(name.start())
            if value is None:
                continue
            if axis and (number := re.match(r"[\s=:(]*+(\d{1,4})\b(?! ?[-+*/]|, ?\d)", value)):
                first_line, axes = halves.setdefault(role, (line, {}))
                if axis in axes:
                    yield Statement(role, first_line)
                axes[axis] = int(number[1])
                if len(axes) == 2:
                    del halves[role]
                    yield self._statement(role, first_line, [list(axes.items())])
            elif statement := self._placed(name[0], role, line, value):
                yield statement
        yield from (Statement(role, line) for role, (line, _) in halves.items())

    def _meaning(self, name: re.Match[str]) -> tuple[str, str] | None:
        """The end that a name stands for, and which half of its coordinates if only one."""
        parts = [part.lower() for part in _NAME_PART.findall(name[0][:60])]
        if len(parts) == 1 and len(parts[0]) == 2 and parts[0] not in ("ti", "fi"):
            parts = list(parts[0])
        axis = next((_AXES[part] for part in parts if part in _AXES), "")
        role = next(
            (r for part in parts for r, word in _ROLES.items() if word.fullmatch(part)), None
        )
        if not role and len(parts) == 1 + bool(axis):
            role = next((_INITIALS[part] for part in parts if part in _INITIALS), None)
        if not role and self._constants is None and name[0].lower() in ("from", "to"):
            is_placed = re.match(r" ?\(\d", self.text[name.end() : name.end() + 3])
            role = ("start" if name[0].lower() == "from" else "exit") if is_placed else None
        return (role, axis) if role and _NOT_PLACES.isdisjoint(parts) else None

    def _value(self, name: re.Match[str], limit: int) -> str | None:
        """What follows a name: to the end of the line, the statement or its own brackets."""
        text = self.text[name.end() : limit]
        if self._constants is None:
            first, _, rest = text.partition("\n")
            return first + rest.partition("\n")[0] if not first.strip(" :") else first
        if assigned := _ASSIGNED.match(text):
            text = text[assigned.end() :]
        elif not self.text[max(name.start() - 12, 0) : name.start()].rstrip().endswith("#define"):
            return None
        depth = 0
        for offset, character in enumerate(text):
            depth += (character in "([{") - (character in ")]}")
            ends_item = character == "," and not re.match(r", ?\d", text[offset : offset + 3])
            if depth < 0 or character == ";" or (depth == 0 and (character == "\n" or ends_item)):
                text = text[:offset]
                break
        is_call = bool(assigned) and assigned is not None and not assigned[0].strip()
        return None if is_call and "," not in text else self._constants.substitute(text)

    def _placed(self, name: str, role: str, line: int, value: str) -> Statement | None:
        is_terse = len(name) <= 2 and name.isascii() and name.lower() != "to"
        pairs = list(_PAIR.finditer(value))
        rest = _PAIR.sub("", value)
        if self._constants is None:
            lead = value[: pairs[0].start()] if pairs else value
            if pairs and len(lead) <= (4 if is_terse else 30) and not re.search(r"\d", lead):
                is_clear = len(pairs) == 1 or name.lower().endswith("s")
                return (
                    self._statement(role, line, _axes(pairs)) if is_clear else Statement(role, line)
                )
            is_hinted = _SIDE.search(value[:40]) and not _USUAL_CORNER[role].search(value[:40])
            is_hinted = is_hinted or bool(re.match(r"(?: ?[=:]| at| is) ?[A-Za-z]?\d", value))
            return Statement(role, line) if (pairs or is_hinted) and not is_terse else None
        rest = re.sub(r"\bnew\b|[\w.:<>]++(?= ?[({\[])", "", rest)
        if pairs and not re.search(r"\w", rest):
            return self._statement(role, line, _axes(pairs))
        if is_terse or re.fullmatch(r"[\W1]*-1[\W1]*", value):  # -1 holds the place for a search
            return None
        is_hinted = _SIDE.search(value) and '"' in value and not _USUAL_CORNER[role].search(value)
        has_number = re.search(r"(?<![\w\[])\d", value)
        is_placed = has_number and (
            "," in value or not re.search(r"[^\W\d]", value) or "-" in value
        )
        return Statement(role, line) if is_placed or is_hinted else None

    def _statement(self, role: str, line: int, pairs: list[list[tuple[str, int]]]) -> Statement:
        cells = tuple(
            (second, first) if axis in ("col", "y") else (first, second)
            for (axis, first), (_, second) in pairs
        )
        is_xy = any(axis in ("x", "y") for pair in pairs for axis, _ in pair)
        is_xy |= self._constants is None and self._speaks_of_xy(line)
        return Statement(role, line, cells, self._constants is None, is_xy)

    def _speaks_of_xy(self, line: int) -> bool:
        start = self._breaks[line - 3] if line > 2 else 0
        return bool(re.search(r"\b(?:x, ?y|col\w*, ?row)\b", self.text[start : start + 200], re.I))

    def unexplained(self, grids: list[Grid], *, is_comment: bool) -> list[Statement]:
        """Coordinates under a label that is not known. In comments, small ones are directions."""
        sizes = {grid.size for grid in grids}
        for match in re.finditer(
            r"[(\[] ?(\d\d?) ?, ?(\d\d?) ?[)\]]|[:=] ?(\d)[, ] ?(\d)\b", self.text
        ):
            cell = int(match[1] or match[3]), int(match[2] or match[4])
            if cell not in sizes and (max(cell) > 1 or not is_comment):
                return [Statement(role, self.line_at(match.start())) for role in ("start", "exit")]
        return []


def _axes(pairs: list[re.Match[str]]) -> list[list[tuple[str, int]]]:
    return [
        [(_AXES.get((pair[n] or "").lower(), ""), int(pair[n + 1])) for n in (1, 3)]
        for pair in pairs
    ]


def _implied(
    code: _Text, constants: Constants, named: list[Statement], size: Cell | None
) -> list[Statement]:
    """Ends with no name: those in `solve(maze, 0, 1, 4, 2)` and `if (x == 4 && y == 2)`."""
    found = []
    for call in _CALL.finditer(code.text):
        if not _SEARCH.search(call[1]) or re.search(
            "print|show|draw|init|new|creat", call[1], re.I
        ):
            continue
        items = [constants.value(item) for item in re.split(r"[,(){}\[\]]", call[2])]
        numbers = [number for number in items if number is not None]
        if tuple(numbers[:2]) == size:
            del numbers[:2]
        is_written = bool(re.search(r"(?<![\w+-])(?<![+-] )\d", call[2]))
        if is_written and len(numbers) >= 2:
            roles = ("start", "exit") if len(numbers) >= 4 else ("start",)
            for role, row, column in zip(roles, numbers[::2], numbers[1::2], strict=False):
                found.append(Statement(role, code.line_at(call.start()), ((row, column),), False))
    starts = {(0, 0)} | {cell for s in named + found if s.role == "start" for cell in s.cells}
    if all(statement.role != "exit" for statement in found):
        for test in _ARRIVAL.finditer(code.text):
            name, *texts = filter(None, test.groups())
            first, second = (constants.value(text) for text in texts)
            if first is not None and second is not None and (first, second) not in starts:
                cell = (second, first) if name.lower().startswith("c") else (first, second)
                found.append(Statement("exit", code.line_at(test.start()), (cell,), False))
    roles_named = {statement.role for statement in named}
    return [statement for statement in found if statement.role not in roles_named]


def _share_out(grids: list[Grid], statements: list[Statement]) -> None:
    """With several grids, statements must stand above each, or else below each."""
    if not statements:
        return
    firsts = [grid.lines[0] for grid in grids]
    are_above = statements[0].line < firsts[0]
    shares: list[list[Statement]] = [[] for _ in range(len(grids) + 1)]
    for statement in statements:
        shares[bisect(firsts, statement.line) - (not are_above)].append(statement)
    is_clear = all(shares[:-1]) and not shares[-1]
    unclear = list({s.role: replace(s, cells=()) for s in reversed(statements)}.values())
    for grid, share in zip(grids, shares, strict=False):
        grid.statements += statements if len(grids) == 1 else share if is_clear else unclear
