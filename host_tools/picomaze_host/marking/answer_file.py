"""A file of answers, one a line, each perhaps after a name."""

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
_GAP = re.compile(r"(?:[\s,;:]|=(?!>))+")
_HEADING = re.compile(r"\b(answers?|paths?|moves|cells|count|solutions?|sep)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Entry:
    line: int
    name: str  # may be empty
    answer: Answer | Refusal  # why it cannot be read


def read_answers(data: bytes) -> list[Entry]:
    """Blank lines, `#` comments and headings are passed over."""
    if len(data) > MAX_BYTES:
        raise Refusal(f"too large: the limit is {MAX_BYTES:,} bytes")
    text = decode(data)
    if "\0" in text:
        raise Refusal("this is not text: save the answers as .txt or .csv")
    lines = {
        number: line.strip(" \t,;")
        for number, line in enumerate(text.split("\n"), 1)
        if line.strip(' \t,;"') and not line.lstrip().startswith("#")
    }
    if len(lines) > MOST_ANSWERS:
        raise Refusal(f"too many answers: the limit is {MOST_ANSWERS:,} lines")
    entries = [_entry(number, line) for number, line in lines.items()]
    while entries and _is_heading(entries[0], lines[entries[0].line]):
        del lines[entries.pop(0).line]
    if not entries:
        raise Refusal("there are no answers in it")
    whole = _one_answer(list(lines.values()), entries)
    return [Entry(entries[0].line, "", whole)] if whole else entries


def _is_heading(entry: Entry, line: str) -> bool:
    is_named = re.search(r":\s*\S", line)
    return isinstance(entry.answer, Refusal) and bool(_HEADING.search(line)) and not is_named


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
    failures = []
    for name, text in [("", line), *_splits(line)]:
        try:
            return Entry(number, name, read_answer(text))
        except Refusal as refusal:
            failures.append(Entry(number, name, refusal))
    return failures[:2][-1]  # with the shortest name, if there is one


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
