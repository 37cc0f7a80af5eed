"""The firmware, and its solver as a library. All but `board` runs on CPython too.

import picomaze
for path in picomaze.solve("S..\\n.#.\\n..E"):
    print(path.number, path.moves)
"""

TYPE_CHECKING = False  # as in `compat`, which a plain `import picomaze` need not load

if TYPE_CHECKING:
    from picomaze.library.maze_paths import MazePaths, MazeText, Progress

VERSION = "2.2.0"
PROTOCOL = 1

# For all that is written but mazes: each write to the root folder would slow every import.
STATE_FOLDER = "picomaze-state"


class Refusal(Exception):
    """Something asked for cannot be done. The text names the cause and is fit to show a user."""


def solve(
    maze: "MazeText",
    order: str = "DRUL",
    shortest: bool = False,
    progress: "Progress | None" = None,
) -> "MazePaths":
    """The paths of a maze of `#` wall, `.` floor, one `S` and one or more `E`.

    They are numbered as a search finds them that tries directions in `order`. With `shortest`,
    only those of least length count. Nothing is worked out until it is asked for.
    """
    from picomaze.library.maze_paths import MazePaths  # the firmware starts without it

    return MazePaths(maze, order, shortest, progress)
