"""Where the files that ship with the package are, in a checkout and in a wheel alike."""

from importlib import import_module
from pathlib import Path


def _folder(package: str) -> Path:
    return Path(import_module(package).__path__[0])


BOARDS = _folder("picomaze_boards")
FIRMWARE_PACKAGE = _folder("picomaze")
FIRMWARE_SCRIPTS = _folder("picomaze_firmware")
