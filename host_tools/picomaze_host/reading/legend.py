"""What the symbols of a grid mean."""

from collections import Counter
from dataclasses import dataclass

from picomaze import Refusal
from picomaze_host.reading.grid import Grid, Hints, quoted
from picomaze_host.reading.symbols import (
    BITS,
    BLANK,
    EXITS,
    FLOORS,
    LESSER_WALLS,
    STARTS,
    TERRAIN,
    WALLS,
    symbol_of,
)
from picomaze_host.reading.text import SAVE_AS_UTF8, UNDECODED


@dataclass(frozen=True)
class Legend:
    wall: str | None
    markers: dict[str, str]  # symbol to "S" or "E"; what is neither marker nor wall is floor
    blank_is_wall: bool = False
    note: str | None = None
    needs_consent: bool = False  # a reading to offer, but never to assume

    def apply(self, grid: Grid) -> list[str]:
        """The grid in canonical symbols. It may still have a border, and lack its ends."""
        roles = {self.wall: "#", BLANK: "#" if self.blank_is_wall else "."} | self.markers
        return ["".join(roles.get(symbol, ".") for symbol in row) for row in grid.rows]


def legends_for(grid: Grid, hints: Hints) -> list[Legend]:
    """The one legend that fits, or two if the symbols alone do not tell which is the wall."""
    counts = Counter(symbol for row in grid.rows for symbol in row)
    if any(UNDECODED in symbol for symbol in counts):
        raise Refusal(grid.at_line(SAVE_AS_UTF8))
    given = None if hints.wall is None else symbol_of(hints.wall)
    markers = _markers(counts, given)
    drawn = set(counts) - set(markers) - {BLANK}
    drawn -= _pointed_at(grid, hints, counts, drawn) - {given}
    has_blanks = BLANK in counts

    for bits in BITS:
        if drawn and drawn <= set(bits):
            return _bit_legends(grid, given, bits, drawn, has_blanks, markers)
    if given in drawn:
        floors = drawn - {given}
        if len(floors) > 1 or (has_blanks and floors - FLOORS - {"0"}):
            raise _unknown(grid, counts, drawn, given)
        return [Legend(given, markers)]

    floors = drawn & (FLOORS | {"0"})
    walls = drawn - floors
    if len(floors) <= 1 and len(walls) == 1 and walls <= WALLS | LESSER_WALLS:
        wall = min(walls)
        if given not in (None, wall):
            note = f"no cell is {quoted(given or ' ')}, so {quoted(wall)} is the wall"
            return [Legend(wall, markers, note=note)]
        return [Legend(wall, markers, note=None if wall in WALLS else f"'{wall}' is the wall")]
    if not walls and len(floors) + has_blanks <= 1:
        return [Legend(None, markers)]
    if len(drawn) == 2 and not has_blanks and min(counts[symbol] for symbol in drawn) > 1:
        return [Legend(wall, markers, needs_consent=True) for wall in sorted(drawn)]
    raise _unknown(grid, counts, drawn, None)


def _markers(counts: Counter[str], wall: str | None) -> dict[str, str]:
    symbols = set(counts) - {wall}
    starts, exits = symbols & STARTS, symbols & EXITS
    if not starts and not exits and {"a", "b"} <= symbols:
        starts, exits = {"a"}, {"b"}
    elif starts and not exits and counts["t"] == 1:
        exits = symbols & {"t"}
    # A letter that fills the floor or the walls stands for "empty", "free" or "grass".
    terrain = set(counts) - starts - exits
    is_canonical = set(counts) <= set("#.se") and "s" in counts
    if len(exits) > 1 or (len(terrain) < 2 and not is_canonical):
        single = {symbol for symbol in exits if counts[symbol] == 1}
        exits = single if len(single) == 1 else set()
    return dict.fromkeys(starts, "S") | dict.fromkeys(exits, "E")


def _pointed_at(grid: Grid, hints: Hints, counts: Counter[str], drawn: set[str]) -> set[str]:
    """Strange symbols that stand only where options put an end, which explains them."""
    written = {*hints.exit_cells(), *filter(None, [hints.start_cell()])}
    height, width = grid.size
    cells = [grid.cell_at(cell) for cell in written]
    named = Counter(grid.rows[r][c] for r, c in cells if r < height and c < width)
    return {
        symbol
        for symbol, count in named.items()
        if count == counts[symbol] and (len(drawn) > 2 or symbol not in TERRAIN)
    }


def _bit_legends(
    grid: Grid,
    given: str | None,
    bits: tuple[str, str],
    drawn: set[str],
    has_blanks: bool,
    markers: dict[str, str],
) -> list[Legend]:
    def legend(wall: str, note: str | None) -> Legend:
        # Beside one digit, blanks stand for the other. Beside both, they may be zeros left out.
        is_doubtful = has_blanks and len(drawn) == 2 and wall == bits[1]
        return Legend(wall, markers, wall not in drawn, note, is_doubtful)

    aliases = dict(zip(BITS[0], bits, strict=True))
    if given is not None:
        if aliases.get(given, given) not in bits:
            raise Refusal(grid.at_line(f"no cell is {quoted(given)}: say --wall 1 or --wall 0"))
        return [legend(aliases.get(given, given), None)]
    if grid.stated_wall is not None:
        wall = aliases[grid.stated_wall]
        return [legend(wall, f"{wall} is the wall, as the file says")]
    return [legend(wall, f"{wall} is the wall: only that reading makes a maze") for wall in bits]


def _unknown(grid: Grid, counts: Counter[str], drawn: set[str], wall: str | None) -> Refusal:
    common_first = [symbol for symbol, _ in counts.most_common() if symbol in drawn]
    walls = [wall] if wall else [s for s in common_first if s in WALLS | {"1"}][:1]
    floors = [s for s in common_first if s in FLOORS | {"0"} and s not in walls][:1]
    strange = [s for s in counts if s in drawn and s not in walls + floors] or common_first
    first = next(
        (row, symbols.index(strange[0]))
        for row, symbols in enumerate(grid.rows)
        if strange[0] in symbols
    )
    listed = " and ".join(quoted(symbol) for symbol in strange[:4])
    cause = f"{grid.place(first)}: unknown cell value{'s' * (len(strange) > 1)} {listed}"
    if {"0", "1", "2"} <= drawn and counts["2"] > 2:
        return Refusal(f"{cause} (a solved printout, not a maze?)")
    return Refusal(
        f"{cause}; a maze has one symbol for wall and one for floor. "
        "Name the wall with --wall, and cells that mark ends with --start and --exit"
    )
