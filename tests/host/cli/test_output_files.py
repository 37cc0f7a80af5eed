"""A command replaces only what picomaze wrote and nobody has edited."""

import errno
import os
from pathlib import Path

import pytest
import typer.testing
from PIL import Image, PngImagePlugin

from picomaze_host.cli import terminal
from support.uf2_images import fake_runtime

# By the file that it writes: a command, and options that make it write something different.
COMMANDS = {
    "out.png": (["solve", "maze.txt", "--image"], ["--limit", 1]),
    "out.gif": (["solve", "maze.txt", "--image"], ["--limit", 1]),
    "wiring.png": (["wiring", "--image"], ["--board", "ht16k33"]),
    "out.uf2": (["uf2", "--erase-board", "--runtime", "runtime.uf2", "--out"], ["--board", "bare"]),
}


@pytest.fixture
def write(picomaze):
    Path("maze.txt").write_text("S.\n.E\n")
    Path("runtime.uf2").write_bytes(fake_runtime("RPI_PICO"))
    return lambda name, *options: picomaze(*COMMANDS[name][0], name, *options)


@pytest.mark.parametrize("name", COMMANDS)
def test_only_picomazes_own_file_is_replaced_unasked(write, name):
    file = Path(name)
    file.write_bytes(b"mine")
    outcome = write(name)
    assert (outcome.status, "--replace" in outcome.err, file.read_bytes()) == (1, True, b"mine")
    assert write(name, "--replace").status == 0
    first = file.read_bytes()
    assert write(name, *COMMANDS[name][1]).status == 0
    assert file.read_bytes() not in (b"mine", first)


def test_a_picture_that_was_drawn_on_is_kept_though_its_comment_survives(write):
    write("out.png")
    with Image.open("out.png") as picture:
        picture.putpixel((0, 0), (1, 2, 3))
        comments = PngImagePlugin.PngInfo()
        comments.add_text("Comment", picture.text["Comment"])
        picture.save("out.png", pnginfo=comments)
    assert "--replace" in write("out.png").err


@pytest.mark.parametrize(("answer", "start"), [("n", b"mine"), ("y", b"\x89PNG")])
def test_a_person_is_asked(write, monkeypatch, answer, start):
    Path("out.png").write_bytes(b"mine")
    monkeypatch.setattr(terminal, "can_ask", lambda: True)
    with typer.testing.CliRunner().isolation(input=f"{answer}\n"):
        write("out.png")
    assert Path("out.png").read_bytes().startswith(start)


def test_a_link_is_followed_and_a_folder_is_refused(write):
    Path("out.png").symlink_to("elsewhere.png")
    write("out.png")
    assert (Path("out.png").is_symlink(), Path("elsewhere.png").is_file()) == (True, True)
    Path("out.gif").mkdir()
    assert "out.gif is not a file" in write("out.gif", "--replace").err


def test_a_full_disk_leaves_the_old_file(write, monkeypatch):
    def fsync(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    Path("out.png").write_bytes(b"mine")
    before = sorted(Path().iterdir())
    monkeypatch.setattr(os, "fsync", fsync)
    assert "No space left on device: 'out.png'" in write("out.png", "--replace").err
    assert (sorted(Path().iterdir()), Path("out.png").read_bytes()) == (before, b"mine")
