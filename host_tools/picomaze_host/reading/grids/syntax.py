"""A program as a tree of brackets, with its comments set aside. Nothing is ever run."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, takewhile
from typing import Any, ClassVar

from pygments.lexer import Lexer, include, inherit
from pygments.lexers.c_cpp import CppLexer
from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Literal, Name, Number, Operator, Punctuation, String, Text

from picomaze import Refusal

_MOST_TOKENS = 100_000
_MOST_DEPTH = 40
_CELL = re.compile(r"""-?\w[\w.]{0,20}+|'[^'\\\n]'|"[^"\\\n]\"""")
_COMMON_RULES = [
    (r"\s++|\\(?=\n)|```.*", Text),
    (
        rf"(?:(?:{_CELL.pattern}) ?,\s*+){{4,}}+|(?:-?\d\.? ++(?=[-\d])){{4,}}+",
        Literal,
    ),  # for speed
    (r"-?\d(?:e[-+]|[\w.])*+", Number),
    (r"\w{,60}+(?:(?:\.[^\W\d]\w*+)++|!(?=\[))", Name),
    (r"[-+*/<>!=]==?|\+\+|--|&&|::", Operator),
    (r"`[^`]*+`", String),
]
_LIKE_C = re.compile(r"; *+$|[;,{}] *+//|^ *+(?://|/\*|#define|#include)", re.MULTILINE)
_LIKE_PYTHON = re.compile(r"^ *+def \w++\(", re.MULTILINE)


class _Python(PythonLexer):
    """Serves JSON and YAML too. Fields for formatting are left in their strings."""

    tokens: ClassVar[Any] = {"root": [*_COMMON_RULES, inherit]} | {
        f"strings-{quotes}": [(r"""[^\\'"\n]+|['"\\]""", String)] for quotes in ("single", "double")
    }


class _CFamily(CppLexer):
    """With the strings of Java, C# and JavaScript, and no slow search for function headings."""

    tokens: ClassVar[Any] = {
        "root": [
            *_COMMON_RULES,
            (r"#define[ \t]+\w+", Comment.Preproc),
            (r"#if 0(?s:.*?)(?:#endif|\Z)|#.*", Comment),
            (r'''"""(?s:.*?)(?:"""|\Z)|@"[^"]*+"?|'(?:[^'\\\n]|\\.)*+'?''', String),
            (r"[;{}]", Punctuation),
            (r"(?=/[/*])", Text, "comment"),
            include("statements"),
        ],
        "comment": [(r"//.*|/\*(?s:.*?)(?:\*/|\Z)", Comment, "#pop")],
    }


@dataclass(slots=True, eq=False)
class Node:
    kind: str  # "word" for a name or number, "string", "sign", or "group"
    text: str  # a string's content, or a group's opening bracket
    line: int
    start: int  # where it lies in the text, its head included
    end: int  # 0 for a group that is never closed
    lead: str = ""  # what parts it from the node before: "," or ";" or a newline
    head: "Node | None" = None  # `f` in `f(x)`, and `m[0]` in `m[0][1]` or `m[0].size`
    root: "Node | None" = None  # the last of its heads that is not a group
    items: list["Node"] = field(default_factory=list)

    @property
    def name(self) -> str:
        """The name that is subscripted or called."""
        return self.root.text if self.root and self.kind == "group" else self.text


@dataclass
class Program:
    text: str
    groups: list[Node]  # the whole program, then every bracket in order
    strings: list[Node] = field(default_factory=list)
    docstrings: list[Node] = field(default_factory=list)
    comments: dict[int, str] = field(default_factory=dict)  # by line

    def source(self, nodes: list[Node]) -> str:
        return self.text[nodes[0].start : nodes[-1].end] if nodes else ""

    def remark(self, line: int, text: str) -> None:
        for number, piece in enumerate(text.split("\n"), line):
            self.comments[number] = self.comments.get(number, "") + piece


def split(nodes: list[Node], leads: str) -> list[list[Node]]:
    parts: list[list[Node]] = []
    for node in nodes:
        if not parts or (node.lead and node.lead in leads):
            parts.append([])
        parts[-1].append(node)
    return parts


