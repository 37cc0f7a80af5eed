"""The exact number of paths from a cell to any exit, worked out a slice at a time."""

from picomaze.bitboard import flood, holds, toggle
from picomaze.compat import const
from picomaze.frontier import Sweep
from picomaze.maze import Maze

_FRONTIERS_PER_SLICE = const(900)  # about 3 ms
_EXIT_COST = const(150)  # preparing a sweep takes about as long as this many frontiers


class Counter:
    """`start`, call `work` until it returns False, then read `total`.

    A path ends at the first exit that it reaches, so each exit gets a sweep with the others
    walled. Only `Counter()` and `total` allocate.
    """

    def __init__(self) -> None:
        self._sweep = Sweep()
        self._exits: list[int] = []
        self._exits_begun = 0
        self._source = 0
        self._corridors = bytearray(8)  # free cells and the source, but no exits
        self._seed = bytearray(8)

    def start(self, maze: Maze, free: bytearray, source: int) -> None:
        """Count paths from `source`, which is not an exit, through the cells of `free`."""
        self._sweep.clear()
        self._exits = maze.exits
        self._exits_begun = 0
        self._source = source
        for row in range(8):
            self._corridors[row] = free[row] & ~maze.exit_board[row]

    def work(self) -> bool:
        """Do one slice. True if there is more to do."""
        budget = self._sweep.run(_FRONTIERS_PER_SLICE)
        while budget > 0:
            if self._exits_begun == len(self._exits):
                return False
            self._begin(self._exits[self._exits_begun])
            self._exits_begun += 1
            budget = self._sweep.run(budget - _EXIT_COST)
        return True

    def eighths_done(self) -> int:
        cells = max(0, self._exits_begun * 64 - 64 + self._sweep.cells_begun())
        return cells // (8 * len(self._exits))

    def total(self) -> int:
        return self._sweep.total()  # type: ignore[return-value]  # viper can only say `object`

    def _begin(self, target: int) -> None:
        """Sweep only the cells joined to `target`: the rest would add frontiers but no paths."""
        toggle(self._corridors, target)
        toggle(self._seed, target)
        flood(self._sweep.floor, self._seed, self._corridors)
        toggle(self._seed, target)
        toggle(self._corridors, target)
        if holds(self._sweep.floor, self._source):
            self._sweep.begin(self._source, target)
