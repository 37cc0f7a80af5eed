"""One answer as people write it: moves, a list of cells, or a count."""

import re
from dataclasses import dataclass

from picomaze import Refusal
from picomaze_host.reading.finding.text import SAVE_AS_UTF8, UNDECODED, decode
from picomaze_host.reading.grid import Cell, quoted

_NAMES = {  # of each move: words, compass points, Chinese, and arrows
    "D": ("down", "south", "s", "下", "v↓⬇⇩▼"),
    "R": ("right", "east", "e", "右", ">→➡⮕⇨▶►"),
    "U": ("up", "north", "n", "上", "^↑⬆⇧▲"),
    "L": ("left", "west", "w", "左", "<←⬅⇦◀◄"),
}
# An answer keeps to one of these, so that "D>R" is two moves and WASD's "SD" is refused.
_WORDS = {word: move for move, names in _NAMES.items() for word in names[:2]}
_ALPHABETS = [
    {move.lower(): move for move in _NAMES},
    {names[2]: move for move, names in _NAMES.items()},
    {names[3]: move for move, names in _NAMES.items()},
]
_ARROWS = {arrow: move for move, names in _NAMES.items() for arrow in names[4]}

_PUNCTUATION = r"\s,;.'\"`()\[\]{}"
_LINK = rf"[{_PUNCTUATION}\-=<>→⇒➡\u2013\u2014]"  # what may stand between two moves or two cells
_NUMBER = r"-?\d{1,4}"
_CELL = re.compile(  # a third item is the direction that some textbooks print
    rf"[(\[{{<]\s*({_NUMBER})(?:\s*[,;]\s*|\s+|\]\[)({_NUMBER})\s*(?:,\s*\w+\s*)?[)\]}}>]"
)
_BARE_CELL = re.compile(r"(?<![\d,])(\d{1,4}), ?(\d{1,4})(?!,?\d)")
_COUNT = re.compile(r"(?:([1-9]\d{0,2}(?:[,.' _]\d{3})+)|(\d+)(?:\.00?)?)(?: paths?)?\.?")
_MOST_DIGITS = 4300  # Python reads no more


@dataclass(frozen=True)
class Moves:
    letters: str


@dataclass(frozen=True)
class Cells:
    cells: tuple[Cell, ...]  # two or more, numbered as they were written


@dataclass(frozen=True)
class Count:
    paths: int


Answer = Moves | Cells | Count


def read_answer(text: str) -> Answer:
    """Raises Refusal if it is in none of the forms."""
    text = decode(text.encode(errors="replace")).strip()
    if answer := _count(text.strip("'\"").lower()) or _cells(text) or _moves(text):
        return answer
    if not text:
        raise Refusal("there is no answer")
    if UNDECODED in text:
        raise Refusal(SAVE_AS_UTF8)
    raise Refusal(
        f"cannot read {quoted(text)}: write moves such as DDRR, "
        "cells such as (0,0) (1,0), or a number of paths"
    )


def lone_cell(text: str) -> Cell | None:
    """If the text is just one."""
    cells = _cells_in(text)
    return cells[0] if len(cells) == 1 else None


def is_move_word(text: str) -> bool:
    return text.strip(" ,").lower() in _WORDS


def _count(text: str) -> Count | None:
    if re.fullmatch(r"(none|no paths?|no solution)\.?", text):
        return Count(0)
    match = _COUNT.fullmatch(text) if len(text) <= _MOST_DIGITS else None
    return Count(int(re.sub(r"\D", "", match[1] or match[2]))) if match else None


def _cells(text: str) -> Cells | None:
    cells = _cells_in(text)
    return Cells(cells) if cells[1:] else None


def _cells_in(text: str) -> tuple[Cell, ...]:
    for pattern in (_CELL, _BARE_CELL):
        if not re.sub(_LINK, "", pattern.sub("", text)):
            return tuple((int(row), int(column)) for row, column in pattern.findall(text))
    return ()


def _moves(text: str) -> Moves | None:
    arrows = re.sub(f"[{_PUNCTUATION}]", "", text.lower())
    if arrows and set(arrows) <= _ARROWS.keys():
        return Moves("".join(_ARROWS[arrow] for arrow in arrows))
    parts = [part for part in re.split(_LINK, text.lower()) if part]
    if parts and set(parts) <= _WORDS.keys():
        return Moves("".join(_WORDS[word] for word in parts))
    letters = "".join(parts)
    # Else a name such as Lu or Ed would run into the moves that follow it.
    is_even = len(parts) in (1, len(letters)) or not (
        re.search(r"\w[,;\t]+ *\w", text) or text not in (text.lower(), text.upper())
    )
    for alphabet in _ALPHABETS if letters and is_even else ():
        if set(letters) <= alphabet.keys():
            return Moves("".join(alphabet[letter] for letter in letters))
    return None
