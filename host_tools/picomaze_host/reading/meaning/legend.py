"""What the symbols of a grid may mean.

The evidence is taken in this order: `--wall`, a legend that the file states, the customary
symbols, and the border. If it leaves two readings, `choosing` sees which one joins the ends.
"""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import chain

from picomaze_host.reading.geometry import is_framed, ring
from picomaze_host.reading.grid import Grid, quoted
from picomaze_host.reading.symbols import (
    BLANK,
    EXITS,
    FLOORS,
    LESSER_WALLS,
    STARTS,
    WALLS,
    symbol_of,
)

_BITS = {"1": "0", "0": "1"}


@dataclass(frozen=True)
class Legend:
    wall: str  # as `--wall` would name it
    roles: dict[str, str]  # each symbol to one of `#.SE`, or to `?` if nothing tells
    note: str = ""
    is_guess: bool = False  # there is another, so an answer must name the wall
    needs_consent: bool = False  # a reading to offer, but never to assume


def legends_for(grid: Grid, option: str | None) -> list[Legend]:
    """The one legend that fits, or two if the symbols alone do not tell which is the wall."""
    counts = Counter(chain.from_iterable(grid.rows))
    if grid.fault and option is None and WALLS.isdisjoint(counts):  # try those of the border
        option = "".join(sorted({grid.rows[r][c] for r, c in ring(*grid.size)} - STARTS - EXITS))
    given = _named_walls(option, counts)
    stated = _credible(grid.legend, counts)
    if given and any(stated.get(symbol) != "#" for symbol in given):
        stated = {symbol: role for symbol, role in stated.items() if role in "SE?"}
    fixed = stated | dict.fromkeys(given, "#")
    fixed |= _markers(counts, fixed)
    # The commonest first; of equals, the one that is more like a wall.
    terrain = [symbol for symbol in counts if fixed.get(symbol, "#") in "#."]
    terrain.sort(key=lambda symbol: (-counts[symbol], symbol not in WALLS | LESSER_WALLS))
    frame = grid.rows[0][0] if grid.rows[0][0] in terrain and is_framed(grid.rows) else None

    def legend(wall: str, note: str = "") -> Legend:
        roles = fixed | {wall: "#"}
        if wall in _BITS and set(terrain) == {_BITS[wall], BLANK}:
            roles[BLANK] = "#"  # beside one digit, blanks stand for the other
        roles |= dict.fromkeys(_floors(terrain, roles, counts), ".")
        unknown = {symbol: "#" if symbol == frame else "?" for symbol in counts}
        return Legend(wall, unknown | roles, note)

    if given:
        return [replace(legend(given[0]), wall="".join(given))]
    if walls := [symbol for symbol in terrain if stated.get(symbol) == "#"]:
        note = "" if WALLS.issuperset(walls) else f"{quoted(walls[0])} is the wall, as stated"
        return [legend(walls[0], note)]
    walls, are_digits = _likely_walls(frame, terrain, counts)
    walls = [wall for wall in walls if stated.get(wall) != "."] or walls
    if len(walls) == 1:
        note = "" if walls[0] in WALLS and option is None else f"{quoted(walls[0])} is the wall"
        return [legend(walls[0], f"no cell is {quoted(option)}, so {note}" if option else note)]
    if option is not None:
        raise grid.refusal(f"no cell is {quoted(option)}: say --wall {' or '.join(walls)}")
    # Blanks beside both digits may be zeros left out. Of other symbols, only a border, a
    # customary wall or one among blanks may be taken for the wall.
    doubtful = {"0"} if BLANK in terrain and len(terrain) > 2 else set()
    if not are_digits:
        doubtful = {BLANK} if BLANK in walls else set(walls) - {frame} - WALLS
    legends = [legend(w, f"{w or 'a blank'} is the wall: only that makes a maze") for w in walls]
    return [replace(one, is_guess=True, needs_consent=one.wall in doubtful) for one in legends]


