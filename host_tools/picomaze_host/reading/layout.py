"""From walls and floor to a maze: place the ends, and trim the border."""

from dataclasses import replace

from picomaze import Refusal
from picomaze.solving.maze import MAX_SIDE, Maze
from picomaze_host.reading.geometry import corners, reach, ring
from picomaze_host.reading.grid import (
    PANEL_SIDE,
    Ambiguity,
    Cell,
    Choice,
    Grid,
    Hints,
    OnWall,
    Origin,
    Reading,
    TooLarge,
)


class _DoorsNeedBorder(Exception):
    """Trimming the border to fit the panel would change the paths."""


class Layout:
    """A grid under one legend. Cells count from the grid's own corner, border included."""

    def __init__(self, grid: Grid, rows: list[str]) -> None:
        self.grid = grid
        self.rows = rows
        self.height, self.width = grid.size
        self.floor = set(self.cells_of(".SE"))
        self.gaps = sorted(self.floor & ring(*grid.size))
        self.has_wall_corners = min(grid.size) >= 3 and not self.floor & corners(*grid.size)
        fits_if_trimmed = PANEL_SIDE < max(grid.size) <= PANEL_SIDE + 2 and not grid.has_rooms
        must_shrink = grid.has_rooms or fits_if_trimmed
        self.trim = int(
            self.has_wall_corners and not grid.keeps_border and (must_shrink or not self.gaps)
        )

    def cells_of(self, symbols: str) -> list[Cell]:
        return [
            (row, column)
            for row, text in enumerate(self.rows)
            for column, symbol in enumerate(text)
            if symbol in symbols
        ]

    def looks_walled(self) -> bool:
        """Whether it has a solid ring, or wall corners and two gaps that are joined inside."""
        if not self.has_wall_corners or not self.cells_of("."):
            return False
        gaps = set(self.gaps)
        return not gaps or any(reach(gap, self.floor) & gaps != reach(gap, gaps) for gap in gaps)

    def settle(self, hints: Hints) -> Reading:
        """The maze whose ends come from `hints`, or else from markers, or else by default."""
        try:
            return self._settled(hints)
        except _DoorsNeedBorder:
            whole = Layout(replace(self.grid, keeps_border=True), self.rows)
            return whole.settle(hints)

    def _settled(self, hints: Hints) -> Reading:
        if max(self.grid.size) - 2 * self.trim > MAX_SIDE:
            raise TooLarge(self.grid, trimmed=bool(self.trim))
        notes: list[str] = []
        start, exits = self._given_ends(hints, notes)
        if start is None or not exits:
            start, exits = self._default_ends(start, exits, hints, notes)
        if self.trim:
            start, exits = self._inside_border(start, exits, notes)
        if start in exits:
            raise self._refusal(
                f"the start and an exit are the same cell, {self.grid.coordinates(start)}: "
                "part them with --start and --exit"
            )
        rows = self._drawn(start, exits)
        if self.trim:
            rows = [row[1:-1] for row in rows[1:-1]]
        return Reading(Maze(rows), notes, Origin((self.trim, self.trim), self.grid.has_rooms))

    def _given_ends(self, hints: Hints, notes: list[str]) -> tuple[Cell | None, list[Cell]]:
        starts, exits = self.cells_of("S"), self.cells_of("E")
        if (written := hints.start_cell()) is not None:
            starts = [self._open_cell("start", written)]
        if len(starts) > 1:
            places = " and ".join(self.grid.place(cell) for cell in starts[:2])
            raise Refusal(f"two starts: {places}; keep one, or choose with --start")
        if hints.exits:
            exits = [self._open_cell("exit", cell) for cell in hints.exit_cells()]
            for side in hints.exit_sides():
                along = [cell for cell in self._along(side) if cell not in starts]
                if not along:
                    raise self._refusal(f"--exit {side}: that side has no open cell for an exit")
                exits += along
        if set(self.cells_of("SE")) - {*starts, *exits}:
            notes.append("the options replace ends that the file marks")
        return (starts[0] if starts else None), exits

    def _open_cell(self, role: str, written: Cell) -> Cell:
        cell = self.grid.cell_at(written)
        if cell in self.floor:
            return cell
        last = self.grid.coordinates((self.height - 1, self.width - 1))
        is_inside = cell[0] < self.height and cell[1] < self.width
        cause = self.grid.at_line(
            f"the {role} {written[0]},{written[1]} is {'a wall' if is_inside else 'outside'}; "
            f"rows and columns count from 0,0 to {last}, as the file is written"
        )
        raise OnWall(cause) if is_inside else Refusal(cause)

    def _along(self, side: str) -> list[Cell]:
        inset = self.trim if self.grid.has_rooms or not self.gaps else 0
        axis, index = {
            "top": (0, inset),
            "bottom": (0, self.height - 1 - inset),
            "left": (1, inset),
            "right": (1, self.width - 1 - inset),
        }[side]
        return sorted(cell for cell in self.floor if cell[axis] == index)

    def _default_ends(
        self, start: Cell | None, exits: list[Cell], hints: Hints, notes: list[str]
    ) -> tuple[Cell, list[Cell]]:
        first = (self.trim, self.trim)
        last = (self.height - 1 - self.trim, self.width - 1 - self.trim)
        missing = ["start"] * (start is None) + ["exit"] * (not exits)
        used = {self._inward(cell) for cell in [*exits, *filter(None, [start])]}
        doors = [gap for gap in self.gaps if self._inward(gap) not in used]
        places = {"start": (first, "top-left corner"), "exit": (last, "bottom-right corner")}
        if self.has_wall_corners and len(doors) == len(missing):
            if len(doors) == 2 and [self._inward(door) for door in doors] != [first, last]:
                raise self._which_door(doors, hints)
            places = {
                role: (door, f"gap at {self.grid.coordinates(door)}")
                for role, door in zip(missing, doors, strict=True)
            }
        elif self.trim and doors and not self.grid.has_rooms:
            raise _DoorsNeedBorder
        elif (self.trim and doors) or any(places[role][0] not in self.floor for role in missing):
            why = "the border has gaps" if self.trim and doors else "the usual corner is a wall"
            options = " and ".join(f"--{role} R,C" for role in missing)
            raise self._refusal(f"no {' or '.join(missing)} is marked, and {why}: say {options}")
        notes += [f"no {role} is marked, so it is the {places[role][1]}" for role in missing]
        return start or places["start"][0], exits or [places["exit"][0]]

    def _which_door(self, doors: list[Cell], hints: Hints) -> Ambiguity:
        choices = []
        for start, end in (doors, doors[::-1]):
            here, there = self.grid.coordinates(start), self.grid.coordinates(end)
            settled = replace(hints, start=here, exits=[there])
            choices.append(
                Choice(f"--start {here} --exit {there}", self._drawn(start, [end]), settled)
            )
        return Ambiguity(self.grid.at_line("which gap in the border is the start?"), choices)

    def _inside_border(
        self, start: Cell, exits: list[Cell], notes: list[str]
    ) -> tuple[Cell, list[Cell]]:
        doors = {start, *exits} & set(self.gaps)
        is_lossless = len(doors) == len(self.gaps) or self.grid.has_rooms
        if not is_lossless or any(self._inward(door) not in self.floor for door in doors):
            raise _DoorsNeedBorder
        if self.grid.has_rooms:
            notes.append("rooms and the walls between them are cells, so a step is two moves")
        elif doors:
            moves = (start in doors) + any(door in exits for door in doors)
            notes.append(
                "the maze fits the panel only without its border, so each end in it moved "
                f"one cell inward and paths are {moves} move{'s' * (moves > 1)} shorter"
                + ("; they stop at the first exit that they reach" if len(exits) > 1 else "")
            )
        else:
            notes.append("trimmed the solid border")
        return self._inward(start), [self._inward(cell) for cell in exits]

    def _inward(self, cell: Cell) -> Cell:
        """The nearest cell that is left after trimming."""
        return (
            min(max(cell[0], self.trim), self.height - 1 - self.trim),
            min(max(cell[1], self.trim), self.width - 1 - self.trim),
        )

    def _drawn(self, start: Cell, exits: list[Cell]) -> list[str]:
        symbols = dict.fromkeys(self.floor, ".") | dict.fromkeys(exits, "E") | {start: "S"}
        return [
            "".join(symbols.get((row, column), "#") for column in range(self.width))
            for row in range(self.height)
        ]

    def _refusal(self, cause: str) -> Refusal:
        return Refusal(self.grid.at_line(cause))
