"""A Pico that was plugged in with BOOTSEL held is a USB drive: find it, and give it MicroPython."""

import os
import time
from pathlib import Path

import psutil
import typer

from picomaze import Refusal
from picomaze_host import terminal
from picomaze_host.models import CHIPS, MODELS, Chip, Model, model_named
from picomaze_host.runtime import load_runtime

RESTART_WAIT_S = 5.0
INFO_FILE = "INFO_UF2.TXT"
# What Linux, macOS and Windows call FAT16. Other mounts are left alone: a dead share would hang.
_FAT_TYPES = {"vfat", "msdos", "lifs", "fat"}


def find_drives() -> list[Path]:
    """Every mounted drive that is a Pico in BOOTSEL mode."""
    mounts = psutil.disk_partitions(all=True)
    drives = {Path(mount.mountpoint) for mount in mounts if mount.fstype.lower() in _FAT_TYPES}
    return sorted(drive for drive in drives if _chip_of(drive))


def install_micropython(drive: Path, model_name: str | None, runtime: Path | None) -> None:
    """Check an image and write it. The board then restarts, and the caller awaits its port."""
    chip = _chip_of(drive)
    if not chip:
        raise Refusal(
            f"{drive} is not a Pico in BOOTSEL mode (no {INFO_FILE} there names one); "
            "hold the BOOTSEL button while you plug the Pico in"
        )
    model = _choose_model(chip, model_name)
    image = load_runtime(model, runtime)
    terminal.say(f"Installing MicroPython on the {model.title} at {drive}")
    try:
        _write(drive, image)
    except OSError as error:
        raise Refusal(
            f"cannot write to {drive} ({error.strerror}); "
            "plug the Pico in again with BOOTSEL held, and retry"
        ) from None
    terminal.say("MicroPython is written; the board restarts by itself")


def _chip_of(drive: Path) -> Chip | None:
    try:
        lines = (drive / INFO_FILE).read_text("ascii", errors="replace").splitlines()
    except OSError:
        return None
    return next((chip for chip in CHIPS if f"Board-ID: {chip.board_id}" in lines), None)


def _choose_model(chip: Chip, name: str | None) -> Model:
    """The drive tells the chip, not the board. A wrong guess would reformat the board's files."""
    plain, wireless = (model for model in MODELS if model.chip == chip)
    advice = "pass " + " or ".join(f"--model {m.name} for a {m.title}" for m in (plain, wireless))
    if name:
        model = model_named(name)
        if model.chip != chip:
            raise Refusal(f"this board has an {chip.name}, so it is not a {model.title}; {advice}")
        return model
    if not terminal.can_ask():
        raise Refusal(f"cannot tell which {chip.name} board this is; {advice}")
    question = f"Is this a {wireless.title}, with a silver Wi-Fi module at the end away from USB?"
    return wireless if typer.confirm(question, default=None, err=True) else plain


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
