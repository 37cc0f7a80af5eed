"""A Pico that was plugged in with BOOTSEL held is a USB drive: find it, and give it MicroPython."""

import os
import sys
import time
from collections.abc import Callable
from pathlib import Path

import psutil

from picomaze import Refusal
from picomaze_host.install.models import CHIPS, Chip, Model
from picomaze_host.install.runtime import load_runtime

RESTART_WAIT_S = 5.0
INFO_FILE = "INFO_UF2.TXT"
# What Linux, macOS and Windows call FAT16. Other mounts are left alone: a dead share would hang.
_FAT_TYPES = {"vfat", "msdos", "lifs", "fat"}


def find_drives() -> list[Path]:
    """Every mounted drive that is a Pico in BOOTSEL mode."""
    # On Windows, `all` adds only drives that can hang, such as remote ones.
    mounts = psutil.disk_partitions(all=sys.platform != "win32")
    drives = {Path(mount.mountpoint) for mount in mounts if mount.fstype.lower() in _FAT_TYPES}
    return sorted(drive for drive in drives if _chip_of(drive))


def chip_at(drive: Path) -> Chip:
    chip = _chip_of(drive)
    if not chip:
        raise Refusal(
            f"{drive} is not a Pico in BOOTSEL mode (no {INFO_FILE} there names one); "
            "hold the BOOTSEL button while you plug the Pico in"
        )
    return chip


def install_micropython(
    drive: Path, model: Model, runtime: Path | None, tell: Callable[[str], None]
) -> None:
    """Check an image and write it. The board then restarts, and the caller awaits its port."""
    image = load_runtime(model, runtime, tell)
    tell(f"Installing MicroPython on the {model.title} at {drive}")
    try:
        _write(drive, image)
    except OSError as error:
        raise Refusal(
            f"cannot write to {drive} ({error.strerror}); "
            "plug the Pico in again with BOOTSEL held, and retry"
        ) from None
    tell("MicroPython is written; the board restarts by itself")


def _chip_of(drive: Path) -> Chip | None:
    try:
        lines = (drive / INFO_FILE).read_text("ascii", errors="replace").splitlines()
    except OSError:
        return None
    return next((chip for chip in CHIPS if f"Board-ID: {chip.board_id}" in lines), None)


def _write(drive: Path, image: bytes) -> None:
    """The board restarts on the last block, so syncing and closing may find the drive gone."""
    handed_over = False
    try:
        with (drive / "micropython.uf2").open("wb") as file:
            file.write(image)
            file.flush()
            handed_over = True
            os.fsync(file.fileno())
    except OSError:
        if not (handed_over and _vanishes(drive)):
            raise


def _vanishes(drive: Path) -> bool:
    deadline = time.monotonic() + RESTART_WAIT_S
    while _chip_of(drive):
        if time.monotonic() > deadline:
            return False
        time.sleep(0.05)
    return True
