"""The names that ends go by, and the coordinates that follow them, in code and prose alike."""

import re
from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass

from picomaze_host.reading.grid import Cell, Statement

_ROLES = {
    "start": re.compile("start(?:s|ing)?|begin|entry|entrance|source|src|origin|rukou|起点|入口"),
    "exit": re.compile(
        "(?:exit|goal|target)s?|end(?:ing)?|finish|dest(?:ination)?|dst|chukou|终点|出口"
    ),
}
_TERSE = {
    "start": re.compile("s_?([xyrcij]|row|col)?|([xyrc])_?[si01]"),
    "exit": re.compile("[egtf]_?([xyrc]|row|col)?|e([ij])|([xyrc])_?[e2]"),
}
_AXES = {"x": "x", "y": "y", "column": "col"}
_AXES |= dict.fromkeys(["row", "r", "i"], "row") | dict.fromkeys(["col", "c", "j"], "col")
_NOT_PLACES = {"time", "ms", "color", "colour", "char", "symbol", "pin", "led", "rgb"}

_NAME = re.compile(r"起点|入口|终点|出口|(?<![A-Za-z0-9_])[A-Za-z_][A-Za-z0-9_.]*+(?:\[[01]\])?")
_NAME_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[^\W\d_]+")
_RUN_TOGETHER = re.compile(r"(start|begin|end|goal)(row|col|[xyrc])")
_AXIS = r"(?:\b(row|col|column|[rcxyij])\b\W{0,4})?"
PAIR = re.compile(
    rf"{_AXIS}(?<![\w.-])(\d{{1,4}})[\s,;\]\[\"']{{1,40}}\.?{_AXIS}(\d{{1,4}})\b", re.IGNORECASE
)
_SIDE = re.compile(
    r"\b(?:top|bottom|upper|lower|left|right|cent(?:er|re)|middle|row|col|column)\b|[左右][上下]|\d行",
    re.IGNORECASE,
)
_USUAL_CORNER = {
    "start": re.compile(r"(?:top|upper).left|左上", re.IGNORECASE),
    "exit": re.compile(r"(?:bottom|lower).right|右下", re.IGNORECASE),
}


@dataclass(frozen=True)
class Mention:
    role: str
    axis: str  # "row", "col", "x" or "y" if the name stands for one coordinate only
    is_terse: bool  # such as `t` or `ex`, which often mean something else
    line: int
    before: str
    after: str  # up to the next mention


class LineIndex:
    def __init__(self, text: str) -> None:
        self._breaks = [match.start() for match in re.finditer("\n", text)]

    def line_at(self, offset: int) -> int:
        return bisect(self._breaks, offset - 1) + 1


def mentions_in(text: str) -> Iterator[Mention]:
    index = LineIndex(text)
    names = [(name, meaning) for name in _NAME.finditer(text) if (meaning := _meaning(name[0]))]
    limits = [name.start() for name, _ in names[1:]] + [len(text)]
    for (name, meaning), limit in zip(names, limits, strict=False):
        before = text[max(name.start() - 60, 0) : name.start()]
        after = text[name.end() : min(limit, name.end() + 400)]
        yield Mention(*meaning, index.line_at(name.start()), before, after)


def _meaning(name: str) -> tuple[str, str, bool] | None:
    for role, pattern in _TERSE.items():
        if match := pattern.fullmatch(name.lower()):
            return role, _AXES[match[match.lastindex]] if match.lastindex else "", True
    parts = [part.lower() for part in _NAME_PART.findall(name[:60])]
    if match := _RUN_TOGETHER.fullmatch(name.lower()):
        parts = list(match.groups())
    roles = [role for part in parts for role, word in _ROLES.items() if word.fullmatch(part)]
    if not roles or not _NOT_PLACES.isdisjoint(parts):
        return None
    if name.endswith("]"):
        return roles[0], "row" if name.endswith("[0]") else "col", False
    return roles[0], next((_AXES[part] for part in parts if part in _AXES), ""), False


def names_unusual_side(role: str, text: str) -> bool:
    """Whether words such as "top right" put an end anywhere but in its default corner."""
    return bool(_SIDE.search(text)) and not _USUAL_CORNER[role].search(text)


def pairs_in(text: str) -> tuple[tuple[Cell, ...], bool]:
    """The cells written in a text, and whether they are labelled x and y."""
    cells, is_xy = [], False
    for label, first, _, second in PAIR.findall(text):
        axis = _AXES.get(label.lower(), "")
        cells.append(_ordered(axis, int(first), int(second)))
        is_xy |= axis in ("x", "y")
    return tuple(cells), is_xy


def _ordered(first_axis: str, first: int, second: int) -> Cell:
    return (second, first) if first_axis in ("col", "y") else (first, second)


def joined(halves: list[tuple[Mention, int]], *, may_count_from_one: bool) -> Iterator[Statement]:
    """Statements from coordinates that come one at a time, such as `sx = 1, sy = 2`."""
    waiting: dict[str, tuple[Mention, int]] = {}
    for mention, second in halves:
        if mention.role not in waiting:
            waiting[mention.role] = mention, second
            continue
        opening, first = waiting.pop(mention.role)
        cells = () if opening.axis == mention.axis else (_ordered(opening.axis, first, second),)
        is_xy = opening.axis in ("x", "y")
        yield Statement(mention.role, opening.line, cells, may_count_from_one, is_xy)
    yield from (Statement(m.role, m.line) for m, _ in waiting.values() if not m.is_terse)
