"""`flash` on a running board whose MicroPython does not suit.

Only one MicroPython is at hand, so the board starts with a copy that claims another .mpy version.
"""

import random
import re
import struct
import tarfile

import pytest

from picomaze_host.install.bundle import bundle, main_script
from picomaze_host.profiles.profile import load_profile
from support.bootsel_drive import PicoWithBootsel
from support.chip import RUNTIME
from support.pico import Pico, firmware

LARGE = random.Random(1).randbytes(13_000)
USERS_FILES = {
    "mazes/a:b": b"1x3\nS.E\n",
    "mazes/A:B": b"1x3\nE.S\n",
    "picomaze-state/settings.json": b'{"orientation": 3}',
    'my things/\u8ff7\u5bab/it\'s \\ "large"': LARGE,
    "empty": b"",
}
OLD_BUILD = {
    "main.py": main_script(1),
    "picomaze-1/profile.json": firmware("max7219-4in1")["picomaze-1/profile.json"],
}
UPDATED = bundle(load_profile("max7219-4in1"), number=2)


def mpy_word(version, sub_version):
    """`sys.implementation._mpy` for armv6m, as the small integer that the image holds."""
    return struct.pack("<I", (version | sub_version << 8 | 4 << 10) << 1 | 1)


def board(tmp_path, mpy, after_writing):
    pico = PicoWithBootsel(OLD_BUILD | USERS_FILES, tmp_path / "drive", after_writing)
    program = pico.snapshot()[:0xA0000]
    (at,) = (at for at in range(0, len(program), 4) if program[at : at + 4] == mpy_word(6, 3))
    pico.mcu.flash[at : at + 4] = mpy_word(*mpy)
    pico.usb.wait_for_connection()
    return pico


def flash(pico, tmp_path, **options):
    return pico.command("flash", "--runtime", RUNTIME, "--drive", tmp_path / "drive", **options)


def backups(tmp_path):
    for path in tmp_path.glob("data/picomaze/backups/*"):
        with tarfile.open(path) as tar:
            yield {member.name: tar.extractfile(member).read() for member in tar if member.isfile()}


def lose_everything(flash):
    flash[0xA0000:0xA2000] = bytes(0x2000)


def lose_a_sector(flash):
    """As erratum RP2350-E10 can."""
    at = flash.index(LARGE[9000:9100]) & ~4095
    flash[at : at + 4096] = b"\xff" * 4096


@pytest.mark.soak
@pytest.mark.parametrize(
    ("mpy", "loss", "words"),
    [
        ((6, 2), lose_everything, "too old.*Saved 7 files.*Restored 7 files"),
        ((7, 0), lose_a_sector, "too new.*Restored 1 file"),
        ((6, 0), lambda flash: None, "No file was lost"),
    ],
)
def test_micropython_is_changed_and_every_file_kept(tmp_path, mpy, loss, words):
    pico = board(tmp_path, mpy, loss)
    status, output = flash(pico, tmp_path)
    assert (status, pico.images_taken) == (0, 1), output
    assert re.search(words, output, re.DOTALL), output
    assert pico.files() == UPDATED | USERS_FILES
    assert list(backups(tmp_path)) == [OLD_BUILD | USERS_FILES]
    assert list(tmp_path.rglob("*-to-restore.tar")) == []


@pytest.mark.soak
def test_a_second_flash_finishes_restoring_and_keeps_later_edits(tmp_path):
    pico = board(tmp_path, (6, 2), lose_everything)

    def is_half_restored():
        return pico.images_taken and pico.flash_operations > 45

    status, output = flash(pico, tmp_path, unplug_when=is_half_restored)
    assert (status, "tries again" in output) == (1, True), output
    pico = Pico(flash=pico.snapshot())
    pico.usb.wait_for_connection()
    assert set() < pico.files().keys() & USERS_FILES.keys() < USERS_FILES.keys()
    pico.usb.exec("with open('/empty', 'w') as file: file.write('edited')")

    status, output = pico.command("flash")
    assert (status, "/empty differs" in output) == (0, True), output
    assert pico.files() == UPDATED | USERS_FILES | {"empty": b"edited"}


@pytest.mark.soak
def test_a_board_that_cannot_be_backed_up_is_left_alone(tmp_path):
    pico = board(tmp_path, (6, 2), lose_everything)
    (tmp_path / "data").write_text("not a folder")
    status, output = flash(pico, tmp_path)
    assert (status, "Traceback" in output, pico.flash_operations) == (1, False, 0), output
    assert (pico.images_taken, (tmp_path / "drive").exists()) == (0, False)
