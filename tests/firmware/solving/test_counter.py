import random

import pytest

from picomaze.library.solver import computer_limits
from picomaze.solving.memory import Limits
from support import large_mazes, oracles
from support.oracles import KNOWN, OPEN, OPEN_TOTALS, SHAPES
from support.solving import counted, finished, lap, loaded, path_at

CRAMPED = Limits(8, 64, 2852)  # a table of about 70 states


@pytest.mark.parametrize("side", OPEN_TOTALS)
def test_open_grids(side):
    assert counted(oracles.open_grid(side, side)).total == OPEN_TOTALS[side]


@pytest.mark.parametrize("name", KNOWN)
def test_known_mazes(name):
    known = KNOWN[name]
    shortest = counted(known["rows"], shortest=True)
    assert shortest.total == known["shortest_total"]
    assert (len(shortest.moves()) or None) == known["shortest_moves"]
    paths = counted(known["rows"])
    assert paths.total == known["total"]
    for index, moves in known["paths"].items():
        paths.seek(int(index))
        assert (finished(paths).moves(), paths.index()) == (moves, int(index))


@pytest.mark.parametrize("rounds", [6, pytest.param(1000, marks=pytest.mark.soak)])
def test_small_counts_match_graphillion(rounds):
    rng = random.Random(1)
    for walls in (0.03, 0.08, 0.15, 0.25, 0.35) * rounds:
        shape = (8, 8) if rng.random() < 0.5 else rng.choice(SHAPES)
        rows = oracles.random_rows(rng, *shape, walls, rng.choice((1, 1, 2, 3, 8)))
        assert counted(rows).total == oracles.graphillion_count(rows), rows


@pytest.mark.parametrize("rounds", [3, pytest.param(400, marks=pytest.mark.soak)])
def test_large_counts_match_graphillion(rounds):
    rng = random.Random(2)
    for _ in range(rounds):
        shape = rng.randint(9, 64), rng.randint(9, 64)
        rows = large_mazes.corridor_rows(rng, *shape, rng.randint(5, 22), rng.randint(1, 3))
        assert counted(rows).total == oracles.graphillion_count(rows), rows


@pytest.mark.parametrize(
    ("rows", "bits"),
    [(oracles.open_grid(27, 5), 85), (oracles.open_grid(64, 4), 155), (["S" + "." * 62 + "E"], 1)],
)
def test_a_count_has_as_many_words_as_it_needs(rows, bits):
    paths = counted(rows)
    assert (paths.total, paths.total.bit_length()) == (oracles.graphillion_count(rows), bits)
    last = path_at(paths, paths.total)
    assert paths.step(1)
    paths.step(-1)
    assert paths.moves() == last


def test_a_computer_counts_what_a_pico_has_no_room_for():
    a007764 = 41044208702632496804
    for rows, total in [
        (oracles.open_grid(10, 10), a007764),
        (large_mazes.ladders(14, 64), oracles.graphillion_count(large_mazes.ladders(14, 64))),
    ]:
        assert counted(rows).too_many()
        assert counted(rows, limits=computer_limits(64)).total == total


@pytest.mark.parametrize(
    "rows", [large_mazes.OPEN_64, large_mazes.MANY_EXITS_64, oracles.open_grid(12, 12)]
)
def test_too_many_is_a_quick_answer_and_stepping_goes_on(rows):
    paths = loaded(rows)
    slices = sum(1 for _ in iter(paths.work, False))
    assert (paths.total, paths.too_many(), slices < 90) == (None, True, True)
    paths.step(1)
    assert (paths.index(), oracles.is_path(rows, paths.moves())) == (2, True)
    assert counted(oracles.open_grid(5, 5)).total == OPEN_TOTALS[5]


def test_hundreds_of_exits():
    rows = ["E" * 64, "S" + "." * 63, "E" * 64, *["E" * 64] * 61]
    assert counted(rows).total == len(lap(loaded(rows))) == 128
    assert counted(large_mazes.ALL_EXITS_64).total == 2
    paths = counted(large_mazes.MANY_EXITS_64, limits=computer_limits(64))
    assert paths.total == 43 + 21 * 63 * 2


def test_a_maze_up_to_8x8_is_counted_even_if_the_table_fills():
    rng = random.Random(3)
    for _ in range(6):
        rows = oracles.random_rows(rng, 5, 6, 0, rng.randint(1, 4))
        paths = counted(rows, limits=CRAMPED)
        assert paths.total == oracles.graphillion_count(rows), rows
        index = rng.randint(1, paths.total)
        assert path_at(paths, index) == path_at(counted(rows), index)
    wider = [row + "###" for row in oracles.open_grid(6, 6, (2, 2), [(3, 4)])]
    assert counted(wider, limits=Limits(9, 64, CRAMPED.memory_bytes + 300)).too_many()


def test_a_count_or_a_seek_can_be_abandoned_at_any_slice():
    for slices in range(0, 12, 2):
        paths = loaded(OPEN)
        for _ in range(slices):
            paths.work()
        paths = counted(oracles.open_grid(5, 5))
        assert paths.total == OPEN_TOTALS[5]
        paths.seek(8000)
        for _ in range(slices):
            paths.work()
        paths.step(1)
        assert (paths.index(), paths.work()) == (2, False)


@pytest.mark.parametrize("seed", range(4))
def test_seeking_lands_on_the_numbered_path(seed):
    rng = random.Random(seed)
    for number in range(8):
        rows = oracles.random_rows(rng, 5, 5, 0.05, rng.randint(1, 3))
        if number % 2:
            rows = large_mazes.corridor_rows(rng, 21, 30, 9, rng.randint(1, 3))
        order = "".join(rng.sample("DRUL", 4))
        expected = oracles.recursive_paths(rows, order)
        paths = counted(rows, order)
        for index in rng.sample(range(1, len(expected) + 1), min(12, len(expected))):
            assert path_at(paths, index) == expected[index - 1]
            paths.step(1)
            assert paths.moves() == expected[index % len(expected)]


@pytest.mark.parametrize(
    "index", [100, 101, 2**30 - 1, pytest.param(2**32, marks=pytest.mark.soak)]
)
def test_next_carries_on_from_a_seek(index):
    paths = counted(oracles.open_grid(7, 8))
    paths.seek(index)
    here = finished(paths).moves()
    paths.step(1)
    assert (paths.index(), paths.moves()) == (index + 1, path_at(paths, index + 1))
    paths.step(-1)
    assert paths.moves() == here


@pytest.mark.parametrize(("seed", "loops"), [(37, 70), (45, 85)])
def test_the_largest_mazes_that_only_just_fit_a_pico_s_table(seed, loops):
    rows = large_mazes.corridor_rows(random.Random(seed), 64, 64, loops)
    assert counted(rows).total == counted(rows, limits=computer_limits(64)).total is not None
