"""From a file's name to a maze's name on the board, and back.

A name that some system cannot keep as NAME.txt is percent-encoded, as in `a%3Ab.picomaze.txt`.
The second suffix leaves a file such as `a%3Ab.txt` its own name.
"""

import re
import unicodedata
from collections.abc import Collection
from pathlib import Path
from urllib.parse import unquote

from picomaze import Refusal
from picomaze.names import check_name

_ENCODED = ".picomaze"
_WINDOWS_CONSOLE = ("CONIN$", "CONOUT$")  # reserved names that pathvalidate does not know


def board_name(path: Path, suffix: str = "") -> str:
    """As much of a file's stem as the board accepts, with hyphens for what it does not."""
    name = unquote(path.stem.removesuffix(_ENCODED))
    if not (_is_name(name) and _encoded(name) == path.stem):
        name = "".join(c if _is_name(f"a{c}") else "-" for c in path.stem).lstrip(".-") or "maze"
    while not _is_name(name + suffix):
        name = name[:-1]
    return name + suffix


def file_name(name: str, all_names: Collection[str]) -> str:
    """A file name that `board_name` turns back into `name`, and is unique among `all_names`."""
    from pathvalidate import is_valid_filename  # slow to load, and only `download` needs it

    plain = f"{name}.txt"
    has_twin = any(other != name and _folded(other) == _folded(name) for other in all_names)
    if (
        is_valid_filename(plain, "universal", additional_reserved_names=_WINDOWS_CONSOLE)
        and board_name(Path(plain)) == name
        and (name == _folded(name) or not has_twin)
        and not _folded(name).endswith(_ENCODED)
    ):
        return plain
    return f"{_encoded(name)}.txt"


def _encoded(name: str) -> str:
    """Capitals are escaped too, as a file system may ignore case, and so is the first letter."""
    return re.sub(r"^.|[^a-z0-9]", lambda c: "%" + c[0].encode().hex("%").upper(), name) + _ENCODED


def _folded(name: str) -> str:
    """The same for any two names that Windows or macOS takes for one."""
    return unicodedata.normalize("NFC", name.upper().casefold())


def _is_name(name: str) -> bool:
    try:
        check_name(name)
    except Refusal:
        return False
    return True
