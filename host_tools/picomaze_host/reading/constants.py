"""The whole numbers that a program gives names to, worked out without running it."""

import re

from picomaze_host.reading.grid import Cell

_TERM = r"(?:[^\W\d]\w{0,40}+|\d{1,6}+)"
_SUM = rf"\(?{_TERM}(?: ?[-+] ?{_TERM}){{0,3}}+\)?"
_DEFINITION = re.compile(
    rf"#define[ \t]++(\w++)[ \t]++({_SUM})[ \t]*+$|(?<![\w.])(\w++) ?= ?({_SUM}) *+(?=[,;]|$)",
    re.MULTILINE,
)
_NAMED_SUM = re.compile(rf"(?<![\w.\"']){_TERM}(?: ?[-+] ?{_TERM}){{0,3}}+(?![\w.(\"']| ?[=:][^=])")
_WIDTH = re.compile(r"\blen\(\w++\[0\]\)|\b\w++\[0\]\.(?:length|size)(?:\(\))?")
_HEIGHT = re.compile(r"\blen\(\w++\)|\b\w++\.(?:length|size)\b(?:\(\))?")
_PARALLEL = re.compile(r"^[ \t]*+(\w++(?:, ?\w++){1,5}+) ?= ?(.{1,200})$", re.MULTILINE)
_ITEM = re.compile(r"(?:[^,()\[\]]|\([^()]*+\)|\[[^\[\]]*+\])++")


def simplified(code: str, size: Cell | None) -> str:
    """The code with a grid's `size` and whole floats as integers, and one name to each `=`."""
    code = re.sub(r"(?<=\d)\.0\b", "", code)
    if size:
        code = _HEIGHT.sub(str(size[0]), _WIDTH.sub(str(size[1]), code))
    return _PARALLEL.sub(_one_by_one, code)


def _one_by_one(assignment: re.Match[str]) -> str:
    names, values = assignment[1].split(","), _ITEM.findall(assignment[2])
    if len(values) == 1:
        values = _ITEM.findall(assignment[2].strip("()[] "))
    if len(names) != len(values):
        return assignment[0]
    return "; ".join(f"{n.strip()} = {v.strip()}" for n, v in zip(names, values, strict=True))


class Constants:
    """Names that are only ever given one value, and that are not counted up or down."""

    def __init__(self, code: str) -> None:
        self._values: dict[str, int | None] = {}
        for match in _DEFINITION.finditer(code):
            name, value = match[1] or match[3], self.value(match[2] or match[4])
            self._values[name] = value if self._values.get(name, value) == value else None
        for name in re.findall(r"(?<=\+\+|--)\w++|\b\w++(?=\+\+|--| ?[-+]=)", code):
            self._values[name] = None
        widths = set(re.findall(r"(?i)\b(?:width|cols|columns)\b[\"' =:]{1,5}(\d{1,3})\b", code))
        self.width = int(widths.pop()) if len(widths) == 1 else None

    def value(self, text: str) -> int | None:
        """The value of a sum such as `N - 1`."""
        if not re.fullmatch(_SUM, text.strip()):
            return None
        total = 0
        for sign, term in re.findall(r"([-+]?) ?(\w+)", text):
            number = int(term) if term.isdecimal() else self._values.get(term)
            if number is None or abs(number) > 10**6:
                return None
            total += -number if sign == "-" else number
        return total

    def substitute(self, text: str) -> str:
        def number(match: re.Match[str]) -> str:
            value = self.value(match[0])
            return match[0] if value is None else str(value)

        return _NAMED_SUM.sub(number, text)
