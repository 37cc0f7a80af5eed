"""Synthetic MicroPython images, and a model of the boot ROM that writes one to flash.

Nothing here uses picomaze's own UF2 code or its table of models, so that it can check them.
"""

import random
import struct
from typing import NamedTuple

from littlefs import LittleFS, UserContext

XIP = 0x10000000
RP2040_FAMILY, ABSOLUTE_FAMILY, RP2350_FAMILY, RISCV_FAMILY = (
    0xE48BFF56,
    0xE48BFF57,
    0xE48BFF59,
    0xE48BFF5A,
)
MAGIC = (0x0A324655, 0x9E5D5157, 0x0AB16F30)
KIB = 1024


class Board(NamedTuple):
    """As in MicroPython's ports/rp2/boards: the filesystem is the last `storage` bytes of flash."""

    machine: str
    family: int
    flash_size: int
    storage: int


BOARDS = {
    "RPI_PICO": Board("Pico with RP2040", RP2040_FAMILY, 2048 * KIB, 1408 * KIB),
    "RPI_PICO_W": Board("Pico W with RP2040", RP2040_FAMILY, 2048 * KIB, 848 * KIB),
    "RPI_PICO2": Board("Pico2 with RP2350", RP2350_FAMILY, 4096 * KIB, 3072 * KIB),
    "RPI_PICO2_W": Board("Pico 2 W with RP2350", RP2350_FAMILY, 4096 * KIB, 2560 * KIB),
}


def uf2_block(address, page, number, total, family):
    header = struct.pack("<8I", *MAGIC[:2], 0x2000, address, 256, number, total, family)
    return header + page.ljust(476, b"\0") + struct.pack("<I", MAGIC[2])


# The block that picotool puts first in an RP2350 image, for erratum E10.
E10_BLOCK = uf2_block(0x10FFFF00, b"\xef" * 256, 0, 2, ABSOLUTE_FAMILY)


def to_uf2(program, family, start=XIP):
    pages = [program[offset : offset + 256] for offset in range(0, len(program), 256)]
    return b"".join(
        uf2_block(start + 256 * number, page, number, len(pages), family)
        for number, page in enumerate(pages)
    )


def binary_info(start, size, at):
    """As pico-sdk lays it out at the address `at`: a header, three pointers and their entries."""

    def block_device(name_at, start, size):
        return struct.pack("<H2s4IH2x", 7, b"MP", name_at, start, size, 0, 3)

    header = struct.pack("<5I", 0x7188EBF2, at + 20, at + 32, 0, 0xE71AA390)
    pointers = struct.pack("<3I", 0x20000100, at + 32, at + 56)
    entries = block_device(at + 80, start - 8192, 8192) + block_device(at + 86, start, size)
    return header + pointers + entries + b"ROMFS\0MicroPython\0"


def fake_program(model, version="1.25.0", size=37 * 256, storage=None):
    """Noise with MicroPython's banner across a page boundary. It ends inside a sector."""
    board = BOARDS[model]
    storage = storage or board.storage
    banner = f"MicroPython v{version} on 2025-04-15\0; Raspberry Pi {board.machine}\0"
    noise = random.Random(model).randbytes(size)
    start = (noise[:250] + banner.encode()).ljust(468, b"\0")
    return (start + binary_info(XIP + board.flash_size - storage, storage, XIP + 468) + noise)[
        :size
    ]


def fake_runtime(model, **program):
    """An image that passes for the official one of `model`, but cannot boot."""
    family = BOARDS[model].family
    leading = E10_BLOCK if family == RP2350_FAMILY else b""
    return leading + to_uf2(fake_program(model, **program), family)


def drop_on_drive(image, model, flash):
    """Write `image` to the bytearray `flash` as the boot ROM would. True if it then restarts.

    Programming only clears bits. An RP2040 decides when to erase from the block's number
    (erratum E14), an RP2350 from its address. Addresses wrap at the end of flash.
    """
    family = BOARDS[model].family
    transfer, seen, erased = None, set(), set()
    for offset in range(0, len(image), 512):
        *start, flags, address, size, number, total, kind = struct.unpack_from("<8I", image, offset)
        assert (*start, *struct.unpack_from("<I", image, offset + 508)) == MAGIC
        assert (flags, size) == (0x2000, 256)
        assert kind == family or (kind, family) == (ABSOLUTE_FAMILY, RP2350_FAMILY)
        if transfer != (kind, total):
            transfer, seen, erased = (kind, total), set(), set()
        at = (address - XIP) % len(flash)
        sector = number // 16 if family == RP2040_FAMILY else at // 4096
        if sector not in erased:
            erased.add(sector)
            flash[at & ~4095 : (at & ~4095) + 4096] = b"\xff" * 4096
        old, new = flash[at : at + 256], image[offset + 32 : offset + 288]
        flash[at : at + 256] = (int.from_bytes(old) & int.from_bytes(new)).to_bytes(256)
        seen.add(number)
        if len(seen) == total:
            return offset + 512 == len(image)
    return False


def blank_flash(model):
    return bytearray(b"\xff" * BOARDS[model].flash_size)


def mount(flash, model, format_first=False, storage=None):
    """A copy of the filesystem in `flash`, at the place and size that MicroPython mounts."""
    storage = storage or BOARDS[model].storage
    context = UserContext(buffer=flash[-storage:])
    filesystem = LittleFS(
        context, mount=False, block_size=4096, block_count=storage // 4096, prog_size=256
    )
    if format_first:
        filesystem.format()
    filesystem.mount()
    return filesystem


def files_in(filesystem):
    found = {}
    for folder, _, names in filesystem.walk("/"):
        for name in names:
            path = f"{folder.rstrip('/')}/{name}".lstrip("/")
            with filesystem.open(path, "rb") as file:
                found[path] = file.read()
    return found
