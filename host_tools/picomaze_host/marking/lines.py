"""Answers that stand one on a line, each perhaps after a name: `Ann: DDRR`, `1. DDRR`."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, pairwise
from typing import NamedTuple

from picomaze import Refusal
from picomaze_host.marking.clues import role_of_a_number, role_of_a_walk
from picomaze_host.marking.forms import (
    Answer,
    Cells,
    Count,
    Length,
    Moves,
    answer_or_refusal,
    is_move_word,
    is_plainly_a_walk,
    lone_cell,
)
from picomaze_host.marking.headings import topics_of
from picomaze_host.marking.roles import Entry, Role, Student
from picomaze_host.reading.finding.text import plain_text
from picomaze_host.reading.grid import quoted

_MOST_WORDS_IN_A_NAME = 12
_SIGNS = ",;:\N{FULLWIDTH COMMA}\N{FULLWIDTH SEMICOLON}\N{FULLWIDTH COLON}\N{IDEOGRAPHIC COMMA}"
_GAP = re.compile(rf"(?:[\s{_SIGNS}]|=(?!>))+")
_EDGES = " \t\n,;"


class Split(NamedTuple):
    name: str  # as written
    gap: str  # what parts it from the answer
    answer: Answer | Refusal

    @property
    def has_sign(self) -> bool:
        """Whether more than spaces part the two, as a colon, a comma or a tab does."""
        return bool(self.gap.strip(" "))


def students_in(lines: dict[int, str], heading: str = "") -> list[Student]:
    """`lines` are by their numbers. Each becomes a student, unless together they are one path."""
    splits = {number: split_line(line) for number, line in lines.items()}
    if whole := _one_answer([line.strip(_EDGES) for line in lines.values()], [*splits.values()]):
        return [Student(min(lines), "", [Entry(whole)])]
    may_be_named_by_number = any(map(_suggests_numbered_names, splits.values()))
    students: list[Student] = []
    for number, split in splits.items():
        name, answer = split.name, split.answer
        if may_be_named_by_number and isinstance(answer, Count) and name and not split.has_sign:
            name = lines[number]
            answer = Refusal("there is no answer; to give a count, put a colon before it")
        name = " ".join(re.sub('[,;"]', " ", name).split())
        if isinstance(answer, Length) and students and name in ("", students[-1].name):
            answer = _measuring(answer, students[-1].entries[0].answer)
        role = _role(name, answer) or _role(heading, answer) or Role.ANSWER
        students.append(Student(number, name, [Entry(answer, role)], maze=name))
    return students


def split_line(line: str) -> Split:
    """The longest ending that reads as an answer is the answer."""
    text = line.strip(_EDGES)
    whole = Split("", "", answer_or_refusal(text))
    if not isinstance(whole.answer, Refusal):
        return whole
    if re.fullmatch(rf"[^\t{_SIGNS}]+[\t{_SIGNS}][\s{_SIGNS}]*", line.lstrip()):
        return Split(text.rstrip(_SIGNS), ",", answer_or_refusal(""))  # as in "Team 2,"
    failures = []
    for split in _splits(text):
        if isinstance(split.answer, Refusal):
            failures.append(split)
        elif walk := next(filter(_is_long_walk, _GAP.split(split.name)), None):
            cause = f"there is more after {quoted(walk)}: give each answer a line, or a column"
            return Split(split.name.partition(walk)[0].strip(_EDGES + _SIGNS), "", Refusal(cause))
        elif not _is_half_an_answer(split):
            return split
    return next((split for split in failures if split.has_sign), whole)


def _measuring(length: Length, walk: Answer | Refusal) -> Length:
    """As the length of that walk, unless it says that it is the least or there is no walk."""
    if isinstance(walk, Moves | Cells) and not length.is_least:
        return replace(length, of=walk)
    return length


def _is_half_an_answer(split: Split) -> bool:
    """In `Ann: 3 or 2` and `Ann, not 2`, the name does not run on to just before the number."""
    if not isinstance(split.answer, Count) or ":" in split.gap:
        return False
    name = plain_text(split.name)
    return ": " in name or (bool(re.search("[:,;]", name)) and not split.has_sign)


def _is_long_walk(word: str) -> bool:
    """Initials such as DL and names such as WES are shorter."""
    return len(word) > 3 and is_plainly_a_walk(word)


def _suggests_numbered_names(split: Split) -> bool:
    """Beside `Team 1 DDRR` or `Ann: DDRR`, the line `Team 2` is a name and not a count."""
    is_a_walk = isinstance(split.answer, Moves | Cells)
    return is_a_walk and (split.has_sign or split.name[-1:].isdigit())


def _role(label: str, answer: Answer | Refusal) -> Role | None:
    """In place of a name, a program may print a label such as "Shortest path"."""
    topics = topics_of(label)
    if not topics & {"shortest", "stack"}:
        return None
    return role_of_a_walk(topics) if isinstance(answer, Moves | Cells) else role_of_a_number(topics)


def _one_answer(lines: list[str], splits: list[Split]) -> Answer | None:
    """A program may print its path a cell or a move to the line."""
    if len(lines) < 2:
        return None
    cells = [cell for line in lines if (cell := lone_cell(plain_text(line)))]
    if len(cells) == len(lines):
        # Bare pairs could as well be students' numbers and their counts.
        walks = all(abs(a - c) + abs(b - d) == 1 for (a, b), (c, d) in pairwise(cells))
        turns = all(len(set(numbers)) > 1 for numbers in zip(*cells, strict=True))
        return Cells(tuple(cells)) if not lines[0][0].isdigit() or (walks and turns) else None
    moves = [s.answer.letters for s in splits if isinstance(s.answer, Moves) and not s.name]
    return Moves("".join(moves)) if len("".join(moves)) == len(moves) == len(lines) else None


def _splits(line: str) -> Iterator[Split]:
    """Each way to take it as a name and then an answer: `Ann: DR`, `Ann,DR`, `1. DR`, `Ann DR`."""
    for match in islice(_GAP.finditer(line), _MOST_WORDS_IN_A_NAME):
        name, gap, text = line[: match.start()], plain_text(match[0]), line[match.end() :]
        ends_field = re.search("[,;]", gap) and not re.search("[,;]", name)
        if re.search("[:=\t]", gap) or ends_field or not _cuts_an_answer(name, text):
            yield Split(name, gap, answer_or_refusal(text))


def _cuts_an_answer(name: str, text: str) -> bool:
    """Whether the name would swallow the spoilt half of a list of moves or of cells."""
    if re.fullmatch(r"\d+[.)]", name):
        return False
    *_, last = words = [word.strip("'\"[") for word in _GAP.split(plain_text(name))]
    in_cells = re.search(r"[\d)\]>→]$", last) and re.match(r"[-\d(\[<→]", plain_text(text[:1]))
    return (
        bool(in_cells) or any(map(is_move_word, words)) or (len(last) == 1 and not last.isdigit())
    )
