"""A drawing of rooms between `+--+` or `|_|` lines, as a grid in which walls are cells too."""

import re
from math import gcd

from picomaze import Refusal
from picomaze_host.reading.grid import Grid, quoted
from picomaze_host.reading.symbols import KNOWN, symbol_of

_ACROSS = "-─━═"
_UPRIGHT = "|│┃║"
_POSTS = "+o┌┐└┘├┤┬┴┼╷╵╴╶┏┓┗┛┣┫┳┻╋╔╗╚╝╠╣╦╩╬"
_TOP_WALL = re.compile(f"[{_POSTS}][{_ACROSS}{_POSTS} ]+[{_POSTS}]|_[_ ]+")


def is_drawing(texts: list[str]) -> bool:
    return (
        len(texts) > 1
        and bool(_TOP_WALL.fullmatch(texts[0].strip()))
        and any(bar in texts[1] for bar in _UPRIGHT)
    )


def grid_of(texts: list[str], lines: list[int]) -> Grid:
    if "_" in texts[0]:
        texts, lines = _with_posts(texts, lines)
    indent, width = len(texts[0]) - len(texts[0].lstrip()), len(texts[0].strip())
    for text, line in zip(texts, lines, strict=True):
        if text[:indent].strip() or text[indent + width :].strip():
            raise Refusal(f"line {line}: thin-wall drawing: something stands outside the walls")
    texts = [text[indent:] for text in texts]
    pitch = gcd(*{x for text in texts for x, c in enumerate(text) if c in _POSTS + _UPRIGHT})
    if pitch < 2 or len(texts) % 2 == 0:
        raise Refusal(
            f"line {lines[0]}: thin-wall drawing: the posts must line up, "
            "and lines of walls must alternate with lines of rooms"
        )
    rows = [
        _row(text.ljust(width)[:width], line, pitch, has_rooms=index % 2 == 1)
        for index, (text, line) in enumerate(zip(texts, lines, strict=True))
    ]
    return Grid(rows, lines, legend={"#": "#", ".": "."}, has_rooms=True)


def _with_posts(texts: list[str], lines: list[int]) -> tuple[list[str], list[int]]:
    """An underscore drawing puts a room and the wall below it in one character. Part them."""
    indent = min(len(text) - len(text.lstrip()) for text in texts)
    texts = [text[indent:].rstrip() for text in texts]
    width = max(map(len, texts)) | 1
    parted = []
    for text, line in zip(texts, lines, strict=True):
        if not re.fullmatch(r"(?:[|_ ][_ ])*[|_ ]?", text):
            raise Refusal(f"line {line}: thin-wall drawing: a room must be one '_' or space wide")
        below = text.ljust(width)[1::2].replace("_", "-")
        parted += [text.replace("_", " "), f"+{'+'.join(below)}+"]
    return parted[1:], [line for line in lines for _ in range(2)][1:]


def _row(text: str, line: int, pitch: int, *, has_rooms: bool) -> list[str]:
    row = []
    for x in range(0, len(text), pitch):
        row.append(_cell(text[x], line, _UPRIGHT) if has_rooms else "#")
        if not has_rooms and text[x] not in _POSTS + _ACROSS + _UPRIGHT + " ":
            raise _stray(text[x], line)
        if between := text[x + 1 : x + pitch]:
            row.append(_cell(between, line, "" if has_rooms else _ACROSS))
    return row


def _cell(text: str, line: int, wall_strokes: str) -> str:
    if not text.strip(wall_strokes):
        return "#"
    symbol = symbol_of(text)
    if symbol.strip(_ACROSS + _UPRIGHT) != symbol or (len(set(symbol)) > 1 and symbol not in KNOWN):
        raise _stray(text, line)
    return (symbol if symbol in KNOWN else symbol[:1]) or "."


def _stray(text: str, line: int) -> Refusal:
    return Refusal(f"line {line}: thin-wall drawing: {quoted(text)} is no whole wall or end")
