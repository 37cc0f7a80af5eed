"""How a file of answers is laid out: its cells, its comments, its title and its headings."""

import re
from collections import Counter
from statistics import multimode

from picomaze import Refusal
from picomaze_host.marking.forms import Kind, kind_of
from picomaze_host.marking.headings import is_a_question, roles_meant
from picomaze_host.marking.lines import Split, as_rows, split_line
from picomaze_host.marking.records import DELIMITERS, MOST_COLUMNS, Record, csv_records
from picomaze_host.marking.roles import Doubt, Role, Settings
from picomaze_host.reading.grid import quoted

_ROWS_SAMPLED = 30
_DATA = {Kind.WALK, Kind.NUMBER, Kind.MAZE_NAME, Kind.DATE}


def best_records(lines: list[str], settings: Settings) -> list[Record]:
    """Split the lines at the best delimiter: one that finds headings, and gives even rows."""

    def fit(records: list[Record]) -> tuple[bool, float]:
        widths = Counter(record.width for record in records if record.width > 1)
        return _is_headed(records, settings), max(widths.values(), default=0) / (len(records) or 1)

    text = "".join(lines)
    delimiters = [delimiter for delimiter in DELIMITERS if delimiter in text] or [","]
    return max((csv_records(lines, delimiter) for delimiter in delimiters), key=fit)


def chosen_sheet(sheets: dict[str, list[Record]], title: str | None) -> list[Record]:
    """The rows of the sheet with that title, or else of the only sheet that has answers."""
    filled = [title for title, rows in sheets.items() if rows]
    titles = [t for t in filled if any(map(_holds_an_answer, sheets[t][:_ROWS_SAMPLED]))] or filled
    if title is None and len(titles) > 1:
        advice = "Add " + " or ".join(f"--sheet {quoted(title)}" for title in titles)
        raise Doubt("sheet", "which sheet is to be marked?", dict.fromkeys(titles, ""), [advice])
    if title is not None and title not in sheets:
        known = ", ".join(map(quoted, sheets))
        raise Refusal(f"there is no sheet {quoted(title)}: the sheets are {known}")
    return sheets.get(title or "".join(titles), [])


def table_of(
    records: list[Record], settings: Settings
) -> tuple[list[str], list[Record], list[int]]:
    """A heading for each column, which may be empty; the students' rows; the lines passed over.

    Raises Doubt unless it is sure which row has the headings, or that none has.
    """
    rows: list[Record] = []
    for record in records:
        if not _is_comment(record, is_at_top=not rows):
            rows.append(record)
    is_table = _is_headed(rows, settings) or sum(map(_vote, rows[:_ROWS_SAMPLED])) > 0
    passed_over = {record.line for record in records} - {row.line for row in rows}
    rows = rows if is_table else as_rows(rows)
    line = _headings_line(rows) if settings.headings is None else settings.headings
    heading = next((row for row in rows if row.line == line), None)
    if line and not heading:
        raise Refusal(f"no row begins on line {line}, so it has no headings")
    passed_over |= {row.line for row in rows if row.line < line}
    rows = [row for row in rows if row.line > line]
    if not rows:
        raise Refusal("there are no answers in it")
    if heading and len(heading.cells) > 1:
        headings = [" ".join(cell.split()) for cell in heading.cells]
        width = max(len(headings), min(heading.width, max(len(row.cells) for row in rows)))
    else:
        headings = heading.cells if heading and not is_table else []
        passed_over |= {line} if heading and is_table else set()  # one cell above many is a title
        width = _commonest([row.width for row in rows if row.width > 1])
    if width > MOST_COLUMNS:
        raise Refusal(f"too many columns: the limit is {MOST_COLUMNS}")
    return headings + [""] * (width - len(headings)), rows, sorted(passed_over)


