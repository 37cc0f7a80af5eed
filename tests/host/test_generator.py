"""`picomaze new`, with its counts checked against NetworkX."""

import networkx
import pytest
import typer
from typer.testing import CliRunner

from picomaze import Refusal
from picomaze_host.cli.new import new
from picomaze_host.generator import generate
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
    monkeypatch.setattr("picomaze_host.generator._EFFORT", 500)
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
        ("--size 9x8", "too large: 9x8; the limit is 8x8"),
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
