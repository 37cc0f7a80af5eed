"""`check --all`: a program's output as the list of all paths."""

import json
import random
from pathlib import Path

import pytest

from picomaze.solving.maze import Maze
from picomaze_host.reading import file_text
from support import oracles
from support.oracles import FIRST, SEALED, open_grid

WORDS = {"D": "down", "R": "right", "U": "up", "L": "left"}
SMALL = open_grid(3, 3)
EVERY = oracles.recursive_paths(SMALL)


@pytest.fixture
def grade(picomaze):
    def run(rows, output, *options):
        Path("maze.txt").write_text(file_text(Maze(rows)))
        Path("output.txt").write_text(output, "utf-8")
        return picomaze("check", "maze.txt", "output.txt", "--all", *options)

    return run


def as_cells(moves):
    return oracles.walk(SMALL, moves)


@pytest.mark.parametrize(
    "output",
    [
        "\n".join(EVERY),
        " ".join(EVERY),
        ",".join(EVERY).lower(),
        repr(EVERY),
        " ".join(",".join(moves) for moves in EVERY),
        " ".join(",".join(WORDS[move] for move in moves) for moves in EVERY),
        " ".join(" -> ".join(moves) for moves in EVERY),
        repr([list(moves) for moves in EVERY]),
        json.dumps([list(moves) for moves in EVERY], indent=2),
        json.dumps([as_cells(moves) for moves in EVERY], indent=2),
        "\n".join(["Order: DRUL", "Directions: down, right, up, left", *EVERY]),
        json.dumps(EVERY, indent=1),
        "\n".join(" ".join(moves) for moves in EVERY),
        "\n".join(f"{moves[:2]} {moves[2:]}" for moves in EVERY),
        "\n".join(f"Path {n}: {moves} ({len(moves)} moves)" for n, moves in enumerate(EVERY)),
        " ".join(EVERY).translate(str.maketrans("DRUL", "↓→↑←")),
        " ".join(EVERY).translate(str.maketrans("DRUL", "SENW")),
        "\n".join(str(as_cells(moves)) for moves in EVERY),
        repr([as_cells(moves) for moves in EVERY]),
        " ".join("->".join(f"({r},{c})" for r, c in as_cells(moves)) for moves in EVERY),
        "\n".join([*SMALL, "We see these paths from S to E:", *EVERY, "Total: 12"]),
    ],
)
def test_the_whole_list_is_right_however_it_is_printed(grade, output):
    outcome = grade(SMALL, output)
    assert (outcome.status, outcome.out) == (
        0,
        "right: it lists 12 of 12 paths\nThe order is the search's, DRUL.\n",
    )


@pytest.mark.parametrize("options", [[], ["--cells"], ["--shortest"]])
def test_what_solve_prints_is_right(picomaze, grade, options):
    grade(FIRST, "")
    printed = picomaze("solve", "maze.txt", *options).out
    assert grade(FIRST, printed, *({*options} - {"--cells"})).status == 0


def test_numbered_lines_as_wide_as_the_maze_are_not_a_drawing(grade):
    assert grade(["S.##", ".E##"], "1. DR\n2. RD").status == 0


def test_each_fault_is_named(grade):
    outcome = grade(FIRST, "Paths:\nDDRRRRDD DDRRDDRR\nddrrrrdd\nDDXRRRDD")
    assert (outcome.status, outcome.err) == (1, "There is no path on line 1.\n")
    assert [line[:52] for line in outcome.out.splitlines()] == [
        "wrong: it lists 1 of 2 paths",
        "Missing: 1",
        "  path 2: DDRRUURRDDDD",
        "Repeated: 1",
        "  line 3: DDRRRRDD, as on line 2",
        "Invalid: 2",
        "  line 2: move 5, D from 2,2, runs into a wall",
        "  line 4: cannot read 'DDXRRRDD': write moves such a",
    ]


def test_another_order_is_right_but_is_told(grade):
    output = "\n".join(oracles.recursive_paths(SMALL, "LURD"))
    outcome = grade(SMALL, output)
    assert (outcome.status, "The order is not the search's, DRUL." in outcome.out) == (0, True)
    assert "The order is the search's" in grade(SMALL, output, "--order", "LURD").out


@pytest.mark.parametrize("line", ["ddxrrrdd", "DRUL", "(0,0) (1,x) (2,0) (2,1)"])
def test_a_spoilt_path_spoils_a_whole_list(grade, line):
    result = json.loads(grade(FIRST, f"DDRRRRDD\n{line}\nDDRRUURRDDDD", "--json").out)
    assert (result["right"], [fault["line"] for fault in result["invalid"]]) == (False, [2])


@pytest.mark.parametrize(
    ("words", "cause"),
    [(["--headings", 0], "--headings does not go with --all"), (["maze.txt"], "one file to mark")],
)
def test_what_does_not_go_with_it_is_refused(grade, words, cause):
    outcome = grade(FIRST, "DDRRRRDD DDRRUURRDDDD", *words)
    assert (outcome.status, outcome.out, cause in outcome.err) == (1, "", True)


def test_no_paths_and_too_many(grade):
    assert grade(SEALED, "No path found").status == 0
    assert grade(FIRST, "").status == 1
    outcome = grade(open_grid(20, 20), "DR" * 19)
    assert (outcome.status, "Missing: too many to count" in outcome.out) == (1, True)


@pytest.mark.parametrize("seed", range(20))
def test_a_spoilt_list_against_the_oracle(grade, seed):
    rng, every = random.Random(seed), []
    while not 1 < len(every) < 200 or min(map(len, every)) < 3:
        rows = oracles.listable_rows(rng, 5, 5)
        every = oracles.recursive_paths(rows)
    given = rng.choices(every, k=len(every))
    given = sorted(given, key=every.index) if seed % 2 else given
    cut = [rng.choice(every)[:-1] for _ in range(seed % 3)]
    result = json.loads(grade(rows, rng.choice("\n ").join(given + cut), "--json").out)
    firsts = list(dict.fromkeys(given))
    assert result["missing"] == [
        {"number": n, "moves": moves} for n, moves in enumerate(every, 1) if moves not in given
    ]
    assert sorted([each["moves"] for each in result["repeated"]] + firsts) == sorted(given)
    assert len(result["invalid"]) == len(cut)
    assert result["in_order"] == (firsts == sorted(firsts, key=every.index))
    assert result["right"] == (sorted(given + cut) == sorted(every))
