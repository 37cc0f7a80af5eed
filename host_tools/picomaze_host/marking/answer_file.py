"""A file of answers: a table such as a form exports, or lines that each hold one answer."""

from dataclasses import replace

from picomaze import Refusal
from picomaze_host.marking import layout
from picomaze_host.marking.columns import columns_of
from picomaze_host.marking.forms import (
    Cells,
    Count,
    Kind,
    Length,
    Moves,
    answer_or_refusal,
    kind_of,
)
from picomaze_host.marking.headings import roles_meant
from picomaze_host.marking.records import Record, check_size, is_workbook, lines_in, sheet_records
from picomaze_host.marking.roles import (
    HINTS,
    QUESTIONS,
    AnswerFile,
    Column,
    Doubt,
    Entry,
    Role,
    Settings,
    Student,
)
from picomaze_host.reading.grid import quoted

MOST_ROWS = 10_000
MOST_ANSWERS = 100_000

_SPILLED = "the row has more cells than columns: put quotes round a cell that has commas"


def read_answers(data: bytes, settings: Settings, needs_maze: bool = False) -> AnswerFile:
    """Each row becomes a student, or is a title or a comment. What is left open raises Doubt."""
    check_size(data)
    if is_workbook(data):
        records = _chosen_sheet(sheet_records(data), settings)
    elif settings.sheet is not None:
        raise Refusal("--sheet goes with an .xlsx workbook")
    else:
        records = layout.best_records(lines_in(data, settings.encoding), settings)
    if len(records) > MOST_ROWS:
        raise Refusal(f"too many answers: the limit is {MOST_ROWS:,} rows")
    for record in records:
        if record.fault:
            raise Refusal(f"line {record.line}: {record.fault}")
    headings, rows, passed_over = layout.table_of(records, settings)
    rows = [_fitted(row, len(headings)) for row in rows]
    cells = [list(column) for column in zip(*(row.cells for row in rows), strict=True)]
    columns = columns_of(headings, cells, settings, needs_maze)
    if len(rows) * sum(column.role in QUESTIONS for column in columns) > MOST_ANSWERS:
        raise Refusal(f"too many answers: the limit is {MOST_ANSWERS:,}")
    ids = [c for c in columns if c.role is Role.ID and not _is_row_numbers(cells[c.number - 1])]
    return AnswerFile([_student(row, columns, ids) for row in rows], columns, passed_over)


def _chosen_sheet(sheets: dict[str, list[Record]], settings: Settings) -> list[Record]:
    if settings.sheet is not None:
        if settings.sheet not in sheets:
            known = ", ".join(map(quoted, sheets))
            raise Refusal(f"there is no sheet {quoted(settings.sheet)}: the sheets are {known}")
        return sheets[settings.sheet]
    filled = [title for title, records in sheets.items() if records]
    titles = [title for title in filled if layout.has_answers(sheets[title])] or filled
    if len(titles) > 1:
        options = " or ".join(f"--sheet {quoted(title)}" for title in titles)
        choices = {title: ("", replace(settings, sheet=title)) for title in titles}
        raise Doubt("which sheet is to be marked?", f"Add {options}", choices)
    return sheets[titles[0]] if titles else []


def _fitted(row: Record, width: int) -> Record:
    """The last cell takes the rest of a long row, whose commas may lack their quotes."""
    if len(row.cells) <= width:
        return replace(row, cells=row.cells + [""] * (width - len(row.cells)))
    cells = [*row.cells[: width - 1], ",".join(row.cells[width - 1 :])]
    return replace(row, cells=cells, fault=_SPILLED)


def _is_row_numbers(cells: list[str]) -> bool:
    """A form numbers its responses, and that does not tell who sent them."""
    return all(cell.isdecimal() and len(cell) < 4 for cell in cells) and len(set(cells)) == len(
        cells
    )


def _student(row: Record, columns: list[Column], ids: list[Column]) -> Student:
    cells = {column: " ".join(row.cells[column.number - 1].split()) for column in columns}

    def under(*roles: Role) -> list[str]:
        return [cell for column, cell in cells.items() if column.role in roles]

    names = dict.fromkeys(filter(None, under(Role.NAME)))  # a form may ask what it also records
    emails = [cell for cell in under(Role.ID) if "@" in cell]
    name = " ".join(names or (emails + list(filter(None, under(Role.ID))))[:1])
    known_as = [cells[column] for column in ids if cells[column] not in ("", "anonymous")]
    person = [*emails, *known_as, name][0].casefold()
    entries = _entries(row, [column for column in columns if column.role in QUESTIONS], name)
    identity = tuple(under(Role.NAME, Role.ID))
    return Student(row.line, name, entries, "".join(under(Role.MAZE)), identity, person)


def _entries(row: Record, questions: list[Column], name: str) -> list[Entry]:
    answers = [answer_or_refusal(row.cells[c.number - 1], HINTS[c.role]) for c in questions]
    walk = next((each for each in answers if isinstance(each, Moves | Cells)), None)
    # A long row is trusted only if it ends with an answer, and no answer is a piece such as "D".
    kinds = {kind_of(row.cells[c.number - 1]) for c in questions} if row.fault else set()
    if kinds - {Kind.WALK, Kind.NUMBER} or (kinds and questions[-1].number < len(row.cells)):
        answers = [Refusal(row.fault)] * len(questions)
    entries = []
    for column, answer in zip(questions, answers, strict=True):
        role = column.role
        if role is Role.ANSWER and not column.heading:
            # In place of a name, a program may print a label such as "Shortest path".
            labels = Role.SHORTEST_COUNT, Role.SHORTEST, Role.STACK
            role = next((each for each in roles_meant(name) if each in labels), role)
        if isinstance(answer, Count) and role in (Role.FEWEST, Role.LENGTH):
            answer = Length(answer.paths)
        if isinstance(answer, Length) and role is Role.LENGTH:
            answer = (
                Length(answer.moves, of=walk) if walk else Refusal("there is no path to measure")
            )
        entries.append(Entry(answer, role, column.heading))
    return entries
