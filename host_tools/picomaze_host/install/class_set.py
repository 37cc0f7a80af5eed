"""What a new board holds once it is given some mazes: those, and the starters that still fit."""

from collections.abc import Collection, Mapping

from picomaze.library import PICO_SIDE
from picomaze.settings import Settings
from picomaze.solving.maze import Maze
from picomaze.starters import STARTERS
from picomaze.store import MAX_MAZES, Store
from picomaze_host.virtual.hardware import MemoryFiles


def displaced_starters(names: Collection[str]) -> list[str]:
    """The starter mazes that give up their name or their place to mazes of these names."""
    kept = [name for name, _ in STARTERS if name not in names][: MAX_MAZES - len(names)]
    return [name for name, _ in STARTERS if name not in kept]


def stored_files(mazes: Mapping[str, Maze]) -> dict[str, bytes]:
    """The files, by path, of a new board that holds these mazes and starts on the last."""
    files = MemoryFiles()
    store, settings = Store(files, PICO_SIDE), Settings(files)
    for name in displaced_starters(mazes):
        store.remove(name)
    for name, maze in mazes.items():
        store.put(name, maze.rows)
        settings.values["maze"] = name
    settings.save()
    return files.contents
