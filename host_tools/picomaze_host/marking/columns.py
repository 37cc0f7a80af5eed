"""Each column's role: what the user says, or else what its clues do. The rest is a Doubt."""

import re
from dataclasses import replace

from picomaze import Refusal
from picomaze_host.marking.clues import Clues, Kind, clues_of, kind_of, role_of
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

_SAY_NOTHING = {"brief", "own"}  # topics
_MOST_DOUBTS_LISTED = 20


def columns_of(
    headings: list[str], cells: list[list[str]], settings: Settings, needs_maze: bool
) -> list[Column]:
    """`cells` has a list for each column. Without headings, each of `headings` is empty."""
    headings = _with_questions(headings, cells)
    clues = [clues_of(*column) for column in zip(headings, cells, strict=True)]
    said = {_column_named(name, headings): role for name, role in settings.columns}
    roles = [said.get(at) or role_of(each) for at, each in enumerate(clues)]
    roles = [said.get(at) or _beside_the_rest(at, roles, clues) for at in range(len(roles))]
    if None in roles:
        raise _doubt(roles, clues, settings)
    if Role.NAME not in roles:
        unsaid = [at for at, role in enumerate(roles) if role is Role.SKIP and at not in said]
        for at in _stand_ins_for_a_name(unsaid, clues, has_id=Role.ID in roles):
            roles[at] = Role.NAME
    columns = [Column(at + 1, headings[at], role) for at, role in enumerate(roles) if role]
    _check(columns, needs_maze)
    return columns


def _with_questions(headings: list[str], cells: list[list[str]]) -> list[str]:
    """Moodle puts each question's text in the cells of "Question 1", beside "Response 1"."""
    renamed = {}
    for heading, column in zip(headings, cells, strict=True):
        response = heading.replace("Question", "Response")
        is_a_pair = re.fullmatch(r"Question \d+", heading) and response in headings
        if is_a_pair and kind_of(column[0]) is Kind.TEXT:
            renamed[response] = f"{' '.join(column[0].split())} ({response})"
    return [renamed.get(heading, heading) for heading in headings]


def _beside_the_rest(at: int, roles: list[Role | None], clues: list[Clues]) -> Role | None:
    """A column's role, given what each column seems to be on its own."""
    role, own = roles[at], clues[at]
    seen = list(zip(roles, (each.kind for each in clues), strict=True))
    walk_roles = [each for each, kind in seen if kind is Kind.WALK and each in QUESTIONS]
    if role is Role.LENGTH:
        if len(walk_roles) != 1:
            return None
        return Role.FEWEST if walk_roles == [Role.SHORTEST] else role
    if role is Role.MAZE and roles.count(Role.MAZE) > 1:
        return None
    if seen[at] == (Role.ANSWER, Kind.NUMBER) and seen.count(seen[at]) > 1:
        return None  # they cannot all be the number of paths
    if role is Role.PATH and len(walk_roles) > 1 and own.topics == {"question", "brief"}:
        return None  # "Response 1" and "Response 2" hide how their questions differ
    if role is None and not own.heading:
        if at == 0 and len(set(own.cells)) == len(own.cells) and len(roles) > 1:
            return Role.ID  # the rows are numbered
        if not set(roles) & set(QUESTIONS) and roles[1:].count(None) <= 1:
            return Role.ANSWER  # nothing else could be
    return role


def _stand_ins_for_a_name(skipped: list[int], clues: list[Clues], has_id: bool) -> list[int]:
    """Text under a heading with no known word; failing that, a team or a group."""
    texts = [at for at in skipped if clues[at].kind is Kind.TEXT]
    unknown = [at for at in texts if clues[at].topics <= _SAY_NOTHING]
    if not any(each.heading for each in clues):
        return unknown
    if unknown or has_id:
        return unknown[:1]
    return [at for at in skipped if clues[at].topics - _SAY_NOTHING == {"record"}][:1]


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


def _doubt(roles: list[Role | None], clues: list[Clues], settings: Settings) -> Doubt:
    """It asks about the first column in doubt, and its advice covers the others too."""

    def described(at: int) -> str:
        heading = f", {quoted(clues[at].heading)}" if clues[at].heading else ""
        example = " ".join(next(filter(None, clues[at].cells), "").split())
        return f"column {at + 1}{heading}, with cells such as {quoted(example)}"

    def possible(at: int) -> list[Role]:
        fitting = {Kind.WALK: WALK_ROLES, Kind.NUMBER: (*NUMBER_ROLES, Role.MAZE, Role.ID)}
        return [*fitting.get(clues[at].kind, (Role.ANSWER, Role.NAME, Role.MAZE)), Role.SKIP]

    def option(at: int) -> str:
        return f"Say --column {at + 1}=ROLE, where ROLE is one of: {', '.join(possible(at))}"

    first, *others = [at for at, role in enumerate(roles) if role is None][:_MOST_DOUBTS_LISTED]
    advice = [option(first), *(f"And {described(at)}? {option(at)}" for at in others)]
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
        raise Refusal(
            "no column holds answers: name one, as in --column 2=path, or give --headings LINE"
        )
    if roles.count(Role.MAZE) > 1:
        raise Refusal("only one column can name the maze")
    if needs_maze and Role.MAZE not in roles:
        raise Refusal("no column names each row's maze: say which does, as in --column 2=maze")
