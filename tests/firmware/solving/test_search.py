import itertools
import random

import pytest

from picomaze.solving.dead_cells import DeadCells
from picomaze.solving.maze import Maze
from picomaze.solving.search import FINISHED, FOUND
from support import large_mazes, oracles
from support.oracles import SHAPES
from support.solving import finished, lap, loaded, marks_of

ORDERS = ["".join(order) for order in itertools.permutations("DRUL")]


@pytest.mark.parametrize(("height", "width"), SHAPES)
def test_paths_match_the_oracles_both_ways(height, width):
    rng = random.Random(f"{height}x{width}")
    for _ in range(8):
        rows, order = oracles.listable_rows(rng, height, width), rng.choice(ORDERS)
        paths = loaded(rows, order)
        forwards = lap(paths)
        assert forwards == oracles.recursive_paths(rows, order), rows
        assert set(forwards) == oracles.networkx_paths(rows), rows
        assert paths.step(-1) == bool(forwards)
        assert lap(paths, -1) == forwards[::-1], rows


@pytest.mark.parametrize("stride", [181, pytest.param(1, marks=pytest.mark.soak)])
def test_large_mazes_of_every_shape_match_networkx(stride):
    shapes = list(itertools.product(range(1, 65), repeat=2))[1::stride]
    for shape in [*shapes, (1, 64), (64, 1), (64, 64)]:
        rng = random.Random(str(shape))
        rows = large_mazes.corridor_rows(rng, *shape, rng.randint(0, 6), rng.randint(1, 2))
        order = rng.choice(ORDERS)
        expected = sorted(oracles.networkx_paths(rows), key=lambda m: [*map(order.index, m)])
        paths = loaded(rows, order)
        assert lap(paths) == expected, shape
        assert finished(paths).total == len(expected), shape


def test_any_mix_of_next_and_previous_keeps_its_place():
    """For long enough that the stamps run out several times."""
    rng = random.Random(1)
    rows = oracles.open_grid(4, 4, (1, 1), [(3, 0), (0, 3)])
    expected, paths, place = oracles.recursive_paths(rows), loaded(rows), 0
    for _ in range(15_000):
        direction = rng.choice((1, -1))
        before = paths.moves()
        assert paths.step(direction) == (not 0 <= place + direction < len(expected))
        place = (place + direction) % len(expected)
        assert paths.moves() == expected[place]
        shared = paths.search.shared()
        assert before[:shared] == expected[place][:shared]
        assert before[shared] != expected[place][shared]


def test_a_path_may_fill_the_whole_stack():
    paths = loaded(large_mazes.FILLED_64, "DURL")
    assert len(paths.moves()) == 4095
    for direction in (1, -1, -1, 1):
        paths.step(direction)
        assert oracles.is_path(large_mazes.FILLED_64, paths.moves())
    assert len(paths.moves()) == 4095


@pytest.mark.parametrize("seed", range(3))
def test_the_steps_between_two_paths_are_linear_in_the_maze(seed):
    rng = random.Random(seed)
    rows = oracles.random_rows(rng, 24, 24, 0.1 * seed, exits=1)
    search, cells = loaded(rows, rng.choice(ORDERS)).search, len(oracles.find(rows, ".SE"))
    for _ in range(200):
        steps = next(n for n in itertools.count(1) if search.step() in (FOUND, FINISHED))
        assert steps <= 5 * cells


def test_single_steps_leave_the_marks_of_plain_backtracking():
    rng = random.Random(2)
    for _ in range(150):
        rows, order = oracles.listable_rows(rng, 5, 6), rng.choice(ORDERS)
        paths = loaded(rows, order)
        search = DeadCells(paths)
        found = [
            (paths.index(), paths.moves(), marks_of(paths, search))
            for event in iter(search.step, FINISHED)
            if event == FOUND
        ]
        expected = oracles.recursive_paths(rows, order), oracles.textbook_marks(rows, order)
        assert found == list(zip(itertools.count(1), *expected)), rows


def test_random_turns_make_a_path_with_no_number():
    rng, seen = random.Random(3), set()
    for rows in (large_mazes.OPEN_64, large_mazes.contest_rows(rng), ["SE"]):
        paths = finished(loaded(rows))
        for _ in range(10):
            paths.prepare_random_turns(rng.getrandbits(30))
            paths.arrive()
            assert oracles.is_path(rows, paths.moves())
            assert paths.index() is None
            seen.add(paths.moves())
    assert len(seen) > 18


def test_a_maze_in_a_used_buffer_has_nothing_of_the_last_one():
    buffer = Maze(large_mazes.ALL_EXITS_64).symbols
    maze = Maze(["E.S"], buffer)
    assert (maze.rows, [maze.position(cell) for cell in maze.exits()]) == (["E.S"], ["0,0"])
