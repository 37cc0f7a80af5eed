"""What `paths` asks of a counter. Only the type checker reads this; it is not put on the board."""

from typing import Protocol

from picomaze.solving.maze import Maze
from picomaze.solving.route import Route


class Counter(Protocol):
    """Counts paths in slices. It also walks along one, so that a path can be found by number."""

    def start(self, maze: Maze) -> None:
        """Begin to count the paths from the start."""

    def work(self) -> bool:
        """Do one slice of the count in hand. True if there is more to do."""

    def eighths_done(self) -> int: ...

    def total(self) -> int | None:
        """Return the count, once `work` has returned False. None if there are too many."""

    def rewind(self) -> None:
        """Begin a walk at the start. A walk needs a first count that gave a total."""

    def is_open(self, direction: int) -> bool:
        """False if no path goes that way from here. If it is True, there may still be none."""

    def start_way(self, direction: int) -> None:
        """Begin to count the paths that come here as the walk did, and then go that way."""

    def go(self, direction: int, route: Route) -> None:
        """Walk that way to the next fork, and add the moves to `route`."""
