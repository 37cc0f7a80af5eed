"""The `Paths` that does a result's work, with a computer's room or a board's."""

import sys

from picomaze import Refusal
from picomaze.solving.maze import MAX_SIDE, Maze, cells_for
from picomaze.solving.paths import PICO_ROOM, Paths, Room

_MOST_JUNCTIONS = 14_000  # so that any total has fewer digits than Python agrees to print
_TABLE_BYTES = 1 << 20
_SPARE_BYTES = 2048


class Solver(Paths):
    """Work on it inside `with`: if Ctrl-C cuts a slice short, what is loaded counts as lost."""

    user: object = None  # stands for the result whose maze is loaded

    def __enter__(self) -> "Solver":
        return self

    def __exit__(self, _kind: object, error: object, _trace: object) -> None:
        if error and not isinstance(error, Refusal):
            self.user = None


# A board's heap soon has no stretch long enough for another, so all results take turns with one.
_SHARED = Solver(PICO_ROOM) if sys.implementation.name == "micropython" else None


def computer_room(side: int = MAX_SIDE) -> Room:
    return Room(side, _MOST_JUNCTIONS, 8 * cells_for(side, side) + _TABLE_BYTES)


def solver_for(maze: Maze) -> Solver:
    if not _SHARED:
        return Solver(computer_room(_side(maze)))
    if _side(maze) > PICO_ROOM.side:
        raise Refusal(f"too large: {maze.size()}; the limit is {PICO_ROOM.side}x{PICO_ROOM.side}")
    return _SHARED


def searcher_for(maze: Maze, shortest: bool) -> Paths:
    """A new one that cannot count. Only shortest paths need a table, for their wave."""
    return Paths(Room(_side(maze), 1, (8 if shortest else 4) * maze.cells + _SPARE_BYTES))


def _side(maze: Maze) -> int:
    return max(maze.height, maze.width)
