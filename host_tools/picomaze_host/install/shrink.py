"""Rewrites the firmware's source so that it takes less of a board's heap.

MicroPython keeps every different name there, so names that no caller sees give way to numbers,
which all modules share. Lines keep their numbers, so a traceback still says where it happened.
"""

import ast
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

_COMPILED_AWAY = ("TYPE_CHECKING", "const", "micropython", "ptr8", "ptr16", "ptr32")
_PRIVATE = r"\b_(?!do_)[a-z]\w*"  # `protocol` finds its `_do_` methods by name
_SUBCLASS = re.compile(r"^class \w+\(", re.MULTILINE)
_LIBRARY = ("__init__.py", "library")  # whose users may pass arguments by name


def shrunk(sources: dict[Path, str]) -> dict[Path, str]:
    # A subclass keeps its private names, or they would meet those of its base.
    subclasses = "".join(filter(_SUBCLASS.search, sources.values()))
    kept = set(re.findall(_PRIVATE, subclasses))
    results = {}
    for path, text in sources.items():
        text = _number_private_names(_without_type_checking(text), kept)
        results[path] = text if path.parts[0] in _LIBRARY else _number_arguments(text)
    return results


def _without_type_checking(text: str) -> str:
    def needed(imports: re.Match[str]) -> str:
        names = [name for name in imports[2].split(", ") if name not in _COMPILED_AWAY]
        return imports[1] + ", ".join(names) if names else ""

    text = re.sub(r"^(from picomaze\.compat import )([\w, ]+)$", needed, text, flags=re.MULTILINE)
    return text.replace("\nif TYPE_CHECKING:\n", "\nif False:\n")


def _number_private_names(text: str, kept: set[str]) -> str:
    names = [name for name in dict.fromkeys(re.findall(_PRIVATE, text)) if name not in kept]
    numbers = {name: f"_{number}" for number, name in enumerate(names)}
    return re.sub(_PRIVATE, lambda name: numbers.get(name[0], name[0]), text)


@cache
def _number_arguments(text: str) -> str:
    """The firmware passes its own functions' arguments only by position."""
    lines = [bytearray(line.encode()) for line in text.split("\n")]
    functions = (node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.FunctionDef))
    changes = sorted(change for function in functions for change in _argument_changes(function))
    for line, column, old, new in reversed(changes):
        lines[line - 1][column : column + len(old)] = new.encode()
    return b"\n".join(lines).decode()


def _argument_changes(function: ast.FunctionDef) -> Iterator[tuple[int, int, str, str]]:
    nodes = list(ast.walk(function))
    # Python 3.11 cannot say where in an f-string a name is.
    quoted = " ".join(ast.unparse(node) for node in nodes if isinstance(node, ast.JoinedStr))
    names = [argument.arg for argument in function.args.args if argument.arg not in quoted]
    for node in nodes:
        if isinstance(node, ast.Name | ast.arg):
            name = node.id if isinstance(node, ast.Name) else node.arg
            if name in names and name != "self":
                yield node.lineno, node.col_offset, name, f"_a{names.index(name)}"
