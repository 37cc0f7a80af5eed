"""A Pico that was plugged in with BOOTSEL held is a USB drive: find it, and give it MicroPython."""

import errno
import os
import sys
import time
from pathlib import Path

import psutil

from picomaze import Refusal
from picomaze_host.install.models import CHIPS, Chip
from picomaze_host.install.runtime import RuntimeFile

RESTART_WAIT_S = 5.0
INFO_FILE = "INFO_UF2.TXT"
# What Linux, macOS and Windows call FAT16. Other mounts are left alone: a dead share would hang.
_FAT_TYPES = {"vfat", "msdos", "lifs", "fat"}
_HOW_TO_BE_ALLOWED = {
    "darwin": "Allow your terminal to use Removable Volumes, in System Settings under "
    "Privacy & Security, Files & Folders",
    "win32": "Managed computers often forbid writing to USB drives; ask your administrator",
}
_HOW_TO_MOUNT = "Mount it for writing and as yourself, with a file manager or `udisksctl mount`"


def find_drives() -> list[Path]:
    """Every mounted drive that is a Pico in BOOTSEL mode."""
    # On Windows, `all` adds only drives that can hang, such as remote ones.
    mounts = psutil.disk_partitions(all=sys.platform != "win32")
    drives = {Path(mount.mountpoint) for mount in mounts if mount.fstype.lower() in _FAT_TYPES}
    return sorted(drive for drive in drives if is_pico(drive))


def is_pico(drive: Path) -> bool:
    return _chip_of(drive) is not None


def chip_at(drive: Path) -> Chip:
    chip = _chip_of(drive)
    if not chip:
        raise Refusal(
            f"{drive} is not a Pico in BOOTSEL mode (no {INFO_FILE} there names one); "
            "hold the BOOTSEL button while you plug the Pico in"
        )
    return chip


def write_runtime(drive: Path, runtime: RuntimeFile) -> None:
    """Copy the image to the drive. The board then restarts, and the caller awaits its port."""
    try:
        _write(drive, runtime.content)
    except OSError as error:
        advice = "Plug the Pico in again with BOOTSEL held, and retry"
        if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
            advice = (
                f"{_HOW_TO_BE_ALLOWED.get(sys.platform, _HOW_TO_MOUNT)}. Or copy {runtime.path} "
                "onto the drive yourself, on any computer. Then run this again"
            )
        raise Refusal(f"cannot write to {drive} ({error.strerror}). {advice}") from None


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
    while is_pico(drive):
        if time.monotonic() > deadline:
            return False
        time.sleep(0.05)
    return True
