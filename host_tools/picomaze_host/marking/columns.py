"""Each column's role, from its cells and its heading together. What they leave open is a Doubt."""

import re
from dataclasses import replace
from enum import Enum, auto

from picomaze import Refusal
from picomaze_host.marking.forms import ROUNDED, Count, Length, answer_or_refusal, is_plainly_a_walk
from picomaze_host.marking.headings import ASKING, topics_of
from picomaze_host.marking.roles import (
    MEANINGS,
    NUMBER_ROLES,
    QUESTIONS,
    WALK_ROLES,
    Column,
    Doubt,
    Role,
    Settings,
)
from picomaze_host.reading.grid import quoted

_CELLS_SAMPLED = 200
_SAY_NOTHING = {"brief", "own"}
_BOOKKEEPING = {"about", "record", "time"}


class Holds(Enum):
    """What the cells of a column are, for the most part."""

    WALKS = auto()
    NUMBERS = auto()
    MAZE_NAMES = auto()
    DATES = auto()
    TEXT = auto()
    NOTHING = auto()


def kind_of(cell: str) -> Holds:
    if re.fullmatch(r"maze\W*\d+(\.txt)?", cell, re.IGNORECASE):
        return Holds.MAZE_NAMES
    if re.match(r"\d{1,4}([-/.]\d{1,2}[-/.]|/\d{1,2} )\d\d?(\d\d)?\b", cell):
        return Holds.DATES
    is_a_number = isinstance(answer_or_refusal(cell), Count | Length) or ROUNDED.fullmatch(cell)
    if is_a_number and re.search(r"\d", cell):  # "none" is a count, but also any column's blank
        return Holds.NUMBERS
    if is_plainly_a_walk(cell):
        return Holds.WALKS
    return Holds.TEXT if cell else Holds.NOTHING


def holds(cells: list[str]) -> Holds:
    """The commonest kind but text, since a weak class may write mostly what cannot be read."""
    kinds = [kind_of(cell) for cell in list(filter(None, cells))[:_CELLS_SAMPLED]]
    if telling := [kind for kind in Holds if kind in kinds and kind is not Holds.TEXT]:
        return max(telling, key=kinds.count)
    return Holds.TEXT if kinds else Holds.NOTHING


def columns_of(
    headings: list[str], cells: list[list[str]], settings: Settings, needs_maze: bool
) -> list[Column]:
    """`cells` has a list for each column. Without headings, each of `headings` is empty."""
    headings = _with_questions(headings, cells)
    topics = [topics_of(heading) for heading in headings]
    kinds = [holds(column) for column in cells]
    roles = [_role(*clues) for clues in zip(headings, topics, kinds, strict=True)]
    _settle_by_the_rest(roles, headings, topics, kinds, cells)
    said = {_column_named(name, headings): role for name, role in settings.columns}
    if Role.MAZE in said.values():
        roles = [Role.SKIP if role is Role.MAZE else role for role in roles]
    roles = [said.get(at, role) for at, role in enumerate(roles)]
    if roles.count(Role.MAZE) > 1:
        roles = [said.get(at) if role is Role.MAZE else role for at, role in enumerate(roles)]
    if None in roles:
        raise _doubt(roles, headings, kinds, cells, settings)
    columns = [Column(at + 1, headings[at], role) for at, role in enumerate(roles) if role]
    _check(columns, needs_maze)
    return columns


def role_of_a_walk(topics: set[str]) -> Role | None:
    """What a heading with those topics asks for, if the answer is moves or cells."""
    if topics & {"other", "many"} or {"shortest", "stack"} <= topics:
        return None
    if "shortest" in topics:
        return None if "not" in topics else Role.SHORTEST
    if "stack" in topics:
        return Role.STACK
    if topics & (ASKING | {"maze"}):
        return Role.ANSWER if topics <= {"answer", "brief", "name", "own"} else Role.PATH
    return Role.PATH if topics >= {"question", "brief"} else None


def role_of_a_number(topics: set[str]) -> Role | None:
    """What a heading with those topics asks for, if the answer is a number."""
    if topics & {"other", "cells", "stack"}:
        return None
    if "moves" in topics:
        if "paths" in topics:
            return None
        if "shortest" in topics:
            return Role.FEWEST
        return Role.LENGTH if topics & {"brief", "own"} and "needed" not in topics else None
    if topics >= {"paths", "brief"} or ("many" in topics and topics & {"path", "paths"}):
        return Role.SHORTEST_COUNT if "shortest" in topics else Role.COUNT
    if topics >= {"shortest", "brief"}:
        return Role.FEWEST
    return Role.ANSWER if topics >= {"answer", "brief"} else None


def _with_questions(headings: list[str], cells: list[list[str]]) -> list[str]:
    """Moodle puts each question's text in the cells of "Question 1", beside "Response 1"."""
    texts = {
        heading.replace("Question", "Response"): " ".join(column[0].split())
        for heading, column in zip(headings, cells, strict=True)
        if re.fullmatch(r"Question \d+", heading) and kind_of(column[0]) is Holds.TEXT
    }
    return [f"{texts[each]} ({each})" if each in texts else each for each in headings]


