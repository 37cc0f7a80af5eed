"""From a blank Pico to lit paths, by the installed package and stock mpremote."""

import functools
import json
import lzma
import subprocess
from pathlib import Path

import pytest

from picomaze.starters import STARTERS
from picomaze_host.install.bundle import bundle
from picomaze_host.profiles.profile import Profile, load_profile
from support import installs
from support.bootsel_drive import images_on, make_drive
from support.chip import RUNTIME, TEARS, files_on
from support.download_site import download_site
from support.oracles import FIRST, KNOWN, lit_by
from support.panels import Ht16k33
from support.pico import NEXT, PICOMAZE, PREV, Pico, firmware

PATH_1, PATH_2 = KNOWN["first"]["paths"].values()
RELEASED = Path(__file__).with_name("released")
USERS_FILES = {
    "mazes/mine": b"1x3\nS.E\n",
    "picomaze-state/settings.json": b'{"orientation": 3}',
    "notes.txt": b"mine too",
}


def class_set(folder):
    """One has a starter's name, and the last is not the first by name."""
    (folder / "loops.txt").write_text("S.E\n")
    (folder / "\u00e9cole 1.csv").write_text("S,0,1\n1,0,E\n")
    return [folder / "loops.txt", folder / "\u00e9cole 1.csv"]


def check_holds_the_class_set(pico):
    assert pico.ask("status")["maze"] == "\u00e9cole-1"
    assert pico.shows(lit_by(["S.#", "#.E"], "RDR"), 20_000)
    assert pico.ask("list")["mazes"] == sorted([*dict(STARTERS), "\u00e9cole-1"])
    assert (pico.ask("get loops")["rows"], pico.ask("get first")["rows"]) == (["S.E"], FIRST)
    files = pico.files()
    assert json.loads(files.pop("picomaze-state/settings.json")) == {"maze": "\u00e9cole-1"}
    assert {p: d for p, d in files.items() if not p.startswith("mazes/")} == firmware()


def test_the_wheel_takes_a_blank_pico_to_both_paths_of_first(tmp_path, monkeypatch):
    """The Pico begins in BOOTSEL mode: a folder is its drive, and it then runs what was written."""
    picomaze = installs.from_wheel(tmp_path)
    (tmp_path / "first.txt").write_text("\n".join(FIRST))
    pico = Pico()
    pico.usb.wait_for_connection()
    drive = make_drive(tmp_path / "drive")
    with download_site(monkeypatch, tmp_path / "cache") as site:
        site.offer("RPI_PICO", RUNTIME.read_bytes())
        words = ["flash", "--drive", drive, "--model", "RPI_PICO", *class_set(tmp_path)]
        status, output = pico.command(*words, program=picomaze, cwd=tmp_path)
    assert (status, "is running and answers hello" in output) == (0, True), output
    assert images_on(drive) == [RUNTIME.read_bytes()]
    check_holds_the_class_set(pico)

    pico.ask("del first")
    status, output = pico.command("upload", "first.txt", program=picomaze, cwd=tmp_path)
    assert (status, pico.files()["mazes/first"].split()[1:]) == (0, [row.encode() for row in FIRST])
    assert pico.shows(lit_by(FIRST, PATH_1))
    for gpio, moves, index in ((NEXT, PATH_2, 2), (PREV, PATH_1, 1)):
        pico.tap(gpio)
        assert pico.shows(lit_by(FIRST, moves))
        assert pico.ask("status")["index"] == index


def old_board():
    """Its main.py has been edited, and its profile is not the default."""
    old = firmware("ht16k33") | {"main.py": firmware()["main.py"] + b"# my own note\n"}
    pico = Pico(old | USERS_FILES, panel=Ht16k33)
    pico.usb.wait_for_connection()
    return pico, old


def check_wholly_old_or_new(flash, old, new):
    """True if new."""
    files = files_on(flash)
    is_new = files["main.py"] == new["main.py"]
    expected = (new if is_new else old) | USERS_FILES
    assert [path for path in expected if files.get(path) != expected[path]] == []
    assert not is_new or old["main.py"] in files.values()
    return is_new


