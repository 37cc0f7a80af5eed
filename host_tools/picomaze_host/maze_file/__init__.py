"""One maze from a file, in any form that `reading` knows, and the answer to its question."""

import re
import shlex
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
_MOST_CHOICES = 6  # of several mazes, unless there are more mazes than that
_ANSWER = re.compile(r"\s*(?:(\d{1,3})(?!\S))?\s*(?:wall +(\S+))?\s*(.*?)\s*", re.DOTALL)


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
            choices += enumerate(found[: max(_MOST_CHOICES // len(grids), 1)])
        except Refusal as refusal:
            faults.append(f"maze {number} cannot be read: {refusal}")
    if not choices:
        raise Refusal(faults[0])
    choices.sort(key=lambda ranked: (ranked[0], not ranked[1].has_route))
    causes = [_parted_rows(grids) or f"the file holds {len(grids)} mazes", *faults[:1]]
    raise Ambiguity("; ".join(causes), [choice for _, choice in choices])


def written_ends(choice: Choice) -> list[str]:
    """The start and then the exits, as the options take them."""
    origin = Origin(has_rooms=choice.reading.origin.has_rooms)
    return [origin.written(*cell) for cell in choice.reading.ends]


def caption(choice: Choice) -> str:
    """A reading in words."""
    hints, (start, *exits) = choice.hints, written_ends(choice)
    parts = [f"maze {hints.maze}"] if hints.maze else []
    parts += [] if hints.wall is None else [f"wall {hints.wall or 'blank'}"]
    more = " ..." if len(exits) > 4 else ""
    return ", ".join([*parts, f"start {start}", f"exit {' '.join(exits[:4])}{more}"])


def answered(choices: list[Choice], answer: str, given: Hints) -> Hints:
    """An answer is a choice's number, or none for the first, and any other wall or ends for it.

    Another wall drops the ends that were guessed for the choice, and keeps those `given` before.
    """
    match = _ANSWER.fullmatch(answer)
    if not match or not 1 <= int(match[1] or 1) <= len(choices):
        raise Refusal(f"give a number up to {len(choices)}")
    hints = choices[int(match[1] or 1) - 1].hints
    if match[3].startswith("--"):
        return _with_options(replace(given, maze=hints.maze), match[3])
    if match[2]:
        hints = replace(given, maze=hints.maze, wall=match[2])
    ends = re.sub(r"\s*[,\uff0c]\s*", ",", match[3]).split()
    if len(ends) == 1:
        raise Refusal("give both ends: the start as row,column, a space, and then each exit")
    return replace(hints, start=ends[0], exits=ends[1:]) if ends else hints


def _with_options(hints: Hints, text: str) -> Hints:
    """From options as they are typed in a shell."""
    values: dict[str, list[str]] = {"--maze": [], "--wall": [], "--start": [], "--exit": []}
    try:
        words = shlex.split(text)
        for option, value in zip(words[::2], words[1::2], strict=True):
            values[option].append(value)
        return Hints(
            wall=[hints.wall, *values["--wall"]][-1],
            start=[hints.start, *values["--start"]][-1],
            exits=values["--exit"] or hints.exits,
            maze=[hints.maze, *map(int, values["--maze"])][-1],
        )
    except (KeyError, ValueError) as error:
        raise Refusal(f"the options are {', '.join(values)}, each with one value") from error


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
