"""What titles, notes and comments say about the grids beside them.

Whatever seems to place an end becomes a `Statement`. If its cell cannot be told it stays a doubt,
so that the user is asked rather than given the wrong ends.
"""

import re
from bisect import bisect
from collections.abc import Iterator
from dataclasses import replace

from picomaze import Refusal
from picomaze_host.reading.grid import Grid, Statement
from picomaze_host.reading.grids import names
from picomaze_host.reading.symbols import symbol_of

END_DIGITS = frozenset("23456789")  # what such a digit is said to be may make it either end
_MOST_CHARACTERS = 200_000
_MOST_GUESSES = 200
_COLUMN_FIRST = re.compile(r"\b(?:x, ?y|col\w{0,3}, ?row)\b", re.IGNORECASE)
_NAME = re.compile(r"起点|入口|终点|出口|(?<![A-Za-z0-9_])[A-Za-z_][A-Za-z0-9_.]*+")
_USUAL_CORNER = {"start": "(?:top|upper).left|左上", "exit": "(?:bottom|lower).right|右下"}
_FROM_TO = re.compile(r"\b(?:(from)|to)(?= ?\(\d)", re.IGNORECASE)
_AXIS = r"(?:\b(row|col|column|[rcxyij])\b\W{0,4})?"
_PAIR = re.compile(rf"(?i){_AXIS}(?<![\w.-])(\d{{1,4}})[ ,;\]\[\"']{{1,9}}{_AXIS}(\d{{1,4}})\b")
_ANY_CELL = re.compile(
    r"[(\[] ?(\d{1,3}) ?, ?(\d{1,3}) ?[)\]]"
    r"|(?:[:=] ?|^ ?[^\W\d]++[ ,;])(\d{1,3})[,; ] ?(\d{1,3})\b(?! ?[=:])"
)
_ROLE = (
    r"(?:(walls?\b|blocked|obstacles?\b|墙|障碍|不通|不可|不能)"
    rf"|((?:{names.ROLES['start']})(?![a-z]))|((?:{names.ROLES['exit']})(?![a-z]))"
    r"|((?:open|free|floor|paths?|passages?|roads?|empty|walkable)\b|通|路|可|空))"
)
_MEANS = r"(?:[=:-]>?|is|are|means?|(?:stands )?for|marks?|represents?|denotes?|表示|代表|为|是)"
_SYMBOL_FIRST = re.compile(
    rf"(?i)(?<![A-Za-z0-9.])(-?\d|[^\s'\"])['\"]?s? ?{_MEANS} ?(?:an? |the )?{_ROLE}(?! ?[=:])"
)
_ROLE_FIRST = re.compile(
    rf"(?i)\b{_ROLE} ?(?:[=:]|is|are) ?['\"]?(-?\d|[^\s(])(?!\w|,? ?\d| ?[=:])"
)
_DEFINED_DIGIT = re.compile(rf"\b\d ?{_MEANS} ?[^\W\d]|= ?\d\b")


def attach(grids: list[Grid], prose: dict[int, str], code: list[Statement] | None = None) -> None:
    """Give each grid what is said about it, by line. What `code` states wins over comments."""
    prose = {line: " ".join(text.split()) for line, text in sorted(prose.items()) if text.strip()}
    if sum(map(len, prose.values())) > _MOST_CHARACTERS:
        raise Refusal(f"too large: the limit for notes is {_MOST_CHARACTERS:,} characters")
    in_code = {statement.role for statement in code or [] if statement.is_sure}
    said = [replace(s, may_count_from_one=True) for s in _statements(prose)]
    statements = [s for s in said if s.role not in in_code] + (code or [])
    sizes = {grid.size for grid in grids}
    for line, text in prose.items():
        for cell in ((int(a or c), int(b or d)) for a, b, c, d in _ANY_CELL.findall(text)):
            if cell not in sizes and (max(cell) > 1 or code is None):  # else it is a step
                statements.append(Statement("", line, (cell,), may_count_from_one=True))
    stated = {cell[::way] for s in statements if s.role for cell in s.cells for way in (1, -1)}
    statements = [s for s in statements if s.role or stated.isdisjoint(s.cells)]
    if any(map(_COLUMN_FIRST.search, prose.values())):
        statements = [replace(s, order="either") if s.order == "plain" else s for s in statements]
    _share_out(grids, sorted(statements, key=lambda statement: statement.line))
    legend = _legend("\n".join(prose.values()))
    for grid in grids:
        grid.legend = grid.legend | legend | {s: r for s, r in grid.legend.items() if r != "?"}


