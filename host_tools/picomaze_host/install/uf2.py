"""UF2 images: read one, check that it suits a Pico, and add a filesystem to it.

A UF2 file is a row of 512-byte blocks, each holding one 256-byte page of flash and its address.
Nothing here touches a disk. A refusal reads on from "FILE: ".
"""

import re
import struct
from dataclasses import dataclass
from typing import NamedTuple

from picomaze import Refusal
from picomaze_host.install.binary_info import filesystem_region
from picomaze_host.install.models import FLASH_END, FLASH_START, Model, Region, model_in

OLDEST_MICROPYTHON = (1, 23, 0)  # the first to load native code in .mpy 6.3

_PAGE = 256
_ERASED = b"\xff"
_LAYOUT = struct.Struct("<8s6I476s4s")
_MAGIC_START = b"UF2\nWQ]\x9e"
_MAGIC_END = b"0o\xb1\n"
_HAS_FAMILY = 0x2000
_ABSOLUTE_FAMILY = 0xE48BFF57
_RISCV_FAMILY = 0xE48BFF5A

# In the banner that MicroPython prints at its prompt.
_VERSION = re.compile(rb"MicroPython v(\d{1,3})\.(\d{1,3})\.(\d{1,3})")


class _Block(NamedTuple):
    magic_start: bytes
    flags: int
    address: int
    size: int
    number: int
    total: int
    family: int
    data: bytes
    magic_end: bytes


@dataclass(frozen=True)
class Runtime:
    """A MicroPython image that has passed `check_runtime`."""

    version: tuple[int, ...]
    flash: bytes  # from FLASH_START
    filesystem: Region
    # Erratum RP2350-E10: images for that chip lead with one block of the "absolute" family, which
    # is numbered apart from the rest and must stay first. Empty if the image has none.
    leading_block: bytes


def check_runtime(image: bytes, model: Model) -> Runtime:
    """Refuse anything but a whole MicroPython image for `model` that leaves its files alone."""
    blocks = _read_blocks(image)
    leading_block = b""
    if blocks[0].family == _ABSOLUTE_FAMILY:
        leading_block = _LAYOUT.pack(*blocks.pop(0))
    _check_complete(blocks)
    flash = _flatten(blocks)
    _check_family({block.family for block in blocks}, flash, model)
    version = _check_banner(flash, model)
    filesystem = filesystem_region(flash)
    if FLASH_START + len(flash) > filesystem.start:
        raise Refusal(f"holds more than MicroPython: it overwrites the files on a {model.title}")
    return Runtime(version, flash, filesystem, leading_block)


def build_image(runtime: Runtime, model: Model, filesystem: bytes) -> bytes:
    """One image of MicroPython and the leading sectors of a filesystem for it.

    Erratum RP2040-E14: the boot ROM erases a sector at every 16th block, wherever that block
    points. So the image is one run of whole sectors, with the gap before the filesystem filled.
    """
    flash = runtime.flash.ljust(runtime.filesystem.start - FLASH_START, _ERASED) + filesystem
    total = len(flash) // _PAGE
    return runtime.leading_block + b"".join(
        _LAYOUT.pack(
            *_Block(
                _MAGIC_START,
                _HAS_FAMILY,
                FLASH_START + offset,
                _PAGE,
                number,
                total,
                model.chip.uf2_family,
                flash[offset : offset + _PAGE],
                _MAGIC_END,
            )
        )
        for number, offset in enumerate(range(0, len(flash), _PAGE))
    )


def _read_blocks(image: bytes) -> list[_Block]:
    if not image.startswith(_MAGIC_START):
        raise Refusal("not a UF2 image")
    if len(image) % _LAYOUT.size:
        raise Refusal("cut short in the middle of a block")
    blocks = [_Block(*fields) for fields in _LAYOUT.iter_unpack(image)]
    for position, block in enumerate(blocks):
        if (block.magic_start, block.magic_end) != (_MAGIC_START, _MAGIC_END):
            raise Refusal(f"damaged at block {position}")
    return blocks


def _check_complete(blocks: list[_Block]) -> None:
    """The board restarts only once it has seen every block that the image announces."""
    if not blocks or len(blocks) < blocks[0].total:
        raise Refusal("cut short: some of its blocks are missing")
    if any((block.number, block.total) != (n, len(blocks)) for n, block in enumerate(blocks)):
        raise Refusal("its blocks are misnumbered; it is damaged, or several images joined")


def _flatten(blocks: list[_Block]) -> bytes:
    flash = bytearray()
    for block in blocks:
        is_page = block.flags == _HAS_FAMILY and block.size == _PAGE and block.address % _PAGE == 0
        if not is_page or not FLASH_START + len(flash) <= block.address < FLASH_END:
            raise Refusal(f"not an image for a Pico's flash (block {block.number} does not fit)")
        flash += _ERASED * (block.address - FLASH_START - len(flash))
        flash += block.data[:_PAGE]
    if blocks[0].address != FLASH_START:
        raise Refusal("not MicroPython: it has nothing at the start of flash")
    return bytes(flash)


def _check_family(families: set[int], flash: bytes, model: Model) -> None:
    if _RISCV_FAMILY in families:
        raise Refusal("built for RISC-V; picomaze needs the Arm build of MicroPython")
    if families != {model.chip.uf2_family}:
        named = model_in(flash)
        found = f"the {named.chip.name} of a {named.title}" if named else "another chip"
        raise Refusal(f"built for {found}, not the {model.chip.name} of a {model.title}")


def _check_banner(flash: bytes, model: Model) -> tuple[int, ...]:
    """Only the banner tells a W from its sibling, whose filesystem lies elsewhere."""
    banner, named = _VERSION.search(flash), model_in(flash)
    if not banner or not named:
        raise Refusal("not MicroPython for a Raspberry Pi Pico")
    if named != model:
        raise Refusal(f"built for a {named.title} (--model {named.name}), not a {model.title}")
    version = tuple(map(int, banner.groups()))
    if version < OLDEST_MICROPYTHON:
        raise Refusal(
            f"MicroPython {dotted(version)} is too old; "
            f"picomaze needs {dotted(OLDEST_MICROPYTHON)} or later"
        )
    return version


def dotted(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))
