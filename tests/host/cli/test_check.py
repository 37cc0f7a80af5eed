import json
import re
from pathlib import Path

import pytest

from support.oracles import FIRST, open_grid, recursive_paths

FORMS = Path(__file__).parents[1] / "reading/forms"
ROOMS = ["+--+--+--+", "|S       |", "+  +--+  +", "|       E|", "+--+--+--+"]
DOORS = ["+  +--+--+", "|        |", "+  +--+  +", "|        |", "+--+--+  +"]


@pytest.fixture
def check(picomaze):
    def run(rows, *words):
        Path("maze.txt").write_text("\n".join(rows))
        return picomaze("check", "maze.txt", *words)

    return run


@pytest.mark.parametrize(
    ("words", "verdict"),
    [
        (["ddrrrrdd"], "right: path 1 of 2, as short as any"),
        ([*"DDRRUURRDDDD"], "right: path 2 of 2, 4 moves longer than the shortest"),
        (
            ["DDRRUURRDDDD", "--order", "ulrd"],
            "right: path 1 of 2, 4 moves longer than the shortest",
        ),
        (["2"], "right: the maze has 2 paths"),
        (["2", "--shortest"], "wrong: the maze has 1 shortest path, not 2"),
        (["DDRR"], "wrong: it stops short of an exit, at 2,2 after 4 moves"),
        (["DDRRRRDDL"], "wrong: move 9, L from 4,4, goes on past an exit"),
        (["DDU"], "wrong: move 3, U from 2,0, goes back to a cell already visited"),
        (["(1,1)(2,1)(2,2)"], "wrong: move 2, R from 2,1, runs into a wall"),
        (["(0,0)(1,0)(2,1)"], "wrong: move 2, from 1,0 to 2,1, is not to a neighbouring cell"),
        (["S (1,0) (2,0) E"], "wrong: move 3, from 2,0 to 4,4, is not to a neighbouring cell"),
        (["Shortest length: 8"], "right: a shortest path has 8 moves"),
        (["Shortest length: 2"], "wrong: a shortest path has 8 moves, not 2"),
        (["2,0 2,1"], "wrong: it begins at 2,0, but the start is 0,0, or 1,1 counting from 1"),
    ],
)
def test_verdicts(check, words, verdict):
    outcome = check(FIRST, *words)
    assert (outcome.out.split("\n")[0], outcome.status) == (verdict, verdict.startswith("wrong"))


def test_the_first_bad_move_is_drawn(check):
    assert check(FIRST, "DDRRDDRR").out.splitlines() == [
        "wrong: move 5, D from 2,2, runs into a wall",
        "  S # . . .",
        "  v # . # .",
        "  > > v . .",
        "  . # X # .",
        "  . . . # E",
    ]


@pytest.mark.parametrize(
    ("cells", "ending"),
    [
        ("(0,0) (0,1) (1,1) (1,2)", "as short as any"),
        ("(1,1) (1,2) (2,2) (2,3)", "as short as any"),
        ("(2,3) (2,2) (1,2) (1,1)", "(read as from the exit back)"),
        ("S (0,1) (1,1) E", "as short as any"),
        ("S (1,2) (2,2) E", "as short as any"),
        ("(0,0) (0,1) (1,1) E", "as short as any"),
        ("S 0,0 0,1 1,1 1,2 E", "as short as any"),
        ("E (1,1) (0,1) S", "(read as from the exit back)"),
    ],
)
def test_cells_in_each_numbering(check, cells, ending):
    outcome = check(["S.#", "#.E"], cells)
    assert (outcome.status, outcome.out.strip().endswith(ending)) == (0, True)


def test_cells_are_row_first_unless_the_option_says_otherwise(check):
    rows, cells = ["S#.", "...", "..E"], "(0,0)->(0,1)->(1,1)->(2,1)->(2,2)"
    outcome = check(rows, cells)
    assert (outcome.status, outcome.out.split("\n")[0], "--column-first" in outcome.err) == (
        1,
        "wrong: move 1, R from 0,0, runs into a wall (it would be right with the column first)",
        True,
    )
    (answer,) = json.loads(check(rows, cells, "--column-first", "--json").out)["answers"]
    assert (answer["right"], answer["moves"]) == (True, "DRRD")
    assert check(rows, "0,0 0,1 1,1 2,1").out.startswith(
        "wrong: move 1, R from 0,0, runs into a wall\n"
    )


