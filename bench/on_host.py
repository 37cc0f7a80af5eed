"""The same modules under CPython, beside networkx and graphillion. These times are real."""

import timeit
from collections.abc import Callable

from bench.figures import Figure
from picomaze.solving.maze import Maze
from picomaze_host import answers
from support import oracles


def _best_ms(work: Callable[[], int], expected: int) -> float:
    assert work() == expected
    return 1000 * min(timeit.repeat(work, number=1, repeat=3))


def comparisons() -> list[Figure]:
    small, large = oracles.open_grid(5, 5), oracles.OPEN
    listed, counted = oracles.OPEN_TOTALS[5], oracles.OPEN_TOTALS[8]

    def list_paths() -> int:
        cursor = answers.counted(Maze(small))
        return len({path.moves for path in answers.paths_from(cursor, 1, listed)})

    contenders: list[tuple[str, Callable[[], int], int]] = [
        ("List the 8,512 paths of an open 5x5: picomaze", list_paths, listed),
        ("The same: networkx", lambda: len(oracles.networkx_paths(small)), listed),
        ("Count the paths of open: picomaze", lambda: answers.count_paths(Maze(large)), counted),
        ("The same: graphillion (C++)", lambda: oracles.graphillion_count(large), counted),
    ]
    return [Figure(name, _best_ms(work, expected), "ms") for name, work, expected in contenders]
