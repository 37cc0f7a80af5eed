"""A path made of random turns, for a maze whose paths are too many to number."""

from picomaze.compat import const, micropython, ptr8, ptr32
from picomaze.solving.maze import Maze
from picomaze.solving.route import Route

_WALL = const(0x23)  # as in `maze`
_EXIT = const(0x45)


def draw_route(maze: Maze, seed: int, route: Route, scratch: memoryview) -> None:
    """Make `route` a path of the maze, which must have one.

    `seed` is any 30 bits, and `scratch` has a byte for each cell.
    """
    route.length = _wander(
        maze.start, seed, route.moves, scratch, maze.symbols, maze.cells, maze.steps
    )


@micropython.viper
def _wander(
    cell: int, seed: int, moves: ptr8, visited: ptr8, symbols: ptr8, cells: int, steps: ptr32
) -> int:
    for other in range(cells):
        visited[other] = int(symbols[other] == _WALL)
    length = 0
    while symbols[cell] != _EXIT:
        visited[cell] = 1
        seed = seed * 1664525 + 1013904223 & 0x3FFFFFFF  # a linear congruential generator
        direction = seed >> 28
        turn = seed >> 26 & 2 | 1  # 1 or 3: look round to the left or to the right
        for _ in range(4):
            if not visited[steps[direction] + cell]:
                moves[length] = direction
                length += 1
                cell += steps[direction]
                break
            direction = direction + turn & 3
        else:  # a dead end, so step back
            length -= 1
            cell -= steps[moves[length]]
    return length
