"""`flash FILE...` and `uf2 FILE...`. tests/emulated/test_install.py runs both on a Pico."""

from dataclasses import replace
from pathlib import Path

import pytest

from picomaze.solving.maze import Maze
from picomaze.starters import STARTERS
from picomaze_host.cli import flash, uf2
from picomaze_host.install import class_set
from picomaze_host.install.survey import Survey
from support.uf2_images import blank_flash, drop_on_drive, fake_runtime, files_in, mount

BLANK = Survey("rp2", "1.25.0", 6 | 3 << 8, [], {}, None, {}, "", "e660", 8192)
UF2 = ["uf2", "--out", "class.uf2", "--erase-board", "--runtime", "runtime.uf2"]


@pytest.fixture
def run_flash(picomaze, monkeypatch, virtual):
    """On the virtual board, as if it had just been installed on a Pico that held `names`."""
    monkeypatch.setattr(flash.firmware, "install", lambda *_: None)
    monkeypatch.setattr(flash, "restart", lambda _: None)

    def run(names, *words):
        monkeypatch.setattr(flash, "survey", lambda _: replace(BLANK, names=names))
        return picomaze("flash", "--port", virtual.port, *words)

    return run


def test_on_a_new_board_starters_give_way_alike_by_either_route(
    picomaze, run_flash, virtual, monkeypatch
):
    monkeypatch.setattr(class_set, "MAX_MAZES", 4)
    names = ["mine", "first"]
    for name in names:
        Path(name).write_text("101\n111\n")
    Path("runtime.uf2").write_bytes(fake_runtime("RPI_PICO"))
    monkeypatch.setattr(uf2, "bundle", lambda _: {})
    words = [*names, "--wall", "0", "--start", "0,2", "--exit", "0,0"]
    assert (run_flash([], *words).status, picomaze(*UF2, *words).status) == (0, 0)

    chip = blank_flash("RPI_PICO")
    assert drop_on_drive(Path("class.uf2").read_bytes(), "RPI_PICO", chip)
    files = files_in(mount(chip, "RPI_PICO"))
    expected = sorted(names + [name for name, _ in STARTERS[1:3]])
    assert sorted(path[6:] for path in files if path.startswith("mazes/")) == expected
    assert picomaze("list", "--port", virtual.port).out.split() == expected
    assert files["mazes/first"] == b"2x3\nE#S\n...\n"
    assert picomaze("download", "first", "--port", virtual.port).out == "E#S\n...\n"


def test_flash_replaces_a_stored_maze_only_when_told_to(picomaze, run_flash, virtual):
    virtual.load("first", Maze(["E.S"]))
    Path("week 1.txt").write_text("S.E\n")
    for option, status, held in (([], 1, "E.S\n"), (["--replace"], 0, "S.E\n")):
        outcome = run_flash(["mazes"], "week 1.txt", "--name", "first", *option)
        assert (outcome.status, "--replace" in outcome.err) == (status, not option)
        assert picomaze("download", "first", "--port", virtual.port).out == held


@pytest.mark.parametrize("command", [["flash", "--port", "absent"], UF2], ids=["flash", "uf2"])
@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["good.txt", "bad.txt"], "bad.txt: two starts"),
        (["good.txt", "wide.txt"], "wide is 1x65"),
        (["good.txt", "hundred.txt"], "there are 101 mazes"),
        (["--name", "mine"], "--name fits one maze, but there are 0"),
    ],
)
def test_mazes_are_checked_before_a_board_or_image_is_looked_for(picomaze, command, words, cause):
    Path("good.txt").write_text("S.E\n")
    Path("bad.txt").write_text("S.E\nS..\n")
    Path("wide.txt").write_text(f"S{'.' * 63}E\n")
    Path("hundred.txt").write_text("Maze\nS.\n#E\n\n" * 100)
    outcome = picomaze(*command, *words)
    assert (outcome.status, cause in outcome.err) == (1, True), outcome.err
