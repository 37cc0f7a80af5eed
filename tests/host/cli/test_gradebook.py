"""`check FOLDER` and `--out`: from setting homework to the gradebook."""

import csv
import itertools
import random
from pathlib import Path
from types import SimpleNamespace

import pytest

from picomaze_host.marking.roles import SHEET_QUESTIONS
from support import oracles
from support.oracles import FIRST, SEALED


def scores():
    with open("scores.csv", encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_from_setting_homework_through_a_form_to_the_gradebook(picomaze):
    assert picomaze("new", "--count", 30, "--spread", "--seed", 7, "--out", "week").status == 0
    questions = SHEET_QUESTIONS.values()
    export = [["Timestamp", "Email Address", "Score", "Your name", "Maze number", *questions]]
    rng, expected = random.Random(1), []
    for number in rng.sample(range(1, 31), 30):
        rows = Path(f"week/maze-{number:02}.txt").read_text().split()
        every, shortest = oracles.recursive_paths(rows), oracles.networkx_shortest(rows)
        count = rng.choice([len(every), len(every), 4])
        moves = rng.choice([min(shortest), max(shortest), max(every, key=len)])
        stack = rng.choice([every[0], every[0], every[-1], ""])
        cells = " ".join(f"{r},{c}" for r, c in oracles.walk(rows, stack)) if stack else ""
        maze = rng.choice(["{}", "{:02}", "maze-{:02}", "Maze {}"]).format(number)
        name, email = f"Sample, Zoë {number}", f"s{number}@example.org"
        export.append(["1/5/2027 9:00:00", email, "0 / 3", name, maze, count, moves, cells])
        score = (count == len(every)) + (moves in shortest) + (stack == every[0])
        expected.append([email, name, str(score), "3", str(int(not stack)), f"maze-{number:02}"])
    with open("form.csv", "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(export)

    outcome = picomaze("check", "week", "form.csv", "--out", "scores.csv")
    headings = ["Email Address", "Your name", "Score", "Out of", "Unmarked", "Maze"]
    assert [[row[heading] for heading in headings] for row in scores()] == expected
    assert {row[2] for row in expected} >= {"1", "2", "3"}
    assert (outcome.status, f"{sum(int(row[2]) for row in expected)} of 90" in outcome.out) == (
        1,
        True,
    )
    assert picomaze("check", "week", "week/key/answers.csv").status == 0


@pytest.fixture
def week(picomaze):
    Path("week").mkdir()
    Path("week/maze-01.txt").write_text("\n".join(FIRST))
    Path("week/maze-10.txt").write_text("\n".join(SEALED))
    Path("week/form1.csv").write_text("Name,Maze,Path\n=1+1,1,DDRRRRDD\n@Bo,10,none\n")
    return lambda *words: picomaze("check", "week", *words)


def test_a_row_with_no_maze_is_unmarked_and_spoils_nothing(week):
    Path("a.csv").write_text("Name,Maze,Paths\nAnn,31,2\nBo,,2\nCy,../week/form,2\nDi,01,2\nDi,1,3")
    outcome = week("a.csv", "--out", "scores.csv")
    assert [row["Paths"] for row in scores()] == [
        "unmarked: there is no maze '31' in week",
        "unmarked: the row names no maze",
        "unmarked: there is no maze '../week/form' in week",
        "right: the maze has 2 paths",
        "wrong: the maze has 2 paths, not 3",
    ]
    assert (outcome.status, "'Di' is on lines 5, 6" in outcome.err) == (1, True)


@pytest.mark.parametrize("maze", ["-1", "first of week 1", "bo1@school.org", "1 or 10"])
def test_digits_in_other_text_name_no_maze(week, maze):
    Path("a.csv").write_text(f"Name,Maze,Paths\nAnn,{maze},2\nBo,Maze 1,2")
    week("a.csv", "--out", "scores.csv")
    assert [(row["Maze"], row["Unmarked"]) for row in scores()] == [("", "1"), ("maze-01", "0")]


@pytest.mark.parametrize(
    "line", ["bo1@school.org: DDRR", "Room 10: DDRR", "Student 1,2", "1. DDRR"]
)
def test_a_name_does_not_choose_the_maze(week, line):
    Path("a.txt").write_text(line)
    outcome = week("a.txt")
    assert (outcome.status, outcome.out, "=maze" in outcome.err) == (1, "", True)


def test_a_line_may_name_its_maze(week):
    Path("a.txt").write_text("Ann: maze 1: DDRRRRDD\nBo, maze-10: none")
    assert week("a.txt", "--out", "scores.csv").status == 0
    assert [(row["Name"], row["Maze"]) for row in scores()] == [
        ("Ann", "maze-01"),
        ("Bo", "maze-10"),
    ]
    Path("a.txt").write_text("1. DDRRRRDD")
    assert week("a.txt", "--column", "1=maze").status == 0


def test_all_the_mazes_share_one_allowance_for_counting(week, monkeypatch):
    ticks = itertools.count()
    monkeypatch.setattr(
        "picomaze_host.cli.check.time", SimpleNamespace(process_time=ticks.__next__)
    )
    monkeypatch.setattr("picomaze_host.cli.check.NUMBERING_SECONDS", 10)
    for number in range(20, 30):
        Path(f"week/maze-{number}.txt").write_text("\n".join(oracles.open_grid(10, 10)))
    Path("a.txt").write_text("\n".join(f"maze {n}: {'DR' * 9}" for n in range(20, 30)))
    assert week("a.txt").out.endswith("10 of 10 right\n")
    assert next(ticks) < 10 + 2 * 10  # the allowance, and then a look at the clock for each maze


def test_a_maze_that_cannot_be_read_spoils_only_its_own_rows(week):
    Path("week/maze-10.txt").write_text("")
    assert week("week/form1.csv", "--out", "scores.csv").status == 1
    assert [row["Path"].split(":")[0] for row in scores()] == ["right", "unmarked"]


def test_a_name_that_looks_like_a_formula_stays_text(week):
    assert week("week/form1.csv", "--out", "scores.csv").status == 0
    assert [(row["Name"], row["Score"]) for row in scores()] == [("'=1+1", "1"), ("'@Bo", "1")]


def test_no_file_is_replaced_unasked_and_the_answers_never(week):
    before = Path("week/form1.csv").read_text()
    assert "being marked" in week("week/form1.csv", "--out", "week/form1.csv", "--replace").err
    assert Path("week/form1.csv").read_text() == before
    Path("scores.csv").write_text("mine")
    outcome = week("week/form1.csv", "--out", "scores.csv")
    assert (outcome.status, "--replace" in outcome.err) == (1, True)
    assert Path("scores.csv").read_text() == "mine"
    assert week("week/form1.csv", "--out", "scores.csv", "--replace").status == 0
    assert len(scores()) == 2


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["a.csv"], "--column 2=maze"),
        (["respones"], "error: respones: No such file"),
        (["DDRR"], "a folder goes with a file"),
        (["a.csv", "--out", "a.xlsx"], "name a .csv file"),
        (["a.csv", "--all"], "a folder does not go with --all"),
    ],
)
def test_what_cannot_be_marked_names_its_cause(week, words, cause):
    Path("a.csv").write_text("Name,Path\nAnn,DDRR")
    outcome = week(*words)
    assert (outcome.status, outcome.out, cause in outcome.err) == (1, "", True)
