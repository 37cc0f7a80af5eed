"""Steps through the shortest paths of a maze."""

from picomaze.compat import micropython, ptr8, ptr32
from picomaze.solving.bitboard import neighbours
from picomaze.solving.distances import Wave
from picomaze.solving.maze import BIASED_STEPS, DIRECTIONS, Maze
from picomaze.solving.paths import Cursor


class ShortestPaths(Cursor):
    """The paths of least length, in the same order as among all paths. Never needs to wait."""

    total: int

    def __init__(self) -> None:
        self.cells = memoryview(bytearray(64))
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
        return ptr32(self._from_exits.routes)[cell]

    @micropython.viper
    def _trace(self, to_pass: int, length: int) -> object:
        """Walk downhill, passing over whole bundles of routes until `to_pass` are behind."""
        distance = ptr8(self._from_exits.distance)
        routes = ptr32(self._from_exits.routes)
        cells = ptr8(self.cells)
        order = ptr8(self._order)
        steps = ptr8(BIASED_STEPS)
        for depth in range(1, length):
            cell = cells[depth - 1]
            ways = int(neighbours(self._floor, cell))
            for rank in range(4):
                direction = order[rank]
                beside = cell + steps[direction] - 8
                if ways >> direction & 1 and distance[beside] < distance[cell]:
                    if to_pass < routes[beside]:
                        cells[depth] = beside
                        break
                    to_pass -= routes[beside]
