"""`new --count`."""

import csv
import hashlib
import json
from collections import Counter
from pathlib import Path
from statistics import median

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
        assert row["stack"].split() == [f"{r},{c}" for r, c in oracles.walk(rows, every[-1][0])]
    assert len(set(every)) == 7
    for column, spread in (("paths", 2), ("fewest moves", 1.4)):
        values = [int(row[column]) for row in key]
        assert max(values) <= spread * min(values)
    for name, pages in (("sheet.pdf", 7), ("key/answers.pdf", 2)):
        with PdfParser.PdfParser(f"set/{name}") as pdf:
            assert len(pdf.pages) == pages
    solved = json.loads(picomaze("solve", *sorted(Path("set").glob("*.txt")), "--json").out)
    assert [each["total"] for each in solved] == [*map(len, every)]


@pytest.mark.parametrize(
    ("options", "digest"),
    [
        ("--count 30 --seed 7", "36130fe2991532f7"),
        ("--count 5 --size 15 --loops 3 --seed 7", "5d490a198ee2f983"),
        ("--count 4 --size 6x9 --paths 5-10 --seed 3", "cf2efe41d2fd0040"),
    ],
)
def test_a_seed_gives_the_mazes_that_it_gave_in_2_0_0(picomaze, options, digest):
    picomaze("new", *options.split(), "--out", "set")
    mazes = b"".join(path.read_bytes() for path in sorted(Path("set").glob("*.txt")))
    assert hashlib.sha256(mazes).hexdigest().startswith(digest)


@pytest.mark.parametrize(
    ("options", "counts", "most_copied"),
    [([], range(3, 13), 0), (["--size", 15, "--loops", 3], range(2, 9), 8)],
)
def test_with_spread_no_answer_can_be_guessed_or_copied(picomaze, options, counts, most_copied):
    words = ["new", "--count", 30, "--seed", 7, *options, "--out"]
    assert "add --spread" in picomaze(*words, "alike").err
    assert "guess" not in picomaze(*words, "set", "--spread").err
    every = [
        oracles.recursive_paths(read_maze(path).maze.rows) for path in Path("set").glob("*.txt")
    ]
    totals, fewest = Counter(map(len, every)), [min(map(len, paths)) for paths in every]
    assert (totals.total(), set(totals) <= set(counts)) == (30, True)
    assert max(totals.values()) <= 30 / 6
    assert all(abs(moves - median(fewest)) <= 0.15 * median(fewest) for moves in fewest)
    assert sum(len(paths[0]) == min(map(len, paths)) for paths in every) <= most_copied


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
