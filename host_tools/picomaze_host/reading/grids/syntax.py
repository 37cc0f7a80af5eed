"""A program as a tree of brackets, with its comments set aside. Nothing is ever run."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, groupby
from typing import Any, ClassVar

from pygments.lexer import include, inherit
from pygments.lexers.c_cpp import CppLexer
from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Literal, Name, Number, Operator, Punctuation, String, Text

from picomaze import Refusal

_MOST_TOKENS = 100_000
_MOST_DEPTH = 40
_CELL = re.compile(r"""-?\w[\w.]{0,20}+|'[^'\\\n]'|"[^"\\\n]\"""")
_COMMON_RULES = [
    (r"\s++|\\(?=\n)|```.*", Text),
    (r"(?<=\w)<\w[\w :,<>]{,60}>(?= ?[({\w])", Text),  # the arguments of a type
    # A run of cells is one token, for speed.
    (rf"(?:(?:{_CELL.pattern}) ?,\s*+){{4,}}+|(?:-?\d\.? ++(?=[-\d])){{4,}}+", Literal),
    (r"-?\d(?:e[-+]|[\w.])*+", Number),
    (r"\w{,60}+(?:(?:\.[^\W\d]\w*+)++|!(?=\[))", Name),
    (r"[-+*/<>!=]==?|\+\+|--|&&|::", Operator),
    (r"`[^`]*+`", String),
]
_EXAMPLE = re.compile(r"(?is)(?:>>>|\bexample|\be\.g\.).*")  # and the rest of the comment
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
            (r"#define", Punctuation),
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
    items: list["Node"] = field(default_factory=list)


@dataclass
class Program:
    text: str
    groups: list[Node]  # the whole program, then every bracket in order
    strings: list[Node] = field(default_factory=list)
    remarks: list[tuple[int, int]] = field(default_factory=list)  # where comments start and end
    comments: dict[int, str] = field(default_factory=dict)  # by line

    def remark(self, line: int, start: int, text: str) -> None:
        self.remarks.append((start, start + len(text)))
        for number, piece in enumerate(_EXAMPLE.sub("", text).split("\n"), line):
            self.comments[number] = self.comments.get(number, "") + piece

    def code(self, omitted: Iterable[Node] = ()) -> str:
        """The text without comments, long strings and those nodes. Lines keep their numbers."""
        strings = (string for string in self.strings if len(string.text) > 20)
        spans = self.remarks + [(node.start, node.end) for node in chain(strings, omitted)]
        pieces: list[str] = []
        seen = 0
        for start, end in sorted(spans):
            pieces += self.text[seen:start], "\n" * self.text.count("\n", max(start, seen), end)
            seen = max(seen, end)
        return "".join(pieces) + self.text[seen:]


def parse(text: str) -> Program:
    program = Program(text, [Node("group", "", 1, 0, len(text))])
    stack, line, seen, lead = program.groups[:], 1, 0, ""
    for start, kind, value in _tokens(text):
        line += text.count("\n", seen, start)
        seen, items = start, stack[-1].items
        if kind == "comment":
            program.remark(line, start, value)
        elif value in (",", ";"):
            lead = value
        elif value in (")", "]", "}"):
            if len(stack) > 1:
                stack.pop().end = start + 1
            lead = ""
        else:
            node = Node(kind, value, line, start, start + len(value), lead)
            if not lead and items and items[-1].kind != "sign":
                node.lead = "\n" if "\n" in text[items[-1].end : start] else ""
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
                    program.remark(line, start, value)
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
            elif kind in Comment:
                yield start, "comment", value
            elif value in ("(", "[", "{"):
                yield start, "group", value
            elif kind not in Text and value != "new":
                is_word = value[-1:].isalnum() or kind in Name or kind in Number
                yield start, "word" if is_word else "sign", value


def _lexed(text: str) -> Iterator[tuple[int, Any, str]]:
    lexer: Any = _CFamily if _LIKE_C.search(text) and not _LIKE_PYTHON.search(text) else _Python
    count = 0
    for token in lexer().get_tokens_unprocessed(text + "\n"):
        count += (token[2].count(",") or len(token[2]) // 2) if token[1] is Literal else 1
        if count > _MOST_TOKENS:
            raise Refusal(f"too large: the limit for a program is {_MOST_TOKENS:,} tokens")
        yield token


def _unquoted(literal: str) -> str:
    opening = re.match(r"""\w*@?(\"\"\"|'''|.)""", literal, re.DOTALL)
    text = literal[opening.end() :].removesuffix(opening[1]) if opening else literal
    return text.replace("\\\n", "\n").replace("\\r", "").replace("\\n", "\n")


def _append(items: list[Node], node: Node, program: Program) -> None:
    """Join a node to what it continues: a string of several lines, a call or a subscript."""
    last = items[-1] if items and node.lead in ("", "\n") else None
    if last and node.kind == "string":
        before = items[-2] if last.text == "+" and len(items) > 1 else last
        if before.kind == "string" and before.text.endswith("\n"):
            before.text, before.end = before.text + node.text, node.end
            del items[len(items) - (before is not last) :]
            return
    elif last and not node.lead and last.kind != "sign":
        is_applied = node.kind == "group" and (last.kind == "word" or last.head)
        if is_applied or (node.text[0] == "." and last.kind != "word"):
            node.head, node.lead, node.start = items.pop(), last.lead, last.start
    if node.kind == "string":
        program.strings.append(node)
    items.append(node)
