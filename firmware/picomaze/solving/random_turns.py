"""Random paths: by drawing a number or, if they are too many to number, by random turns."""

from picomaze.compat import TYPE_CHECKING, const, micropython, ptr8, ptr32
from picomaze.solving.maze import Maze
from picomaze.solving.route import Route

if TYPE_CHECKING:
    from collections.abc import Callable

SEED_BITS = const(30)

_CHUNK_BITS = const(24)
_WALL = const(0x23)  # as in `maze`
_EXIT = const(0x45)


def random_below(limit: int, random_bits: "Callable[[int], int]") -> int:
    """Draw a number of any size. To avoid bias, one in the last, partial multiple is redrawn."""
    while True:
        number = 0
        span = 1
        while span < limit:
            number = number << _CHUNK_BITS | random_bits(_CHUNK_BITS)
            span <<= _CHUNK_BITS
        if number < span - span % limit:
            return number % limit


def draw_route(maze: Maze, seed: int, route: Route, scratch: memoryview) -> None:
    """Make `route` a path of the maze, which must have one.

    `seed` is any SEED_BITS bits, and `scratch` has a byte for each cell.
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
