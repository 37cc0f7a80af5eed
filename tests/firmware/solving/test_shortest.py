import math
import random

import networkx
import pytest

import picomaze
from support import large_mazes, oracles
from support.oracles import SHAPES
from support.solving import counted, lap, path_at


def some_rows(rng):
    if rng.random() < 0.1:
        return large_mazes.corridor_rows(rng, rng.randint(1, 64), rng.randint(2, 64), 60, 3)
    return oracles.random_rows(rng, *rng.choice(SHAPES), rng.uniform(0, 0.4), rng.randint(1, 3))


@pytest.mark.parametrize("seed", range(5))
def test_shortest_paths_and_distances_match_networkx(seed):
    rng = random.Random(seed)
    for _ in range(30):
        rows, order = some_rows(rng), "".join(rng.sample("DRUL", 4))
        expected = sorted(oracles.networkx_shortest(rows), key=lambda m: [*map(order.index, m)])
        paths = counted(rows, order, shortest=True)
        assert (paths.total, lap(paths)) == (len(expected), expected), rows
        for index in rng.sample(range(len(expected)), min(3, len(expected))):
            assert path_at(paths, index + 1) == expected[index], rows

        start = oracles.find(rows, "S")[0]
        found = picomaze.solve(rows).distances()
        assert {
            (r, c): d for r, row in enumerate(found) for c, d in enumerate(row) if d is not None
        } == networkx.single_source_shortest_path_length(oracles.graph(rows), start)


def nth_staircase(downs, rights, place):
    """Among the arrangements of D and R, in the order DRUL."""
    if not downs or not rights:
        return "D" * downs + "R" * rights
    going_down = math.comb(downs - 1 + rights, rights)
    if place < going_down:
        return "D" + nth_staircase(downs - 1, rights, place)
    return "R" + nth_staircase(downs, rights - 1, place - going_down)


def test_the_open_64x64_has_over_2_to_the_122():
    paths = counted(large_mazes.OPEN_64, shortest=True)
    assert paths.total == math.comb(126, 63) > 2**122
    for index in (2**100, paths.total):
        assert path_at(paths, index) == nth_staircase(63, 63, index - 1)


@pytest.mark.parametrize(
    "rows", [large_mazes.ladders(64, 64), large_mazes.MANY_EXITS_64, large_mazes.ALL_EXITS_64]
)
def test_extreme_mazes_have_exact_totals(rows):
    assert counted(rows, shortest=True).total == oracles.shortest_total(rows)
