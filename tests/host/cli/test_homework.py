"""`new --count`."""

import csv
import json
from pathlib import Path

import pytest
from PIL import PdfParser

from picomaze_host.maze_file import read_maze
from support import oracles


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in Path(folder).rglob("*.*")}


@pytest.mark.parametrize("options", [[], ["--size", 15, "--loops", 3]])
def test_the_mazes_differ_but_are_alike_and_the_key_is_right(picomaze, options):
    assert picomaze("new", "--count", 7, "--out", "set", "--seed", 1, *options).status == 0
    key = list(csv.DictReader(Path("set/key/answers.csv").read_text().splitlines()))
    assert [row["maze"] for row in key] == [path.stem for path in sorted(Path("set").glob("*.txt"))]
    every = []
    for row in key:
        rows = read_maze(f"set/{row['maze']}.txt").maze.rows
        every.append(tuple(oracles.recursive_paths(rows)))
        assert (int(row["paths"]), row["path 1"]) == (len(every[-1]), every[-1][0])
        assert row["a shortest path"] in oracles.networkx_shortest(rows)
        assert int(row["fewest moves"]) == len(row["a shortest path"])
    assert len(set(every)) == 7
    for column, spread in (("paths", 2), ("fewest moves", 1.4)):
        values = [int(row[column]) for row in key]
        assert max(values) <= spread * min(values)
    for name in ("sheet.pdf", "key/answers.pdf"):
        with PdfParser.PdfParser(f"set/{name}") as pdf:
            assert len(pdf.pages) == 2
    solved = json.loads(picomaze("solve", *sorted(Path("set").glob("*.txt")), "--json").out)
    assert [each["total"] for each in solved] == [*map(len, every)]


def test_a_seed_gives_the_same_files_and_none_is_replaced(picomaze):
    words = ["new", "--count", 2, "--size", 5, "--out"]
    Path("b").mkdir()
    picomaze(*words, "a", "--seed", 1)
    picomaze(*words, "b", "--seed", 1)
    assert "a already exists" in picomaze(*words, "a", "--seed", 2).err
    assert contents("a") == contents("b")
    assert contents("a")[Path("sheet.pdf")] != contents("a")[Path("key/answers.pdf")]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ([], "add --out DIR"),
        (["--out", "set", "--size", 2], "found only 1 different maze"),
        (["--out", "set", "--size", 3, "--paths", 99], "has only 12 paths"),
    ],
)
def test_a_set_that_cannot_be_made_leaves_nothing(picomaze, options, cause):
    outcome = picomaze("new", "--count", 5, *options)
    assert (outcome.status, cause in outcome.err, [*Path().iterdir()]) == (1, True, [])
