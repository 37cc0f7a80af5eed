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
    return _spread(maze.cells, source, maze.symbols, maze.steps, distances, queue)


@micropython.viper
def _spread(
    cell: int, source: int, symbols: ptr8, steps: ptr32, distances: object, queue: object
) -> int:
    """On entry `cell` is how many there are."""
    distance = ptr16(distances)
    cells = ptr16(queue)
    count = cell
    unreached = UNREACHED
    tail = 0
    for cell in range(count):
        symbol = symbols[cell]
        if symbol ^ source:
            distance[cell] = unreached if symbol ^ _WALL else unreached + 1
        else:
            distance[cell] = 0
            cells[tail] = cell
            tail += 1
    head = 0
    while head ^ tail:
        cell = cells[head]
        head += 1
        for direction in range(4):
            beside = steps[direction] + cell
            if not distance[beside] ^ unreached:
                distance[beside] = distance[cell] + 1
                cells[tail] = beside
                tail += 1
    return tail


class Distances:
    """Each cell's moves from the start, through exits too."""

    def __init__(self, maze: Maze, buffer: memoryview, scratch: memoryview) -> None:
        self._maze = maze
        self.buffer = buffer  # 16 bits for each cell
        self.farthest = half_word(scratch, spread(maze, ord("S"), buffer, scratch) - 1)
        self.greatest = half_word(buffer, self.farthest)
        self.nearest_exit = _first_exit(maze.symbols, scratch, self.farthest)

    @micropython.viper
    def on_the_way_to(self, cell: int, moves: int) -> int:
        """The cell that is `moves` from the start on a shortest way to `cell`, or else that."""
        distance = ptr16(self.buffer)
        steps = ptr32(self._maze.steps)
        direction = 0
        while distance[cell] > moves:
            if distance[cell + steps[direction]] < distance[cell]:
                cell += steps[direction]
            else:
                direction = direction + 1 & 3
        return cell


@micropython.viper
def _first_exit(symbols: ptr8, queue: object, last: int) -> int:
    """In the queue, which ends in `last`. That stands in if there is none."""
    cells = ptr16(queue)
    at = 0
    while cells[at] != last and symbols[cells[at]] != _EXIT:
        at += 1
    return cells[at]
