"""The symbols that people draw mazes with, in lower case."""

import re
from functools import lru_cache

BLANK = ""
BLOCKS = frozenset("█▓▉▇■◼◾⬛")
WALLS = BLOCKS | {"#", "x", "\N{MULTIPLICATION SIGN}", "🧱", "墙", "wall", "black"}
# These also mark a route, a player or water, so they are walls only where nothing else is.
LESSER_WALLS = frozenset("*@%+w1")
FLOORS = frozenset(".o_-·□◻◽⬜░") | {"floor", "open", "white"}
STARTS = frozenset("s🐭🐁入起") | {"start", "green"}
EXITS = frozenset("egf🚪🧀🏁出终") | {"end", "exit", "goal", "finish", "red"}
TERRAIN = WALLS | LESSER_WALLS | FLOORS | {"0", "true", "false"}
COLOURS = frozenset({"orange", "yellow", "cyan", "blue", "purple", "pink", "grey"})
KNOWN = TERRAIN | STARTS | EXITS | COLOURS

_MARKER_PAIRS = [frozenset(pair) for pair in ("se", "ab", "sfg", "st", "pg", "入出", "起终")]
_LETTERS = re.compile(r"[^\W\d_]{2,}")
_LABEL = re.compile(r"[c-dh-np-ru-v]\d+")  # such as c1 and L2, but not the rows S01 and E10
_WHOLE_DECIMAL = re.compile(r"(-?\d)(?:[.,]0*)?(?:e\+00?)?")


@lru_cache(maxsize=1024)
def symbol_of(text: str) -> str:
    """A cell's text without what does not change its meaning: spaces, case and a `.0`."""
    text = text.strip().lower()
    whole = _WHOLE_DECIMAL.fullmatch(text)
    return whole[1] if whole else {"true": "1", "false": "0"}.get(text, text)


@lru_cache(maxsize=1024)
def is_word(token: str) -> bool:
    """Whether text without spaces is language, rather than a cell or a packed row of cells."""
    token = token.lower()
    if (
        token in KNOWN
        or token[:-1] in COLOURS
        or 2 * sum(map(TERRAIN.__contains__, token)) > len(token) > 3
    ):
        return False
    return bool(_LABEL.fullmatch(token)) or any(map(_is_spelled, _LETTERS.findall(token)))


def _is_spelled(letters: str) -> bool:
    others = [letter for letter in letters if letter not in TERRAIN]
    if len(others) < 2 or (len(letters) > 3 and len(set(letters)) < 3):
        return False
    return not any(pair.issuperset(others) for pair in _MARKER_PAIRS)
