"""Where the editor saves. It replaces only a file that holds nothing but the maze it knows."""

import os
from itertools import chain, count
from pathlib import Path

from picomaze.solving.maze import Maze
from picomaze_host.files.whole_file import write_whole
from picomaze_host.reading import MAX_BYTES, file_text

_TEXT_SUFFIXES = ("", ".txt", ".maze")


class SaveTarget:
    def __init__(self, source: Path, maze: Maze | None) -> None:
        """`maze` is what was read from `source`, or None if it was not read."""
        self._source = source
        self._known = maze
        self.path = source
        self.path = self._safe_path()

    def save(self, maze: Maze) -> None:
        """Write to `path`, which moves aside if something else has since been put there."""
        self.path = self._safe_path()
        data = file_text(maze).encode()
        if self.path.exists():
            write_whole(self.path, data)
        else:
            with self.path.open("xb") as file:
                file.write(data)
        self._known = maze

    def _safe_path(self) -> Path:
        is_new = not os.path.lexists(self.path) and self.path.suffix.lower() in _TEXT_SUFFIXES
        if is_new or self._holds_known_maze():
            return self.path
        stem = self._source.stem
        names = chain([f"{stem}.txt"], (f"{stem}-{number}.txt" for number in count(2)))
        return next(p for name in names if not os.path.lexists(p := self._source.parent / name))

    def _holds_known_maze(self) -> bool:
        if self._known is None or not (self.path.is_file() and os.access(self.path, os.W_OK)):
            return False
        with self.path.open(encoding="utf-8-sig", errors="replace") as file:
            lines = file.read(MAX_BYTES).split()
        written = file_text(self._known).split()
        return lines in (self._known.rows, [self._known.size(), *self._known.rows], written)
