"""The mazes that are timed: generated ones, the hardest found, and any from a folder."""

import random
from pathlib import Path

from picomaze import Refusal
from picomaze.solving.memory import PICO_LIMITS
from picomaze_host.reading import Hints, find_grids, interpret
from support import large_mazes, oracles

Rows = list[str]

# With 8 to 30 loops they have the junctions of real contest mazes: about 15 to 60.
CONTEST = [large_mazes.contest_rows(random.Random(n), 31, 8 + 2 * n) for n in range(12)]
HALF_SIZE = large_mazes.contest_rows(random.Random(1), 63, 30)

# The last ones came of seeded climbs towards the most states, at once and in all.
HARD_8X8 = [
    text.split("/")
    for text in (
        "E...S..E/E......./......../......../......../.......E/...EE..E/EE.....E",
        "E.S...../......../......../......../......../......../......E./........",
        "...E..../......../......../......../.......E/...S..../.......E/.E......",
    )
]


def _room_off_a_corridor() -> Rows:
    """A step fails through a large room, and then goes through it all again to succeed."""
    room = ["." * 62 + "#."] * 61
    return ["S" + "." * 63, "." + "#" * 60 + ".#.", *room, "#" * 63 + "E"]


SLOW_STEPS = [
    large_mazes.OPEN_64,
    oracles.open_grid(64, 64, (32, 32), [(0, 0)]),
    oracles.open_grid(64, 64, (0, 1), [(0, 0)]),
    _room_off_a_corridor(),
    large_mazes.ladders(64, 64),
    HALF_SIZE,
]


def in_folder(folder: Path) -> dict[str, Rows]:
    """Each that reads without a question and fits a Pico."""
    found = {}
    for path in sorted(path for path in folder.iterdir() if path.is_file()):
        try:
            maze = interpret(find_grids(path.read_bytes())[0], Hints()).maze
        except Refusal as refusal:
            print(f"Left out {path.name}: {refusal}")
            continue
        if max(maze.height, maze.width) <= PICO_LIMITS.side:
            found[path.name] = maze.rows
    return found
