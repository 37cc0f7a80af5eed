"""From a path's moves to its number: the reverse of a seek. Loaded only when it is needed.

Moves come as capital letters in pieces of bytes, since a long path does not fit the heap whole.
"""

from picomaze import Refusal
from picomaze.compat import TYPE_CHECKING
from picomaze.solving.maze import DIRECTIONS, EXIT, WALL

if TYPE_CHECKING:
    from collections.abc import Generator

    from picomaze.solving.interfaces import Counter
    from picomaze.solving.maze import Maze
    from picomaze.solving.paths import Paths

_LETTERS = tuple(DIRECTIONS.encode())


class BadMove(Refusal):
    """The first move that no path could make, which may be one that is missing."""

    number: int  # from 1
    cell: tuple[int, int]  # the row and column that the moves before it reach
    cause: str  # such as "runs into a wall"


def check_moves(paths: "Paths", pieces: list[bytes]) -> None:
    """Raise BadMove unless they are one of the paths loaded. It changes nothing."""
    maze, marks = paths.maze, paths.search.marks
    been = bytearray(maze.cells + 7 >> 3)
    cell, number = maze.start, 1
    for piece in pieces:
        for letter in piece:
            if letter not in _LETTERS:
                raise _bad_move(maze, number, cell, "is not one of D, R, U and L")
            direction = _LETTERS.index(letter)
            been[cell >> 3] |= 1 << (cell & 7)
            beside = cell + maze.steps[direction]
            is_old = been[beside >> 3] >> (beside & 7) & 1
            if is_old or not marks[2 * cell] >> direction & 1:
                raise _bad_move(maze, number, cell, _cause(maze, cell, beside, is_old))
            cell = beside
            number += 1
    if maze.symbols[cell] != EXIT:
        raise _bad_move(maze, number, cell, "is missing: that is not an exit")


def write_route(pieces: list[bytes], route: memoryview) -> int:
    """Checked moves as a route (see `search`). Returns its length."""
    moves = 0
    for piece in pieces:
        for letter in piece:
            route[moves] = route[moves] & 15 | _LETTERS.index(letter) + 1 << 4
            moves += 1
    return moves


def count_before(
    counter: "Counter", order: str, route: memoryview, moves: int
) -> "Generator[int, None, int]":
    """How many paths come before a route: at each fork, all that leave by an earlier way.

    It yields its eighths done between slices.
    """
    counter.rewind()
    before = walked = forks = 0
    while walked < moves:
        taken = (route[walked] >> 4) - 1
        eighths = 8 * forks // (forks + 8)  # the first forks are by far the dearest
        for letter in order[: order.index(DIRECTIONS[taken])]:
            if counter.is_open(DIRECTIONS.index(letter)):
                counter.start_way(DIRECTIONS.index(letter))
                while counter.work():
                    yield eighths
                before += counter.total() or 0
        walked = counter.go(taken, route, walked)
        forks += 1
        yield eighths
    return before


def stands_on(paths: "Paths", pieces: list[bytes]) -> bool:
    first = 0
    for piece in pieces:
        if paths.moves(first, len(piece)).encode() != piece:
            return False
        first += len(piece)
    return True


def _cause(maze: "Maze", cell: int, beside: int, is_old: int) -> str:
    if maze.symbols[cell] == EXIT:
        return "goes on past an exit"
    if not (0 <= maze.row(beside) < maze.height and maze.column(beside) < maze.width):
        return "leaves the maze"
    if maze.symbols[beside] == WALL:
        return "runs into a wall"
    return "goes back to a cell already visited" if is_old else "is on no shortest path"


def _bad_move(maze: "Maze", number: int, cell: int, cause: str) -> BadMove:
    error = BadMove(f"move {number}, from {maze.position(cell)}, {cause}")
    error.number, error.cell, error.cause = number, (maze.row(cell), maze.column(cell)), cause
    return error
