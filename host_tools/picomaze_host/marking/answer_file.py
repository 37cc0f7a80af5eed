"""A file of answers: a table such as a form exports, or lines that each hold one answer."""

import re
from dataclasses import replace

from picomaze import Refusal
from picomaze_host.marking import layout
from picomaze_host.marking.columns import columns_of
from picomaze_host.marking.forms import (
    Cells,
    Count,
    Length,
    Moves,
    answer_or_refusal,
    is_plainly_a_walk,
)
from picomaze_host.marking.lines import students_in
from picomaze_host.marking.records import Record, check_size, is_workbook, lines_in, sheet_records
from picomaze_host.marking.roles import (
    QUESTIONS,
    AnswerFile,
    Column,
    Doubt,
    Entry,
    Role,
    Settings,
    Student,
)
from picomaze_host.reading.finding.text import SAVE_AS_UTF8, UNDECODED
from picomaze_host.reading.grid import quoted
from picomaze_host.wording import line_list

MOST_ROWS = 10_000
MOST_ANSWERS = 100_000

_SPILLED = "the row has more cells than headings: put quotes round a cell that has commas"


def read_answers(data: bytes, settings: Settings, needs_maze: bool = False) -> AnswerFile:
    """Each row becomes a student, or is named in a note. What is left open raises Doubt."""
    check_size(data)
    if is_workbook(data):
        records = _chosen_sheet(sheet_records(data), settings)
    elif settings.sheet is not None:
        raise Refusal("--sheet goes with an .xlsx workbook")
    else:
        records = layout.best_records(lines_in(data), settings)
    if len(records) > MOST_ROWS:
        raise Refusal(f"too many answers: the limit is {MOST_ROWS:,} rows")
    for record in records:
        if record.fault:
            raise Refusal(f"line {record.line}: {record.fault}")
    rows = [record for record in records if not record.is_comment]
    heading = layout.heading_row(rows, settings)
    if heading:
        rows = rows[rows.index(heading) + 1 :]
    if not rows:
        raise Refusal("there are no answers in it")
    file = _read_rows(heading, rows, settings, needs_maze)

    used = {record.line for record in [heading, *rows] if record}
    if passed := [record.line for record in records if record.line not in used]:
        file.notes.append(f"passed over {line_list(passed)}, as a title or a comment")
    if garbled := [student.line for student in file.students if UNDECODED in student.name]:
        file.notes.append(f"letters are lost from the name on {line_list(garbled)}: {SAVE_AS_UTF8}")
    return file


def _chosen_sheet(sheets: dict[str, list[Record]], settings: Settings) -> list[Record]:
    if settings.sheet is not None:
        if settings.sheet not in sheets:
            known = ", ".join(map(quoted, sheets))
            raise Refusal(f"there is no sheet {quoted(settings.sheet)}: the sheets are {known}")
        return sheets[settings.sheet]
    filled = [title for title, records in sheets.items() if records]
    titles = [title for title in filled if layout.has_answers(sheets[title])] or filled
    if len(titles) > 1:
        options = {f"--sheet {quoted(title)}": replace(settings, sheet=title) for title in titles}
        raise Doubt("which sheet is to be marked?", f"Say {' or '.join(options)}", options)
    return sheets[titles[0]] if titles else []


def _read_rows(
    heading: Record | None, rows: list[Record], settings: Settings, needs_maze: bool
) -> AnswerFile:
    headings = [" ".join(cell.split()) for cell in heading.cells] if heading else []
    if len(headings) < 2 and not settings.columns:
        if layout.is_table(rows):
            headings = []  # what stands above so many columns is a title
        else:
            students = students_in({row.line: row.text for row in rows}, "".join(headings))
            is_one_column = len(students) == len(rows) and not any(map(_is_named, students))
            if not (headings and is_one_column):
                return AnswerFile(students)
    width = max(len(row.cells) for row in rows)
    if heading and headings:
        width = max(len(headings), min(width, heading.width))
    headings += [""] * (width - len(headings))
    rows = [_fitted(row, width) for row in rows]
    columns = columns_of(headings, layout.by_column(rows, width), settings, needs_maze)
    if len(rows) * sum(column.role in QUESTIONS for column in columns) > MOST_ANSWERS:
        raise Refusal(f"too many answers: the limit is {MOST_ANSWERS:,}")
    return AnswerFile([_student(row, columns) for row in rows], columns)


def _is_named(student: Student) -> bool:
    return bool(student.name) and not isinstance(student.entries[0].answer, Refusal)


def _fitted(row: Record, width: int) -> Record:
    """A row that was typed by hand may have the wrong kind of comma, or commas without quotes."""
    cells = row.cells
    if row.width == 1 < width:
        cells = [
            cell.strip()
            for cell in re.split("[,\N{FULLWIDTH COMMA}]", cells[0], maxsplit=width - 1)
        ]
    if len(cells) <= width:
        return replace(row, cells=cells)
    rest = ",".join(cells[width - 1 :])
    return replace(row, cells=[*cells[: width - 1], rest], fault=_SPILLED)


def _student(row: Record, columns: list[Column]) -> Student:
    cells = row.cells + [""] * (len(columns) - len(row.cells))

    def under(*roles: Role) -> list[str]:
        return [" ".join(cells[c.number - 1].split()) for c in columns if c.role in roles]

    names = dict.fromkeys(filter(None, under(Role.NAME)))  # a form may ask what it also records
    ids = sorted(filter(None, under(Role.ID)), key=lambda text: "@" not in text)
    name = " ".join(names or ids[:1])
    identity = tuple(under(Role.NAME, Role.ID))
    maze = "".join(under(Role.MAZE))
    return Student(row.line, name, _entries(row, cells, columns), maze, identity)


def _entries(row: Record, cells: list[str], columns: list[Column]) -> list[Entry]:
    questions = [column for column in columns if column.role in QUESTIONS]
    answers = {column: answer_or_refusal(cells[column.number - 1]) for column in questions}
    walk = next((each for each in answers.values() if isinstance(each, Moves | Cells)), None)
    entries = []
    for column, answer in answers.items():
        if row.fault and questions != columns[-1:] and _may_be_a_piece(cells, column.number - 1):
            answer = Refusal(row.fault)
        if isinstance(answer, Count) and column.role in (Role.FEWEST, Role.LENGTH):
            answer = Length(answer.paths)
        if isinstance(answer, Length) and column.role is Role.LENGTH:
            answer = (
                Length(answer.moves, of=walk) if walk else Refusal("there is no path to measure")
            )
        entries.append(Entry(answer, column.role, column.title))
    return entries


def _may_be_a_piece(cells: list[str], at: int) -> bool:
    """In a row with too many cells, "D" or "1" may be all that is left of D,D,R or 1,262."""
    if cells[at].isdecimal() and at + 1 < len(cells):
        return cells[at + 1][:1].isdecimal()
    return not is_plainly_a_walk(cells[at])
