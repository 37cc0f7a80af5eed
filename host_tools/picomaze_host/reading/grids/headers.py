"""The lines of bare numbers round a grid: a count of mazes, a size, and the ends."""

from dataclasses import dataclass

from picomaze import Refusal
from picomaze_host.reading.geometry import is_framed
from picomaze_host.reading.grid import Grid, Statement, fits_if_trimmed


@dataclass(frozen=True)
class Numbers:
    line: int
    values: list[int]
    text: str


def size_line(height: int, width: int) -> str:
    """The line that keeps a border. A bare `10x10` does not, as textbooks write that above one."""
    return f"{height}x{width}" + (" with border" if fits_if_trimmed(height, width) else "")


def explain(grids: list[Grid], numbers: list[Numbers]) -> None:
    """Account for every number, or leave a statement that the user will be asked about."""
    gaps: list[list[Numbers]] = [[] for _ in range(len(grids) + 1)]
    index = 0
    for entry in numbers:
        while index < len(grids) and entry.line > grids[index].lines[0]:
            index += 1
        gaps[index].append(entry)
    first, last = gaps[0], gaps[-1]
    if first and first[0].values == [len(grids)]:
        del first[0]
    elif len(first) > 1 and len(first[0].values) == 1 and not _size_length(grids[0], first):
        raise Refusal(
            f"line {first[0].line} promises {first[0].values[0]} mazes, "
            f"but the file holds {len(grids)}"
        )
    if first and len(last) % 2 and not any(last[-1].values):
        del last[-1]  # a size of zero ends a contest's input
    # Every maze is taken to have as many lines before it as the first one has.
    lead, before = len(first), first
    for grid, gap in zip(grids, gaps[1:], strict=True):
        cut = len(gap) if gap is last else max(len(gap) - (lead or len(gap) % 2), 0)
        _explain_one(grid, before, gap[:cut])
        before = gap[cut:]


def _size_length(grid: Grid, before: list[Numbers]) -> int:
    """How many of the numbers before a grid give its size."""
    if not before:
        return 0
    height, width = grid.size
    sizes = [[height, width]]
    if grid.has_rooms:
        sizes.append([height // 2, width // 2])
    elif is_framed(grid.rows):
        sizes.append([height - 2, width - 2])
    values = [value for entry in before[:2] for value in entry.values]
    is_pair = len(before[0].values) > 1 or len(values) == 2
    if is_pair and (values[:2] in sizes or values[1::-1] in sizes):
        return 2
    return 1 if before[0].values in [size[:1] for size in sizes] else 0


def _explain_one(grid: Grid, before: list[Numbers], after: list[Numbers]) -> None:
    size_length = _size_length(grid, before)
    if size_length and before[0].text == size_line(*grid.size):
        grid.keeps_border = {symbol for row in grid.rows for symbol in row} <= set("#.se")
    rest = [(entry.line, value) for entry in before + after for value in entry.values][size_length:]
    if before and not size_length and len(rest) != 4:
        stated = "x".join(map(str, before[0].values[:2]))
        raise Refusal(
            f"line {before[0].line} gives the size as {stated}, "
            f"but the grid has {grid.size[0]} rows x {grid.size[1]} columns"
        )
    if len(rest) == 4:
        for role, ((line, row), (_, column)) in (("start", rest[:2]), ("exit", rest[2:])):
            grid.statements.append(Statement(role, line, ((row, column),), may_count_from_one=True))
    elif rest:
        grid.notes.append(f"left out the numbers on line {rest[0][0]}")
        grid.statements += [Statement(role, rest[0][0]) for role in ("start", "exit")]
