"""A program's code with numbers in place of its constants and sums. Nothing is ever run."""

import re

from picomaze_host.common.cells import Cell

NAME = r"(?<!\w)(?<!\w\.)[^\W\d][\w.]{,60}+"
BRACKETS = r"[(\[{](?:[^][(){}]|INNER){,999}+[)\]}]"  # three deep
BRACKETS = BRACKETS.replace("INNER", BRACKETS).replace("INNER", BRACKETS).replace("|INNER", "")
_VALUE = rf'(?:"[^"\n]*"|[^][(){{}},;\n]|{BRACKETS}){{1,99}}+'
ASSIGNMENT = re.compile(  # the name, any subscripts and the value
    rf"""({NAME})["']?((?:\[\w*\])*+) *+(?:: ?[\w.]+(?:\[[\w, ]*\])? *=|:?=(?!=)|:(?!:))"""
    rf"(?=\s*+(\d++, ?\d++$|{_VALUE}))",
    re.MULTILINE,
)
_UNPACKING = re.compile(rf"(?m)^ *+({NAME}(?:, ?{NAME})++) *+= *+(.{{,200}})")
_STEPPED = re.compile(rf"({NAME}) ?(?:\+\+|--|[-+]=)|(?:\+\+|--)({NAME})")  # so no constant
_CONSTANT = re.compile(r"-?\d{1,6}|[\w ]*[(\[{][\w:= ]*\d, ?[\w:= ]*\d[)\]}]")
_VARIABLE = r"(?![xyrcij]\b|row\b|col\b)"  # these move, even if they are set only once
_USE = re.compile(rf"""(?<!["']){_VARIABLE}{NAME}(?! *+[:=(\[{{])""")
_LENGTH = re.compile(r"\blen\(\w+(\[0\])?\)|\b\w++(\[0\])?\.(?:[lL]ength|size)\b(?:\(\))?")
_SUM = re.compile(r"(?<![-+*/%\w.])\d{1,6}(?:[-+]\d{1,6})++(?![*/%\w.])")


class Values:
    def __init__(self, code: str, size: Cell | None) -> None:
        """`size` is the grid's, if there is just one."""
        code = re.sub(r"#define (\w+)", r"\1 =", re.sub(r"[ \t]+", " ", code))
        code = re.sub(r":\s+- (\d+)\s+- (\d+)", r": (\1, \2)\n\n", code)  # a list in YAML
        code = _UNPACKING.sub(_one_by_one, code)
        self._size = size
        self._constants = {name: name for match in _STEPPED.findall(code) for name in match}
        for name, subscripts, value in ASSIGNMENT.findall(code):
            value = self.worked_out(value).strip() if len(value) < 60 else ""
            is_steady = self._constants.get(name, value) == value and "][" not in subscripts
            self._constants[name] = value if is_steady and _CONSTANT.fullmatch(value) else name
        self.code = self.worked_out(code)

    def worked_out(self, code: str) -> str:
        if size := self._size:
            code = _LENGTH.sub(lambda length: str(size[bool(length.lastindex)]), code)
        code = _USE.sub(lambda name: self._constants.get(name[0], name[0]), code)
        code = re.sub(r"(?<=[\w)\]]) ?([-+*/%]+) ?(?=[\w(])", r"\1", code)
        return _SUM.sub(lambda terms: str(sum(map(int, re.findall(r"-?\d+", terms[0])))), code)


def _one_by_one(unpacking: re.Match[str]) -> str:
    """`a, b = 1, 2` as `a = 1; b = 2`. In any other unpacking nothing is assigned."""
    names, values = unpacking[1].split(","), re.findall(_VALUE, unpacking[2])
    assignments = (f"{name} = {value}" for name, value in zip(names, values, strict=True))
    return "; ".join(assignments) if len(names) == len(values) else " in ".join(unpacking.groups())
