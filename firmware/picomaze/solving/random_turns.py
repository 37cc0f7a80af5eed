"""A path made of random turns, for a maze whose paths are too many to number."""

from picomaze.compat import const, micropython, ptr8, ptr32
from picomaze.solving.maze import Maze

_WALL = const(0x23)  # as in `maze`
_EXIT = const(0x45)


def draw_route(maze: Maze, seed: int, route: memoryview, scratch: memoryview) -> int:
    """Fill in a route (see `search`) and return its length. The maze must have a path.

    `seed` is any 30 bits, and `scratch` has a byte for each cell.
    """
    return _wander(maze.start, seed, route, scratch, maze.symbols, maze.cells, maze.steps)


@micropython.viper
def _wander(
    cell: int, seed: int, route: ptr8, visited: ptr8, symbols: ptr8, cells: int, steps: ptr32
) -> int:
    for at in range(cells):
        visited[at] = 0 if symbols[at] ^ _WALL else 1
    moves = 0
    while symbols[cell] ^ _EXIT:
        visited[cell] = 1
        seed = seed * 1664525 + 1013904223 & 0x3FFFFFFF  # a linear congruential generator
        direction = seed >> 28
        spin = seed >> 26 & 2 | 1  # look round to the left or to the right
        for _ in range(4):
            if not visited[steps[direction] + cell]:
                route[moves] = route[moves] & 15 | direction + 1 << 4
                moves += 1
                cell += steps[direction]
                break
            direction = direction + spin & 3
        else:
            moves -= 1
            cell -= steps[(route[moves] >> 4) - 1]
    return moves
