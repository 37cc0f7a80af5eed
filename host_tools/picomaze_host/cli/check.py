"""`picomaze check`."""

import os
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

import picomaze
from picomaze import Refusal
from picomaze.solving.maze import DIRECTIONS, check_order
from picomaze_host.cli import check_output
from picomaze_host.cli.answer_input import (
    ColumnOption,
    HeadingsOption,
    SheetOption,
    load_answers,
    maze_files,
    settings_of,
)
from picomaze_host.cli.maze_input import (
    ExitOption,
    Hints,
    MazeOption,
    NamedMaze,
    StartOption,
    WallOption,
    load_one,
)
from picomaze_host.cli.options import JsonOption, OrderOption, refuse_any
from picomaze_host.cli.output_files import ReplaceFileOption, save_files
from picomaze_host.cli.progress import KeepCountingOption, long_work
from picomaze_host.cli.terminal import remark
from picomaze_host.marking.forms import Count
from picomaze_host.marking.gradebook import Marked, gradebook
from picomaze_host.marking.judging import Judge, Verdict
from picomaze_host.marking.listing import graded
from picomaze_host.marking.roles import AnswerFile, Settings, Student
from picomaze_host.maze_file import STDIN, naming_source, read_bytes, source_name

NUMBERING_SECONDS = 0.7  # of processor time, for all the paths of a file

_ANSWER_HELP = (
    "Moves (DDRR), cells ('(0,0)->(1,0)') or a number of paths. "
    "Or a file of answers, as text, CSV or .xlsx, or - for standard input."
)


def check(
    file: Annotated[
        Path,
        typer.Argument(help="A maze, - for standard input, or a folder with each row's maze."),
    ],
    answer: Annotated[list[str], typer.Argument(help=_ANSWER_HELP)],
    order: OrderOption = DIRECTIONS,
    shortest: Annotated[
        bool, typer.Option("--shortest", help="Only the shortest paths are right.")
    ] = False,
    column_first: Annotated[
        bool, typer.Option("--column-first", help="Cells are written as x,y and not row,column.")
    ] = False,
    as_list: Annotated[
        bool, typer.Option("--all", help="Grade a program's output as the list of all paths.")
    ] = False,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE.csv", help="Also write each student's score.")
    ] = None,
    replace: ReplaceFileOption = False,
    keep_counting: KeepCountingOption = False,
    as_json: JsonOption = False,
    columns: ColumnOption = None,
    headings: HeadingsOption = None,
    sheet: SheetOption = None,
    wall: WallOption = None,
    start: StartOption = None,
    exits: ExitOption = None,
    maze: MazeOption = None,
) -> None:
    """Mark an answer, a class's answers or a list of all paths. Unless all is right, it exits 1."""
    source, hints = " ".join(answer), Hints(wall, start, exits, maze)
    settings = settings_of(columns, headings, sheet)
    check_order(order.upper())
    hints.check()
    if file == STDIN and source == "-":
        raise Refusal("the maze and the answers cannot both come from standard input")
    rules = _Rules(order, shortest, column_first, keep_counting)
    if as_list:
        for_a_class = {"--out": out, "--column": columns, "--headings": headings, "--sheet": sheet}
        refuse_any(for_a_class | {"a folder": file.is_dir()}, "does not go with --all")
        is_right = _grade_list(load_one(file, hints), Path(source), rules, as_json)
    else:
        if out:
            _check_gradebook_name(out, [file, Path(source)])
        answers, marks, judge = _mark_class(file, hints, source, settings, rules, as_json)
        check_output.print_marks(answers, marks, judge, as_json)
        if out:
            _write_gradebook(out, answers, marks, replace)
        is_right = all(marked.is_right for marked in marks)
    raise typer.Exit(not is_right)


@dataclass(frozen=True)
class _Rules:
    order: str
    shortest: bool
    column_first: bool
    keep_counting: bool

    def judge(
        self, named: NamedMaze, progress: Callable[[str, int], bool], may_number: Callable[[], bool]
    ) -> Judge:
        paths = picomaze.solve(named.maze, self.order, self.shortest, progress)
        return Judge(paths, named.origin, self.column_first, may_number)


class _Allowance:
    """Processor time for work that can be done without. It starts when it is first asked about."""

    def __init__(self, is_endless: bool) -> None:
        self.is_endless = is_endless
        self._began: float | None = None

    def remains(self) -> bool:
        self._began = self._began or time.process_time()
        return self.is_endless or time.process_time() - self._began < NUMBERING_SECONDS


def _grade_list(named: NamedMaze, source: Path, rules: _Rules, as_json: bool) -> bool:
    with naming_source(source_name(source)):
        data = read_bytes(source)
        with long_work(keep_counting=rules.keep_counting) as progress:
            judge = rules.judge(named, progress, may_number=lambda: False)
            listing = graded(data, judge)
    check_output.print_listing(listing, judge, as_json)
    return listing.is_right


def _mark_class(
    file: Path, hints: Hints, source: str, settings: Settings, rules: _Rules, as_json: bool
) -> tuple[AnswerFile, list[Marked], Judge | None]:
    """The judge is that of the one maze, unless `file` is a folder."""
    named = None if file.is_dir() else load_one(file, hints)
    answers = load_answers(source, settings, needs_maze=not named)
    is_one_answer = sum(len(student.entries) for student in answers.students) == 1
    numbering = _Allowance(is_endless=as_json or is_one_answer)
    if named:
        judge, marks = _mark(answers.students, named, rules, numbering, "")
        return answers, marks, judge

    marks = []
    by_maze: dict[Path, list[Student]] = defaultdict(list)
    for student, path in zip(answers.students, maze_files(file, answers.students), strict=True):
        if isinstance(path, Refusal):
            marks.append(_unmarked(student, path))
        else:
            by_maze[path].append(student)
    for path, students in by_maze.items():
        try:
            named = load_one(path, hints)
        except Refusal as refusal:
            marks += [_unmarked(student, refusal) for student in students]
        else:
            marks += _mark(students, named, rules, numbering, path.stem)[1]
    return answers, sorted(marks, key=lambda marked: marked.student.line), None


def _unmarked(student: Student, cause: Refusal) -> Marked:
    return Marked(student, [Verdict(None, str(cause))] * len(student.entries))


def _mark(
    students: list[Student], named: NamedMaze, rules: _Rules, numbering: _Allowance, name: str
) -> tuple[Judge, list[Marked]]:
    """Unless a count is among the answers, the maze is counted only for the paths' numbers."""
    has_counts = any(isinstance(e.answer, Count) for student in students for e in student.entries)
    counting = _Allowance(has_counts or numbering.is_endless or rules.keep_counting)
    with long_work(keep_counting=rules.keep_counting) as progress:

        def goes_on(work: str, eighths: int) -> bool:
            return progress(work, eighths) and counting.remains()

        judge = rules.judge(named, goes_on, numbering.remains)
        return judge, [
            Marked(student, [judge.verdict(e.answer, e.role) for e in student.entries], name)
            for student in students
        ]


def _check_gradebook_name(out: Path, inputs: list[Path]) -> None:
    if out.suffix.lower() != ".csv":
        raise Refusal(f"cannot write {out}: name a .csv file")
    if out.exists() and any(os.path.exists(path) and out.samefile(path) for path in inputs):
        raise Refusal(f"{out} is one of the files being marked; give the scores another name")


def _write_gradebook(out: Path, answers: AnswerFile, marks: list[Marked], replace: bool) -> None:
    save_files({out: gradebook(answers, marks)}, replace)
    remark(f"Wrote {out}")
