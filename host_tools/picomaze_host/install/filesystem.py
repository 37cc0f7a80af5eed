"""A littlefs filesystem as MicroPython mounts it on a Pico, built on the host.

The only module that needs littlefs-python, which is optional.
"""

import posixpath
from collections.abc import Mapping
from typing import Any

from littlefs import LittleFS, LittleFSError, UserContext
from littlefs.lfs import LFSConfig

from picomaze import Refusal
from picomaze_host.install.models import SECTOR

_SUPERBLOCK_SECTORS = 2
# MicroPython reformats whatever it cannot mount, so the disk version is pinned to the one it reads.
_GEOMETRY: dict[str, Any] = {
    "block_size": SECTOR,
    "read_size": 32,
    "prog_size": 256,
    "cache_size": 1024,
    "lookahead_size": 32,
    "name_max": 255,
    "disk_version": 0x0002_0001,
}


class _Flash(UserContext):
    """Blank flash that notes how far into it littlefs has looked."""

    sectors_seen = 0

    def read(self, cfg: LFSConfig, block: int, off: int, size: int) -> bytearray:
        self.sectors_seen = max(self.sectors_seen, block + 1)
        return super().read(cfg, block, off, size)


def build_filesystem(files: Mapping[str, bytes], size: int) -> bytes:
    """The leading sectors of a filesystem of `size` bytes; the rest may hold anything.

    Blank sectors in the result must be written too. A directory is a pair of sectors of which the
    newer counts, so an old filesystem's leftovers in the unused one would win. littlefs reads both
    when it makes the pair, and reads back all that it writes: what it has not read is free.
    """
    flash = _Flash(buffsize=size)
    # littlefs starts to allocate at a random sector. Mounting it at its least size and then
    # growing it keeps the files at the front, and the image small.
    filesystem = LittleFS(flash, mount=False, block_count=_SUPERBLOCK_SECTORS, **_GEOMETRY)
    filesystem.format()
    filesystem.mount()
    filesystem.fs_grow(size // SECTOR)
    for path, content in sorted(files.items()):
        try:
            filesystem.makedirs(posixpath.dirname(path), exist_ok=True)
            with filesystem.open(path, "wb") as file:
                file.write(content)
        except LittleFSError as error:
            raise Refusal(f"cannot put {path} in the board's filesystem: {error.name}") from None
    filesystem.unmount()
    return bytes(flash.buffer[: flash.sectors_seen * SECTOR])
