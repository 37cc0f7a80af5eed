"""Seeded searches, under CPython, for the inputs that cost the board most."""

import random
import sys
from types import FrameType
from typing import Any

from picomaze.solving.maze import Maze
from picomaze.solving.solver import Solver
from picomaze_host.answers import counted
from support.oracles import OPEN, random_rows

_CLIMBS = 6
_MUTATIONS = 700


def _lines_to_wrap(rows: list[str], order: str) -> int:
    """A step that wraps unwinds the whole stack and builds it anew, so it is the dearest kind."""
    solver = Solver()
    solver.load(Maze(rows), order)
    lines = 0

    def count(frame: FrameType, event: str, argument: object) -> Any:  # noqa: ANN401
        nonlocal lines
        lines += 1
        return count

    sys.settrace(count)
    solver.previous()
    sys.settrace(None)
    return lines


def slowest_steps() -> list[tuple[list[str], str]]:
    """Mazes and orders, each found by climbing towards the most lines run in one step."""
    found = []
    for seed in range(_CLIMBS):
        rng = random.Random(seed)
        cells, order, most = list("".join(random_rows(rng, walls=0.05))), "DRUL", 0
        for _ in range(_MUTATIONS):
            trial, trial_order = cells.copy(), order
            here, there = rng.sample(range(64), 2)
            if rng.random() < 0.15:
                trial_order = "".join(rng.sample(order, 4))
            elif trial[here] in "SE" or rng.random() < 0.3:
                end = trial.index(rng.choice("SE"))
                trial[end], trial[there] = trial[there], trial[end]
            else:
                trial[here] = "." if trial[here] == "#" else "#"
            lines = _lines_to_wrap(_rows(trial), trial_order)
            if lines >= most:
                cells, order, most = trial, trial_order, lines
        found.append((_rows(cells), order))
    return found


def _rows(cells: list[str]) -> list[str]:
    return ["".join(cells[at : at + 8]) for at in range(0, 64, 8)]


def slowest_goto(indexes: list[int]) -> int:
    """Of these paths of `open`, the one that takes the most slices to reach."""
    paths: Any = counted(Maze(OPEN))

    def slices(index: int) -> int:
        paths.seek(index)
        return sum(1 for _ in iter(paths.work, False))

    return max(indexes, key=slices)
