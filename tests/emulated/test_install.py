"""From a blank Pico to lit paths, by the installed package and stock mpremote."""

import subprocess

import pytest

from picomaze_host.install.bundle import bundle
from picomaze_host.profiles.profile import load_profile
from support import installs
from support.bootsel_drive import images_on, make_drive
from support.chip import RUNTIME, TEARS, files_on
from support.download_site import download_site
from support.oracles import FIRST, KNOWN, lit_by
from support.panels import Ht16k33
from support.pico import MPREMOTE, NEXT, PICOMAZE, PREV, Pico, firmware

PATH_1, PATH_2 = KNOWN["first"]["paths"].values()
USERS_FILES = {
    "mazes/mine": b"1x3\nS.E\n",
    "picomaze-state/settings.json": b'{"orientation": 3}',
    "notes.txt": b"mine too",
}


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def test_the_wheel_takes_a_blank_pico_to_both_paths_of_first(tmp_path, monkeypatch):
    """The Pico begins in BOOTSEL mode: a folder is its drive, and it then runs what was written."""
    picomaze = installs.from_wheel(tmp_path)
    built = files_in(installs.check_commands_without_a_board(picomaze, tmp_path))
    pico = Pico()
    pico.usb.wait_for_connection()
    drive = make_drive(tmp_path / "drive")
    with download_site(monkeypatch, tmp_path / "cache") as site:
        site.offer("RPI_PICO", RUNTIME.read_bytes())
        words = ["flash", "--drive", drive, "--model", "RPI_PICO"]
        status, output = pico.command(*words, program=picomaze, cwd=tmp_path)
    assert (status, "is running and answers hello" in output) == (0, True), output
    assert images_on(drive) == [RUNTIME.read_bytes()]
    del built["package.json"]
    assert {p: data for p, data in pico.files().items() if not p.startswith("mazes/")} == built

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


@pytest.mark.parametrize("every", [7, pytest.param(1, marks=pytest.mark.soak)])
def test_an_update_from_a_git_install_survives_an_unplug_and_power_cuts(tmp_path, every):
    picomaze = installs.from_git(tmp_path)
    installs.check_commands_without_a_board(picomaze, tmp_path)
    pico, old = old_board()

    def flash(*words, **options):
        return pico.command("flash", *words, program=picomaze, cwd=tmp_path, **options)

    status, output = flash()
    assert (status, "--replace-main" in output, pico.flash_operations) == (1, True, 0)

    status, output = flash("--replace-main", unplug_when=lambda: pico.flash_operations > 25)
    assert (status, "run this again" in output, "Traceback" in output) == (1, True, False), output
    pico = Pico(flash=pico.snapshot(), panel=Ht16k33)
    pico.usb.wait_for_connection()

    new, outcomes = bundle(load_profile("ht16k33"), number=3), []

    def try_each_cut():
        for tear in TEARS if pico.flash_operations % every == 0 else ():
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


def test_the_uf2_image_boots_and_answers_hello(tmp_path):
    image = tmp_path / "picomaze.uf2"
    subprocess.run(
        [*PICOMAZE, "uf2", "--out", image, "--model", "RPI_PICO", "--runtime", RUNTIME], check=True
    )
    assert Pico(image=image).start().shows(lit_by(FIRST, PATH_1))


def test_a_board_without_picomaze_is_told_apart():
    pico = Pico()
    pico.usb.wait_for_connection()
    status, output = pico.command("list")
    assert (status, "runs MicroPython but not picomaze" in output) == (1, True)


@pytest.mark.soak
def test_mip_installs_a_built_folder(tmp_path):
    subprocess.run([*PICOMAZE, "build", "--out", tmp_path], check=True)
    pico = Pico(USERS_FILES)
    pico.usb.wait_for_connection()
    status, output = pico.usb.run_program([*MPREMOTE, "mip", "install", tmp_path / "package.json"])
    assert status == 0, output
    assert pico.files() == firmware() | USERS_FILES
    assert pico.command("list") == (0, "mine\n")
