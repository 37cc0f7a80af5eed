import itertools
import random

import networkx
import pytest

from picomaze.solving.distances import UNREACHED, from_start
from picomaze.solving.maze import Maze, moves_along
from picomaze.solving.plain_search import FINISHED, FOUND, PlainSearch
from picomaze.solving.solver import Solver
from picomaze_host import answers
from support import oracles
from support.oracles import KNOWN, SHAPES

ORDERS = ["".join(order) for order in itertools.permutations("DRUL")]


def standing_on(solver):
    return moves_along(solver.cells, solver.length())


def loaded(rows, order="DRUL"):
    solver = Solver()
    solver.load(Maze(rows), order)
    return solver


def lap(solver, step):
    """Every path until the solver wraps."""
    paths = [standing_on(solver)] if solver.length() else []
    while paths and not step():
        paths.append(standing_on(solver))
    return paths


@pytest.mark.parametrize(("height", "width"), SHAPES)
def test_paths_match_the_oracles_both_ways(height, width):
    rng = random.Random(f"{height}x{width}")
    for _ in range(12):
        rows, order = oracles.listable_rows(rng, height, width), rng.choice(ORDERS)
        solver = loaded(rows, order)
        forwards = lap(solver, solver.next)
        assert forwards == oracles.recursive_paths(rows, order), rows
        assert set(forwards) == oracles.networkx_paths(rows), rows
        assert solver.previous() == bool(forwards)
        assert lap(solver, solver.previous) == forwards[::-1], rows


def test_any_mix_of_next_and_previous_keeps_its_place():
    rng = random.Random(1)
    rows = oracles.open_grid(4, 4, (1, 1), [(3, 0), (0, 3)])
    paths, solver, place = oracles.recursive_paths(rows), loaded(rows), 0
    for _ in range(3000):
        direction = rng.choice((1, -1))
        wrapped = solver.next() if direction > 0 else solver.previous()
        assert wrapped == (not 0 <= place + direction < len(paths))
        place = (place + direction) % len(paths)
        assert standing_on(solver) == paths[place]


def test_a_path_may_fill_the_whole_stack():
    solver = loaded(oracles.open_grid(8, 8, exits=[(0, 7)]))
    longest = 0
    for _ in range(200):
        longest = max(longest, solver.length())
        solver.next()
    solver = loaded(oracles.open_grid(8, 8, exits=[(0, 7)]), "LDUR")
    assert max(longest, solver.length()) == 64


@pytest.mark.parametrize("name", KNOWN)
def test_known_mazes(name):
    known = KNOWN[name]
    maze = Maze(known["rows"])
    assert answers.count_paths(maze) == known["total"]
    assert answers.counted(maze, shortest=True).total == known["shortest_total"]
    shortest = answers.shortest_path(maze)
    assert (shortest and len(shortest)) == known["shortest_moves"]
    for index, moves in known["paths"].items():
        assert next(answers.paths_from(answers.counted(maze), int(index), 1)).moves == moves


@pytest.mark.parametrize("seed", range(10))
def test_shortest_paths_and_distances_match_networkx(seed):
    rng = random.Random(seed)
    for _ in range(30):
        rows = oracles.random_rows(rng, *rng.choice(SHAPES), rng.uniform(0, 0.4), rng.randint(1, 3))
        order, maze = rng.choice(ORDERS), Maze(rows)
        cursor = answers.counted(maze, order, shortest=True)
        found = [path.moves for path in answers.paths_from(cursor, 1, 10_000)]
        expected = oracles.networkx_shortest(rows)
        assert found == sorted(expected, key=lambda moves: [*map(order.index, moves)]), rows

        start = oracles.find(rows, "S")[0]
        distances = networkx.single_source_shortest_path_length(oracles.graph(rows), start)
        distance, greatest = from_start(maze)
        assert {divmod(c, 8): d for c, d in enumerate(distance) if d != UNREACHED} == distances
        assert greatest == max(distances.values())


def test_the_plain_search_finds_the_same_paths():
    rng = random.Random(2)
    for _ in range(100):
        rows, order = oracles.listable_rows(rng, 5, 6), rng.choice(ORDERS)
        search = PlainSearch(Maze(rows), order)
        found = [
            moves_along(search.cells, search.length)
            for event in iter(search.step, FINISHED)
            if event == FOUND
        ]
        assert found == oracles.recursive_paths(rows, order), rows
