"""A person's walk through a maze, from fork to fork on the search's own stack."""

from picomaze.compat import const, micropython, ptr8, ptr32
from picomaze.solving.maze import DIRECTIONS, EXIT
from picomaze.solving.paths import Paths
from picomaze.solving.search import moves_of

_ON_PATH = const(0xFF)  # as in `search`


class Walk:
    """It takes the search of `paths` back to the start, and leaves the count running."""

    def __init__(self, paths: Paths, order: str) -> None:
        self._paths = paths
        self._search = paths.search
        self._order = [DIRECTIONS.index(letter) for letter in order]
        self.retreat(0)

    def is_out(self) -> bool:
        return self._paths.maze.symbols[self._search.head()] == EXIT

    def way_back(self) -> int:
        """Its direction, or -1 on the start."""
        moves = self._search.length() - 1
        return self.way_taken(moves - 1) ^ 2 if moves else -1

    def way_taken(self, level: int) -> int:
        return (self._search.levels[level] >> 4) - 1

    def ways(self) -> list[int]:
        """The directions that lead off the trail, in order, and then any way back."""
        search, steps = self._search, self._paths.maze.steps
        head, mask = search.head(), search.levels[search.length() - 1]
        ways = [
            way
            for way in self._order
            if mask >> way & 1 and search.marks[2 * (head + steps[way]) + 1] != _ON_PATH
        ]
        return ways + [self.way_back()] if search.length() > 1 else ways

    def go(self, direction: int) -> None:
        """By one of the `ways` off the trail, as far as a fork, an exit or a dead end."""
        search, route = self._search, self._paths.leave_path()
        steps = self._paths.maze.steps
        moves = _along(search.head(), direction, search.marks, steps, route, search.save(route))
        search.stand_on(route, moves)

    def retreat(self, moves: int) -> None:
        """Back along the trail, to that many moves from the start."""
        self._paths.leave_path()
        self._search.retreat(moves)

    @micropython.viper
    def last_fork(self) -> int:
        """Its level: the last before the top whose mask has several ways, or else the start's."""
        levels = ptr8(self._search.levels)
        level = int(self._search.length()) - 2
        while level and not levels[level] & (levels[level] & 15) - 1 & 15:
            level -= 1
        return level

    def moves(self, first: int, most: int) -> str:
        """That part of the trail, as letters."""
        count = min(most, self._search.length() - 1 - first)
        return moves_of(self._search.levels[first:], max(0, count))


@micropython.viper
def _along(cell: int, direction: int, marks: ptr8, steps: ptr32, route: ptr8, moves: int) -> int:
    while True:
        route[moves] = route[moves] & 15 | direction + 1 << 4
        moves += 1
        cell += steps[direction]
        ways = marks[2 * cell] & (15 ^ 1 << (direction ^ 2))
        direction = 0
        while direction < 4 and ways != 1 << direction:
            direction += 1
        if direction == 4 or marks[2 * (cell + steps[direction]) + 1] == _ON_PATH:
            return moves
