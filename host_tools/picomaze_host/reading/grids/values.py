"""What a program gives to its names, worked out without running it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, takewhile

from picomaze_host.common.cells import Cell
from picomaze_host.reading.grids.names import meaning
from picomaze_host.reading.grids.syntax import Node, Program, split

Number = tuple[str, int | None]  # its axis or nothing, and its value if that can be told
_LENGTH = re.compile(r"len\(\w+(\[0\])?\)|\w+(\[0\])?\.(?:[lL]ength|size)(?:\(\))?")
_SPELLED_PAIR = re.compile(r"""["'(]+(\d+), ?(\d+)["')]+|- (\d+)\s+- (\d+)""")  # or YAML's
_WHOLE = re.compile(r"(-?\d{1,6})(?:\.0*)?")
LAST = 10**7  # stands for `n - 1` where n is not known: most likely the last row or column
_SIGNS = ("=", "==", "===", "+=", "-=", "++", "--")


@dataclass(frozen=True)
class Binding:
    target: Node
    sign: (
        str  # one of `_SIGNS`, "(" for a call or a return, or "in" for a list that is gone through
    )
    value: list[Node]


class Values:
    """`bindings` are the assignments, comparisons and calls, in the order of the text."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.bindings = [binding for group in program.groups for binding in _bindings(group)]
        self.bindings.sort(key=lambda binding: binding.target.start)
        self.constants: dict[str, list[Number]] = {}
        self.learn(None, set())
        sizes = [b for b in self.bindings if b.target.text.lower() in ("width", "cols", "columns")]
        widths = {self.whole(binding.value) for binding in sizes if binding.sign == "="}
        self.width = widths.pop() if len(widths) == 1 else None

    def learn(self, size: Cell | None, grids: set[Node]) -> None:
        """Find the names that only ever hold one number or one pair. `size` is the grid's."""
        self._size, self._grids, self.constants = size, grids, {}
        for binding in self.bindings:
            if binding.target.kind == "word" and binding.sign not in ("==", "===", "(", "in"):
                numbers = self.numbers(binding.value) if binding.sign == "=" else []
                is_steady = self.constants.get(binding.target.text, numbers) == numbers
                self.constants[binding.target.text] = (
                    numbers if is_steady and numbers[2:] == [] else []
                )

    def whole(self, nodes: list[Node]) -> int | None:
        """The value of a sum such as `N - 1`. One such as `x + 1` is a step, and has none."""
        total, sign = 0, "+"
        for node in nodes:
            if node.kind == "sign" and node.text in "+-":
                sign = node.text
                continue
            is_step = nodes[1:] and node.text in ("x", "y", "r", "c", "i", "j", "row", "col")
            term = self._term(node) if sign or node.text.startswith("-") else None
            if term is None or is_step or abs(term) > 10**6:
                return None
            total, sign = total - term if sign == "-" else total + term, ""
        return None if sign else total

    def _term(self, node: Node) -> int | None:
        if node.head:
            length = node.end - node.start < 60 and _LENGTH.fullmatch(self.program.source([node]))
            return self._size[bool(length.lastindex)] if length and self._size else None
        if node.kind != "word":
            is_sum = (
                node.text == "(" and len(node.items) < 8 and not any(n.lead for n in node.items)
            )
            return self.whole(node.items) if is_sum else None
        if number := _WHOLE.fullmatch(node.text):
            return int(number[1])
        known = self.constants.get(node.text, [])
        return known[0][1] if len(known) == 1 else None

    def numbers(self, nodes: list[Node], depth: int = 3) -> list[Number]:
        """Every value in a list, a record or a call, however it is nested."""
        found: list[Number] = []
        for part in _parts(nodes[:600], is_bracketed=depth < 3):
            axis = ""
            if part[2:] and part[1].text in ("=", ":"):
                axis, part = meaning(part[0].text).axis, part[2:]
            last, value = part[-1], self.whole(part)
            text = self.program.source(part) if last.end - part[0].start < 40 else ""
            is_alone = all(node.text == "::" or node.kind != "sign" for node in part[:-1])
            is_subscript = last.text == "[" and last.head and len(split(last.items[:9], ",")) < 2
            is_list = last.kind == "group" and not is_subscript and last not in self._grids
            if value is None and is_alone and is_list and depth:
                inner = self.numbers(last.items, depth - 1)
                if re.search("Point|Vec", last.name) and len(inner) == 2 and not inner[0][0]:
                    inner = [("x", inner[0][1]), ("y", inner[1][1])]
                found += inner
            elif value is None and not part[1:] and last.kind == "word":
                found += self.constants.get(last.text) or [(axis, None)]
            elif pair := _SPELLED_PAIR.fullmatch(text):
                found += [("", int(digits)) for digits in filter(None, pair.groups())]
            elif value is None and re.fullmatch(r"(?![xyrcij]\b|row\b|col\b)\w+ ?- ?1", text):
                found.append((axis, LAST))
            else:
                found.append((axis, value))
        return found

    def pairs(self, nodes: list[Node], depth: int = 3) -> Iterator[list[int]]:
        """Each pair, or two pairs, that has brackets of its own in a list of lists."""
        for node in nodes[:600]:
            if node.kind == "group" and not node.head and node not in self._grids and depth:
                if not 2 <= len(node.items) <= 6 or any(n.kind == "group" for n in node.items):
                    yield from self.pairs(node.items, depth - 1)
                    continue
                known = [n for _, n in self.numbers([node]) if n is not None]
                if len(known) in (2, 4):
                    yield known


def _parts(nodes: list[Node], is_bracketed: bool) -> list[list[Node]]:
    """MATLAB needs no commas in `[4 1; 1 5]` or `[rows 1]`."""
    is_pair = len(nodes) == 2 and all(node.kind == "word" and node.text[0] != "-" for node in nodes)
    if is_bracketed and (is_pair or all(_WHOLE.fullmatch(node.text) for node in nodes)):
        return [[node] for node in nodes]
    return split(nodes, ",")


def _bindings(group: Node) -> Iterator[Binding]:
    if group.head and group.text != "[" and 0 < len(group.items) < 40:
        yield Binding(group.head, "(", group.items)
    for at, (before, node) in enumerate(pairwise([group, *group.items])):
        if node.text == "[" and node.name in ("in", "of"):
            yield Binding(before if before.kind == "word" else node, "in", node.items)
        elif (group.name, before.text, node.text) == ("for", ":", "{"):
            yield Binding(node, "in", node.items)
        elif node.name in ("return", "yield") and node.text in ("[", node.name):
            line = [n for n in group.items[at + 1 : at + 5] if n.line == node.line]
            yield Binding(node, "(", node.items or line)
    if not any(node.kind == "sign" for node in group.items):
        return
    for statement in split(group.items, ";\n"):
        signs = [
            at for at, node in enumerate(statement) if node.text == "=" and node.kind == "sign"
        ]
        if len(signs) == 1 and group.text != "(":
            targets, value = split(statement[: signs[0]], ","), statement[signs[0] + 1 :]
            if len(targets) > 1 and not any(target[1:] for target in targets):  # a, b = 1, 2
                values = split(value[0].items if len(value) == 1 else value, ",")
                if len(values) == len(targets):
                    yield from (Binding(t, "=", v) for (t,), v in zip(targets, values, strict=True))
                    continue
            elif len(targets) == 1 and all(node.kind == "word" for node in value):  # a = 1, 2
                yield Binding(targets[0][-1], "=", value)
                continue
        for part in split(statement, ","):
            yield from _in_part(part[:60])


def _in_part(part: list[Node]) -> Iterator[Binding]:
    texts = [node.text if node.kind == "sign" else "" for node in part]
    last_value = part[len(texts) - texts[::-1].index("=") :] if "=" in texts else None
    for at, sign in enumerate(texts):
        if sign == ":" and at == 1 + (part[0].text in ("let", "const", "var", "val")):
            yield Binding(part[at - 1], "=", last_value or part[at + 1 :])  # a key, or a type
        elif sign in ("++", "--"):
            yield from (Binding(node, sign, []) for node in part[max(at - 1, 0) : at + 2])
        elif sign == "=" and at and last_value:
            if not last_value[-1].items or texts[:at].count("=") < 3:  # a list is slow to go over
                yield Binding(part[at - 1], sign, last_value)
        elif sign in _SIGNS and at:
            value = takewhile(
                lambda node: node.name not in ("and", "&&", ":"), part[at + 1 : at + 9]
            )
            yield Binding(part[at - 1], sign, list(value))
