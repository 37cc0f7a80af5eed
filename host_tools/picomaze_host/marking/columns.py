"""Each column's role: what the user says, or what its heading and cells agree on, or a Doubt."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from picomaze import Refusal
from picomaze_host.marking.forms import Kind, Length, answer_or_refusal, kind_of
from picomaze_host.marking.headings import is_about_a_question, roles_hinted, roles_meant
from picomaze_host.marking.roles import (
    MEANINGS,
    QUESTIONS,
    SHEET_QUESTIONS,
    WALK_ROLES,
    Column,
    Doubt,
    Role,
    Settings,
)
from picomaze_host.reading.grid import quoted

_CELLS_SAMPLED = 200


class _Clues:
    """What one column shows of its role."""

    def __init__(self, heading: str, cells: list[str]) -> None:
        self.heading = heading
        self.cells = list(filter(None, cells))[:_CELLS_SAMPLED]
        self.kinds = Counter(map(kind_of, self.cells))
        self.kind = max(self.kinds, key=self.kinds.__getitem__, default=Kind.NOTHING)
        first = " ".join(self.cells[0].split()) if self.cells else ""
        self.example = f"cells such as {quoted(first)}" if first else "blank cells"

    def fitting(self, roles: Iterable[Role]) -> list[Role]:
        """Those that suit the cells which can be read."""
        walks, numbers = self.kinds[Kind.WALK], self.kinds[Kind.NUMBER]
        if walks > numbers:
            return [role for role in roles if role in (*WALK_ROLES, Role.ANSWER)]
        return [role for role in roles if walks == numbers or role not in WALK_ROLES]

    def own_role(self) -> Role | None:
        """None if it is in doubt. A weak class may write mostly what cannot be read."""
        if meant := roles_meant(self.heading):
            is_certain = self.kind is Kind.TEXT or is_about_a_question(self.heading)
            return next(iter(self.fitting(meant)), meant[0] if is_certain else None)
        if self.kind is Kind.MAZE_NAME:
            return Role.MAZE
        is_blank = self.kind is Kind.NOTHING and not self.heading
        return Role.SKIP if is_blank or self.kind is Kind.DATE else None


def columns_of(
    headings: list[str], cells: list[list[str]], settings: Settings, needs_maze: bool
) -> list[Column]:
    """`cells` has a list for each column. Without headings, each of `headings` is empty.

    What is said of one column changes no other, so one round of options settles every doubt.
    """
    headings = list(headings)
    clues = [_Clues(*column) for column in zip(headings, cells, strict=True)]
    roles = [each.own_role() for each in clues]
    for at, (left, right) in enumerate(pairwise(clues)):
        # Moodle puts each question's text in the cells of "Question 1", beside "Response 1".
        is_a_pair = re.fullmatch(r"Question (\d+) Response \1", f"{left.heading} {right.heading}")
        if is_a_pair and left.kind is Kind.TEXT and len(set(left.cells)) == 1:
            headings[at + 1] = right.heading = " ".join(left.cells[0].split())
            roles[at : at + 2] = Role.SKIP, right.own_role()
    roles = [_beside_the_rest(role, roles, each) for role, each in zip(roles, clues, strict=True)]
    _fill_in_by_place(roles, clues, needs_maze)
    for name, role in settings.columns:
        roles[_column_named(name, headings)] = role
    if None in roles:
        raise _doubt(roles, clues, settings, needs_maze)
    if not set(roles) & set(QUESTIONS):
        raise Refusal("no column holds answers: name one, as in --column 2=path")
    if roles.count(Role.MAZE) > 1:
        raise Refusal("only one column can name the maze")
    if needs_maze and Role.MAZE not in roles:
        raise Refusal("no column names each row's maze: say which does, as in --column 2=maze")
    return [
        Column(at + 1, headings[at], role, clues[at].example)
        for at, role in enumerate(roles)
        if role
    ]


def _beside_the_rest(role: Role | None, roles: list[Role | None], own: _Clues) -> Role | None:
    """A column's role, given what each column seems to be on its own."""
    if role is Role.LENGTH:
        walk_roles = [each for each in roles if each in (*WALK_ROLES, Role.ANSWER)]
        if len(walk_roles) != 1:
            return None
        return Role.FEWEST if walk_roles == [Role.SHORTEST] else role
    is_unique = role is Role.MAZE or (role is Role.ANSWER and own.kind is Kind.NUMBER)
    return None if is_unique and roles.count(role) > 1 else role


