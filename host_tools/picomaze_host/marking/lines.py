"""Lines such as `Ann: DDRR`, `1. DDRR` and `Ann: maze 7: DDRR`, as the rows of a table."""

import re
from dataclasses import replace
from itertools import islice, pairwise
from typing import NamedTuple

from picomaze import Refusal
from picomaze_host.marking.forms import (
    Count,
    Kind,
    Moves,
    answer_or_refusal,
    is_move_word,
    kind_of,
    lone_cell,
)
from picomaze_host.marking.headings import is_a_question
from picomaze_host.marking.records import Record
from picomaze_host.reading.grids.text import plain_text

_MOST_WORDS_IN_A_NAME = 12
_MOST_TITLE_LINES = 10
_COLONS = ":\N{FULLWIDTH COLON}"
_SIGNS = "\t,;\N{FULLWIDTH COMMA}\N{FULLWIDTH SEMICOLON}\N{IDEOGRAPHIC COMMA}"
_SIGN = re.compile(rf"[{_SIGNS}]|(?<!\d)[{_COLONS}]|[{_COLONS}](?!\d\d)|=(?!>)")  # not that of 9:30
_GAP = re.compile(rf"(?:\s|{_SIGN.pattern})+")
_NAME_ALONE = re.compile(  # "Team 2," and "Lulu -"
    rf"([^{_SIGNS}{_COLONS}]+?)(?:[{_SIGNS}{_COLONS}]| -)[-\u2013\s{_SIGNS}]*"
)
_AFTER_AN_INITIAL = re.compile(r"[A-Z]\.? +(\w+)")
_TWO_CELLS = re.compile(r"([^\t;:(]+)[\t;]([^\t;]*)")  # then a name may have commas
_MAZE = re.compile(rf"(.*?)[\s{_SIGNS}{_COLONS}]*\b(maze\W*\d+(?:\.txt)?)", re.IGNORECASE)


class Split(NamedTuple):
    name: str
    answer: str
    has_sign: bool = False  # more than spaces part the two, as in "Ann: 2", "Ann,2" or "1. 2"

    @property
    def is_read(self) -> bool:
        return not isinstance(answer_or_refusal(self.answer), Refusal)


def as_rows(records: list[Record]) -> list[Record]:
    """Split each line into cells: a name and a maze, if any line has one, and an answer."""
    records = _with_a_path_joined(records)
    splits = [split_line(record.text) for record in records]
    has_walks = any(kind_of(split.answer) is Kind.WALK for split in splits)
    has_names = any(split.name for split in splits)
    rows = []
    for record, (name, answer, has_sign) in zip(records, splits, strict=True):
        is_loose = name and not has_sign and isinstance(answer_or_refusal(answer), Count)
        is_a_name = not name and answer.istitle() and kind_of(answer) is Kind.TEXT
        if (has_walks and is_loose) or (has_names and is_a_name):
            name, answer = record.text, ""  # "Group 2" among paths, and "Dru" among names
        match = _MAZE.fullmatch(name[:200])
        name, maze = match.groups() if match else (name, "")
        rows.append([" ".join(re.sub('[,;"]', " ", name).split()), maze, answer])
    kept = [at for at in (0, 1) if any(row[at] for row in rows)] + [2]
    return [
        replace(record, cells=[row[at] for at in kept], width=len(kept))
        for record, row in zip(records, rows, strict=True)
    ]


def split_line(line: str) -> Split:
    """The longest ending that reads as an answer is the answer.

    After a name has met a sign, only a colon can end it: "Di,DR,2" is not Di DR's count.
    """
    text = line.strip(" \n" + _SIGNS)
    unread = Split("", text)
    if is_a_question(text):
        return unread
    if (blank := _NAME_ALONE.fullmatch(line.lstrip())) and kind_of(blank[1]) is Kind.TEXT:
        return Split(blank[1], "", True)
    if unread.is_read:
        return unread
    if (cells := _TWO_CELLS.fullmatch(line.lstrip())) and not _has_a_path(cells[1]):
        return Split(cells[1], cells[2].strip(), True)
    for gap in islice(_GAP.finditer(text), _MOST_WORDS_IN_A_NAME):
        name = text[: gap.start()]
        has_sign = bool(gap[0].strip(" ") or re.fullmatch(r"\d+[.)]", name))
        split = Split(name, text[gap.end() :], has_sign)
        if _has_a_path(name) or len(re.findall(f"[{_SIGNS}]", gap[0])) > 1:  # or an empty cell
            break
        is_closed = bool(_SIGN.search(name))
        if re.search("[:=]", plain_text(gap[0])) or not (is_closed or _cuts_an_answer(split)):
            if split.is_read:
                return split
            unread = split if has_sign and not is_closed else unread
    return unread


def _has_a_path(name: str) -> bool:
    """Whether a word reads as four moves or more, which DL or a name such as WES does not."""
    return any(len(word) > 3 and kind_of(word) is Kind.WALK for word in _GAP.split(name))


def _cuts_an_answer(split: Split) -> bool:
    """Whether the name would swallow the spoilt half of a list of moves or of cells, or the answer
    would swallow an initial, as in "Sam D DDRR"."""
    if split.has_sign:
        return False
    if (rest := _AFTER_AN_INITIAL.fullmatch(split.answer)) and len(set(rest[1])) > 1:
        return True
    *_, last = words = [word.strip("'\"[") for word in _GAP.split(plain_text(split.name))]
    ends_in_a_cell = re.search(r"[\d)\]>→]$", last) and not re.fullmatch(r"# ?\d+", split.name)
    if ends_in_a_cell and re.match(r"[-\d(\[<→]", plain_text(split.answer[:1])):
        return True
    is_initial = len(words) > 1 and len(words[-2]) > 1 and re.match(r"\w\w|[\d(]", split.answer)
    is_a_letter = len(last) == 1 and not last.isdigit()
    return any(map(is_move_word, words)) or (is_a_letter and not is_initial)


def _with_a_path_joined(records: list[Record]) -> list[Record]:
    """A program may print its path a cell or a move to the line, perhaps under a heading."""
    top = [is_a_question(record.text) for record in records[:_MOST_TITLE_LINES]]
    first = top.index(True) + 1 if any(top) else 0
    lines = [plain_text(record.text).strip(" \t,;") for record in records[first:]]
    if len(lines) < 2:
        return records
    cells = [cell for line in lines if (cell := lone_cell(line))]
    moves = [each.letters for each in map(answer_or_refusal, lines) if isinstance(each, Moves)]
    if len(cells) == len(lines):
        # Bare pairs could as well be students' numbers and their counts.
        walks = all(abs(a - c) + abs(b - d) == 1 for (a, b), (c, d) in pairwise(cells))
        turns = all(len(set(numbers)) > 1 for numbers in zip(*cells, strict=True))
        path = " ".join(map(str, cells)) if not lines[0][0].isdigit() or (walks and turns) else ""
    else:
        path = " ".join(moves) if len("".join(moves)) == len(moves) == len(lines) else ""
    return [*records[:first], replace(records[first], text=path)] if path else records
