"""The shipped .mpy files, where integers wrap at 32 bits and nothing checks bounds."""

import json
import math
import random

import pytest

from support import large_mazes, oracles, solving
from support.oracles import KNOWN, OPEN, OPEN_TOTALS


def value(repl, expression, after=""):
    return json.loads(repl.exec(f"gc.collect()\n{after}\nprint(json.dumps({expression}))"))


def make(repl, rows):
    """Each different row is sent once: the REPL is slow to emulate."""
    kinds = list(dict.fromkeys(rows))
    repl.exec(
        f"maze = Maze([{kinds}[n] for n in {[kinds.index(row) for row in rows]}], symbols)"
        if len(kinds) < 9
        else f"maze = Maze({'/'.join(rows)!r}.split('/'), symbols)"
    )


def count(repl, rows, order="DRUL", load="load"):
    make(repl, rows)
    return value(repl, "paths.total", f"paths.{load}(maze, {order!r}); finish()")


def path_at(repl, index):
    return value(repl, "finish()", f"paths.seek({index})")


def test_paths_match_the_oracle_both_ways(repl):
    rng = random.Random(1)
    shapes = [(8, 8)] * 4 + [(1, 8), (8, 1), (8, 3), (5, 5)]
    for rows in (oracles.listable_rows(rng, *shape) for shape in shapes):
        order = "".join(rng.sample("DRUL", 4))
        expected = oracles.recursive_paths(rows, order)
        assert count(repl, rows, order) == len(expected)
        assert value(repl, "lap(1)") == expected
        assert value(repl, "lap(-1)", "paths.step(-1)") == expected[::-1]


@pytest.mark.parametrize(
    "seeds", [range(2), *(pytest.param(range(n, n + 32), marks=pytest.mark.soak) for n in (2, 34))]
)
def test_large_mazes_match_the_oracles(repl, seeds):
    """The soak meets every height and every width."""
    for seed in seeds:
        rng = random.Random(seed)
        shape = [(64, 64), (1, 64)][seed] if seed < 2 else (seed - 1, seed * 37 % 64 + 1)
        rows = large_mazes.corridor_rows(rng, *shape, rng.randint(10, 20), rng.randint(1, 2))
        total = oracles.graphillion_count(rows)
        assert count(repl, rows, "LDUR") == total, shape
        for index in rng.sample(range(1, total + 1), min(total, 2)):
            expected = solving.path_at(solving.counted(rows, "LDUR"), index)
            assert oracles.is_path(rows, expected)
            arrival = f"paths.prepare({index}); finish(); paths.arrive()"
            assert value(repl, "paths.moves()", arrival) == expected
        shortest = value(repl, "[paths.total, finish()]", "paths.load_shortest(maze); finish()")
        assert shortest[0] == oracles.shortest_total(rows)
        assert not total or shortest[1] in oracles.networkx_shortest(rows)


@pytest.mark.parametrize("name", KNOWN)
@pytest.mark.parametrize("always_seek", [False, pytest.param(True, marks=pytest.mark.soak)])
def test_known_mazes(repl, name, always_seek):
    """Stepping to a path near either end is far quicker to emulate than seeking it."""
    known = KNOWN[name]
    assert count(repl, known["rows"], load="load_shortest") == known["shortest_total"]
    assert value(repl, "len(paths.moves()) or None") == known["shortest_moves"]
    assert count(repl, known["rows"]) == known["total"]
    for index, moves in known["paths"].items():
        if int(index) <= 1000 and not always_seek:
            steps = f"paths.seek(1); finish()\nfor _ in range({index} - 1): paths.step(1)"
            assert value(repl, "finish()", steps) == moves
        elif int(index) == known["total"] and not always_seek:
            assert value(repl, "finish()", "paths.seek(1); finish(); paths.step(-1)") == moves
        else:
            assert path_at(repl, index) == moves
        assert value(repl, "paths.index()") == int(index)


