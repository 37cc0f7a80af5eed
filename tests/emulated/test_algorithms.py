"""The shipped .mpy files, where integers wrap at 32 bits and nothing checks bounds."""

import itertools
import json
import math
import random

import pytest

from support import large_mazes, numbering, oracles
from support.oracles import KNOWN, OPEN, OPEN_TOTALS
from support.pico import Pico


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
            expected = numbering.path(rows, index, "LDUR")
            arrival = f"paths.prepare({index}); finish(); paths.arrive()"
            assert value(repl, "paths.moves()", arrival) == expected
        shortest = value(repl, "[paths.total, finish()]", "paths.load_shortest(maze); finish()")
        assert shortest[0] == oracles.shortest_total(rows)
        assert shortest[1] == (numbering.path(rows, 1, shortest=True) or "")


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
        "from picomaze.solving.dead_cells import DeadCells\n"
        "from picomaze.solving.search import FINISHED, FOUND\n"
        "paths.load(maze)\n"
        "search, grids, event = DeadCells(paths), [], None\n"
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


def test_a_seek_among_shortest_paths_with_a_total_of_hundreds_of_bits(repl):
    rows = large_mazes.staircases(40)
    total = count(repl, rows, load="load_shortest")
    assert total == oracles.shortest_total(rows) > 2**300
    index = random.Random(1).randint(1, total)
    assert path_at(repl, index) == numbering.path(rows, index, shortest=True)


# The solver's memory again, with a fence of known bytes after each buffer.
FENCED_MEMORY = """
from picomaze.solving.memory import Memory
FENCE = b"fence" * 4
class FencedMemory(Memory):
    def __init__(self, short_by):
        self._whole, self.taken, self.short_by = whole[: -len(FENCE)], 0, short_by
        whole[-len(FENCE) :] = FENCE
    def take(self, count):
        if not self.taken:
            self.fences = [whole[-len(FENCE) :]]
        buffer = super().take(count - self.short_by)
        self.fences.append(super().take(len(FENCE)))
        self.fences[-1][:] = FENCE
        return buffer
    def is_intact(self):
        return all(bytes(fence) == FENCE for fence in self.fences)
"""


@pytest.fixture
def fenced(repl):
    """`fenced(short_by)` makes each buffer that many bytes too short."""

    def fence(short_by):
        repl.exec(f"paths._memory, paths._cells = FencedMemory({short_by}), 0")

    repl.exec("plain = paths._memory\nwhole = plain._whole" + FENCED_MEMORY)
    yield fence
    repl.exec("paths._memory, paths._cells = plain, 0")


def test_the_fences_show_an_overflow(repl, fenced):
    fenced(4)
    count(repl, oracles.open_grid(20, 20))  # which has more junctions than there is room for
    assert not value(repl, "paths._memory.is_intact()")


@pytest.mark.parametrize(
    "rows", [large_mazes.FILLED_64, large_mazes.MANY_EXITS_64, oracles.open_grid(12, 12)]
)
def test_no_extreme_maze_overflows_a_buffer(repl, fenced, rows):
    fenced(0)
    assert count(repl, rows, "DURL") is None
    first, second = itertools.islice(numbering.listed_paths(rows, "DURL"), 2)
    last = next(numbering.listed_paths(rows, "LRUD"))
    assert value(repl, "paths.moves()") == first
    for direction, expected in ((1, second), (-1, first), (-1, last)):
        assert value(repl, "paths.moves()", f"paths.step({direction})") == expected
    turns = value(repl, "paths.moves()", "paths.prepare_random_turns(5); paths.arrive()")
    assert oracles.is_path(rows, turns)
    total = value(repl, "paths.total", "paths.load_shortest(maze); finish()")
    assert total == oracles.shortest_total(rows)
    last_shortest = value(
        repl, "paths.moves()", f"paths.prepare({total}); finish(); paths.arrive()"
    )
    assert last_shortest == numbering.path(rows, total, shortest=True)
    assert value(repl, "paths._memory.is_intact()")


def test_a_maze_of_nothing_but_exits(repl):
    assert count(repl, large_mazes.ALL_EXITS_64) == 2


@pytest.mark.soak
@pytest.mark.parametrize("index", [2**30 - 1, 2**32 - 1])
def test_next_carries_on_from_a_seek_past_the_word_size(repl, index):
    count(repl, OPEN)
    assert path_at(repl, index) == numbering.path(OPEN, index)
    for offset in (1, 2):
        stepped = value(repl, "[paths.index(), finish()]", "paths.step(1)")
        assert stepped == [index + offset, numbering.path(OPEN, index + offset)]


@pytest.mark.parametrize(
    "rows", [oracles.open_grid(7, 8, (3, 3), [(0, 7), (6, 0)]), oracles.open_grid(27, 5)]
)
def test_search_and_counts_run_with_the_heap_locked(repl, rows):
    """Only reading a total that is too long for a word allocates."""
    make(repl, rows)
    moves, *totals = value(
        repl,
        "[paths.moves(), locked(paths.load_shortest), locked(paths.load)]",
        "def steps():\n"
        "    micropython.heap_lock()\n"
        "    try:\n"
        "        paths.load(maze, 'DRUL')\n"
        "        paths.step(-1)\n"
        "        for _ in range(100):\n"
        "            paths.step(1)\n"
        "    finally:\n"
        "        micropython.heap_unlock()\n"
        "def locked(load):\n"
        "    load(maze)\n"
        "    counter = paths._counter\n"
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
        "steps()\n",
    )
    assert moves == numbering.path(rows, 100)
    assert totals == [oracles.shortest_total(rows), oracles.graphillion_count(rows)]


def test_find_numbers_a_path_on_the_board(pico):
    rows = oracles.open_grid(4, 4)
    pico.put("first", rows)
    assert pico.ask(f"find {oracles.recursive_paths(rows)[150]}")["index"] == 151
    assert pico.ask("find DDDD")["error"] == "move 4, from 3,0, leaves the maze"


def test_the_library_picks_a_path_from_a_total_past_the_word_size():
    rows, usb = oracles.open_grid(20, 20), Pico.at_repl().usb
    usb.exec(f"import picomaze, random\npaths = picomaze.solve({rows}, shortest=True)")
    printed = usb.exec(
        "path = paths.run(paths.picking(random.getrandbits))\nprint(path.number, path.moves)"
    )
    number, moves = printed.split()
    assert moves == numbering.path(rows, int(number), shortest=True)
