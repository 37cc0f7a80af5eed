"""The textbook search, one step at a time: the solver's stack without its pruning."""

from picomaze.compat import const
from picomaze.solving.bitboard import holds, neighbours, toggle
from picomaze.solving.distances import UNREACHED, Wave
from picomaze.solving.maze import CELL_STEPS, DIRECTIONS, Maze

# What a step did.
ADVANCED = const(0)
FOUND = const(1)  # advanced on to an exit
RETREATED = const(2)
FINISHED = const(3)  # nothing is left to try


class PlainSearch:
    """Stands on the trail `cells[:length]`. Steps allocate nothing.

    `dead` is a bitboard of the cells last left with no path found since the latest advance. It is
    only a record: a dead cell may be entered again.
    """

    def __init__(self, maze: Maze, order: str) -> None:
        self.cells = memoryview(bytearray(64))
        self.length = 0
        self.dead = bytearray(8)
        self._maze = maze
        self._order = [DIRECTIONS.index(letter) for letter in order]
        self._untried = bytearray(64)  # by level: a bit for each direction still to try
        self._free = bytearray(8)
        self._from_exits = Wave()
        self._just_found = False
        self.restart()

    def restart(self) -> None:
        for row in range(8):
            self.dead[row] = 0
            self._free[row] = self._maze.floor[row]
        self.length = 0
        self._push(self._maze.start)

    def step(self) -> int:
        top = self.length - 1
        untried = self._untried[top]
        if untried:
            for direction in self._order:
                if untried >> direction & 1:
                    self._untried[top] = untried ^ 1 << direction
                    self._push(self.cells[top] + CELL_STEPS[direction])
                    return FOUND if self._just_found else ADVANCED
        if not top:
            return FINISHED
        self._pop()
        return RETREATED

    def follow(self, cells: memoryview, length: int) -> None:
        """Jump to a path, as though the search had just found it."""
        self.restart()
        for top in range(length - 1):
            for direction in self._order:
                self._untried[top] &= ~(1 << direction)
                if cells[top] + CELL_STEPS[direction] == cells[top + 1]:
                    break
            self._push(cells[top + 1])

    def at_dead_end(self) -> bool:
        """Whether the trail's last cell has no free neighbour, and is no exit."""
        return not (self._just_found or neighbours(self._free, self.cells[self.length - 1]))

    def is_hopeless(self) -> bool:
        """Whether the trail has cut its last cell, which is no exit, off from every exit."""
        return not self._hopeful_ways()

    def give_up(self, length: int) -> None:
        """Retreat to `length` cells, and drop the directions there that reach no exit."""
        while self.length > length:
            self._pop()
        self._untried[length - 1] &= self._hopeful_ways()

    def _hopeful_ways(self) -> int:
        self._from_exits.spread(self._maze.exit_board, self._free)
        cell = self.cells[self.length - 1]
        ways = neighbours(self._free, cell)
        for direction in range(4):
            way = 1 << direction
            if ways & way and self._from_exits.distance[cell + CELL_STEPS[direction]] == UNREACHED:
                ways ^= way
        return ways

    def _push(self, cell: int) -> None:
        row = cell >> 3
        bit = 1 << (cell & 7)
        self._free[row] ^= bit
        self.dead[row] &= ~bit
        self._just_found = bool(holds(self._maze.exit_board, cell))
        self._untried[self.length] = 0 if self._just_found else neighbours(self._free, cell)
        self.cells[self.length] = cell
        self.length += 1

    def _pop(self) -> None:
        self.length -= 1
        cell = self.cells[self.length]
        toggle(self._free, cell)
        if not self._just_found:
            toggle(self.dead, cell)
