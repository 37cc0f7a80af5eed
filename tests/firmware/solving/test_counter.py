import itertools
import random

import pytest

from picomaze.solving import frontier
from picomaze.solving.maze import Maze, moves_along
from picomaze.solving.paths import AllPaths
from picomaze_host import answers
from support import oracles
from support.oracles import KNOWN, OPEN, OPEN_TOTALS, SHAPES

MOST_FRONTIERS = 1869
MOST_REACHED = 1828


def finish(paths):
    while paths.work():
        pass
    return moves_along(paths.cells, paths.length)


def path_at(paths, index):
    paths.seek(index)
    return finish(paths)


@pytest.mark.parametrize("side", OPEN_TOTALS)
def test_open_grids(side):
    assert answers.count_paths(Maze(oracles.open_grid(side, side))) == OPEN_TOTALS[side]


@pytest.mark.parametrize("seed", range(10))
def test_counts_match_graphillion(seed):
    """500 mazes in all, through one counter, as on the board."""
    rng, paths = random.Random(seed), AllPaths()
    for walls in (0.03, 0.08, 0.15, 0.25, 0.35) * 10:
        shape = (8, 8) if rng.random() < 0.6 else rng.choice(SHAPES)
        rows = oracles.random_rows(rng, *shape, walls, rng.choice((1, 1, 2, 3, 8)))
        paths.load(Maze(rows), "DRUL")
        finish(paths)
        assert paths.total == oracles.graphillion_count(rows), rows


def test_a_count_can_be_abandoned_at_any_slice():
    paths = AllPaths()
    for slices in range(0, 30, 3):
        paths.load(Maze(OPEN), "DRUL")
        for _ in range(slices):
            paths.work()
        paths.load(Maze(oracles.open_grid(5, 5)), "DRUL")
        finish(paths)
        assert paths.total == OPEN_TOTALS[5]


def test_no_more_frontiers_exist_than_the_pool_allows_for():
    def frontiers(columns, ends):
        def nests(plugs):
            depths = [0, *itertools.accumulate((p == "(") - (p == ")") for p in plugs)]
            return min(depths) == depths[-1] == 0

        every = itertools.product(" ()E", repeat=columns)
        return sum(plugs.count("E") == ends and nests(plugs) for plugs in every)

    most = max(frontiers(8, ends) + frontiers(7, ends) for ends in range(3))
    assert most == MOST_FRONTIERS < frontier._INDEX_SLOTS
    outcomes = memoryview(frontier._RULES).cast("H")
    assert not any(outcomes[3::4]), "a case has more than three outcomes"
    peak = max(most - taken + min(3 * taken, most) for taken in range(most + 1))
    assert 2 * peak <= frontier._POOL_WORDS


def extremes(source, target):
    """The most frontiers and the largest count in a sweep of the open grid."""
    sweep = frontier.Sweep()
    sweep.floor[:] = b"\xff" * 8
    sweep.begin(source, target)
    state, pool = memoryview(sweep._state).cast("I"), memoryview(sweep._pool).cast("I")
    most = largest = 0
    while sweep._begin_cell():
        sweep.run(state[frontier._WAITING])
        most = max(most, state[frontier._MADE])
        largest = max(largest, (max(pool[::2]) >> frontier._KEY_BITS) + 1 << frontier._LOW_BITS)
    return most, largest, sweep.total()


def test_the_worst_ends_fit_and_count_exactly():
    most, largest, total = extremes(2 * 8 + 2, 2 * 8 + 5)
    assert (most, total) == (MOST_REACHED, KNOWN["open-most-states"]["total"])
    assert largest < 2**40


@pytest.mark.soak
def test_no_pair_of_ends_overflows():
    """Walls only take frontiers away and lower counts, so the open grid is the worst."""
    most, largest, total = map(
        max, zip(*itertools.starmap(extremes, itertools.combinations(range(64), 2)), strict=True)
    )
    assert (most, total) == (MOST_REACHED, OPEN_TOTALS[8])
    assert largest < 2**40


@pytest.mark.parametrize("seed", range(4))
def test_seeking_lands_on_the_numbered_path(seed):
    rng, paths = random.Random(seed), AllPaths()
    for _ in range(10):
        rows = oracles.random_rows(rng, 5, 5, 0.05, rng.randint(1, 3))
        order = "".join(rng.sample("DRUL", 4))
        expected = oracles.recursive_paths(rows, order)
        paths.load(Maze(rows), order)
        finish(paths)
        for index in rng.sample(range(1, len(expected) + 1), min(20, len(expected))):
            assert (path_at(paths, index), paths.index()) == (expected[index - 1], index)


@pytest.mark.parametrize("index", [24, 25, 2**30 - 1, 2**30, 2**32 - 1, 2**32, OPEN_TOTALS[8] - 1])
def test_next_carries_on_from_a_seek(index):
    paths = answers.counted(Maze(OPEN))
    here = path_at(paths, index)
    paths.step(1)
    assert paths.index() == index + 1
    assert finish(paths) == path_at(paths, index + 1)
    paths.step(-1)
    assert finish(paths) == here
