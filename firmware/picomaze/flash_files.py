"""The Pico's filesystem. A rename in littlefs is atomic, so every change ends in one."""

import errno
import os

from picomaze.compat import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Iterable

_UNFINISHED = ".picomaze-new"


class FlashFiles:
    def names(self, folder: str) -> "Iterable[bytes]":
        return (entry[0] for entry in os.ilistdir(b"/" + folder.encode()))

    def read(self, path: str, most_bytes: int) -> bytes:
        with open("/" + path, "rb") as file:
            return file.read(most_bytes)

    def write(self, path: str, content: bytes) -> None:
        folder = "/" + path[: path.index("/")]
        _ensure_folder(folder)
        unfinished = folder + "/" + _UNFINISHED
        _write(unfinished, content)
        os.rename(unfinished, "/" + path)

    def remove(self, path: str) -> None:
        os.remove("/" + path)

    def create_folder(self, folder: str, files: dict[str, bytes]) -> None:
        unfinished = "/" + _UNFINISHED
        _ensure_folder(unfinished)
        for name, content in files.items():
            _write(unfinished + "/" + name, content)
        os.rename(unfinished, "/" + folder)


def _ensure_folder(path: str) -> None:
    try:
        os.mkdir(path)
    except OSError as error:
        if error.errno != errno.EEXIST:
            raise


def _write(path: str, content: bytes) -> None:
    with open(path, "wb") as file:
        file.write(content)
