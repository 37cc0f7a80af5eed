"""Where a MicroPython program keeps its files, as it states in its pico-sdk `binary_info`."""

import struct
from typing import NamedTuple

from picomaze import Refusal
from picomaze_host.install.models import FLASH_END, FLASH_START, SECTOR, Region

# From pico/binary_info/defs.h and structure.h.
_HEADER = struct.Struct("<4s2I4x4s")  # the two addresses bound a list of pointers to entries
_HEADER_START, _HEADER_END = b"\xf2\xeb\x88\x71", b"\x90\xa3\x1a\xe7"
_HEADER_WITHIN = 1024
_ENTRY = struct.Struct("<H2s3I")
_BLOCK_DEVICE = 7


class _Entry(NamedTuple):
    """The last three fields hold only for a block device."""

    kind: int
    tag: bytes
    name_address: int
    start: int
    size: int


def filesystem_region(flash: bytes) -> Region:
    """`flash` is the program, from FLASH_START."""
    for entry in _entries(flash):
        if (
            (entry.kind, entry.tag) == (_BLOCK_DEVICE, b"MP")
            and _read(flash, entry.name_address, 12) == b"MicroPython\0"  # a ROMFS has its own
            and entry.start % SECTOR == entry.size % SECTOR == 0
            and FLASH_START < entry.start < entry.start + entry.size <= FLASH_END
        ):
            return Region(entry.start, entry.size)
    raise Refusal("does not say where it keeps its files: its binary_info has no filesystem")


def _entries(flash: bytes) -> list[_Entry]:
    """The entries that lie in flash. One of them describes MicroPython's filesystem."""
    at = flash.find(_HEADER_START, 0, _HEADER_WITHIN)
    _, first, end, marker = _HEADER.unpack(_read(flash, FLASH_START + at, _HEADER.size))
    if marker != _HEADER_END or not FLASH_START <= first <= end <= FLASH_START + len(flash):
        return []
    pointers = (int.from_bytes(_read(flash, at, 4), "little") for at in range(first, end, 4))
    return [_Entry(*_ENTRY.unpack(_read(flash, pointer, _ENTRY.size))) for pointer in pointers]


def _read(flash: bytes, address: int, size: int) -> bytes:
    """An address outside the program reads as zeros."""
    offset = address - FLASH_START
    return (flash[offset : offset + size] if offset >= 0 else b"").ljust(size, b"\0")