def test_numbers_that_are_slow_to_find_are_left_out_of_the_text_only(check, monkeypatch):
    rows = open_grid(4, 4)
    every = recursive_paths(rows)
    Path("class.txt").write_text("\n".join([every[100], every[7], "DDDD"]))
    assert "path 101 of 184" in check(rows, "class.txt").out
    monkeypatch.setattr("picomaze_host.cli.check.NUMBERING_SECONDS", 0)
    outcome = check(rows, "class.txt")
    assert re.findall(r"(right|wrong) +(one path|move 4)", outcome.out) == [
        ("right", "one path"),
        ("right", "one path"),
        ("wrong", "move 4"),
    ]
    assert "--json" in outcome.err
    answers = json.loads(check(rows, "class.txt", "--json").out)["answers"]
    assert [answer.get("number") for answer in answers] == [101, 8, None]
    assert check(rows, every[100]).out.startswith("right: path 101 of 184")
    Path("class.txt").write_text("184\n183")
    assert "1 of 2 right" in check(rows, "class.txt").out


@pytest.mark.parametrize(
    "words",
    [
        [FORMS / "c_textbook_10x10.c", "--exit", "8,8"],
        [FORMS / "thin_wall_5x5.txt"],
        [FORMS / "border_with_doors.txt", "--wall", "1", "--start", "0,1", "--exit", "6,6"],
    ],
)
@pytest.mark.parametrize("form", [[], ["--cells"]])
def test_what_solve_prints_is_taken_back(picomaze, words, form):
    listed = re.findall(r"Path .*", picomaze("solve", *words, *form).out)
    Path("answers.txt").write_text("\n".join(listed))
    answers = json.loads(picomaze("check", *words, "answers.txt", "--json").out)["answers"]
    assert [answer["number"] for answer in answers] == [*range(1, len(listed) + 1)] != []


@pytest.mark.parametrize("rows", [ROOMS, DOORS])
def test_a_maze_of_rooms_is_walked_room_by_room(check, rows):
    assert check(rows, "RRD").out.startswith("right: path 2 of 2")
    assert check(rows, "(1,1) (2,1) (2,2) (2,3)").out.startswith("right: path 1 of 2")
    assert check(rows, "RDR").out.startswith("wrong: move 2, D from 0,1, runs into a wall")
    assert check(rows, "3 moves").out == "right: a shortest path has 3 moves\n"
    assert "at 1,2 after 1 move" in check(rows, "(1,1) (1,2)").out


def test_a_maze_too_open_to_count_still_has_its_paths_judged(check):
    rows = open_grid(20, 20)
    assert check(rows, "DR" * 19).out == "right: one path of too many to count, as short as any\n"
    outcome = check(rows, "84")
    assert (outcome.status, outcome.out.split(":")[:2]) == (1, ["unmarked", " cannot judge 84"])


def test_a_file_of_answers(check):
    Path("class.csv").write_text("Name,Answer\n[red]王\x1b,DDRRRRDD\nBo,DR\nCy,\n,2\n", "utf-8")
    outcome = check(FIRST, "class.csv")
    assert [line[:40] for line in outcome.out.splitlines()] == [
        "[red]王\\x1b  right     path 1 of 2, as sh",
        "Bo           wrong     move 2, R from 1,",
        "Cy           unmarked  there is no answe",
        "line 5       right     the maze has 2 pa",
        "",
        "2 of 4 right",
    ]
    result = json.loads(check(FIRST, "class.csv", "--json").out)
    assert (outcome.status, result["total"]) == (1, 2)
    assert [answer["right"] for answer in result["answers"]] == [True, False, None, True]
    assert result["answers"][1].items() >= {"line": 3, "bad_move": 2, "cell": [1, 0]}.items()


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ("DDX", "no file has that name"),
        ("class.csv", "error: class.csv: No such file"),
        ("a/b", "a/b: No such file"),
    ],
)
def test_neither_an_answer_nor_a_file(check, answer, cause):
    outcome = check(FIRST, answer)
    assert (outcome.status, outcome.out, cause in outcome.err) == (1, "", True)
