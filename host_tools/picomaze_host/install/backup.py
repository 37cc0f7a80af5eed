"""A copy on this computer of every file on a board, to outlast a change of MicroPython.

Until it has been restored, its name says so. That lets a later `flash` finish one that was cut off.
"""

import io
import tarfile
import time
from itertools import count
from pathlib import Path

import platformdirs

from picomaze import Refusal
from picomaze_host.device.ports import Port
from picomaze_host.files.whole_file import write_whole
from picomaze_host.install import board_files
from picomaze_host.install.board_files import Tree, fingerprint


class Backup:
    def __init__(self, unique_id: str) -> None:
        self._unique_id = unique_id
        folder = platformdirs.user_data_path("picomaze", appauthor=False) / "backups"
        self.path = folder / f"{unique_id}-to-restore.tar"

    def awaits_restoring(self) -> bool:
        return self.path.exists()

    def take(self, port: Port) -> int:
        """Returns the number of files."""
        tree = board_files.read_tree(port)
        self.path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(self.path, _packed(tree))
        return sum(content is not None for content in tree.values())

    def restore(self, port: Port, *, overwrite: bool) -> tuple[int, list[str]]:
        """Put back what is missing, and with `overwrite` what differs. The copy is kept, at `path`.

        Returns how many files were written, and the names of those that were left different.
        """
        try:
            tree = _unpacked(self.path)
            held = board_files.read_fingerprints(port)
            differing = [p for p in tree if p in held and held[p] != fingerprint(tree[p])]
            # Damaged files go first: while one is there, littlefs may find no free block.
            damaged, left = (differing, []) if overwrite else ([], differing)
            wanted = {path: tree[path] for path in tree if path not in held or path in damaged}
            if wanted:
                board_files.write_tree(port, wanted, damaged)
                held = board_files.read_fingerprints(port)
            for path, content in wanted.items():
                if held.get(path) != fingerprint(content):
                    raise Refusal(f"{board_files.shown(path)} did not arrive whole")
        except (Refusal, tarfile.TarError) as error:
            raise Refusal(
                f"cannot restore the board's files: {error}. They are in {self.path}; "
                "`picomaze flash` tries again for as long as that file is there"
            ) from None
        stem = f"{self._unique_id}-{time.strftime('%Y-%m-%d')}"
        names = (self.path.with_name(f"{stem}-{number}.tar") for number in count(1))
        self.path = self.path.rename(next(name for name in names if not name.exists()))
        written = sum(content is not None for content in wanted.values())
        return written, [board_files.shown(path) for path in left]


def _packed(tree: Tree) -> bytes:
    """As tar, which can hold any name that the board can, on every system."""
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w", encoding="utf-8") as archive:
        for path, content in sorted(tree.items()):
            member = tarfile.TarInfo(path.decode(errors="surrogateescape"))
            member.size, member.mtime = len(content or b""), int(time.time())
            if content is None:
                member.type, member.mode = tarfile.DIRTYPE, 0o755
            archive.addfile(member, io.BytesIO(content or b""))
    return packed.getvalue()


def _unpacked(path: Path) -> Tree:
    tree: Tree = {}
    with tarfile.open(path, encoding="utf-8") as archive:
        for member in archive:
            file = archive.extractfile(member)
            tree[member.name.encode(errors="surrogateescape")] = file.read() if file else None
    return tree
