"""Weighs the ways to read a grid. One is taken only when no other makes sense."""

import shlex
from dataclasses import dataclass, field, replace
from itertools import product

from picomaze import Refusal
from picomaze.solving.maze import MAX_SIDE, Maze
from picomaze_host.reading.geometry import is_framed, reach
from picomaze_host.reading.grid import (
    PANEL_SIDE,
    Ambiguity,
    Cell,
    Choice,
    Grid,
    Hints,
    OnWall,
    Reading,
    Statement,
    TooLarge,
)
from picomaze_host.reading.layout import Layout
from picomaze_host.reading.legend import Legend, legends_for

_SAY_THE_ENDS = "say --start R,C and --exit R,C"


@dataclass
class _Trial:
    """What comes of one legend, under each way to count the coordinates that the file states."""

    legend: Legend
    layout: Layout
    readings: list[tuple[Reading, Hints]] = field(default_factory=list)
    refusal: Refusal | None = None

    def has_route(self) -> bool:
        return any(_has_route(reading.maze) for reading, _ in self.readings)

    def is_plausible(self) -> bool:
        return self.has_route() or self.layout.looks_walled()

    def is_mere_ring(self, other: "_Trial") -> bool:
        """Whether its floor is the other's border, in a grid too large to be drawn without one."""
        return bool(other.layout.trim) and max(self.layout.grid.size) > PANEL_SIDE

    def picture(self) -> list[str]:
        return self.readings[0][0].maze.rows if self.readings else self.layout.rows


def interpret(grid: Grid, hints: Hints) -> Reading:
    """Raises `Ambiguity` if the user must choose, and `Refusal` if no choice would help."""
    if max(grid.size) > MAX_SIDE + 2:
        raise TooLarge(grid, trimmed=is_framed(grid.rows))
    trials = [_try(grid, legend, hints) for legend in legends_for(grid, hints)]
    trial = trials[0] if len(trials) == 1 else _pick_wall(grid, trials, hints)
    if trial.refusal:
        raise trial.refusal
    if len(trial.readings) > 1:
        choices = [
            Choice(_end_options(ends), reading.maze.rows, ends) for reading, ends in trial.readings
        ]
        line = grid.statements[0].line
        raise Ambiguity(f"line {line}: how are the stated coordinates counted?", choices)
    reading = trial.readings[0][0]
    return replace(reading, notes=[*grid.notes, *filter(None, [trial.legend.note]), *reading.notes])


def _try(grid: Grid, legend: Legend, hints: Hints) -> _Trial:
    trial = _Trial(legend, Layout(grid, legend.apply(grid)))
    statements = _binding_statements(trial.layout, hints)
    refusals = []
    for ends, note in _ways_to_count(statements, trial.layout, hints):
        try:
            reading = trial.layout.settle(ends)
        except Refusal as refusal:
            refusals.append(refusal)
            continue
        if all(reading.maze.rows != other.maze.rows for other, _ in trial.readings):
            trial.readings.append((replace(reading, notes=note + reading.notes), ends))
    if trial.readings:
        return trial
    if refusals and (not statements or isinstance(refusals[0], TooLarge)):
        trial.refusal = refusals[0]
    else:
        trial.refusal = Refusal(
            f"line {statements[0].line}: the ends stated here do not fit the grid: they are "
            f"outside it, on a wall, or not where it marks them; {_SAY_THE_ENDS}"
        )
    return trial


def _binding_statements(layout: Layout, hints: Hints) -> list[Statement]:
    """The statements that no option overrides. One that is unclear is refused, not dropped."""
    binding = []
    for statement in layout.grid.statements:
        if hints.start if statement.role == "start" else hints.exits:
            continue
        if statement.cells:
            binding.append(statement)
        elif not layout.cells_of(statement.role[0].upper()):
            raise Refusal(
                f"line {statement.line} seems to state the {statement.role}, "
                f"but not as a row and a column of this grid; {_SAY_THE_ENDS}"
            )
    return binding


def _ways_to_count(
    statements: list[Statement], layout: Layout, hints: Hints
) -> list[tuple[Hints, list[str]]]:
    """The stated ends as hints, with a note, for each origin and order that the file allows."""
    if not statements:
        return [(hints, [])]
    origins = [0, 1] if all(s.may_count_from_one for s in statements) else [0]
    orders = [False, True] if any(s.may_be_transposed for s in statements) else [False]
    ways = []
    for origin, is_transposed in product(origins, orders):
        claims: dict[str, set[frozenset[Cell]]] = {"start": set(), "exit": set()}
        for statement in statements:
            flip = is_transposed and statement.may_be_transposed
            cells = ((b, a) if flip else (a, b) for a, b in statement.cells)
            claims[statement.role].add(frozenset((r - origin, c - origin) for r, c in cells))
        starts, exits = (_agreed(claims[role], layout, role) for role in ("start", "exit"))
        if starts is None or exits is None or len(starts) > 1:
            continue
        ends = replace(
            hints, start=starts[0] if starts else hints.start, exits=exits or hints.exits
        )
        order = "column first" if is_transposed else "row first"
        note = (
            f"took the ends stated from line {statements[0].line}: {order}, counted from {origin}"
        )
        ways.append((ends, [note]))
    return ways


def _agreed(claims: set[frozenset[Cell]], layout: Layout, role: str) -> list[str] | None:
    """The cells stated for an end. None if statements contradict each other or the markers."""
    if not claims:
        return []
    cells = sorted(next(iter(claims)))
    marked = layout.cells_of(role[0].upper())
    if len(claims) > 1 or any(min(cell) < 0 for cell in cells):
        return None
    if marked and marked != [layout.grid.cell_at(cell) for cell in cells]:
        return None
    return [f"{row},{column}" for row, column in cells]


def _pick_wall(grid: Grid, trials: list[_Trial], hints: Hints) -> _Trial:
    for trial, other in (trials, trials[::-1]):
        has_rival = other.is_plausible() and not other.is_mere_ring(trial)
        if trial.has_route() and not has_rival and not trial.legend.needs_consent:
            return trial
    for trial, other in (trials, trials[::-1]):
        if isinstance(trial.refusal, OnWall) and _try(grid, trial.legend, Hints()).is_plausible():
            raise Refusal(
                f"{trial.refusal}. If {trial.legend.wall} is not the wall, "
                f"say --wall {shlex.quote(str(other.legend.wall))}"
            )
    first, second = (trial.refusal for trial in trials)
    if first and second:
        are_too_large = isinstance(first, TooLarge) and isinstance(second, TooLarge)
        if are_too_large or (str(first) == str(second) and "corner" not in str(first)):
            raise first
    choices = [
        Choice(
            f"--wall {shlex.quote(str(trial.legend.wall))}",
            trial.picture(),
            replace(hints, wall=trial.legend.wall),
        )
        for trial in trials
    ]
    raise Ambiguity(grid.at_line("which symbol is the wall?"), choices)


def _has_route(maze: Maze) -> bool:
    floor = {
        (row, column)
        for row, symbols in enumerate(maze.rows)
        for column, symbol in enumerate(symbols)
        if symbol != "#"
    }
    start = next((row, column) for row, column in floor if maze.rows[row][column] == "S")
    return any(maze.rows[row][column] == "E" for row, column in reach(start, floor))


def _end_options(hints: Hints) -> str:
    options = [f"--start {hints.start}"] if hints.start else []
    return " ".join(options + [f"--exit {cell}" for cell in hints.exits or []])
