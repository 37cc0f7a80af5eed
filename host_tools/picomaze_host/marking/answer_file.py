"""A file of answers: one a line, each perhaps after a name, or a table with headings."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise

from picomaze import Refusal
from picomaze_host.marking.forms import Answer, Cells, Moves, is_move_word, lone_cell, read_answer
from picomaze_host.reading import MAX_BYTES
from picomaze_host.reading.finding.text import decode

MOST_ANSWERS = 10_000

_MOST_WORDS_IN_A_NAME = 12
_EDGES = " \t,;"
_GAP = re.compile(r"(?:[\s,;:]|=(?!>))+")
_MOST_TITLE_LINES = 10
_ANSWER_HEADING = re.compile(
    r"\W*((an?|the|your|of|number|shortest|first) )*(answer|path|move|cell|count|solution)s?\W*\d*",
    re.IGNORECASE,
)
_NAME_HEADING = re.compile(r"name|student|pupil", re.IGNORECASE)


@dataclass(frozen=True)
class Entry:
    line: int
    name: str  # may be empty
    answer: Answer | Refusal  # why it cannot be read


def read_answers(data: bytes) -> list[Entry]:
    """Blank lines, `#` comments and titles are passed over."""
    if len(data) > MAX_BYTES:
        raise Refusal(f"too large: the limit is {MAX_BYTES:,} bytes")
    text = decode(data)
    if "\0" in text:
        raise Refusal("this is not text: save the answers as .txt or .csv")
    lines = {
        number: line
        for number, line in enumerate(text.split("\n"), 1)
        if line.strip(' \t,;"') and not line.lstrip().startswith(("#", "```"))
    }
    if len(lines) > MOST_ANSWERS:
        raise Refusal(f"too many answers: the limit is {MOST_ANSWERS:,} lines")
    entries = _under_headings(lines)
    if not entries:
        raise Refusal("there are no answers in it")
    return entries


def _under_headings(lines: dict[int, str]) -> list[Entry]:
    """What stands above a heading is a title, unless it is a walk: a title may end in a number."""
    for number, line in islice(lines.items(), _MOST_TITLE_LINES):
        below = {later: text for later, text in lines.items() if later > number}
        if _ANSWER_HEADING.fullmatch(line.strip()):
            return _line_by_line(below)
        for delimiter in "\t;,":
            headings = [field.strip(' "') for field in line.split(delimiter)]
            if any(map(_ANSWER_HEADING.fullmatch, headings)):
                return list(_table(headings, below, delimiter))
        if isinstance(_entry(number, line).answer, Moves | Cells):
            break
    return _line_by_line(lines)


def _table(headings: list[str], lines: dict[int, str], delimiter: str) -> Iterator[Entry]:
    """Each column that is headed as an answer is one."""
    columns = [at for at, heading in enumerate(headings) if _ANSWER_HEADING.fullmatch(heading)]
    names = [at for at, heading in enumerate(headings) if _NAME_HEADING.search(heading)]
    numbers = list(lines)
    reader = csv.reader((line + "\n" for line in lines.values()), delimiter=delimiter)
    try:
        for row in reader:
            last = len(headings) - 1  # it takes the rest of the row, if commas were not quoted
            row = [*(row + [""] * last)[:last], ",".join(row[last:]).rstrip(", ")]
            others = [field for at, field in enumerate(row) if at not in columns]
            name = " ".join(" ".join([row[at] for at in names] or others[:1]).split())
            for at in columns:
                label = f"{name} ({headings[at]})" if columns[1:] else name
                yield Entry(numbers[reader.line_num - 1], label.strip(), _answer(row[at]))
    except csv.Error as error:
        raise Refusal(f"line {numbers[reader.line_num - 1]}: {error}") from None


def _line_by_line(lines: dict[int, str]) -> list[Entry]:
    entries = [_entry(number, line) for number, line in lines.items()]
    whole = _one_answer([line.strip(_EDGES) for line in lines.values()], entries)
    return [Entry(entries[0].line, "", whole)] if whole else entries


def _one_answer(lines: list[str], entries: list[Entry]) -> Answer | None:
    """A program may print its path a cell or a move to the line."""
    if len(lines) < 2:
        return None
    cells = [cell for line in lines if (cell := lone_cell(line))]
    if len(cells) == len(lines):
        # Bare pairs could as well be students' numbers and their counts.
        walks = all(abs(a - c) + abs(b - d) == 1 for (a, b), (c, d) in pairwise(cells))
        turns = all(len(set(numbers)) > 1 for numbers in zip(*cells, strict=True))
        return Cells(tuple(cells)) if not lines[0][0].isdigit() or (walks and turns) else None
    moves = [e.answer.letters for e in entries if isinstance(e.answer, Moves) and not e.name]
    return Moves("".join(moves)) if len("".join(moves)) == len(moves) == len(lines) else None


def _entry(number: int, line: str) -> Entry:
    """The longest ending that reads as an answer is the answer."""
    line = line.strip(_EDGES)
    failures = []
    for name, text in [("", line), *_splits(line)]:
        entry = Entry(number, name, _answer(text))
        if not isinstance(entry.answer, Refusal):
            return entry
        failures.append(entry)
    return failures[:2][-1]  # with the shortest name, if there is one


def _answer(text: str) -> Answer | Refusal:
    try:
        return read_answer(text)
    except Refusal as refusal:
        return refusal


def _splits(line: str) -> Iterator[tuple[str, str]]:
    """Each way to take it as a name and then an answer: `Ann: DR`, `Ann,DR`, `1. DR`, `Ann DR`."""
    for gap in islice(_GAP.finditer(line), _MOST_WORDS_IN_A_NAME):
        name, text = line[: gap.start()], line[gap.end() :]
        ends_field = re.search("[,;]", gap[0]) and not re.search("[,;]", name)
        if re.search("[:=\t]", gap[0]) or ends_field or not _cuts_an_answer(name, text):
            yield " ".join(re.sub('[,;"]', " ", name).split()), text


def _cuts_an_answer(name: str, text: str) -> bool:
    """Whether the name would swallow the spoilt half of a list of moves or of cells."""
    if re.fullmatch(r"\d+[.)]", name):
        return False
    *_, last = words = [word.strip("'\"[") for word in _GAP.split(name)]
    in_cells = re.search(r"[\d)\]>→]$", last) and re.match(r"[-\d(\[<→]", text)
    return (
        bool(in_cells) or any(map(is_move_word, words)) or (len(last) == 1 and not last.isdigit())
    )