def test_single_steps_mark_first_as_known(repl):
    make(repl, oracles.FIRST)
    grids = value(
        repl,
        "grids",
        "from picomaze.solving.marks import MarkedSearch\n"
        "from picomaze.solving.search import FINISHED, FOUND\n"
        "paths.load(maze)\n"
        "search, grids, event = MarkedSearch(paths), [], None\n"
        "while event != FINISHED:\n"
        "    event = search.step()\n"
        "    if event == FOUND:\n"
        "        dead = [[search.is_dead(maze.cell(r, c)) for c in range(5)] for r in range(5)]\n"
        "        grids.append([paths.moves(), dead])\n",
    )
    known = KNOWN["first"]
    dead = [[[mark == "-1" for mark in row.split()] for row in grid] for grid in known["marks"]]
    assert grids == [list(pair) for pair in zip(known["paths"].values(), dead, strict=True)]


def test_open_grids(repl):
    sides = range(2, 8)
    assert [count(repl, oracles.open_grid(n, n)) for n in sides] == [OPEN_TOTALS[n] for n in sides]


def test_counts_of_many_words(repl):
    rows = oracles.open_grid(64, 4)
    assert count(repl, rows) == oracles.graphillion_count(rows) > 2**150
    assert count(repl, large_mazes.OPEN_64, load="load_shortest") == math.comb(126, 63)


def test_no_extreme_maze_overflows_a_buffer(repl):
    """An overflow would spoil the count that follows, whose buffers lie beside."""
    for rows in (large_mazes.FILLED_64, large_mazes.MANY_EXITS_64, oracles.open_grid(12, 12)):
        assert count(repl, rows, "DURL") is None
        paths = solving.loaded(rows, "DURL")
        for direction in (0, 1, -1, -1):
            direction and paths.step(direction)
            step = f"{direction} and paths.step({direction})"
            assert value(repl, "paths.moves()", step) == paths.moves()
        turns = value(repl, "paths.moves()", "paths.prepare_random_turns(5); paths.arrive()")
        assert oracles.is_path(rows, turns)
    assert count(repl, large_mazes.ALL_EXITS_64) == 2
    assert count(repl, oracles.open_grid(6, 6)) == OPEN_TOTALS[6]


@pytest.mark.soak
@pytest.mark.parametrize("index", [2**30 - 1, 2**32 - 1])
def test_next_carries_on_from_a_seek_past_the_word_size(repl, index):
    paths = solving.counted(OPEN)
    count(repl, OPEN)
    assert path_at(repl, index) == solving.path_at(paths, index)
    for offset in (1, 2):
        paths.step(1)
        stepped = value(repl, "[paths.index(), finish()]", "paths.step(1)")
        assert stepped == [index + offset, paths.moves()]


@pytest.mark.parametrize(
    "rows", [oracles.open_grid(7, 8, (3, 3), [(0, 7), (6, 0)]), oracles.open_grid(27, 5)]
)
def test_search_and_counts_run_with_the_heap_locked(repl, rows):
    """Only reading a total that is too long for a word allocates."""
    make(repl, rows)
    moves, *totals = value(
        repl,
        "[paths.moves(), locked(ShortestCounter), locked(Counter)]",
        "from picomaze.solving.counter import Counter\n"
        "from picomaze.solving.shortest import ShortestCounter\n"
        "def steps():\n"
        "    micropython.heap_lock()\n"
        "    try:\n"
        "        paths.load(maze, 'DRUL')\n"
        "        paths.step(-1)\n"
        "        for _ in range(100):\n"
        "            paths.step(1)\n"
        "    finally:\n"
        "        micropython.heap_unlock()\n"
        "def locked(kind):\n"
        "    counter = [part for part in paths.__dict__.values() if type(part) is kind][0]\n"
        "    counter.start(maze)\n"
        "    micropython.heap_lock()\n"
        "    try:\n"
        "        counter.start(maze)\n"
        "        while counter.work():\n"
        "            counter.eighths_done()\n"
        "    finally:\n"
        "        micropython.heap_unlock()\n"
        "    return counter.total()\n"
        "paths.load(maze); paths.step(1); finish()\n"  # an attribute's first use allocates
        "paths.load_shortest(maze)\n"
        "steps()\n",
    )
    assert moves == solving.path_at(solving.counted(rows), 100)
    assert totals == [oracles.shortest_total(rows), oracles.graphillion_count(rows)]


def test_find_numbers_a_path_on_the_board(pico):
    rows = oracles.open_grid(4, 4)
    pico.put("first", rows)
    assert pico.ask(f"find {oracles.recursive_paths(rows)[150]}")["index"] == 151
    assert pico.ask("find DDDD")["error"] == "move 4, from 3,0, leaves the maze"
