"""A maze from a file on disk, in any form that `reading` knows, with nobody to ask."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from picomaze import Refusal
from picomaze_host.reading import MAX_BYTES, Grid, Hints, Reading, find_grids, interpret

STDIN = Path("-")


def read_maze(
    file: str | Path,
    *,
    wall: str | None = None,
    start: str | None = None,
    exits: list[str] | None = None,
    maze: int | None = None,
) -> Reading:
    """The options are those of `picomaze solve`. What they leave open raises Refusal.

    >>> picomaze.solve(read_maze("examples/first.txt").maze).count()
    2
    """
    hints = Hints(wall, start, [exits] if isinstance(exits, str) else exits, maze)
    hints.check()
    with naming_source(source_name(Path(file))):
        grids = find_grids(read_bytes(Path(file)))
        numbers = maze_numbers(grids, hints)
        if numbers[1:]:
            raise choice_needed(grids)
        return interpret(grids[numbers[0] - 1], hints)


def source_name(path: Path) -> str:
    return "standard input" if path == STDIN else str(path)


@contextmanager
def naming_source(source: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{source}: {refusal}") from refusal
    except OSError as error:
        raise Refusal(f"{source}: {error.strerror or error}") from error


def read_bytes(path: Path) -> bytes:
    """One byte past the limit is enough to refuse a file, however long it is."""
    if path == STDIN:
        return sys.stdin.buffer.read(MAX_BYTES + 1)
    with path.open("rb") as file:
        return file.read(MAX_BYTES + 1)


def maze_numbers(grids: list[Grid], hints: Hints) -> list[int]:
    """From 1: the one that `hints` choose, or else all."""
    if hints.maze is not None:
        if not 1 <= hints.maze <= len(grids):
            raise Refusal(f"there is no maze {hints.maze}: the file holds {len(grids)}")
        return [hints.maze]
    for grid in grids:
        if grid.may_continue:
            raise Refusal(
                f"line {grid.lines[-1] + 1} parts rows that could be one maze or two: "
                "remove it, put a title above each maze, or choose one with --maze N"
            )
    return list(range(1, len(grids) + 1))


def choice_needed(grids: list[Grid]) -> Refusal:
    count = len(grids)
    return Refusal(f"the file holds {count} mazes: choose with --maze N, from 1 to {count}")