def _fill_in_by_place(roles: list[Role | None], clues: list[_Clues], needs_maze: bool) -> None:
    """A row begins with who it is from. With no headings, its one answer follows."""
    for at, own in enumerate(clues[:-1]):
        is_numbering = own.kind is Kind.NUMBER and len(set(own.cells)) == len(own.cells)
        is_named = Role.NAME in roles or Role.ID in roles
        may_be_a_name = not own.heading or not (is_named or roles_hinted(own.heading))
        if roles[at] is None and own.kind is Kind.TEXT and may_be_a_name:
            roles[at] = Role.NAME
        elif roles[at] is None and is_numbering and not (at or own.heading):
            roles[at] = None if needs_maze and Role.MAZE not in roles else Role.ID
        if roles[at] is None or roles[at] in QUESTIONS:
            break
    if not any(each.heading for each in clues):
        unknown = [at for at, role in enumerate(roles) if role is None] or [len(roles) - 1]
        walks = [at for at in unknown if clues[at].kind is Kind.WALK]
        at, *others = walks or unknown
        roles[at] = None if others or _mixes_paths_and_lengths(clues[at]) else Role.ANSWER
    if not {Role.NAME, Role.ID} & set(roles):
        for at, own in enumerate(clues):
            is_bare_text = roles[at] is None and own.kind is Kind.TEXT and not own.heading
            if is_bare_text or Role.NAME in roles_meant(own.heading)[1:]:  # as "Team" may be
                roles[at] = Role.NAME
                break


def _mixes_paths_and_lengths(own: _Clues) -> bool:
    """Among paths, "Length: 12" may measure the one above, or it may be the fewest moves."""
    answers = map(answer_or_refusal, own.cells if own.kinds[Kind.WALK] else [])
    return any(isinstance(answer, Length) and not answer.is_least for answer in answers)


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


def _guess(own: _Clues, taken: list[Role | None], needs_maze: bool) -> Role:
    """What to offer first. With a folder, the questions are likely those of homework's sheet."""
    free = [role for role in roles_hinted(own.heading) if role in QUESTIONS or role not in taken]
    if free == [Role.NAME] or own.kind not in (Kind.WALK, Kind.NUMBER):
        return Role.SKIP if Role.NAME in taken else Role.NAME
    if needs_maze:
        free += [role for role in (Role.MAZE, *SHEET_QUESTIONS) if role not in taken]
    return own.fitting([*free, Role.PATH, Role.SKIP])[0]


def _doubt(
    roles: list[Role | None], clues: list[_Clues], settings: Settings, needs_maze: bool
) -> Doubt:
    """It asks about the first column in doubt, and its advice covers them all."""
    questions = []
    guesses: dict[str, Role] = {}
    for at, own in enumerate(clues):
        if roles[at] is None:
            heading = f", {quoted(own.heading)}" if own.heading else ""
            questions.append(f"what is column {at + 1}{heading}, with {own.example}?")
            guesses[str(at + 1)] = _guess(own, [*roles, *guesses.values()], needs_maze)
    number, guess = next(iter(guesses.items()))
    choices = {
        role.value: (MEANINGS[role], replace(settings, columns=(*settings.columns, (number, role))))
        for role in (guess, *Role)
    }
    options = " ".join(f"--column {number}={role}" for number, role in guesses.items())
    advice = [f"And {question}" for question in questions[1:]]
    advice += [f"The roles are {', '.join(Role)}.", f"Check this guess, and add it: {options}"]
    return Doubt(questions[0], "\n".join(advice), choices)
