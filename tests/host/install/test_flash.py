"""The decisions of `flash` and `build`. tests/emulated/test_install.py runs them on a Pico."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import mpy_cross
import pytest

from picomaze import Refusal
from picomaze_host.cli import flash
from picomaze_host.device.ports import Port
from picomaze_host.install.bundle import bundle, main_script
from picomaze_host.install.firmware import Survey
from picomaze_host.profiles.profile import load_profile
from picomaze_host.shipped import FIRMWARE_PACKAGE
from support.bootsel_drive import images_on, make_drive
from support.uf2_images import fake_runtime

# sys.implementation._mpy, by MicroPython's docs: version | sub-version << 8 | architecture << 10.
ARMV6M, ARMV7M, RV32IMC = 4 << 10, 5 << 10, 11 << 10
BLANK = Survey("rp2", "1.25.0", 6 | 3 << 8 | ARMV6M, [], {}, None, {})


@pytest.mark.parametrize(
    ("arch", "name", "code"),
    [(ARMV6M, "armv6m", 4), (ARMV7M, "armv6m", 4), (RV32IMC, "rv32imc", 11)],
)
def test_the_files_are_compiled_for_the_board(arch, name, code):
    assert replace(BLANK, mpy=6 | 3 << 8 | arch).arch() == name
    header = bundle(load_profile("max7219"), name)["picomaze-1/picomaze/solving/solver.mpy"][:3]
    assert header == bytes([ord("M"), 6, code << 2 | 3])


def test_mpy_cross_is_given_no_path_that_windows_could_garble(monkeypatch, tmp_path):
    def narrow_run(*arguments, **options):
        return run(*(word.encode("ascii", "replace").decode() for word in arguments), **options)

    expected, run = bundle(load_profile("bare")), mpy_cross.run
    home = tmp_path / "\u674e\u660e"
    shutil.copytree(FIRMWARE_PACKAGE, home / "picomaze")
    monkeypatch.setattr("picomaze_host.install.bundle.FIRMWARE_PACKAGE", home / "picomaze")
    monkeypatch.setattr("tempfile.tempdir", str(home))
    monkeypatch.setattr(mpy_cross, "run", narrow_run)
    assert bundle(load_profile("bare")) == expected


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"mpy": 6 | 2 << 8 | ARMV6M, "release": "1.22.2"}, "1.22.2 is too old"),
        ({"mpy": 0}, "too old"),
        ({"mpy": 7 | ARMV6M}, "too new"),
        ({"platform": "esp32"}, "not a Pico"),
    ],
)
def test_an_unfit_runtime_is_named(change, cause):
    with pytest.raises(Refusal, match=cause):
        replace(BLANK, **change).arch()


@pytest.mark.parametrize(
    ("main", "is_own"),
    [
        (None, False),
        (b"", False),
        (main_script(12), False),
        (b"print(1)", True),
        (main_script(1) + b"x = 1", True),
        (b"\xff", True),
    ],
)
def test_someones_own_main_is_recognised(main, is_own):
    assert replace(BLANK, main=main).has_own_main() == is_own


def test_only_folders_that_flash_made_are_builds():
    folders = {
        "picomaze-1": ["picomaze", "profile.json"],
        "picomaze-2": [],
        "picomaze-2026": ["notes"],
    }
    board = replace(BLANK, names=[*folders, "picomaze-state"], folders=folders)
    assert (board.builds(), board.next_build()) == (["picomaze-1", "picomaze-2"], 2027)


def test_a_stored_profile_of_format_1_opens():
    """Every later release must still pass this."""
    stored = (
        b'{"name": "mine", "display": {"driver": "ws2812", "orientation": 1, "brightness": 4, '
        b'"data": 7, "layout": "serpentine", "max_current_ma": 300}, '
        b'"buttons": {"prev": 13, "mode": 14, "next": 15, "wired_to": "ground"}}'
    )
    board = replace(BLANK, main=main_script(2), profiles={"picomaze-1": b"{", "picomaze-2": stored})
    assert json.loads(board.profile().to_json()) == json.loads(stored)


def test_build_holds_only_the_chosen_driver_and_lists_every_file_for_mip(picomaze):
    for _ in range(2):
        assert picomaze("build", "--board", "ws2812", "--out", "out").status == 0
    assert {path.stem for path in Path("out").glob("*/picomaze/board/*")} == {
        *("__init__", "flash_files", "pico", "usb_serial"),
        "ws2812",
    }
    listed = [source for _, source in json.loads(Path("out/package.json").read_text())["urls"]]
    written = [path.relative_to("out").as_posix() for path in Path("out").rglob("*.*")]
    assert sorted([*listed, "package.json"]) == sorted(written)


def test_build_keeps_off_someones_own_files(picomaze):
    Path("main.py").write_text("print('mine')")
    assert "not from picomaze" in picomaze("build", "--out", ".").err
    assert [path.name for path in Path().iterdir()] == ["main.py"]


def test_after_bootsel_flash_carries_on_with_the_pico_that_appears(picomaze, monkeypatch, virtual):
    drive = make_drive(Path("drive"))
    Path("runtime.uf2").write_bytes(fake_runtime("RPI_PICO_W"))
    bystander, newcomer = Port("/dev/bystander", "A"), Port(virtual.port, "B")
    monkeypatch.setattr(flash.bootsel, "find_drives", lambda: [drive])
    monkeypatch.setattr(
        flash, "all_picos", lambda: [bystander] + [newcomer] * len(images_on(drive))
    )

    def survey(port):
        raise Refusal(f"reached {port.serial_number}")

    monkeypatch.setattr(flash.firmware, "survey", survey)
    assert "--model" in picomaze("flash", "--runtime", "runtime.uf2").err
    assert "reached B" in picomaze("flash", "--runtime", "runtime.uf2", "--model", "RPI_PICO_W").err
