"""How `check` takes a class's answers: the options, the questions, and each row's maze."""

import os
import re
from collections import defaultdict
from pathlib import Path
from typing import Annotated

import typer

from picomaze import Refusal
from picomaze_host.cli import terminal
from picomaze_host.marking.answer_file import read_answers
from picomaze_host.marking.forms import read_answer
from picomaze_host.marking.roles import MEANINGS, AnswerFile, Doubt, Entry, Role, Settings, Student
from picomaze_host.maze_file import naming_source, read_bytes, source_name
from picomaze_host.reading.finding.text import plain_text
from picomaze_host.reading.grid import quoted
from picomaze_host.render.text import table
from picomaze_host.wording import line_list, printable

_PANEL = "Reading the answers"

ColumnOption = Annotated[
    list[str] | None,
    typer.Option(
        "--column",
        metavar="N=ROLE",
        help="What a column is, by its number from 1 or by words of its heading; repeat for more. "
        f"The roles are {', '.join(Role)}.",
        rich_help_panel=_PANEL,
    ),
]
HeadingsOption = Annotated[
    int | None,
    typer.Option(
        metavar="LINE",
        min=0,
        help="The line of the headings, or 0 for none.",
        rich_help_panel=_PANEL,
    ),
]
SheetOption = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="Which sheet of a workbook.", rich_help_panel=_PANEL),
]


def settings_of(columns: list[str] | None, headings: int | None, sheet: str | None) -> Settings:
    said = []
    for text in columns or []:
        name, _, role = text.rpartition("=")
        if not name.strip() or role.strip().lower() not in list(Role):
            raise Refusal(
                f"bad --column {quoted(text)}: write a column's number and its role, such as "
                f"3=count. The roles are {', '.join(Role)}"
            )
        said.append((name.strip(), Role(role.strip().lower())))
    return Settings(tuple(said), headings, sheet)


def load_answers(text: str, settings: Settings, needs_maze: bool) -> AnswerFile:
    """What reads as an answer is one, even if a file has that name. Otherwise it names a file."""
    try:
        answer = read_answer(text)
    except Refusal as refusal:
        if not (text == "-" or "/" in text or "\\" in text or os.path.exists(text)):
            raise Refusal(f"{refusal}; no file has that name either") from None
    else:
        if needs_maze:
            raise Refusal("a folder goes with a file of answers; for one answer, name its maze")
        if settings != Settings():
            raise Refusal("--column, --headings and --sheet go with a file of answers")
        return AnswerFile([Student(1, "", [Entry(answer)])])
    source = source_name(Path(text))
    with naming_source(source):
        answers = _settled(source, read_bytes(Path(text)), settings, needs_maze)
        _tell_how_read(source, answers)
        if answers.columns and not needs_maze:
            _check_one_maze(answers)
    return answers


def maze_files(folder: Path, students: list[Student]) -> list[Path | Refusal]:
    """For each student, the file of the maze that they name, or else why there is none."""
    by_name, by_number = defaultdict(list), defaultdict(list)
    for path in sorted(folder.iterdir()):
        if path.is_file() and not path.name.startswith("."):
            for name in {path.name.casefold(), path.stem.casefold()}:
                by_name[name].append(path)
            by_number[_number_in(path.stem)].append(path)

    def named(text: str) -> Path | Refusal:
        if not text:
            return Refusal("the row names no maze")
        number = _number_in(text)
        paths = by_name.get(text.casefold()) or (by_number[number] if number else [])
        # The answers or the scores may be in the same folder, under a name such as week7.csv.
        paths = [path for path in paths if path.stem.lower().startswith("maze")] or paths
        if len(paths) > 1:
            return Refusal(f"{quoted(text)} could be {paths[0].name} or {paths[1].name}")
        return paths[0] if paths else Refusal(f"there is no maze {quoted(text)} in {folder}")

    return [named(student.maze) for student in students]


def _number_in(name: str) -> str:
    """The same digits for `7`, `07`, `7.0` and `maze-07`. Empty unless it has just one number."""
    match = re.fullmatch(r"\D*?0*(\d+)(?:[.,]00?)?\D*", plain_text(name[:100]))
    return match[1] if match else ""


def _settled(source: str, data: bytes, settings: Settings, needs_maze: bool) -> AnswerFile:
    while True:
        try:
            return read_answers(data, settings, needs_maze)
        except Doubt as doubt:
            if not terminal.can_ask():
                raise
            choices = [f"  {number}: {choice}" for number, choice in enumerate(doubt.choices, 1)]
            terminal.err.print(printable("\n".join([f"{source}: {doubt.question}", *choices])))
            chosen = terminal.ask_number("Which one?", 1, len(choices))
            settings = list(doubt.choices.values())[chosen - 1]


def _tell_how_read(source: str, answers: AnswerFile) -> None:
    if answers.columns:
        rows = [
            (f"  {column.number}", quoted(column.heading), column.role, MEANINGS[column.role])
            for column in answers.columns
        ]
        terminal.remark(f"{source}: the columns are read as follows; --column N=ROLE changes one")
        terminal.remark("\n".join([*table(rows, "><<<"), ""]))
    lines = defaultdict(list)
    for student in answers.students:
        if any(student.identity):
            lines[student.name].append(student.line)
    repeated = [
        f"{quoted(name)} is on {line_list(numbers)}, and each is marked"
        for name, numbers in lines.items()
        if len(numbers) > 1
    ]
    for note in answers.notes + repeated:
        terminal.remark(f"{source}: {note}")


def _check_one_maze(answers: AnswerFile) -> None:
    mazes = {_number_in(student.maze) or student.maze for student in answers.students} - {""}
    if len(mazes) > 1:
        (number,) = (column.number for column in answers.columns if column.role is Role.MAZE)
        raise Refusal(
            f"column {number} names {len(mazes)} different mazes: give their folder in place of "
            f"one maze, or say --column {number}=skip"
        )
