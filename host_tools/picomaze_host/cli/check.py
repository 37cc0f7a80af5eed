"""`picomaze check`."""

import json
import os
from pathlib import Path
from typing import Annotated, Any

import typer

import picomaze
from picomaze import Refusal
from picomaze.solving.maze import DIRECTIONS
from picomaze_host.cli.maze_input import (
    ExitOption,
    Hints,
    MazeOption,
    StartOption,
    WallOption,
    load_one,
)
from picomaze_host.cli.options import JsonOption, OrderOption
from picomaze_host.cli.progress import KeepCountingOption, long_work
from picomaze_host.cli.terminal import show
from picomaze_host.marking.answer_file import Entry, read_answers
from picomaze_host.marking.forms import read_answer
from picomaze_host.marking.judging import Judge, Verdict
from picomaze_host.maze_file import STDIN, naming_source, read_bytes, source_name
from picomaze_host.render.text import draw_bad_move, table

_WORDS = {True: "right", False: "wrong", None: "unmarked"}


def check(
    file: Annotated[Path, typer.Argument(help="A maze in any form, or - for standard input.")],
    answer: Annotated[
        list[str],
        typer.Argument(
            help="Moves (DDRR), cells ('(0,0)->(1,0)') or a number of paths. "
            "Or a file of answers, one a line, or - for standard input."
        ),
    ],
    order: OrderOption = DIRECTIONS,
    shortest: Annotated[
        bool, typer.Option("--shortest", help="Only the shortest paths are right.")
    ] = False,
    keep_counting: KeepCountingOption = False,
    as_json: JsonOption = False,
    wall: WallOption = None,
    start: StartOption = None,
    exits: ExitOption = None,
    maze: MazeOption = None,
) -> None:
    """Mark an answer: say which path it is, or show its first bad move. A wrong one exits 1."""
    if file == STDIN and answer == ["-"]:
        raise Refusal("the maze and the answers cannot both come from standard input")
    named = load_one(file, Hints(wall, start, exits, maze))
    entries = _entries(" ".join(answer))
    with long_work(keep_counting=keep_counting) as progress:
        judge = Judge(picomaze.solve(named.maze, order, shortest, progress), named.origin)
        verdicts = [judge.verdict(entry.answer) for entry in entries]
    if as_json:
        answers = [_as_json(*pair) for pair in zip(entries, verdicts, strict=True)]
        facts = {"total": judge.total, "shortest_moves": judge.shortest_moves}
        print(json.dumps(facts | {"offset": named.origin.offset, "answers": answers}))
    elif verdicts[1:]:
        _show_table(entries, verdicts)
    else:
        verdict = verdicts[0]
        show(f"{_WORDS[verdict.is_right]}: {verdict.text}")
        if not verdict.is_right and verdict.good_moves is not None:
            show(draw_bad_move(named.maze, verdict.good_moves, verdict.bad_move))
    raise typer.Exit(not all(verdict.is_right for verdict in verdicts))


def _entries(text: str) -> list[Entry]:
    """What reads as an answer is one, even if a file has that name."""
    is_path = "/" in text or "\\" in text
    try:
        return [Entry(1, "", read_answer(text))]
    except Refusal as refusal:
        if not (text == "-" or is_path or os.path.exists(text)):
            raise Refusal(f"{refusal}; no file has that name either") from None
    with naming_source(source_name(Path(text))):
        return read_answers(read_bytes(Path(text)))


def _as_json(entry: Entry, verdict: Verdict) -> dict[str, Any]:
    fields = {"line": entry.line, "name": entry.name or None, "right": verdict.is_right}
    return fields | {"verdict": verdict.text} | verdict.facts


def _show_table(entries: list[Entry], verdicts: list[Verdict]) -> None:
    rows = [
        (entry.name or f"line {entry.line}", _WORDS[verdict.is_right], verdict.text)
        for entry, verdict in zip(entries, verdicts, strict=True)
    ]
    right = sum(bool(verdict.is_right) for verdict in verdicts)
    show(*table(rows, "<<<"), f"\n{right:,} of {len(verdicts):,} right")
