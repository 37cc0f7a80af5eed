"""The Pico's filesystem. A rename in littlefs is atomic, so every change ends in one."""

import errno
import os

from picomaze import STATE_FOLDER
from picomaze.compat import PIECE_BYTES, TYPE_CHECKING, const

if TYPE_CHECKING:
    from collections.abc import Iterable

# After a cut in mid-rename, littlefs 2.11 hides the entry that follows the source until the next
# write. So the source has a name that sorts last in its folder.
_UNFINISHED_FILE = "/" + STATE_FOLDER + "/unfinished"
_UNFINISHED_FOLDER = const("/~picomaze-unfinished")


class FlashFiles:
    def names(self, folder: str) -> "Iterable[bytes]":
        return (entry[0] for entry in os.ilistdir(b"/" + folder.encode()))  # type: ignore[misc]

    def read(self, path: str, most_bytes: int) -> list[bytes]:
        pieces = []
        with open("/" + path, "rb") as file:
            while piece := file.read(min(most_bytes, PIECE_BYTES)):
                pieces.append(piece)
                most_bytes -= len(piece)
        return pieces

    def write(self, path: str, pieces: "Iterable[bytes]") -> None:
        try:
            _write(_UNFINISHED_FILE, pieces)
        except OSError as error:  # to look for the folder every time would be slow
            if error.errno != errno.ENOENT:
                raise
            _ensure_folder("/" + STATE_FOLDER)
            _write(_UNFINISHED_FILE, pieces)
        os.rename(_UNFINISHED_FILE, "/" + path)

    def remove(self, path: str) -> None:
        os.remove("/" + path)

    def create_folder(self, folder: str, files: dict[str, bytes]) -> None:
        _ensure_folder(_UNFINISHED_FOLDER)
        for name, content in files.items():
            _write(_UNFINISHED_FOLDER + "/" + name, [content])
        os.rename(_UNFINISHED_FOLDER, "/" + folder)


def _ensure_folder(path: str) -> None:
    try:
        os.mkdir(path)
    except OSError as error:
        if error.errno != errno.EEXIST:
            raise


def _write(path: str, pieces: "Iterable[bytes]") -> None:
    with open(path, "wb") as file:
        for piece in pieces:
            file.write(piece)
