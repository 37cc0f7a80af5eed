"""The search one step at a time, with the record of dead cells that textbooks draw."""

from picomaze.compat import fill
from picomaze.solving.paths import Paths
from picomaze.solving.search import FINISHED, FOUND, POPPED


class DeadCells:
    """`bits` has a 1 for each cell that was last popped with no path found since the latest push.

    It is only a record: the search revives dead cells, and may enter one again.
    Making one starts the search of `paths` over. Steps allocate nothing.
    """

    def __init__(self, paths: Paths) -> None:
        self._paths = paths
        self.bits = bytearray(paths.maze.cells + 7 >> 3)
        self._just_found = False
        paths.start_over()

    def is_dead(self, cell: int) -> int:
        return self.bits[cell >> 3] >> (cell & 7) & 1

    def forget(self, on_path: bool) -> None:
        """Clear the record, after the search has jumped or finished."""
        self._just_found = on_path
        fill(self.bits, len(self.bits), 0)

    def step(self) -> int:
        """Make one step of the search, record it, and return what it did."""
        search = self._paths.search
        old_head = search.head()
        event = self._paths.single_step()
        if event == POPPED:
            self._record(old_head, not self._just_found)
        elif event != FINISHED:
            self._record(search.head(), False)
            self._just_found = event == FOUND
        return event

    def _record(self, cell: int, is_dead: bool) -> None:
        if self.is_dead(cell) != is_dead:
            self.bits[cell >> 3] ^= 1 << (cell & 7)
