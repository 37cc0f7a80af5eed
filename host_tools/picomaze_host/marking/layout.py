"""How a file of answers is laid out: what parts its cells, and which row has the headings."""

import re
from collections import Counter
from dataclasses import replace
from itertools import zip_longest

from picomaze import Refusal
from picomaze_host.marking.clues import Kind, clues_of, kind_of
from picomaze_host.marking.forms import is_plainly_a_walk
from picomaze_host.marking.headings import ASKING, topics_of
from picomaze_host.marking.lines import split_line
from picomaze_host.marking.records import DELIMITERS, Record, csv_records
from picomaze_host.marking.roles import Doubt, Settings
from picomaze_host.reading.grid import quoted

_ROWS_SAMPLED = 30
_MOST_COLUMNS = 200
_PLAIN_HEADING = re.compile(
    r"\W*((your|number|of|shortest) )*(answer|path|move|cell|count|solution)s?\W*\d*"
    r"|(your |full )?(name|student|pupil)",
    re.IGNORECASE,
)
_EXCUSE = re.compile(  # what a student writes in place of an answer
    r"\b(no (idea|clue|paths?|way|moves)|dunno|idk|(don.?t|not) (know|sure)|sorry)\b|^i \w",
    re.IGNORECASE,
)
_FILLERS = {"own", "not", "needed", "brief"}  # topics that any sentence may have
_OF_TITLES = {"maze", "which maze", "record", "time"}  # as in "Maze homework, class 7B"
_DATA = (Kind.WALK, Kind.NUMBER, Kind.MAZE_NAME, Kind.DATE)


def best_records(lines: list[str], settings: Settings) -> list[Record]:
    """By the delimiter that finds headings, and gives the greatest share of rows their width."""

    def fit(records: list[Record]) -> tuple[bool, float]:
        widths = Counter(record.width for record in records if record.width > 1)
        heading = _stated(records, settings) or _sure_heading(records)
        if heading and len(heading.cells) > 1:
            return True, widths[heading.width] / len(records)
        return False, max(widths.values(), default=0) / (len(records) or 1)

    text = "".join(lines)
    delimiters = [delimiter for delimiter in DELIMITERS if delimiter in text] or [","]
    return max((csv_records(lines, delimiter) for delimiter in delimiters), key=fit)


def heading_row(records: list[Record], settings: Settings) -> Record | None:
    """Raises Doubt if the first row could as well be a student's."""
    if settings.headings is not None:
        heading = _stated(records, settings)
        if settings.headings and not heading:
            raise Refusal(f"no row begins on line {settings.headings}, so it has no headings")
        return heading
    if heading := _sure_heading(records):
        return heading
    rows = [record for record in records[:_ROWS_SAMPLED] if len(record.cells) > 1]
    rows = rows or records
    if len(rows) > 1 and _could_be_headings(rows[0]) and any(map(_asks, rows[0].cells)):
        line = rows[0].line
        raise Doubt(
            f"does line {line}, {quoted(rows[0].text)}, hold the headings or a student's answer?",
            f"Say --headings {line}, or --headings 0 if there are none",
            {
                f"the headings (--headings {line})": replace(settings, headings=line),
                "a student's answer (--headings 0)": replace(settings, headings=0),
            },
        )
    return None


def is_table(records: list[Record]) -> bool:
    """For rows with no headings: whether most hold more than a name and one answer."""

    def is_wide(record: Record) -> bool:
        if len(record.cells) < 3:
            return len(record.cells) == 2 and kind_of(record.cells[0]) is Kind.WALK
        name, gap, answer = split_line(record.text)
        if isinstance(answer, Refusal):
            return any(kind_of(cell) in _DATA for cell in record.cells)
        return ":" not in gap and any(delimiter in name for delimiter in DELIMITERS)

    sample = [record for record in records[:_ROWS_SAMPLED] if len(record.cells) > 1]
    return 2 * sum(map(is_wide, sample)) > len(sample)


def has_answers(records: list[Record]) -> bool:
    """Whether a workbook's sheet could be the one to mark."""
    cells = (cell for record in records[:_ROWS_SAMPLED] for cell in record.cells[:_MOST_COLUMNS])
    return any(kind_of(cell) in _DATA for cell in cells)


def by_column(records: list[Record], width: int) -> list[list[str]]:
    """The first `width` columns' cells."""
    if width > _MOST_COLUMNS:
        raise Refusal(f"too many columns: the limit is {_MOST_COLUMNS}")
    rows = [[""] * width, *(record.cells[:width] for record in records)]
    return [list(column[1:]) for column in zip_longest(*rows, fillvalue="")]


def _asks(heading: str) -> bool:
    return bool(topics_of(heading) & ASKING)


def _stated(records: list[Record], settings: Settings) -> Record | None:
    return next((record for record in records if record.line == settings.headings), None)


def _sure_heading(records: list[Record]) -> Record | None:
    """The last row of headings above the answers. A title may look like headings too."""
    heading, is_below_data = None, False
    for at, record in enumerate(records[:_ROWS_SAMPLED]):
        if _could_be_headings(record):
            below = records[at + 1 : at + _ROWS_SAMPLED]
            if _has_known_words(record, heading, is_below_data) or (
                not heading and _stands_over_data(record, below)
            ):
                heading = record
            continue
        is_a_student = heading and len(record.cells) >= min(2, len(heading.cells))
        if is_a_student or any(map(is_plainly_a_walk, record.cells[:_MOST_COLUMNS])):
            break
        is_below_data = True
    return heading


def _could_be_headings(record: Record) -> bool:
    """A few of a wide row's headings may be numbers, as a quiz's points are."""
    if record.fault or len(record.cells) > _MOST_COLUMNS:
        return False
    is_labelled = len(record.cells) == 1 or ": " in record.cells[0]  # as in "Path 1: 2 moves, DR"
    if is_labelled and not isinstance(split_line(record.text).answer, Refusal):
        return False
    kinds = Counter(map(kind_of, record.cells))
    unlikely = kinds[Kind.NUMBER] + sum(bool(_EXCUSE.search(cell)) for cell in record.cells)
    if kinds[Kind.WALK] or kinds[Kind.MAZE_NAME] or kinds[Kind.DATE]:
        return False
    return 3 * unlikely < len(record.cells)


def _has_known_words(record: Record, above: Record | None, is_below_data: bool) -> bool:
    """`above` is an earlier row that could be the headings, and which this one would replace."""
    known = [topics for cell in record.cells if (topics := topics_of(cell) - _FILLERS)]
    if len(known) >= 2 and any(topics - _OF_TITLES for topics in known):
        return not above or 2 * len(known) > len(record.cells)
    return not (above or is_below_data) and any(map(_PLAIN_HEADING.fullmatch, record.cells))


def _stands_over_data(record: Record, below: list[Record]) -> bool:
    """Words over two columns of answers, numbers or dates are headings, in whatever language."""
    if not below or len(below[0].cells) > len(record.cells) or _could_be_headings(below[0]):
        return False
    columns = zip(record.cells, by_column(below, len(record.cells)), strict=True)
    return sum(bool(cell) and clues_of(cell, column).kind in _DATA for cell, column in columns) >= 2
