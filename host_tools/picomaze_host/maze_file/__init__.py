"""One maze from a file, in any form that `reading` knows, and the answer to its question."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from picomaze import Refusal
from picomaze_host.reading import (
    MAX_BYTES,
    Ambiguity,
    Choice,
    Grid,
    Hints,
    Origin,
    Reading,
    choices_for,
    find_grids,
    interpret,
)

STDIN = Path("-")
_ANSWER = re.compile(r"\s*(?:(\d{1,3})(?!\S))?\s*(?:wall +(\S+))?\s*(?:(\S+)\s+(\S.*))?")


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
        return one_reading(find_grids(read_bytes(Path(file))), hints)


def one_reading(grids: list[Grid], hints: Hints) -> Reading:
    """Of several mazes the user must choose one, and that one question settles its ends too."""
    if hints.maze is not None or len(grids) == 1:
        return interpret(grids[maze_numbers(grids, hints)[0] - 1], hints)
    choices: list[tuple[int, Choice]] = []
    faults = []
    for number, grid in enumerate(grids, 1):
        try:
            found = choices_for(grid, replace(hints, maze=number))
            choices += enumerate(found[: max(6 // len(grids), 1)])
        except Refusal as refusal:
            faults.append(f"maze {number} cannot be read: {refusal}")
    if not choices:
        raise Refusal(faults[0])
    choices.sort(key=lambda ranked: (ranked[0], not ranked[1].has_route))
    causes = [_parted_rows(grids) or f"the file holds {len(grids)} mazes", *faults[:1]]
    raise Ambiguity("; ".join(causes), [choice for _, choice in choices])


def caption(choice: Choice) -> str:
    """A reading in words, with its ends as the options count them."""
    hints, origin = choice.hints, Origin(has_rooms=choice.reading.origin.has_rooms)
    start, *exits = (origin.written(*cell) for cell in choice.reading.ends)
    parts = [f"maze {hints.maze}"] if hints.maze else []
    parts += [] if hints.wall is None else [f"wall {hints.wall or 'blank'}"]
    more = " ..." if len(exits) > 4 else ""
    return ", ".join([*parts, f"start {start}", f"exit {' '.join(exits[:4])}{more}"])


def answered(choices: list[Choice], answer: str) -> Hints:
    """An answer is a choice's number, or none for the first, and any other wall or ends for it."""
    match = _ANSWER.fullmatch(re.sub(r"\s*[,\uff0c]\s*", ",", answer))
    if not match or not 1 <= int(match[1] or 1) <= len(choices):
        raise Refusal(f"give a number up to {len(choices)}, or a start and exits such as 0,0 4,7")
    hints = choices[int(match[1] or 1) - 1].hints
    hints = replace(hints, wall=match[2]) if match[2] else hints
    return replace(hints, start=match[3], exits=match[4].split()) if match[3] else hints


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
    if cause := _parted_rows(grids):
        raise Refusal(f"{cause}, or else put a title above each maze or choose with --maze N")
    return list(range(1, len(grids) + 1))


def _parted_rows(grids: list[Grid]) -> str:
    for grid in grids:
        if grid.may_continue:
            line = grid.lines[-1] + 1
            return f"line {line} parts rows that could be one maze or two: if one, remove it"
    return ""
