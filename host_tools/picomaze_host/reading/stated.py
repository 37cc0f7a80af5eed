"""What the words and code beside a grid say about its ends and its walls.

Whatever seems to place an end becomes a `Statement`. If its cell cannot be told the statement is
left empty, so that the file is refused rather than read with the wrong ends.
"""

import re
from bisect import bisect
from collections.abc import Iterator
from dataclasses import replace

from picomaze_host.reading import mentions, stated_in_code
from picomaze_host.reading.grid import Grid, Statement

_FROM_TO = re.compile(r"\b(?:(from)|to)(?= ?\(\d)", re.IGNORECASE)
_COLUMN_FIRST = re.compile(r"\b(?:x, ?y|col\w{0,3}, ?row)\b", re.IGNORECASE)
_X_IS_ROW = re.compile(r"\[[\w.]{0,12}x\]\[[\w.]{0,12}y\]", re.IGNORECASE)
_Y_IS_ROW = re.compile(r"\[[\w.]{0,12}y(?:\]\[|, ?)[\w.]{0,12}x\]", re.IGNORECASE)
_ANY_CELL = re.compile(
    r"[(\[] ?(\d\d?) ?, ?(\d\d?) ?[)\]]|(?:[:=] ?|^ ?[^\W\d]++[ ,;])(\d)[,; ] ?(\d)\b(?! ?[=:])",
    re.MULTILINE,
)
_WALL_WORD = r"(?:walls?|blocked|obstacles?)\b|墙|障碍|不通|不可|不能"
_FLOOR_WORD = r"(?:open|free|floor|paths?|passages?|roads?|empty|walkable)\b|通|路|可|空"
_MEANS = r"'?s? ?(?:[=:-]>?|is|are|means?|for|marks?|represents?|denotes?|表示|代表|为|是) ?"
_LEGEND = re.compile(
    rf"(?<![A-Za-z0-9.])([01]){_MEANS}(?:an? |the )?(?:({_WALL_WORD})|{_FLOOR_WORD})(?! ?[=:])"
    r"|\bwalls? ?(?:[=:]|is|are) ?([01])\b(?! ?[=:])",
    re.IGNORECASE,
)
_WALL_CONSTANT = re.compile(r"""(?:\bWALL\b|["']wall["']) ?[=:]? ?"?([01])\b(?! ?, ?\d)""")


def attach(grids: list[Grid], code: str, prose: str) -> None:
    """Give each grid what is said about it. `code` and `prose` keep the file's line numbers."""
    code, prose = (re.sub(r"[ \t]+", " ", text) for text in (code, prose))
    statements = stated_in_code.statements_in(code, grids)
    if _Y_IS_ROW.search(code) or _COLUMN_FIRST.search(prose):
        statements = [replace(s, may_be_transposed=True) for s in statements]
    elif _X_IS_ROW.search(code):
        statements = [replace(s, may_be_transposed=False) for s in statements]
    statements += _in_prose(prose)
    unstated = {"start", "exit"} - {statement.role for statement in statements}
    if line := _unexplained_cell(prose, grids, statements, is_comment=bool(code)):
        statements += [Statement(role, line) for role in sorted(unstated, reverse=True)]
    _share_out(grids, sorted(statements, key=lambda statement: statement.line))

    walls = set(_WALL_CONSTANT.findall(code))
    for digit, wall_word, wall_digit in _LEGEND.findall(prose):
        walls.add(wall_digit or (digit if wall_word else str(1 - int(digit))))
    if len(walls) == 1:
        for grid in grids:
            grid.stated_wall = min(walls)


def _in_prose(prose: str) -> Iterator[Statement]:
    """Statements such as "start (0,1)", "exit at row 4, column 2" and "from (1,1) to (5,5)"."""
    speaks_of_xy = bool(_COLUMN_FIRST.search(prose))
    halves = []
    for mention in mentions.mentions_in(
        _FROM_TO.sub(lambda word: "start" if word[1] else "exit", prose)
    ):
        value = re.sub(r"^ ?: ?\n", ":", mention.after).partition("\n")[0]
        cells, is_xy = mentions.pairs_in(value)
        lead = mentions.PAIR.split(value)[0]
        number = re.match(r"[ =:,;]*(\d{1,4})\b", value)
        if mention.axis and number:
            halves.append((mention, int(number[1])))
        elif len(cells) == 1 and re.fullmatch(r"\W{,4}" if mention.is_terse else r"\D{,30}", lead):
            yield Statement(mention.role, mention.line, cells, True, is_xy or speaks_of_xy)
        elif not mention.is_terse and (cells or _hints_at_place(mention.role, value[:40])):
            yield Statement(mention.role, mention.line)
    yield from mentions.joined(halves, may_count_from_one=True)


def _hints_at_place(role: str, words: str) -> bool:
    """As "start: A4" and "the exit is top right" do."""
    is_numbered = re.match(r"(?: ?[=:]| at| is) ?\w?\d", words)
    return bool(is_numbered) or mentions.names_unusual_side(role, words)


def _unexplained_cell(
    prose: str, grids: list[Grid], statements: list[Statement], *, is_comment: bool
) -> int | None:
    """The line of coordinates under a label that is not known. In comments, (0,1) is a step."""
    explained = {grid.size for grid in grids} | {cell for s in statements for cell in s.cells}
    for match in _ANY_CELL.finditer(prose):
        cell = int(match[1] or match[3]), int(match[2] or match[4])
        if cell not in explained and (max(cell) > 1 or not is_comment):
            return prose.count("\n", 0, match.start()) + 1
    return None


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
