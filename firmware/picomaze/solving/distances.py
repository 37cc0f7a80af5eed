"""Breadth-first distances over the floor."""

from picomaze.compat import const, half_word, micropython, ptr8, ptr16, ptr32
from picomaze.solving.maze import Maze

UNREACHED = const(0xFFFE)  # a wall's distance is higher still

_WALL = const(0x23)  # as in `maze`
_EXIT = const(0x45)


def spread(maze: Maze, source: int, distances: memoryview, queue: memoryview) -> int:
    """Spread a wave from each cell whose symbol is `source`. Nothing is allocated.

    Both buffers take 16 bits for each cell. `distances` gets each cell's moves from the nearest
    source, and `queue` the cells reached, nearest first. Returns how many those are.
    """
    return _spread(distances, queue, source, maze.symbols, maze.cells, maze.steps)


@micropython.viper
def _spread(
    distances: ptr16, queue: ptr16, source: int, symbols: ptr8, cells: int, steps: ptr32
) -> int:
    distances = ptr16(distances)
    queue = ptr16(queue)
    unreached = UNREACHED
    head = tail = 0
    for cell in range(cells):
        if symbols[cell] == source:
            distances[cell] = 0
            queue[tail] = cell
            tail += 1
        else:
            distances[cell] = unreached + 1 if symbols[cell] == _WALL else unreached
    while head != tail:
        cell = queue[head]
        head += 1
        for direction in range(4):
            beside = steps[direction] + cell
            if distances[beside] == unreached:
                distances[beside] = distances[cell] + 1
                queue[tail] = beside
                tail += 1
    return tail


class Distances:
    """How many moves each cell is from the start. The wave passes through exits too."""

    def __init__(self, maze: Maze, buffer: memoryview, scratch: memoryview) -> None:
        self.buffer = buffer  # 16 bits for each cell
        self.farthest = half_word(scratch, spread(maze, ord("S"), buffer, scratch) - 1)
        self.greatest = half_word(buffer, self.farthest)
        self.nearest_exit = _first_exit(maze.symbols, scratch, self.farthest)


@micropython.viper
def _first_exit(symbols: ptr8, queue: object, last: int) -> int:
    """Return the first exit in the queue. If it has none, return its `last` cell."""
    cells = ptr16(queue)
    at = 0
    while cells[at] != last and symbols[cells[at]] != _EXIT:
        at += 1
    return cells[at]
