"""The symbols that people draw mazes with, in lower case."""

import re
from collections.abc import Iterable
from functools import lru_cache

BLANK = ""
BLOCKS = frozenset("█▓▉▇■◼◾⬛")
WALLS = BLOCKS | {"#", "x", "\N{MULTIPLICATION SIGN}", "🧱", "墙", "wall", "black"}
# These also mark a route, a player or water, so they are walls only where nothing else is.
LESSER_WALLS = frozenset("*@%+w1")
FLOORS = frozenset(".o_-·□◻◽⬜░") | {"floor", "open", "white"}
STARTS = frozenset("s🐭🐁入起") | {"start", "green"}
EXITS = frozenset("egf🚪🧀🏁出终") | {"end", "exit", "goal", "finish", "red"}
# Pairs of which either may be the wall.
BITS = (("1", "0"), ("true", "false"))
TERRAIN = WALLS | LESSER_WALLS | FLOORS | {"0", "true", "false"}
KNOWN = TERRAIN | STARTS | EXITS
WORDS = sorted(symbol for symbol in KNOWN if len(symbol) > 1)

_MARKER_PAIRS = [frozenset(pair) for pair in ("se", "ab", "sfg", "st", "入出", "起终")]
_LETTERS = re.compile(r"[^\W\d_]{2,}")
_LABEL = re.compile(r"[c-dh-np-ru-v]\d+")  # such as c1 and L2, but not the rows S01 and E10
_WHOLE_DECIMAL = re.compile(r"(-?\d)(?:[.,]0*)?(?:e\+00?)?")


@lru_cache(maxsize=1024)
def symbol_of(text: str) -> str:
    """A cell's text without what does not change its meaning: spaces, case and a `.0`."""
    text = text.strip().lower()
    whole = _WHOLE_DECIMAL.fullmatch(text)
    return whole[1] if whole else text


def is_word(token: str) -> bool:
    """Whether text without spaces is language, rather than a cell or a packed row of cells."""
    token = token.lower()
    if token in KNOWN or 2 * sum(c in TERRAIN for c in token) > len(token) > 3:
        return False
    return bool(_LABEL.fullmatch(token)) or any(_is_spelled(run) for run in _LETTERS.findall(token))


def _is_spelled(letters: str) -> bool:
    others = [letter for letter in letters if letter not in TERRAIN]
    if len(others) < 2 or (len(letters) > 3 and len(set(letters)) < 3):
        return False
    return not any(pair.issuperset(others) for pair in _MARKER_PAIRS)


def marked_ends(rows: Iterable[list[str]]) -> tuple[bool, bool]:
    """Whether the rows seem to mark a start, and an exit."""
    symbols = {symbol for row in rows for symbol in row}
    return bool(symbols & (STARTS | {"a"})), bool(symbols & (EXITS | {"b", "t"}))
