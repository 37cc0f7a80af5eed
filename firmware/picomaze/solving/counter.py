"""The exact number of paths from a cell to any exit, worked out a slice at a time."""

from picomaze.compat import const, micropython, ptr8
from picomaze.solving.bitboard import toggle
from picomaze.solving.distances import UNREACHED, Wave
from picomaze.solving.frontier import Sweep
from picomaze.solving.maze import Maze

_FRONTIERS_PER_SLICE = const(800)  # about 3.5 ms
_EXIT_COST = const(400)  # preparing a sweep takes about as long as this many frontiers

_HALF_TURN = const(1)
_TRANSPOSE = const(2)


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
        self._target = bytearray(8)
        self._wave = Wave()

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
        toggle(self._target, target)
        self._wave.spread(self._target, self._corridors)
        toggle(self._target, target)
        distance = self._wave.distance
        if distance[self._source] == UNREACHED:
            return
        cheapest = lowest_cost = 0
        for turn in range(4):
            cost = _lay_out(self._sweep.floor, distance, turn, self._source)
            if turn == 0 or cost < lowest_cost:
                cheapest, lowest_cost = turn, cost
        _lay_out(self._sweep.floor, distance, cheapest, self._source)
        self._sweep.begin(_turned(self._source, cheapest), _turned(target, cheapest))


def _turned(cell: int, turn: int) -> int:
    """Where `cell` goes when the grid is turned so that the sweep starts from another side."""
    if turn & _HALF_TURN:
        cell ^= 63
    return cell >> 3 | (cell & 7) << 3 if turn & _TRANSPOSE else cell


@micropython.viper
def _lay_out(floor: ptr8, distance: ptr8, turn: int, source: int) -> int:
    """Write the cells that the wave reached to `floor`, turned, and guess the cost of sweeping it.

    Frontiers about double with each column that can hold a plug, and grow with each terminal
    passed, so it pays to sweep along the longer side and to meet the terminals late.
    """
    unreached = int(UNREACHED)
    cost = 0
    weight = 1
    above = 0
    for row in range(8):
        bits = 0
        frontiers = 1
        for column in range(8):
            cell = column << 3 | row if turn & _TRANSPOSE else row << 3 | column
            if turn & _HALF_TURN:
                cell ^= 63
            if distance[cell] != unreached:
                bits |= 1 << column
                frontiers <<= above >> column & 1
                if cell == source or not distance[cell]:
                    weight += 2
        floor[row] = above = bits
        cost += weight * frontiers
    return cost