def _role(heading: str, topics: set[str], kind: Holds) -> Role | None:
    """None if it is in doubt."""
    if kind is Holds.MAZE_NAMES or ("which maze" in topics and not topics & ASKING):
        return Role.MAZE
    if kind is Holds.DATES:
        return Role.SKIP if not topics & ASKING or topics & _BOOKKEEPING else None
    if not topics & (ASKING | {"many"}):
        if topics & _BOOKKEEPING:
            return Role.SKIP
        if topics & {"id", "name"} and "question" not in topics:
            return Role.ID if "id" in topics else Role.NAME
    if kind is Holds.WALKS:
        return role_of_a_walk(topics) if heading else Role.ANSWER
    if topics & _BOOKKEEPING:
        # "Time to find a path" is no question, but "Number of paths in your group's maze" is.
        may_ask = kind is Holds.NUMBERS and ("many" in topics or role_of_a_number(topics))
        return None if may_ask else Role.SKIP
    if kind is Holds.NUMBERS:
        return Role.COUNT if heading.lower() == "count" else role_of_a_number(topics)
    is_numbered_question = topics == {"question", "brief"} and not heading.startswith("Question")
    if not (topics & (ASKING | {"many"}) or is_numbered_question):
        return Role.SKIP
    # Nothing in it can be read. If it is a question, each of its rows must show as unmarked.
    return Role.ANSWER if kind is Holds.NOTHING or "brief" in topics else None


def _settle_by_the_rest(
    roles: list[Role | None],
    headings: list[str],
    topics: list[set[str]],
    kinds: list[Holds],
    cells: list[list[str]],
) -> None:
    """Change the roles that depend on what the other columns are."""
    walks = [at for at, kind in enumerate(kinds) if kind is Holds.WALKS and roles[at] in QUESTIONS]
    bare_numbers = [
        at for at, role in enumerate(roles) if role is Role.ANSWER and kinds[at] is Holds.NUMBERS
    ]
    for at, role in enumerate(roles):
        if role is Role.LENGTH and len(walks) != 1:
            roles[at] = None
        elif role is Role.LENGTH and roles[walks[0]] is Role.SHORTEST:
            roles[at] = Role.FEWEST
        elif at in bare_numbers and len(bare_numbers) > 1:
            roles[at] = None  # they cannot all be the number of paths
        elif at in walks and len(walks) > 1 and topics[at] == {"question", "brief"}:
            roles[at] = None  # "Response 1" and "Response 2" hide how their questions differ
        elif role not in QUESTIONS and "about" not in topics[at] and _is_mostly_walks(cells[at]):
            roles[at] = None  # the heading says that these are no answers, but they look it
    is_numbering = kinds[0] is Holds.NUMBERS and len(set(cells[0])) == len(cells[0])
    if roles[0] is None and not headings[0] and is_numbering:
        roles[0] = Role.ID
    if not any(headings) and not walks and roles.count(None) == 1:
        roles[roles.index(None)] = Role.ANSWER  # nothing else could be
    if Role.NAME not in roles:
        skipped = [at for at, role in enumerate(roles) if role is Role.SKIP]
        unknown = [at for at in skipped if kinds[at] is Holds.TEXT and topics[at] <= _SAY_NOTHING]
        if not any(headings):
            names = unknown
        elif unknown or Role.ID in roles:
            names = unknown[:1]
        else:  # teams or groups may be all that the rows are known by
            names = [at for at in skipped if topics[at] - _SAY_NOTHING == {"record"}][:1]
        for at in names:
            roles[at] = Role.NAME


def _is_mostly_walks(cells: list[str]) -> bool:
    sample = list(filter(None, cells))[:_CELLS_SAMPLED]
    return 2 * sum(map(is_plainly_a_walk, sample)) > len(sample)


def _column_named(name: str, headings: list[str]) -> int:
    """Its place from 0, given its number from 1, its heading, or a part of that."""
    if name.isdecimal() and len(name) < 6:
        if not 1 <= int(name) <= len(headings):
            raise Refusal(f"there is no column {name}: the range is 1 to {len(headings)}")
        return int(name) - 1
    wanted = " ".join(name.casefold().split())
    whole = [at for at, heading in enumerate(headings) if heading.casefold() == wanted]
    found = whole or [at for at, heading in enumerate(headings) if wanted in heading.casefold()]
    if len(found) != 1:
        how_many = "several headings have" if found else "no heading has"
        raise Refusal(f"{how_many} the words {quoted(name)}: give the column's number, from 1")
    return found[0]


def _doubt(
    roles: list[Role | None],
    headings: list[str],
    kinds: list[Holds],
    cells: list[list[str]],
    settings: Settings,
) -> Doubt:
    """It asks about the first column in doubt, and its advice covers them all."""

    def described(at: int) -> str:
        heading = f", {quoted(headings[at])}" if headings[at] else ""
        example = " ".join(next(filter(None, cells[at]), "").split())
        return f"column {at + 1}{heading}, with cells such as {quoted(example)}"

    def possible(at: int) -> list[Role]:
        fitting = {Holds.WALKS: WALK_ROLES, Holds.NUMBERS: (*NUMBER_ROLES, Role.MAZE, Role.ID)}
        return [*fitting.get(kinds[at], (Role.ANSWER, Role.NAME, Role.MAZE)), Role.SKIP]

    def option(at: int) -> str:
        return f"Say --column {at + 1}=ROLE, where ROLE is one of: {', '.join(possible(at))}"

    first, *others = [at for at, role in enumerate(roles) if role is None]
    advice = [option(first), *(f"And {described(at)}? {option(at)}" for at in others[:20])]
    choices = {
        f"{MEANINGS[role]} (--column {first + 1}={role})": replace(
            settings, columns=(*settings.columns, (str(first + 1), role))
        )
        for role in possible(first)
    }
    return Doubt(f"what is {described(first)}?", "\n".join(advice), choices)


def _check(columns: list[Column], needs_maze: bool) -> None:
    roles = [column.role for column in columns]
    if not set(roles) & set(QUESTIONS):
        raise Refusal("no column holds answers: name one with --column, as in --column 2=path")
    if roles.count(Role.MAZE) > 1:
        raise Refusal("only one column can name the maze")
    if needs_maze and Role.MAZE not in roles:
        raise Refusal("no column names each row's maze: say which does, as in --column 2=maze")