def parse(text: str) -> Program:
    program = Program(text, [Node("group", "", 1, 0, len(text))])
    stack, line, seen, lead = program.groups[:], 1, 0, ""
    for start, kind, value in _tokens(text):
        line += text.count("\n", seen, start)
        seen, items = start, stack[-1].items
        if kind == "comment":
            program.remark(line, value)
        elif value in (",", ";"):
            lead = value
        elif value in (")", "]", "}"):
            if len(stack) > 1:
                stack.pop().end = start + 1
            lead = ""
        else:
            node = Node(kind, value, line, start, start + len(value), lead)
            if not lead and items and _starts_statement(node, items[-1], text):
                node.lead = "\n"
            lead = ""
            if kind == "group":
                node.end = 0
                stack.append(node)
                program.groups.append(node)
                if len(stack) > _MOST_DEPTH:
                    raise Refusal(f"line {line}: brackets nest over {_MOST_DEPTH} deep, the limit")
            elif kind == "string":
                node.text = _unquoted(value)
                stands_alone = len(stack) == 1 and (not items or node.lead or items[-1].text == ":")
                if stands_alone and value.endswith(('"""', "'''")):
                    program.docstrings.append(node)
                    continue
            _append(items, node, program)
    return program


def _tokens(text: str) -> Iterator[tuple[int, str, str]]:
    """Where each token starts, its kind and its text. Pygments gives a string in pieces."""
    for is_string, run in groupby(_lexed(text), lambda token: token[1] in String):
        if is_string:
            pieces = list(run)
            yield pieces[0][0], "string", "".join(piece[2] for piece in pieces)
            continue
        for start, kind, value in run:
            if kind is Literal:
                for cell in _CELL.finditer(value):
                    yield start + cell.start(), "string" if cell[0][0] in "'\"" else "word", cell[0]
                    yield start + cell.end(), "sign", ","
            elif kind is Comment.Preproc:
                name = value.split()[-1]
                yield from [(start, "sign", ";"), (start, "word", name), (start, "sign", "=")]
            elif kind in Comment:
                yield start, "comment", value
            elif value in ("(", "[", "{"):
                yield start, "group", value
            elif kind not in Text and value != "new":
                is_word = value[-1:].isalnum() or kind in Name or kind in Number
                yield start, "word" if is_word else "sign", value


def _lexed(text: str) -> Iterator[tuple[int, Any, str]]:
    lexer: Lexer = (
        _CFamily if _LIKE_C.search(text) and not _LIKE_PYTHON.search(text) else _Python
    )()
    count = 0
    for token in lexer.get_tokens_unprocessed(text + "\n"):
        count += (token[2].count(",") or len(token[2]) // 2) if token[1] is Literal else 1
        if count > _MOST_TOKENS:
            raise Refusal(f"too large: the limit for a program is {_MOST_TOKENS:,} tokens")
        yield token


def _starts_statement(node: Node, last: Node, text: str) -> bool:
    is_awaited = last.kind == "sign" and not (last.text == ":" and node.kind == "word")
    return (
        not is_awaited and node.text not in ("-", "+", "=") and "\n" in text[last.end : node.start]
    )


def _unquoted(literal: str) -> str:
    opening = re.match(r"""\w*@?(\"\"\"|'''|.)""", literal, re.DOTALL)
    text = literal[opening.end() :].removesuffix(opening[1]) if opening else literal
    return text.replace("\\\n", "\n").replace("\\r", "").replace("\\n", "\n")


def _append(items: list[Node], node: Node, program: Program) -> None:
    """Join a node to what it continues, and drop the arguments of a type such as `List<int>`."""
    last = items[-1] if items and node.lead in ("", "\n") else None
    if last and node.kind == "string":
        before = items[-2] if last.text == "+" and len(items) > 1 else last
        if before.kind == "string" and before.text.endswith("\n"):
            before.text += node.text
            del items[len(items) - (before is not last) :]
            return
    elif last and not node.lead and node.text in (">", ">>"):
        for _ in node.text:
            types = takewhile(lambda n: n.kind == "word" or n.text == "::", items[:-12:-1])
            at = len(items) - len(list(types)) - 1
            if at > 0 and items[at].text == "<":
                del items[at:]
        if items[-1] is not last:
            return
    elif last and not node.lead and last.kind != "sign":
        is_applied = node.kind == "group" and (last.kind == "word" or last.head)
        if is_applied or (node.text[0] == "." and last.kind != "word"):
            node.root = last.root if last.kind == "group" else last
            node.head, node.lead, node.start = items.pop(), last.lead, last.start
    if node.kind == "string":
        program.strings.append(node)
    items.append(node)
