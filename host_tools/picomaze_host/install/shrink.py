"""Rewrites the firmware's source so that it takes less of a board's heap.

Lines keep their numbers, so a traceback still says where it happened.
"""

import re
from pathlib import Path

_COMPILED_AWAY = ("TYPE_CHECKING", "const", "micropython", "ptr8", "ptr16", "ptr32")
_PRIVATE = r"\b_(?!do_)[a-z]\w*"  # `protocol` finds its `_do_` methods by name
_SUBCLASS = re.compile(r"^class \w+\(", re.MULTILINE)


def shrunk(sources: dict[Path, str]) -> dict[Path, str]:
    """MicroPython keeps every different name in its heap. So each module's private names give way
    to numbers, which all modules share. A subclass keeps its own, or they would meet its base's."""
    kept = {
        name for text in sources.values() if _SUBCLASS.search(text) for name in _private_names(text)
    }
    return {path: _numbered(_without_type_checking(text), kept) for path, text in sources.items()}


def _private_names(text: str) -> list[str]:
    return re.findall(_PRIVATE, text)


def _numbered(text: str, kept: set[str]) -> str:
    names = [name for name in dict.fromkeys(_private_names(text)) if name not in kept]
    numbers = {name: f"_{number}" for number, name in enumerate(names)}
    return re.sub(_PRIVATE, lambda name: numbers.get(name[0], name[0]), text)


def _without_type_checking(text: str) -> str:
    def needed(imports: re.Match[str]) -> str:
        names = [name for name in imports[2].split(", ") if name not in _COMPILED_AWAY]
        return imports[1] + ", ".join(names) if names else ""

    text = re.sub(r"^(from picomaze\.compat import )([\w, ]+)$", needed, text, flags=re.MULTILINE)
    return text.replace("\nif TYPE_CHECKING:\n", "\nif False:\n")