def _headings_line(rows: list[Record]) -> int:
    """The line of the headings, or 0. Only a title, narrower and with no answer, may precede it."""
    sample = rows[:_ROWS_SAMPLED]
    full = max(2, _commonest([len(_filled(row)) for row in sample]))
    top: list[Record] = []  # the rows that could be the headings
    for row in sample:
        if _is_headings(row):
            return row.line
        if _holds_an_answer(row):
            break
        if row.cells[-1] and not re.search(r": +\S", row.text):  # unlike "Ann," and "Ann: no idea"
            top.append(row)
        if len(_filled(row)) >= full:
            break
    later = [row for row in sample if _is_headings(row)][:1]
    if top and not later and len(_filled(top[-1])) == 1 and is_a_question(top[-1].cells[-1]):
        return top[-1].line
    if len(rows) < 2 or not (top or later):
        return 0
    some = {str(row.line): f"the headings are {quoted(row.text)}" for row in later + top[::-1]}
    none = {"0": "there are none, and every row is a student's"}
    choices = some | none if top and (later or len(_filled(top[-1])) > 2) else none | some
    advice = [f"Add --headings {line} if {meaning}." for line, meaning in choices.items()]
    raise Doubt("headings", "which line has the headings?", choices, advice)


def _is_headings(row: Record) -> bool:
    """Whether it has several headings, and too many known ones to be a student's row."""
    cells, kinds = _filled(row), _kinds(row)
    # Mark is a name as well as a heading. Canvas has numbers among its headings.
    known = [roles[0] for cell in cells if cell.lower() != "mark" and (roles := roles_meant(cell))]
    if len(cells) < 2 or Kind.WALK in kinds:
        return False
    if kinds & _DATA:
        return len(set(known)) > 2
    return Role.NAME in known or len(set(known)) > 1 or len(known) == len(cells)


def _is_headed(rows: list[Record], settings: Settings) -> bool:
    """Whether the delimiter has parted a row into headings."""
    if settings.headings is not None:
        return any(row.line == settings.headings and len(row.cells) > 1 for row in rows)
    return any(map(_is_headings, rows[:_ROWS_SAMPLED]))


def _vote(row: Record) -> int:
    """-1 if it is just a name and then an answer, 1 if it needs a table's columns, or else 0."""
    if split_line(row.text).is_read:
        return 1 if row.width > len(row.cells) == 2 else -1  # its last cell may be blank
    return int(len(row.cells) > 1 and bool(_kinds(row) & _DATA) and not _is_labelled(row.cells[0]))


def _is_labelled(text: str) -> bool:
    """Whether it is a name and an answer, as "Ann: 3" and "Ann DDRR" are, and "Week 3" is not."""
    split = split_line(text)
    is_parted = split.has_sign or kind_of(split.answer) is Kind.WALK
    return bool(split.name) and split.is_read and is_parted


def _holds_an_answer(row: Record) -> bool:
    return bool(_kinds(row) & _DATA) or _is_labelled(row.text) or Split("", row.text).is_read


def _is_comment(row: Record, is_at_top: bool) -> bool:
    """`# late`, Excel's `sep=;` and, at the top, `#week3` are comments. `# 1041` is a student."""
    if re.fullmatch(r"```\w*|sep=.?", row.text):
        return True
    begins = r"(\s|$|[^\W\d])" if is_at_top else r"(\s|$)(?!.*: +\S)"
    has_cells = re.search(r"\t|[,;](?! )", row.text.lstrip())
    if has_cells or not re.match(rf"#+(?!\s*\d){begins}", row.text.lstrip()):
        return False
    return not (_holds_an_answer(row) or _is_headings(row))


def _filled(row: Record) -> list[str]:
    return list(filter(None, row.cells[:MOST_COLUMNS]))


def _kinds(row: Record) -> set[Kind]:
    return set(map(kind_of, _filled(row)))


def _commonest(widths: list[int]) -> int:
    """The commonest width. In a tie it is the greatest."""
    return max(multimode(widths), default=1)
