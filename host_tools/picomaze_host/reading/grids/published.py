"""Formats whose meaning is published: Moving AI maps, pyamaze tables and Pac-Man layouts."""

import re
from collections import Counter
from itertools import chain, product

from picomaze import Refusal
from picomaze.solving.maze import MAX_SIDE
from picomaze_host.reading.grid import Grid, Statement, too_large
from picomaze_host.reading.grids import cells

_MOVING_AI = re.compile(r"\s*+type \w+\s+height (\d{1,5})\s+width (\d{1,5})\s+map\b")
_TERRAIN = dict.fromkeys(".gs", ".") | dict.fromkeys("@otw", "#")
_PYAMAZE = re.compile(r"^\W{,9}cell\W+E\W+W\W+N\W+S\W*?$", re.MULTILINE | re.IGNORECASE)


def grids_in(text: str) -> list[Grid]:
    """The grid of a file that names its format in its first lines, or none."""
    for heading, read in ((_MOVING_AI.match(text), _map), (_PYAMAZE.search(text[:300]), _rooms)):
        if heading:
            first = text.count("\n", 0, heading.end()) + 1
            body = enumerate(text[heading.end() :].split("\n"), first)
            return [read(heading, {n: line.strip() for n, line in body if line.strip(" \t,;`")})]
    return []


def _map(heading: re.Match[str], body: dict[int, str]) -> Grid:
    size = int(heading[1]), int(heading[2])
    if max(size) > MAX_SIDE + 2:
        raise Refusal(too_large(*size))
    if not body or len(body) != size[0]:
        raise Refusal(f"the map's height is given as {size[0]}, but it has {len(body)} rows")
    grid = Grid([list(line.lower()) for line in body.values()], list(body), legend=_TERRAIN)
    cells.check_rectangle(grid)
    if grid.size != size:
        raise Refusal(f"the map's width is given as {size[1]}, but it has {grid.size[1]} columns")
    return grid


def _rooms(_: re.Match[str], body: dict[int, str]) -> Grid:
    """Each line is a room's row and column from 1, and a 1 for each open side."""
    rooms = {}
    for number, line in body.items():
        values = [int(digits) for digits in re.findall(r"\d{1,4}", line)]
        if len(values) != 6 or min(values[:2]) < 1 or max(values[2:]) > 1:
            raise Refusal(f"line {number}: a room needs its row, column and 0 or 1 for E, W, N, S")
        rooms[2 * values[0] - 1, 2 * values[1] - 1] = values[2:]
    height, width = (max((room[axis] for room in rooms), default=1) for axis in (0, 1))
    if max(height, width) > MAX_SIDE:
        raise Refusal(too_large(height, width))
    grid = Grid([["#"] * (width + 2) for _ in range(height + 2)], [], has_rooms=True)
    sides: dict[tuple[int, int], int] = {}
    for r, c in product(range(1, height + 1, 2), range(1, width + 1, 2)):
        if (r, c) not in rooms:
            raise Refusal(f"the table lacks the room ({r // 2 + 1}, {c // 2 + 1})")
        around = [(r, c), (r, c + 1), (r, c - 1), (r - 1, c), (r + 1, c)]
        for (row, column), is_open in zip(around, [1, *rooms[r, c]], strict=True):
            if sides.setdefault((row, column), is_open) != is_open:
                raise Refusal(
                    f"room ({r // 2 + 1}, {c // 2 + 1}) and its neighbour differ on a wall"
                )
            grid.rows[row][column] = "#."[is_open]
    return grid


def apply_pacman_legend(grid: Grid) -> None:
    """`%` is wall, `P` the start and a lone dot the goal. Ghosts and capsules stand on floor."""
    counts = Counter(chain.from_iterable(grid.rows)) if grid.rows[0][0] == "%" else Counter()
    if counts["p"] == 1 and counts["."] and set(counts) <= {*"%p.go1234", ""}:
        grid.legend = dict.fromkeys(counts, ".") | {"%": "#", "p": "S"}
        if counts["."] == 1:
            grid.legend["."] = "E"
        else:
            doubt = f"starts a Pac-Man layout with {counts['.']} dots, and so no one goal"
            grid.statements.append(Statement("exit", grid.lines[0], doubt=doubt))
