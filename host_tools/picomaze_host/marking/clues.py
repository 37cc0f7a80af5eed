"""What one column's heading and cells say of its role, before the other columns are weighed."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from picomaze_host.marking.forms import ROUNDED, Count, Length, answer_or_refusal, is_plainly_a_walk
from picomaze_host.marking.headings import ASKING, topics_of
from picomaze_host.marking.roles import Role

_CELLS_SAMPLED = 200
_BOOKKEEPING = {"about", "record", "time"}


class Kind(Enum):
    """What a cell holds."""

    WALK = auto()
    NUMBER = auto()
    MAZE_NAME = auto()
    DATE = auto()
    TEXT = auto()
    NOTHING = auto()


@dataclass(frozen=True)
class Clues:
    heading: str
    topics: set[str]
    cells: list[str]
    kind: Kind  # the commonest but text, since a weak class may write mostly what cannot be read
    is_mostly_so: bool  # over half of the cells that are not blank are of that kind


def kind_of(cell: str) -> Kind:
    if re.fullmatch(r"maze\W*\d+(\.txt)?", cell, re.IGNORECASE):
        return Kind.MAZE_NAME
    if re.match(r"\d{1,4}([-/.]\d{1,2}[-/.]|/\d{1,2} )\d\d?(\d\d)?\b", cell):
        return Kind.DATE
    is_a_number = isinstance(answer_or_refusal(cell), Count | Length) or ROUNDED.fullmatch(cell)
    if is_a_number and re.search(r"\d", cell):  # "none" is a count, but also any column's blank
        return Kind.NUMBER
    if is_plainly_a_walk(cell):
        return Kind.WALK
    return Kind.TEXT if cell else Kind.NOTHING


def clues_of(heading: str, cells: list[str]) -> Clues:
    kinds = [kind_of(cell) for cell in list(filter(None, cells))[:_CELLS_SAMPLED]]
    telling = [kind for kind in Kind if kind in kinds and kind is not Kind.TEXT]
    kind = max(telling, key=kinds.count, default=Kind.TEXT if kinds else Kind.NOTHING)
    return Clues(heading, topics_of(heading), cells, kind, 2 * kinds.count(kind) > len(kinds))


def role_of(clues: Clues) -> Role | None:
    """None if it is in doubt."""
    topics, kind = clues.topics, clues.kind
    asks = bool(topics & (ASKING | {"many"}))
    if (kind is Kind.MAZE_NAME and clues.is_mostly_so) or ("which maze" in topics and not asks):
        return Role.MAZE
    if not asks and topics & (_BOOKKEEPING | {"id", "name"}):
        if kind is Kind.WALK and clues.is_mostly_so and "about" not in topics:
            return role_of_a_walk(topics)  # whatever the heading says, they look like answers
        if topics & _BOOKKEEPING:
            return Role.SKIP
        if "question" not in topics:
            return Role.ID if "id" in topics else Role.NAME
    if kind is Kind.WALK:
        return role_of_a_walk(topics) if clues.heading else Role.ANSWER
    if topics & _BOOKKEEPING:
        # "Time to find a path" is no question, but "Number of paths in your group's maze" is.
        may_ask = kind is Kind.NUMBER and ("many" in topics or role_of_a_number(topics))
        return None if may_ask else Role.SKIP
    if kind is Kind.NUMBER:
        return Role.COUNT if clues.heading.lower() == "count" else role_of_a_number(topics)
    is_one_text = len(set(clues.cells)) == 1 and clues.heading.startswith("Question")  # Moodle's
    if is_one_text or not (asks or topics >= {"question", "brief"}):
        return Role.SKIP
    # It is a question, and nothing in it can be read. Each of its rows must show as unmarked.
    return Role.ANSWER if kind is Kind.NOTHING or "brief" in topics else None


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
