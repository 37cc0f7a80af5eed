"""The mip package beside someone's main.py, and beside a build from `flash`."""

import subprocess

import pytest

from picomaze_host.install.bundle import bundle
from picomaze_host.install.mip import MANIFEST, MIP_MAIN, package
from picomaze_host.profiles.profile import load_profile
from support.panels import Ht16k33
from support.pico import MPREMOTE, PICOMAZE, Pico, firmware

AT_BOOT = [*MPREMOTE, "soft-reset", "exec", "import picomaze_at_boot", "reset"]
MINE = {
    "main.py": b"mine = 1\n" * 300,
    "main-saved-1.py": b"older",
    "mazes/mine": b"1x3\nS.E\n",
}


def installed(profile=None):
    return {path: content for path, content in package(profile).items() if path != MANIFEST}


def test_starting_at_boot_keeps_main_and_the_profile_of_an_earlier_flash():
    edited = b"import sys; sys.path.insert(0, '/picomaze-1')\n" + MINE["main.py"]
    profile = firmware("ht16k33")["picomaze-1/profile.json"]
    before = installed() | MINE | {"main.py": edited, "picomaze-1/profile.json": profile}
    pico = Pico(before, panel=Ht16k33)
    pico.usb.read_until(b">>> ")
    assert "kept as main-saved-2.py" in pico.usb.exec("import picomaze_at_boot")
    after = {"main.py": MIP_MAIN, "main-saved-2.py": edited, "lib/picomaze/profile.json": profile}
    assert pico.files() == before | after

    pico = Pico(flash=pico.snapshot(), panel=Ht16k33).start()
    assert (pico.ask("list")["mazes"], pico.ask("info")["board"]) == (["mine"], "ht16k33")
    assert "kept" not in pico.usb.exec("import picomaze_at_boot")
    assert pico.files() == before | after


@pytest.mark.soak
def test_mip_and_flash_take_turns(tmp_path):
    def run(*argv):
        status, output = pico.usb.run_program(argv)
        assert status == 0, output

    def profile_at_boot():
        pico.run(300)  # for mpremote's reset
        status, output = pico.command("send", "info")
        assert (status, '"crash":null' in output) == (0, True), output
        return pico.ask("info")["board"]

    subprocess.run([*PICOMAZE, "build", "--out", tmp_path], check=True)
    pico = Pico(MINE)
    pico.usb.wait_for_connection()
    run(*MPREMOTE, "mip", "install", tmp_path / MANIFEST)
    assert pico.files() == MINE | installed()
    run(*AT_BOOT)
    assert profile_at_boot() == "max7219"

    for number, name in enumerate(["max7219-4in1", "ws2812"], 1):
        run(*PICOMAZE, "flash", "--board", name, "--port", "{port}")
        assert pico.files().items() >= bundle(load_profile(name), number=number).items()
        run(*AT_BOOT)
        assert profile_at_boot() == name
    run(*PICOMAZE, "flash", "--port", "{port}")
    assert pico.ask("info")["board"] == "ws2812"
    assert pico.files()["main-saved-2.py"] == MINE["main.py"]
