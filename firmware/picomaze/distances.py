"""Breadth-first distances, and the shortest paths that follow from them."""

from picomaze.bitboard import neighbours
from picomaze.compat import const, micropython, ptr8, ptr32
from picomaze.maze import CELL_STEPS, DIRECTIONS, Maze
from picomaze.paths import Cursor

UNREACHED = const(255)

_STEP_BIAS = const(8)
_BIASED_STEPS = bytes([step + _STEP_BIAS for step in CELL_STEPS])  # viper has no signed bytes


class Wave:
    """Spreads over the floor from some cells. Only `Wave()` allocates."""

    def __init__(self) -> None:
        self.distance = bytearray(64)  # by cell: moves from the nearest source, or UNREACHED
        self.routes = bytearray(4 * 64)  # by cell, 32 bits: how many routes are that short
        self._queue = bytearray(64)

    @micropython.viper
    def spread(self, sources: object, floor: object) -> int:
        """Spread from the bitboard `sources`. Returns the greatest distance reached."""
        distance = ptr8(self.distance)
        routes = ptr32(self.routes)
        queue = ptr8(self._queue)
        steps = ptr8(_BIASED_STEPS)
        rows = ptr8(sources)
        tail = 0
        for cell in range(64):
            distance[cell] = UNREACHED
            routes[cell] = 0
            if rows[cell >> 3] >> (cell & 7) & 1:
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
                    beside = cell + steps[direction] - _STEP_BIAS
                    if distance[beside] == UNREACHED:
                        distance[beside] = further
                        queue[tail] = beside
                        tail += 1
                    if distance[beside] == further:
                        routes[beside] += routes[cell]
        return further - 1


class ShortestPaths(Cursor):
    """The paths of least length, in the same order as among all paths. Never needs to wait."""

    total: int

    def __init__(self) -> None:
        self.cells = bytearray(64)
        self._from_exits = Wave()
        self._floor = bytearray(8)
        self._order = b""
        self._place = 0

    def load(self, maze: Maze, order: str) -> None:
        self._floor = maze.floor
        self._order = bytes([DIRECTIONS.index(letter) for letter in order])
        self._from_exits.spread(maze.exit_board, maze.floor)
        self.cells[0] = maze.start
        self.total = self._routes_from(maze.start)
        self.length = self._from_exits.distance[maze.start] + 1 if self.total else 0
        self.seek(1)

    def index(self) -> int | None:
        return self._place + 1 if self.total else None

    def step(self, direction: int) -> bool:
        if not self.total:
            return False
        place = self._place + direction
        self.seek(place % self.total + 1)
        return place != self._place

    def seek(self, index: int) -> None:
        self._place = index - 1
        self._trace(self._place, self.length)

    @micropython.viper
    def _routes_from(self, cell: int) -> int:
        return int(ptr32(self._from_exits.routes)[cell])

    @micropython.viper
    def _trace(self, to_pass: int, length: int) -> object:
        """Walk downhill, passing over whole bundles of routes until `to_pass` are behind."""
        distance = ptr8(self._from_exits.distance)
        routes = ptr32(self._from_exits.routes)
        cells = ptr8(self.cells)
        order = ptr8(self._order)
        steps = ptr8(_BIASED_STEPS)
        for depth in range(1, length):
            cell = cells[depth - 1]
            ways = int(neighbours(self._floor, cell))
            for rank in range(4):
                direction = order[rank]
                beside = cell + steps[direction] - _STEP_BIAS
                if ways >> direction & 1 and distance[beside] < distance[cell]:
                    if to_pass < routes[beside]:
                        cells[depth] = beside
                        break
                    to_pass -= routes[beside]
