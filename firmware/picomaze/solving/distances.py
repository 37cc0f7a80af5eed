"""Breadth-first distances over the floor."""

from picomaze.compat import const, micropython, ptr8, ptr32
from picomaze.solving.bitboard import neighbours, toggle
from picomaze.solving.maze import BIASED_STEPS, Maze

UNREACHED = const(255)


class Wave:
    """Spreads over the floor from some cells. Only `Wave()` allocates."""

    def __init__(self) -> None:
        self.distance = bytearray(64)  # by cell: moves from the nearest source, or UNREACHED
        self.routes = bytearray(4 * 64)  # by cell, 32 bits: how many routes are that short
        self._queue = bytearray(64)

    @micropython.viper
    def spread(self, sources: ptr8, floor: ptr8) -> int:
        """Spread from one bitboard over another. Returns the greatest distance reached."""
        distance = ptr8(self.distance)
        routes = ptr32(self.routes)
        queue = ptr8(self._queue)
        steps = ptr8(BIASED_STEPS)
        tail = 0
        for cell in range(64):
            distance[cell] = UNREACHED
            routes[cell] = 0
            if sources[cell >> 3] >> (cell & 7) & 1:
                distance[cell] = 0
                routes[cell] = 1
                queue[tail] = cell
                tail += 1
        head = 0
        further = 1
        while head < tail:
            cell = queue[head]
            head += 1
            further = distance[cell] + 1
            ways = int(neighbours(floor, cell))
            for direction in range(4):
                if ways >> direction & 1:
                    beside = cell + steps[direction] - 8
                    if distance[beside] == UNREACHED:
                        distance[beside] = further
                        queue[tail] = beside
                        tail += 1
                    if distance[beside] == further:
                        routes[beside] += routes[cell]
        return further - 1


def from_start(maze: Maze) -> tuple[bytearray, int]:
    """Each cell's distance from the start, through exits too, and the greatest of them."""
    start = bytearray(8)
    toggle(start, maze.start)
    wave = Wave()
    return wave.distance, wave.spread(start, maze.floor)
