"""The names that ends and coordinates go by, in code and prose alike."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from picomaze_host.reading.grid import Order, Statement

ROLES = {
    "start": "start(?:s|ing)?|begin|entry|entrance|source|src|origin|initial|rukou|起点|入口",
    "exit": "(?:exit|goal|target)s?|end(?:ing)?|finish|dest(?:ination)?|dst|chukou|终点|出口",
}
_TERSE = {"start": "s_?([xyrcij]|row|col)?", "exit": "[egtf]_?([xyrc]|row|col)?|e([ij])"}
_TERSE[""] = "[^d]?([xy])|([xyrc])_?[sie012]"
_AXES = {"x": "x", "y": "y"} | dict.fromkeys(["row", "r", "i"], "row")
_AXES |= dict.fromkeys(["column", "col", "c", "j"], "col")
_NOT_PLACES = {"time", "ms", "color", "colour", "char", "symbol", "pin", "led", "rgb"}
_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[^\W\d_]+")  # of `startRow` or `START_ROW`
_SIDES = "top|bottom|upper|lower|left|right|center|centre|middle|row|col|column"
SIDE = re.compile(rf"(?i)(?<![a-z])(?:{_SIDES})(?![a-z])|[左右][上下]|\d行")  # a place in words


class Meaning(NamedTuple):
    role: str = ""  # "start" or "exit"
    axis: str = ""  # "row", "col", "x" or "y", if the name stands for one coordinate
    is_terse: bool = False  # such as `t` or `ex`, which often mean something else


@lru_cache(maxsize=4096)
def meaning(name: str) -> Meaning:
    for role, pattern in _TERSE.items():
        if match := re.fullmatch(pattern, name.lower()):
            return Meaning(role, _AXES[match[match.lastindex]] if match.lastindex else "", True)
    together = re.fullmatch(r"(start|begin|end|goal)(row|col|[xyrc])", name.lower())
    parts = together.groups() if together else [w.lower() for w in _PART.findall(name[:60])]
    if not _NOT_PLACES.isdisjoint(parts):
        return Meaning()
    roles = (role for part in parts for role, words in ROLES.items() if re.fullmatch(words, part))
    axis = next((_AXES[part] for part in parts if part in _AXES), "")
    return Meaning(next(roles, ""), axis, "initial" in parts)


def statement_of(role: str, line: int, numbers: list[tuple[str, int]]) -> Statement:
    """From numbers in pairs, each with its axis or none. An odd one out leaves a doubt."""
    pairs = list(zip(numbers[::2], numbers[1::2], strict=False))
    if not pairs or len(numbers) % 2 or any(a[0] and a[0] == b[0] for a, b in pairs):
        return Statement(role, line)
    cells = tuple((b, a) if axis in ("col", "y") else (a, b) for (axis, a), (_, b) in pairs)
    orders: dict[str, Order] = {"": "plain", "x": "xy", "y": "xy"}
    return Statement(role, line, cells, orders.get(numbers[0][0], "row"))


def joined(halves: list[tuple[Meaning, int, int]]) -> Iterator[Statement]:
    """Statements from coordinates that come one at a time, such as `sx = 1, sy = 2`."""
    waiting: dict[str, tuple[Meaning, int, int]] = {}
    for name, line, value in halves:
        if name.role in waiting:
            first, line, other = waiting.pop(name.role)
            yield statement_of(name.role, line, [(first.axis, other), (name.axis, value)])
        else:
            waiting[name.role] = name, line, value
    for name, line, _ in waiting.values():
        if name.role and not name.is_terse:
            yield Statement(name.role, line)
