"""The choices that survive a power cycle, kept as one JSON object."""

import json
from errno import ENOENT

from picomaze import STATE_FOLDER, Refusal
from picomaze.compat import TYPE_CHECKING, const
from picomaze.modes import MODE_NAMES
from picomaze.names import check_name
from picomaze.solving.maze import check_order
from picomaze.store import storage_refusal

if TYPE_CHECKING:
    from typing import Any

    from picomaze.interfaces import Files

HIGHEST = {"orientation": 7, "brightness": 15, "tiling": 15}  # those that are numbers, each from 0

_PATH = STATE_FOLDER + "/settings.json"
_SPARE_PATH = STATE_FOLDER + "/settings-spare.json"  # stands in while the other is damaged
_MOST_BYTES = const(1024)


def check_setting(key: str, value: object) -> None:
    """Refuse a bad value. An unknown key passes, as it may be a later release's."""
    if key in HIGHEST:
        if type(value) is not int or not 0 <= value <= HIGHEST[key]:
            raise Refusal(f"{key} must be a number from 0 to {HIGHEST[key]}")
    elif key == "mode" and value not in MODE_NAMES:
        raise Refusal("the modes are " + ", ".join(MODE_NAMES))
    elif key == "order":
        check_order(str(value))
    elif key == "maze":
        check_name(value if isinstance(value, str) else "")


class Settings:
    """Change `values`, then `save`. A damaged file is reported in `problem` and left as it is."""

    def __init__(self, files: "Files") -> None:
        self._files = files
        self._path = _PATH
        self.problem: str | None = None
        stored = self._read()
        if stored is None:
            self.problem = f"/{_PATH} is damaged; mend or remove it"
            self._path = _SPARE_PATH
            stored = self._read()
        self._stored = stored or {}
        self.values = dict(self._stored)

    def save(self) -> None:
        """Writes to flash only if something changed."""
        if self.values != self._stored:
            try:
                self._files.write(self._path, [json.dumps(self.values).encode()])
            except OSError as error:
                raise storage_refusal(error)
            self._stored = dict(self.values)

    def _read(self) -> "dict[str, Any] | None":
        try:
            text = b"".join(self._files.read(self._path, _MOST_BYTES)).decode()
            values = json.loads(text)
            # MicroPython's parser lets a cut-off object pass.
            if not (isinstance(values, dict) and text.rstrip().endswith("}")):
                return None
            for key, value in values.items():
                check_setting(key, value)
        except OSError as error:
            return {} if error.errno == ENOENT else None
        except (Refusal, ValueError):
            return None
        return values
