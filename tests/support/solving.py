"""The firmware's `Paths`, with a Pico's limits unless a test asks for another."""

from picomaze.library.path import cells_along
from picomaze.solving.maze import Maze
from picomaze.solving.memory import PICO_LIMITS
from picomaze.solving.paths import Paths

_SHARED = Paths(PICO_LIMITS)  # one for all, as on the board


def loaded(rows, order="DRUL", *, shortest=False, limits=None):
    paths = Paths(limits) if limits else _SHARED
    (paths.load_shortest if shortest else paths.load)(Maze(rows), order)
    return paths


def finished(paths):
    while paths.work():
        pass
    return paths


def counted(rows, order="DRUL", **options):
    return finished(loaded(rows, order, **options))


def path_at(paths, index):
    """By counting at every fork, however near the start it is."""
    paths.prepare(index)
    finished(paths).arrive()
    assert paths.index() == index
    return paths.moves()


def lap(paths, direction=1):
    """Every path until it wraps."""
    found = [paths.moves()] if paths.has_path else []
    while found and not paths.step(direction):
        found.append(paths.moves())
    return found


def trail_of(paths):
    return cells_along(paths.maze, paths.search.trail().letters())


def marks_of(paths, marked):
    """A `DeadCells` as the textbook's grid: 0 floor, 1 wall, 2 path, -1 dead."""
    maze, trail = paths.maze, set(trail_of(paths))
    return [
        [
            2 if (r, c) in trail else -1 if marked.is_dead(maze.cell(r, c)) else int(symbol == "#")
            for c, symbol in enumerate(row)
        ]
        for r, row in enumerate(maze.rows)
    ]