def _named_walls(option: str | None, counts: Counter[str]) -> list[str]:
    """The option names one symbol, or several characters such as `+-|`."""
    if option is None:
        return []
    symbol = option if option in counts else symbol_of(option)
    if symbol in counts or _BITS.get(symbol) in counts:
        return [symbol]
    return list(symbol) if set(symbol) <= set(counts) else []


def _credible(stated: dict[str, str], counts: Counter[str]) -> dict[str, str]:
    """Drop what only looks like a legend, such as "Maze 1: exit right": ends must be rare."""
    if stated.get("0") == stated.get("1") == "#":
        return {}
    most = {"S": 1, "?": 1, "E": counts.total() // 3}
    if len(counts.keys() - STARTS - EXITS) < 3:  # with so few symbols, only letters can be ends
        stated = {s: role for s, role in stated.items() if role in "#." or s in STARTS | EXITS}
    return {s: role for s, role in stated.items() if 0 < counts[s] <= most.get(role, counts[s])}


def _markers(counts: Counter[str], fixed: dict[str, str]) -> dict[str, str]:
    """The customary letters, for the ends that have no stated symbol."""
    symbols = set(counts) - set(fixed)
    starts, exits = symbols & STARTS, symbols & EXITS
    if not starts and not exits and {"a", "b"} <= symbols and counts["a"] == 1:
        starts, exits = {"a"}, {"b"}
    elif starts and not exits and counts["t"] == 1:
        exits = symbols & {"t"}
    # A letter that fills the floor or the walls stands for "empty", "free" or "grass".
    is_canonical = set(counts) <= set("#.se") and "s" in counts
    if len(exits) > 1 or (len(set(counts) - starts - exits) < 2 and not is_canonical):
        single = {symbol for symbol in exits if counts[symbol] == 1}
        exits = single if len(single) == 1 else set()
    markers = dict.fromkeys(starts, "S") | dict.fromkeys(exits, "E")
    return {symbol: role for symbol, role in markers.items() if role not in fixed.values()}


def _likely_walls(
    frame: str | None, terrain: list[str], counts: Counter[str]
) -> tuple[list[str], bool]:
    """The one or two symbols that may be the wall, and whether they are digits."""
    terrain = [symbol for symbol in terrain if not symbol.endswith("-line")]  # a picture's route
    drawn = [symbol for symbol in terrain if symbol != BLANK]
    common = [symbol for symbol in drawn if counts[symbol] > 1 or set(drawn) <= set(_BITS)]
    if len(common) == 1 and _BITS.get(common[0]) in drawn:
        lone = sorted(set(drawn) - set(common))  # two may be the ends, but of more one is a wall
        return lone if len(lone) > 2 else ["#"], False
    if common and set(common) <= set(_BITS) and not WALLS & set(terrain[:2]):
        return list(_BITS), True
    if len(common) > 1 and all(symbol.lstrip("-").isdecimal() for symbol in common):
        has_bits = set(_BITS) <= set(common) and frame in (None, *_BITS)
        return list(_BITS) if has_bits else sorted(common[:2], reverse=True), True
    has_floor = not (FLOORS | {"0", BLANK}).isdisjoint(terrain)
    for customary in (WALLS, LESSER_WALLS):
        walls = [symbol for symbol in (frame, *terrain[:2]) if symbol in customary]
        if walls and (has_floor or frame in walls or len(terrain) == 1):
            return [str(walls[0])], False
    if frame and has_floor:
        return [frame], False
    if len(terrain) < 2 or counts[terrain[1]] == 1:
        return ["#"], False  # no walls, or else a lone symbol that is left unexplained
    return sorted(terrain[:2]), False


def _floors(terrain: list[str], roles: dict[str, str], counts: Counter[str]) -> list[str]:
    """The floor is any blank and one symbol: a customary one, or else the commonest left."""
    left = [symbol for symbol in terrain if roles.get(symbol, ".") == "."]
    customary = [symbol for symbol in left if symbol in FLOORS or symbol == "0"]
    if BLANK not in left:
        return (customary or left)[:1]
    is_marked = {"S", "E"} <= set(roles.values())
    beside = [s for s in left if s in _BITS or (s in customary and (is_marked or counts[s] > 1))]
    return [BLANK, *beside[:1]]
