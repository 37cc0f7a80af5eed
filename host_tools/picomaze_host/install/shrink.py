"""Rewrites the firmware's source so that it takes less of a board's heap.

Lines keep their numbers, so a traceback still says where it happened.
"""

import re
from collections import defaultdict
from pathlib import Path

_COMPILED_AWAY = ("TYPE_CHECKING", "const", "micropython", "ptr8", "ptr16", "ptr32")
_PRIVATE = r"\b_(?!do_)[a-z]\w*"  # `protocol` finds its `_do_` methods by name
_DEFINED = re.compile(rf"def ({_PRIVATE})|({_PRIVATE})(?::[^=\n]+)? = ")


def shrunk(sources: dict[Path, str]) -> dict[Path, str]:
    """MicroPython keeps every different name in its heap. So private names, which no code uses
    outside their own folder, are replaced by numbers that all folders share."""
    numbers: dict[Path, dict[str, str]] = defaultdict(dict)
    for path, text in sources.items():
        names = numbers[path.parent]
        for function, variable in _DEFINED.findall(text):
            names.setdefault(function or variable, f"_{len(names)}")
    return {
        path: _renamed(_without_type_checking(text), numbers[path.parent])
        for path, text in sources.items()
    }


def _renamed(text: str, names: dict[str, str]) -> str:
    return re.sub(_PRIVATE, lambda name: names.get(name[0], name[0]), text)


def _without_type_checking(text: str) -> str:
    def needed(imports: re.Match[str]) -> str:
        names = [name for name in imports[2].split(", ") if name not in _COMPILED_AWAY]
        return imports[1] + ", ".join(names) if names else ""

    text = re.sub(r"^(from picomaze\.compat import )([\w, ]+)$", needed, text, flags=re.MULTILINE)
    return text.replace("\nif TYPE_CHECKING:\n", "\nif False:\n")