def _statements(prose: dict[int, str]) -> Iterator[Statement]:
    """Such as "start (0,1)", "exit at row 4, column 2" and "from (1,1) to (5,5)"."""
    halves = []
    for line, text in prose.items():
        text = _FROM_TO.sub(lambda word: "start" if word[1] else "exit", text)
        if text.endswith(":"):
            text += prose.get(line + 1, "")
        found = [match for match in _NAME.finditer(text) if names.meaning(match[0]).role]
        for match, limit in zip(found, [*(m.start() for m in found[1:]), None], strict=False):
            name, value = names.meaning(match[0]), text[match.end() : limit][:400]
            pairs, lead = _PAIR.findall(value), _PAIR.split(value, 1)[0]
            if name.axis and (number := re.match(r"[ =:,;]*(\d{1,4})\b", value)):
                halves.append((name, line, int(number[1])))
            elif len(pairs) == 1 and re.fullmatch(r"\W{,4}" if name.is_terse else r"\D{,30}", lead):
                label, first, _, second = pairs[0]
                numbers = [(names.meaning(label).axis, int(first)), ("", int(second))]
                yield names.statement_of(name.role, line, numbers)
            elif not name.is_terse:
                is_numbered = pairs or re.match(r"(?: ?[=:]| at| is) ?\w?\d", value)
                is_usual = re.search(_USUAL_CORNER[name.role], value[:40], re.IGNORECASE)
                if is_numbered or (names.SIDE.search(value[:40]) and not is_usual):
                    yield Statement(name.role, line)
    yield from names.joined(halves)


def _legend(text: str) -> dict[str, str]:
    """From "0 = wall" and "exit: 2". A symbol that is given two roles has none."""
    claims = [(symbol, words) for symbol, *words in _SYMBOL_FIRST.findall(text)]
    claims += [(symbol, words[:3]) for *words, symbol in _ROLE_FIRST.findall(text)]
    roles: dict[str, set[str]] = {}
    for symbol, words in claims:
        found = {role for role, word in zip("#SE.", words, strict=False) if word}
        roles.setdefault(symbol_of(symbol), set()).update(found)
    unknown = dict.fromkeys(END_DIGITS & set("".join(_DEFINED_DIGIT.findall(text))), "?")
    return unknown | {symbol: min(found) for symbol, found in roles.items() if len(found) == 1}


def _share_out(grids: list[Grid], statements: list[Statement]) -> None:
    """With several grids, ends must stand above each or below each, or else they are guesses."""
    ends = [statement for statement in statements if statement.role and not statement.is_guess]
    firsts = [grid.lines[0] for grid in grids]
    are_below = bool(ends) and ends[0].line >= firsts[0]
    shares: list[list[Statement]] = [[] for _ in range(len(grids) + 1)]
    for statement in ends:
        shares[bisect(firsts, statement.line) - are_below].append(statement)
    if len(grids) == 1 or not all(shares[:-1]) or shares[-1]:
        shares = [[replace(s, is_guess=len(grids) > 1) for s in ends[:_MOST_GUESSES]]] * len(grids)
    guesses = {(s.role, s.cells): s for s in statements if s.is_guess or not s.role}
    for grid, share in zip(grids, shares, strict=False):
        grid.statements += share + list(guesses.values())[:_MOST_GUESSES]
