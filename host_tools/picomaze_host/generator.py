"""Random mazes whose number of paths lies in a wanted range."""

import random

from picomaze import Refusal
from picomaze.solving.maze import Maze
from picomaze_host.answers import count_paths
from picomaze_host.reading.geometry import neighbours, reach
from picomaze_host.reading.grid import Cell
from picomaze_host.wording import counted_noun

# The search is bounded by work done, not by time, so that a seed means the same on any machine.
_EFFORT = 30_000


def generate(height: int, width: int, fewest: int, most: int | None, seed: int) -> Maze:
    """A maze from the top-left to the bottom-right corner with `fewest` to `most` paths.

    It starts from winding corridors with no loop. Opening a wall never lowers the count and closing
    one never raises it, so it does whichever leads towards the range until it lands inside.
    """
    rng = random.Random(seed)
    cells = {(row, column) for row in range(height) for column in range(width)}
    start, end = min(cells), max(cells)
    ceiling = count_paths(_maze(cells, end))
    if fewest > ceiling:
        paths = counted_noun(ceiling, "path")
        raise Refusal(f"even with no walls, a {height}x{width} maze has only {paths}")
    if most == 0 and len(cells) == 2:
        raise Refusal(f"a {height}x{width} maze has no room for a wall")

    floor = _corridors(rng, cells)
    effort = 0.0
    while effort < _EFFORT:
        count = count_paths(_maze(floor, end))
        if count < fewest:
            joined = reach(start, floor)
            walls = [cell for cell in cells - floor if not joined.isdisjoint(neighbours(cell))]
            floor.add(rng.choice(sorted(walls)))
        elif most is not None and count > most:
            floor.remove(rng.choice(sorted(floor - {start, end})))
        else:
            return _maze(reach(start, floor) if count else floor, end)
        effort += 1 + count.bit_length() ** 3 / 100  # open mazes take longer to count
    raise Refusal("found no maze with that many paths: widen --paths, or try another --seed")


def _corridors(rng: random.Random, cells: set[Cell]) -> set[Cell]:
    """Dig depth first, never breaking into another corridor, until a dig reaches the exit."""
    while True:
        floor, trail = {min(cells)}, [min(cells)]
        while trail:
            ahead = [
                cell
                for cell in neighbours(trail[-1])
                if cell in cells - floor and len(floor.intersection(neighbours(cell))) == 1
            ]
            if ahead:
                trail.append(rng.choice(ahead))
                floor.add(trail[-1])
            else:
                trail.pop()
        if max(cells) in floor:
            return floor


def _maze(floor: set[Cell], end: Cell) -> Maze:
    symbols = dict.fromkeys(floor, ".") | {(0, 0): "S", end: "E"}
    columns = range(end[1] + 1)
    return Maze(["".join(symbols.get((r, c), "#") for c in columns) for r in range(end[0] + 1)])
