"""The shipped .mpy files, where integers wrap at 32 bits and nothing checks bounds."""

import json
import random

import pytest

from picomaze.solving.maze import Maze
from picomaze_host import answers
from support import oracles
from support.oracles import KNOWN, OPEN, OPEN_TOTALS


def value(repl, expression, after=""):
    return json.loads(repl.exec(f"{after}\nprint(json.dumps({expression}))"))


def count(repl, rows, order="DRUL"):
    return value(repl, "paths.total", f"paths.load(Maze({rows}), {order!r}); finish()")


def path_at(repl, index):
    return value(repl, "finish()", f"paths.seek({index})")


def test_paths_match_the_oracle_both_ways(repl):
    repl.exec(
        "def lap(step):\n"
        "    found = [moves_along(solver.cells, solver.length())] if solver.length() else []\n"
        "    while found and not step():\n"
        "        found.append(moves_along(solver.cells, solver.length()))\n"
        "    return found\n"
    )
    rng, covered = random.Random(1), set()
    round_the_edge = ["S.......", *[".######."] * 3, "........", *[".######."] * 2, "...E...."]
    shapes = [(8, 8)] * 8 + [(1, 8), (8, 1), (8, 3), (3, 8), (5, 5)]
    for rows in [round_the_edge, *(oracles.listable_rows(rng, *shape) for shape in shapes)]:
        order = "".join(rng.sample("DRUL", 4))
        expected = oracles.recursive_paths(rows, order)
        assert value(repl, "lap(solver.next)", f"solver.load(Maze({rows}), {order!r})") == expected
        assert value(repl, "lap(solver.previous)", "solver.previous()") == expected[::-1]
        assert count(repl, rows) == len(expected)
        covered.update(cell for moves in expected for cell in oracles.walk(rows, moves))
    assert covered >= {(7, at) for at in range(8)} | {(at, 7) for at in range(8)}


@pytest.mark.parametrize("name", KNOWN)
@pytest.mark.parametrize("always_seek", [False, pytest.param(True, marks=pytest.mark.soak)])
def test_known_mazes(repl, name, always_seek):
    """Stepping to a path near either end is far quicker to emulate than seeking it."""
    known = KNOWN[name]
    assert count(repl, known["rows"]) == known["total"]
    total, length = value(
        repl, "[shortest.total, shortest.length]", f"shortest.load(Maze({known['rows']}), 'DRUL')"
    )
    assert (total, length - 1 if length else None) == (
        known["shortest_total"],
        known["shortest_moves"],
    )
    for index, moves in known["paths"].items():
        if int(index) <= 1000 and not always_seek:
            steps = f"paths.seek(1); finish()\nfor _ in range({index} - 1): paths.step(1)"
            assert value(repl, "finish()", steps) == moves
        elif int(index) == known["total"] and not always_seek:
            assert value(repl, "finish()", "paths.seek(1); finish(); paths.step(-1)") == moves
        else:
            assert path_at(repl, index) == moves
        assert value(repl, "paths.index()") == int(index)


def test_the_plain_search_marks_first_as_known(repl):
    grids = value(
        repl,
        "grids",
        "from picomaze.solving.plain_search import FINISHED, FOUND, PlainSearch\n"
        f"search, grids, event = PlainSearch(Maze({oracles.FIRST}), 'DRUL'), [], None\n"
        "while event != FINISHED:\n"
        "    event = search.step()\n"
        "    if event == FOUND:\n"
        "        grids.append([list(search.cells[: search.length]), list(search.dead)])\n",
    )
    for (trail, dead), marks in zip(grids, KNOWN["first"]["marks"], strict=True):
        cells = {(r, c): mark for r, row in enumerate(marks) for c, mark in enumerate(row.split())}
        assert {divmod(cell, 8) for cell in trail} == {at for at in cells if cells[at] == "2"}
        assert all((dead[r] >> c & 1) == (mark == "-1") for (r, c), mark in cells.items())


def test_open_grids(repl):
    assert {side: count(repl, oracles.open_grid(side, side)) for side in OPEN_TOTALS} == OPEN_TOTALS


@pytest.mark.soak
@pytest.mark.parametrize("index", [2**30 - 1, 2**32 - 1])
def test_next_carries_on_from_a_seek_past_the_word_size(repl, index):
    expected = [path.moves for path in answers.paths_from(answers.counted(Maze(OPEN)), index, 3)]
    count(repl, OPEN)
    assert path_at(repl, index) == expected[0]
    for offset in (1, 2):
        stepped = value(repl, "[paths.index(), finish()]", "paths.step(1)")
        assert stepped == [index + offset, expected[offset]]


def test_the_solver_is_small_and_runs_with_the_heap_locked(repl):
    size, moves = value(
        repl,
        "[size, moves_along(fresh.cells, fresh.length())]",
        f"maze, fresh, size = Maze({OPEN}), None, 0\n"
        "def run():\n"
        "    global fresh, size\n"
        "    gc.collect()\n"
        "    before = gc.mem_alloc()\n"
        "    fresh = Solver()\n"
        "    size = gc.mem_alloc() - before\n"
        "    micropython.heap_lock()\n"
        "    try:\n"
        "        fresh.load(maze, 'DRUL')\n"
        "        fresh.previous()\n"
        "        for _ in range(1000):\n"
        "            fresh.next()\n"
        "    finally:\n"
        "        micropython.heap_unlock()\n"
        "run()\n",
    )
    assert size <= 512
    assert moves == KNOWN["open"]["paths"]["1000"]


def test_the_counter_is_small_and_runs_with_the_heap_locked(repl):
    rows = oracles.open_grid(7, 8, (3, 3), [(0, 7), (6, 0)])
    size, total = value(
        repl,
        "run()",
        "from picomaze.solving.counter import Counter\n"
        f"maze = Maze({rows})\n"
        "def run():\n"
        "    gc.collect()\n"
        "    before = gc.mem_alloc()\n"
        "    counter = Counter()\n"
        "    size = gc.mem_alloc() - before\n"
        "    micropython.heap_lock()\n"
        "    try:\n"
        "        counter.start(maze, maze.floor, maze.start)\n"
        "        while counter.work():\n"
        "            counter.eighths_done()\n"
        "    finally:\n"
        "        micropython.heap_unlock()\n"
        "    return size, counter.total()\n",
    )
    assert size <= 48_000
    assert total == oracles.graphillion_count(rows)
