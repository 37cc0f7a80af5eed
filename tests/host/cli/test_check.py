import json
import re
from pathlib import Path

import pytest

from support.oracles import FIRST, open_grid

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
        ("(0,0) (1,0) (1,1) (2,1)", "(read as column first)"),
        ("(2,3) (2,2) (1,2) (1,1)", "(read as from the exit back)"),
    ],
)
def test_cells_in_each_numbering(check, cells, ending):
    outcome = check(["S.#", "#.E"], cells)
    assert (outcome.status, outcome.out.strip().endswith(ending)) == (0, True)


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
    ("answer", "cause"), [("class.csv", "no file has that name"), ("a/b", "a/b: No such file")]
)
def test_neither_an_answer_nor_a_file(check, answer, cause):
    outcome = check(FIRST, answer)
    assert (outcome.status, outcome.out, cause in outcome.err) == (1, "", True)
