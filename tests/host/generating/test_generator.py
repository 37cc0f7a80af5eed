"""`picomaze new`, with its counts checked against NetworkX."""

import networkx
import pytest
import typer
from typer.testing import CliRunner

from picomaze import Refusal
from picomaze_host.cli.new import new
from picomaze_host.generating.generator import corridor_maze, generate
from support.maze_forms import read, where


def run_new(*arguments):
    app = typer.Typer()
    app.command()(new)
    return CliRunner().invoke(app, list(arguments), catch_exceptions=False)


def floor_graph(rows):
    graph = networkx.grid_2d_graph(len(rows), len(rows[0]))
    graph.remove_nodes_from(where(rows, "#"))
    return graph


def paths_in(rows):
    (start,), (end,) = where(rows, "S"), where(rows, "E")
    return sum(1 for _ in networkx.all_simple_paths(floor_graph(rows), start, end))


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(
    ("height", "width", "fewest", "most"),
    [(8, 8, 2, 20), (8, 8, 1, 1), (8, 8, 0, 0), (6, 7, 7, 7), (4, 5, 100, None), (1, 2, 1, 1)],
)
def test_size_and_count_are_as_asked(height, width, fewest, most, seed):
    rows = generate(height, width, fewest, most, seed).rows
    assert (len(rows), len(rows[0])) == (height, width)
    assert fewest <= paths_in(rows) <= (10**6 if most is None else most)
    assert networkx.is_connected(floor_graph(rows)) or most == 0


def test_the_reported_seed_makes_the_same_maze_again():
    first = run_new()
    rows = read(first.stdout)
    seed = first.stderr.split()[-1]
    assert first.stderr == f"paths: {paths_in(rows)}; seed: {seed}\n"
    assert 2 <= paths_in(rows) <= 20
    assert run_new("--seed", seed).stdout == first.stdout


def test_the_search_for_a_count_that_no_maze_has_comes_to_an_end(monkeypatch):
    monkeypatch.setattr("picomaze_host.generating.generator._EFFORT", 500)
    with pytest.raises(Refusal, match="widen --paths"):
        generate(3, 3, 11, 11, seed=1)


def test_seeds_differ():
    assert len({run_new("--seed", str(seed)).stdout for seed in range(20)}) == 20


@pytest.mark.parametrize(
    ("size", "paths", "counts"),
    [("5", "3", [3]), ("4 X 6", "5..6", [5, 6]), ("3x3", "12-", [12]), ("5x5", "8,512+", [8512])],
)
def test_ways_to_write_the_options(size, paths, counts):
    assert paths_in(read(run_new("--size", size, "--paths", paths, "--seed", "1").stdout)) in counts


def test_the_default_range_suits_a_single_row():
    assert run_new("--size", "1x4").stdout == "S..E\n"


def test_out_writes_a_new_file_and_never_replaces_one(tmp_path):
    path = tmp_path / "mine.txt"
    run_new("--seed", "1", "--out", str(path))
    with pytest.raises(Refusal, match="already exists"):
        run_new("--seed", "2", "--out", str(path))
    assert path.read_text() == run_new("--seed", "1").stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--size 256x8", "too large: 256x8; the limit is 255x255"),
        ("--size 9x9 --loops 17", "room for 16 loops"),
        ("--loops 1 --paths 2", "not both"),
        ("--size 9x9 --paths 0", "found no maze"),
        ("--size 1x1", "too small"),
        ("--size big", "bad --size 'big'"),
        ("--paths 9-2", "bad --paths"),
        ("--paths 2,20", "bad --paths"),
        ("--size 3x3 --paths 13", "a 3x3 maze has only 12 paths"),
        ("--size 1x2 --paths 0", "no room for a wall"),
    ],
)
def test_what_cannot_be_made_is_refused(arguments, cause):
    with pytest.raises(Refusal, match=cause):
        run_new(*arguments.split())


@pytest.mark.parametrize(
    ("arguments", "rows"),
    [
        ("--seed 1", "S#.##.#./.#....../..##.##./#....#../.##.#..#/....#.#./.#.#..../.#...##E"),
        (
            "--size 6x8 --paths 5-10 --seed 7",
            "S.#...../#..#..#./##..#.#./#......./..#.###./.#.....E",
        ),
        ("--size 5 --paths 1000- --seed 1", "S..../...../...../#..../....E"),
    ],
)
def test_a_seed_gives_the_maze_that_it_gave_in_release_1_0(arguments, rows):
    assert run_new(*arguments.split()).stdout.split() == rows.split("/")


@pytest.mark.parametrize("size", [(9, 9), (10, 31), (64, 64), (2, 20), (20, 2), (1, 12), (4, 4)])
def test_a_corridor_maze_has_the_loops_asked_for(size):
    for loops in (0, 1, 7)[: 3 if min(size) > 4 else 2 if min(size) > 2 else 1]:
        rows = corridor_maze(*size, loops, seed=loops).rows
        graph = floor_graph(rows)
        assert (len(rows), len(rows[0]), rows[0][0], rows[-1][-1]) == (*size, "S", "E")
        assert (networkx.is_connected(graph), len(networkx.cycle_basis(graph))) == (True, loops)


def test_a_large_maze_takes_loops_or_paths():
    for arguments, loops in (("--size 31", 9), ("--size 31 --loops 3", 3)):
        rows = read(run_new(*arguments.split()).stdout)
        assert len(networkx.cycle_basis(floor_graph(rows))) == loops
    assert (
        5 <= paths_in(read(run_new("--size", "15", "--paths", "5-10", "--seed", "1").stdout)) <= 10
    )
