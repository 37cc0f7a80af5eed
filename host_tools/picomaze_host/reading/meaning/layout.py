"""From walls and floor to a maze: place the ends, and trim the border."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from picomaze import Refusal
from picomaze.solving.maze import MAX_SIDE
from picomaze_host.common.cells import Cell
from picomaze_host.reading.geometry import neighbours, reach, regions, ring
from picomaze_host.reading.grid import (
    PANEL_SIDE,
    Grid,
    Hints,
    fits_if_trimmed,
    quoted,
    too_large,
)
from picomaze_host.reading.meaning.legend import Legend

_ARROWS = set("<>^v←↑→↓")
_AS_FLOOR = str.maketrans("SE?", "...")


class OnWall(Refusal):
    """An end was put on a wall."""


class Unknown(Refusal):
    """A symbol has no role."""


@dataclass(frozen=True)
class Placement:
    """One way to place the ends."""

    rows: list[str]
    trim: int
    ends: list[Cell]  # in the grid: the start, then the exits
    notes: list[str]


class Layout:
    """A grid under one legend. Cells count from the grid's own corner, border included."""

    def __init__(self, grid: Grid, legend: Legend) -> None:
        self.grid = grid
        self.rows = ["".join(map(legend.roles.__getitem__, row)) for row in grid.rows]
        self.height, self.width = grid.size
        self.marked = {"start": self._cells_of("S"), "exit": self._cells_of("E")}
        self._gaps = [cell for cell in ring(*grid.size) if self.is_open(cell)]
        corners = {self.rows[row][column] for row in (0, -1) for column in (0, -1)}
        self._has_wall_corners = min(grid.size) >= 3 and corners == {"#"}
        may_trim = self._has_wall_corners and not grid.keeps_border
        self._must_trim = may_trim and (grid.has_rooms or not self._gaps)
        self._inset = int(self._must_trim or (may_trim and fits_if_trimmed(*grid.size)))

    @cached_property
    def _regions(self) -> list[list[int]]:
        return regions(self.rows)

    def looks_walled(self) -> bool:
        """Whether it has a solid ring, or wall corners and two gaps that are joined inside."""
        if not self._has_wall_corners or not any("." in row for row in self.rows):
            return False
        gaps = set(self._gaps)
        one_of_each = {self._regions[row][column]: (row, column) for row, column in gaps}
        return not gaps or sum(len(reach(gap, gaps)) for gap in one_of_each.values()) < len(gaps)

    def is_roomy(self) -> bool:
        """Whether one piece of floor fills much of it, as scattered obstacles do not."""
        sizes = Counter(filter(None, chain.from_iterable(self._regions)))
        return 4 * max(sizes.values(), default=0) >= (self.height - 2) * (self.width - 2)

    def joins(self, placement: Placement) -> bool:
        start, *exits = (self._regions[row][column] for row, column in placement.ends)
        return start in exits

    def placements(self, hints: Hints) -> list[Placement]:
        """Ends come from `hints`, markers, rare symbols, doors or corners; two ways at most."""
        size = [side - 2 * self._must_trim for side in self.grid.size]
        if max(size) > MAX_SIDE:
            raise self._refusal(too_large(*size, trimmed=self._must_trim))
        ends = self._given_ends(hints)
        taken = {*ends["start"], *ends["exit"]}
        notes = []
        if not taken.issuperset(chain(*self.marked.values())):
            notes.append("the options replace ends that the file marks")
        missing = [role for role, cells in ends.items() if not cells]
        ways = self._defaults(missing, taken) if missing else [[]]
        placements = []
        for way in ways:
            found = list(zip(missing, way, strict=True))
            more = [f"no {role} is marked, so it is the {name}" for role, (_, name) in found]
            ends |= {role: [cell] for role, (cell, _) in found}
            (start,), exits = ends.values()
            more += self._explain_the_rest(start, exits, hints.wall is not None and not missing)
            placements.append(self._placed(start, exits, notes + more))
        return placements

    def _cells_of(self, role: str) -> list[Cell]:
        found = re.finditer(re.escape(role), "".join(self.rows))
        return [divmod(match.start(), self.width) for match in found]

    def is_open(self, cell: Cell) -> bool:
        row, column = cell
        return 0 <= row < self.height and 0 <= column < self.width and self.rows[row][column] != "#"

    def _symbol(self, cell: Cell) -> str:
        return self.grid.rows[cell[0]][cell[1]]

    def _given_ends(self, hints: Hints) -> dict[str, list[Cell]]:
        starts, exits = self.marked.values()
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
        return {"start": starts, "exit": exits}

    def _open_cell(self, role: str, written: Cell) -> Cell:
        cell = self.grid.cell_at(written)
        if self.is_open(cell):
            return cell
        is_inside = cell[0] < self.height and cell[1] < self.width
        last = self.grid.coordinates((self.height - 1, self.width - 1))
        cause = self.grid.at_line(
            f"the {role} {written[0]},{written[1]} is {'a wall' if is_inside else 'outside'}; "
            f"rows and columns count from 0,0 to {last}, as the file is written"
        )
        raise OnWall(cause) if is_inside else Refusal(cause)

    def _along(self, side: str) -> list[Cell]:
        axis, inset = int(side in ("left", "right")), int(self._must_trim)
        index = inset if side in ("top", "left") else self.grid.size[axis] - 1 - inset
        cells = [(n, index) if axis else (index, n) for n in range(self.grid.size[1 - axis])]
        return list(filter(self.is_open, cells))

    def _defaults(self, missing: list[str], taken: set[Cell]) -> list[list[tuple[Cell, str]]]:
        """The ways to find the missing ends, each a cell and its description."""
        corners = {
            "start": (self._inward((0, 0)), "top-left corner"),
            "exit": (self._inward((self.height - 1, self.width - 1)), "bottom-right corner"),
        }
        unexplained = [cell for cell in self._cells_of("?") if cell not in taken]
        counts = Counter(map(self._symbol, unexplained))
        rare = [(c, quoted(self._symbol(c))) for c in unexplained if counts[self._symbol(c)] == 1]
        if len(rare) == len(missing) and "#" in "".join(self.rows):
            first, last = self._symbol(rare[0][0]), self._symbol(rare[-1][0])
            is_in_order = first == last or "0" <= first < last <= "9"  # a 2, and further on a 3
            return [rare] if is_in_order else [rare, rare[::-1]]
        used = set(map(self._inward, taken))
        gaps = [gap for gap in self._gaps if self._inward(gap) not in used]
        doors = [(gap, f"gap at {self.grid.coordinates(gap)}") for gap in gaps]
        are_doors = len(gaps) == len(missing) and gaps[0] not in neighbours(gaps[-1])
        if are_doors and self._has_wall_corners:
            inner = [self._inward(gap, 1) for gap in gaps]
            is_usual = inner == [(1, 1), (self.height - 2, self.width - 2)]
            is_usual &= self.grid.has_rooms or max(self.grid.size) > PANEL_SIDE
            return [doors] if len(doors) == 1 or is_usual else [doors, doors[::-1]]
        ways = [[corners[role] for role in missing]]
        if not dict(rare).keys() <= dict(ways[0]).keys():
            raise self._unknown(unexplained)
        if (self._inset and doors) or not all(self.is_open(cell) for cell, _ in ways[0]):
            why = "the border has gaps" if self._inset and doors else "the usual corner is a wall"
            options = " and ".join(f"--{role} R,C" for role in missing)
            raise self._refusal(f"no {' or '.join(missing)} is marked, and {why}: say {options}")
        return ways

    def _placed(self, start: Cell, exits: list[Cell], notes: list[str]) -> Placement:
        ends = [start, *exits]
        if note := self._why_trim(start, exits):
            notes.append(note)
            start, exits = self._inward(start), list(map(self._inward, exits))
        if start in exits:
            raise self._refusal(
                f"the start and an exit are the same cell, {self.grid.coordinates(ends[0])}: "
                "part them with --start and --exit"
            )
        cells = [list(row.translate(_AS_FLOOR)) for row in self.rows]
        for row, column in exits:
            cells[row][column] = "E"
        cells[start[0]][start[1]] = "S"
        trim = int(bool(note))
        rows = ["".join(row[trim : self.width - trim]) for row in cells[trim : self.height - trim]]
        return Placement(rows, trim, ends, notes)

    def _explain_the_rest(self, start: Cell, exits: list[Cell], is_settled: bool) -> list[str]:
        """Symbols with no role are floor if they draw a route, or if wall and ends are settled."""
        cells = set(self._cells_of("?")).difference([start], exits)
        if not cells:
            return []
        route = reach(start, cells | set(exits))
        symbols = set(map(self._symbol, cells))
        is_one_pen = len(symbols) == 1 or symbols <= _ARROWS
        if is_one_pen and route >= cells and not route.isdisjoint(exits):
            return [f"the route drawn in {self._listed(sorted(cells))} is floor"]
        if is_settled and not any(symbol.split()[1:] for symbol in symbols):
            return [f"took {self._listed(sorted(cells))} for floor"]
        raise self._unknown(self._cells_of("?"))

    def _why_trim(self, start: Cell, exits: list[Cell]) -> str:
        """The note for trimming the border, or nothing if it stays."""
        if not self._inset:
            return ""
        if self.grid.has_rooms:
            return "rooms and the walls between them are cells, so a step is two moves"
        if not self._gaps:
            return "trimmed the solid border"
        for gap in self._gaps:
            if gap not in (start, *exits) or not self.is_open(self._inward(gap)):
                return ""
        if self._inward(start) in map(self._inward, exits):
            return ""
        moves = (start in self._gaps) + any(gap in exits for gap in self._gaps)
        return (
            "the maze fits the panel only without its border, so each end in it moved one cell "
            f"inward and paths are {moves} move{'s' * (moves > 1)} shorter"
            + ("; they stop at the first exit that they reach" if len(exits) > 1 else "")
        )

    def _inward(self, cell: Cell, inset: int = 0) -> Cell:
        """The nearest cell that would be left after trimming."""
        inset = inset or self._inset
        row, column = max(cell[0], inset), max(cell[1], inset)
        return min(row, self.height - 1 - inset), min(column, self.width - 1 - inset)

    def _listed(self, cells: list[Cell]) -> str:
        return " and ".join(map(quoted, list(dict.fromkeys(map(self._symbol, cells)))[:4]))

    def _unknown(self, cells: list[Cell]) -> Refusal:
        counts = Counter(map(self._symbol, cells))
        return Unknown(
            f"{self.grid.place(cells[0])}: unknown cell value{'s' * (len(counts) > 1)} "
            + self._listed(cells)
            + " (a solved printout, not a maze?)" * (counts["2"] > 2)
            + "; say --wall, --start and --exit, and the rest will be floor"
        )

    def _refusal(self, cause: str) -> Refusal:
        return Refusal(self.grid.at_line(cause))
