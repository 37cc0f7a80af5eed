"""Weighs the ways to read a grid. One is taken only when no other makes sense."""

import shlex
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from picomaze import Refusal
from picomaze.solving.maze import MAX_SIDE, Maze
from picomaze_host.reading.geometry import is_framed
from picomaze_host.reading.grid import (
    PANEL_SIDE,
    Ambiguity,
    Choice,
    Grid,
    Hints,
    Origin,
    Reading,
    Statement,
    too_large,
)
from picomaze_host.reading.meaning.layout import Layout, OnWall, Placement, Unknown
from picomaze_host.reading.meaning.legend import Legend, legends_for


def interpret(grid: Grid, hints: Hints) -> Reading:
    """Raises `Ambiguity` if the user must choose, and `Refusal` if no choice would help."""
    if max(grid.size) > MAX_SIDE + 2:
        trimmed = is_framed(grid.rows, 0)
        size = (side - 2 * trimmed for side in grid.size)
        raise Refusal(grid.at_line(too_large(*size, trimmed=trimmed)))
    trials = [_Trial(grid, legend, hints) for legend in legends_for(grid, hints.wall)]
    trial = trials[0] if len(trials) == 1 else _pick_wall(grid, trials, hints)
    if trial.refusal:
        raise trial.refusal
    if len(trial.placements) > 1:
        question = grid.at_line("which end is where?")
        if trial.statements:
            question = f"line {trial.statements[0].line}: how are the stated coordinates counted?"
        raise Ambiguity(question, [_choice_of_ends(grid, way, hints) for way in trial.placements])
    (placement,) = trial.placements
    notes = [*grid.notes, *filter(None, [trial.legend.note]), *placement.notes]
    origin = Origin((placement.trim, placement.trim), grid.has_rooms)
    return Reading(Maze(placement.rows), notes, origin)


class _Trial:
    """What comes of one legend, under each way to count the coordinates that the file states."""

    def __init__(self, grid: Grid, legend: Legend, hints: Hints) -> None:
        self.legend = legend
        self.layout = Layout(grid, legend)
        self.placements: list[Placement] = []
        self.refusal: Refusal | None = None
        unset = [
            s for s in grid.statements if not (hints.start if s.role == "start" else hints.exits)
        ]
        self.statements = [statement for statement in unset if statement.cells]
        if doubts := [s for s in unset if not s.cells and not self.layout.marked[s.role]]:
            unclear = (
                f"seems to state the {doubts[0].role}, but not as a row and column of the grid"
            )
            options = " and ".join(sorted({f"--{s.role} R,C" for s in doubts}, reverse=True))
            self.refusal = Refusal(
                f"line {doubts[0].line} {doubts[0].doubt or unclear}; say {options}"
            )
            return
        for ends, notes in self._ways_to_count(hints) if self.statements else [(hints, [])]:
            try:
                for placement in self.layout.placements(ends):
                    if all(placement.rows != other.rows for other in self.placements):
                        self.placements.append(replace(placement, notes=notes + placement.notes))
            except Refusal as refusal:
                self.refusal = self.refusal or refusal
        if self.placements:
            self.refusal = None
        elif not self.refusal:
            self.refusal = OnWall(
                f"line {self.statements[0].line}: the ends stated here do not fit the grid: they "
                "are outside it, on a wall, or not where it marks them; say --start and --exit"
            )

    def has_route(self) -> bool:
        return any(map(self.layout.joins, self.placements))

    def is_rival_of(self, other: "_Trial") -> bool:
        """Beyond the panel's size, an open ring or a ring round scattered floor is no maze."""
        if max(self.layout.grid.size) <= PANEL_SIDE:
            return self.has_route() or self.layout.looks_walled()
        if self.layout.looks_walled():
            return bool(self.placements) or self.layout.is_roomy()
        return self.has_route() and not other.layout.looks_walled()

    def _ways_to_count(self, hints: Hints) -> Iterator[tuple[Hints, list[str]]]:
        """The stated ends as hints, with a note, for each origin and order that fits."""
        origins = [0, 1] if all(s.may_count_from_one for s in self.statements) else [0]
        (height, width), cell_at = self.layout.grid.size, self.layout.grid.cell_at
        cells = [
            cell_at((r - origins[-1], c - origins[-1])) for s in self.statements for r, c in s.cells
        ]
        is_inside = all(row < height and column < width for row, column in cells)
        either = {"column", "xy"} if is_inside else {"column", "xy", "plain"}
        for origin, flipped in product(origins, [{"column"}, either]):
            starts, exits = (self._agreed(role, origin, flipped) for role in ("start", "exit"))
            if starts is not None and exits is not None and len(starts) < 2:
                first = self.statements[0]
                order = f"{'column' if first.order in flipped else 'row'} first"
                note = (
                    f"took the ends stated from line {first.line}: {order}, counted from {origin}"
                )
                start = starts[0] if starts else hints.start
                yield replace(hints, start=start, exits=exits or hints.exits), [note]

    def _agreed(self, role: str, origin: int, flipped: set[str]) -> list[str] | None:
        """The cells stated for an end. None unless they are floor and all statements agree."""

        def claim(statement: Statement) -> frozenset[tuple[int, int]]:
            pairs = (pair[::-1] if statement.order in flipped else pair for pair in statement.cells)
            return frozenset((row - origin, column - origin) for row, column in pairs)

        claims = {claim(statement) for statement in self.statements if statement.role == role}
        written = sorted(next(iter(claims), []))
        cells = list(map(self.layout.grid.cell_at, written))
        contradicts_markers = cells and self.layout.marked[role] not in ([], cells)
        if len(claims) > 1 or contradicts_markers or not all(map(self.layout.is_open, cells)):
            return None
        return [f"{row},{column}" for row, column in written]


def _pick_wall(grid: Grid, trials: list[_Trial], hints: Hints) -> _Trial:
    pairs = trials, trials[::-1]
    for trial, other in pairs:
        # In a small grid, any two gaps of the wrong reading pass for doors.
        has_ends = len(trial.placements) == 1 or trial.statements or max(grid.size) > PANEL_SIDE
        is_sure = has_ends and trial.has_route() and not trial.legend.needs_consent
        if is_sure and not other.is_rival_of(trial):
            return trial
    for trial, other in pairs:
        if isinstance(trial.refusal, Unknown) and not other.placements:
            raise trial.refusal
        if isinstance(trial.refusal, OnWall) and (hints.start or hints.exits):
            unaided = _Trial(grid, trial.legend, Hints())
            if unaided.has_route() or unaided.layout.looks_walled():
                advice = f"If {trial.legend.wall} is not the wall, say {_wall_option(other)}"
                raise Refusal(f"{trial.refusal}. {advice}")
    first, second = (trial.refusal for trial in trials)
    if first and str(first) == str(second) and "corner" not in str(first):
        raise first
    choices = []
    for trial in trials:
        picture = trial.placements[0].rows if trial.placements else trial.layout.rows
        choices.append(Choice(_wall_option(trial), picture, replace(hints, wall=trial.legend.wall)))
    raise Ambiguity(grid.at_line("which symbol is the wall?"), choices)


def _wall_option(trial: _Trial) -> str:
    return f"--wall {shlex.quote(trial.legend.wall)}"


def _choice_of_ends(grid: Grid, placement: Placement, hints: Hints) -> Choice:
    start, *exits = map(grid.coordinates, placement.ends)
    options = " --exit ".join([f"--start {start}", *exits])
    return Choice(options, placement.rows, replace(hints, start=start, exits=exits))
