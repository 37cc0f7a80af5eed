"""A class's marks: each student's verdicts, and a CSV file of their scores."""

import csv
import io
from dataclasses import dataclass

from picomaze_host.marking.answer_file import AnswerFile
from picomaze_host.marking.judging import WORDS, Verdict
from picomaze_host.marking.roles import QUESTIONS, Role, Student


@dataclass(frozen=True)
class Marked:
    student: Student
    verdicts: list[Verdict]  # one for each of the student's entries
    maze: str = ""  # its name, if each student has their own

    @property
    def score(self) -> int:
        return sum(verdict.is_right is True for verdict in self.verdicts)

    @property
    def unmarked(self) -> int:
        return sum(verdict.is_right is None for verdict in self.verdicts)

    @property
    def is_right(self) -> bool:
        return self.score == len(self.verdicts)


def gradebook(file: AnswerFile, marks: list[Marked]) -> bytes:
    """A row for each row of the answers, with their names and ids under the same headings."""
    titles = [(column.heading or role.title(), role) for column, role in file.columns.items()]
    identity = [title for title, role in titles if role in (Role.NAME, Role.ID)]
    questions = [title for title, role in titles if role in QUESTIONS] or ["Answer"]
    rows = [[*(identity or ["Name"]), "Score", "Out of", "Unmarked", "Maze", "Line", *questions]]
    for marked in marks:
        student = marked.student
        figures = [marked.score, len(marked.verdicts), marked.unmarked, marked.maze, student.line]
        verdicts = [f"{WORDS[verdict.is_right]}: {verdict.text}" for verdict in marked.verdicts]
        rows.append([*(student.identity or [student.name]), *map(str, figures), *verdicts])
    text = io.StringIO()
    csv.writer(text).writerows(map(_as_text, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel misreads accents


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that begins like a formula, unless an apostrophe is first."""
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@")) else cell