@pytest.mark.soak
def test_an_update_survives_an_unplug_and_power_cuts():
    pico, old = old_board()

    def flash(*words, **options):
        return pico.command("flash", *words, **options)

    status, output = flash()
    assert (status, "--replace-main" in output, pico.flash_operations) == (1, True, 0)

    status, output = flash("--replace-main", unplug_when=lambda: pico.flash_operations > 25)
    assert (status, "run this again" in output, "Traceback" in output) == (1, True, False), output
    pico = Pico(flash=pico.snapshot(), panel=Ht16k33)
    pico.usb.wait_for_connection()

    new, outcomes = bundle(load_profile("ht16k33"), number=3), []

    def try_each_cut():
        for tear in TEARS:
            outcomes.append(check_wholly_old_or_new(pico.after_cut(tear, len(outcomes)), old, new))

    pico.on_flash_operation = try_each_cut
    status, output = flash("--replace-main")
    assert status == 0, output
    print(f"{len(outcomes)} cuts, {sum(outcomes)} of them after the commit")
    assert set(outcomes) == {False, True}
    backups = {f"main-saved-{number}.py": old["main.py"] for number in (1, 2)}
    assert pico.files() == new | USERS_FILES | backups


@pytest.mark.soak
@pytest.mark.parametrize("moment", ["just before the commit", "just after the commit"])
def test_a_second_flash_finishes_the_job(moment):
    pico, old = old_board()
    new, cuts = bundle(load_profile("ht16k33"), number=2), {}

    def keep_the_nearest_cuts():
        cut = pico.after_cut("torn")
        if check_wholly_old_or_new(cut, old, new):
            cuts.setdefault("just after the commit", cut)
        else:
            cuts["just before the commit"] = cut

    pico.on_flash_operation = keep_the_nearest_cuts
    assert pico.command("flash", "--replace-main")[0] == 0
    pico = Pico(flash=cuts[moment], panel=Ht16k33).start()
    assert pico.ask("list")["mazes"] == ["mine"]
    assert pico.command("flash", "--replace-main")[0] == 0
    files = {path: data for path, data in pico.files().items() if "main-saved" not in path}
    assert files == bundle(load_profile("ht16k33"), number=3) | USERS_FILES


def test_the_uf2_image_boots_with_its_mazes(tmp_path):
    image = tmp_path / "picomaze.uf2"
    words = ["uf2", "--out", image, "--erase-board", "--runtime", RUNTIME, *class_set(tmp_path)]
    subprocess.run([*PICOMAZE, *words], check=True)
    check_holds_the_class_set(Pico(image=image).start())


def test_a_board_without_picomaze_is_told_apart():
    pico = Pico()
    pico.usb.wait_for_connection()
    status, output = pico.command("list")
    assert (status, "runs MicroPython but not picomaze" in output) == (1, True)


@pytest.mark.parametrize(
    ("release", "its_own_file", "more_mazes"),
    [
        ("1.0.0", "pico.mpy", []),
        ("2.0.0", "modes/path_mode.mpy", ["wide", "winding-15", "winding-31"]),
    ],
)
def test_a_board_flashed_by_a_release_is_updated_with_no_question_and_nothing_changed(
    release, its_own_file, more_mazes
):
    """Every later release must pass this. See released/README.md."""
    packed = (RELEASED / f"{release}.littlefs.xz").read_bytes()
    flash = Pico().snapshot()[:0xA0000] + lzma.decompress(packed)
    pico = Pico(flash=flash, panel=functools.partial(Ht16k33, address=0x71, shifted=False))
    old = pico.start().files()
    assert f"picomaze-1/picomaze/{its_own_file}" in old

    status, output = pico.command("flash")
    assert status == 0, output
    profile = Profile.from_json(old["picomaze-1/profile.json"].decode())
    kept = {path: data for path, data in old.items() if not path.startswith("picomaze-1/")}
    assert pico.files() == kept | bundle(profile, number=2)
    assert (
        json.loads(profile.to_json()).items() >= json.loads(old["picomaze-1/profile.json"]).items()
    )

    names = ["first", "loops", "mine", "open", "two-exits", *more_mazes, "\u8ff7\u5bab"]
    assert pico.ask("list")["mazes"] == names
    assert pico.ask("get mine")["rows"] == ["S..#", ".#..", "...E"]
    state = pico.ask("status") | pico.ask("info")
    settings = {"maze": "mine", "mode": "shortest", "order": "RDLU", "orientation": 2}
    assert state.items() >= (settings | {"board": "desk", "problems": [], "crash": None}).items()
    assert (pico.panel.dimming, bool(pico.panel.lit)) == (11, True)
