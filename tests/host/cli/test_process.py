"""What needs a process of its own: closed pipes and Ctrl-C."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from picomaze_host.device.connection import connect

# Runs the command as its script does, without the time limits that a busy machine could reach.
PATIENT = """
from picomaze_host.cli.main import main
from picomaze_host.device import client
client.HELLO_SECONDS = client.REPLY_SECONDS = 600
main()
"""
INTERRUPTED = """
import signal, sys

class Finder:
    def find_spec(self, name, *_):
        if name == {module!r}:
            {interrupt}

class Attribute:
    def __set_name__(self, *_):
        signal.raise_signal(signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)
sys.meta_path.insert(0, Finder())
from picomaze_host.cli.main import main
main()
"""


@pytest.fixture
def unread(tmp_path, monkeypatch):
    """Runs the command into a pipe whose reader has left, and returns its exit status."""
    monkeypatch.chdir(tmp_path)
    reading, writing = os.pipe()
    os.close(reading)
    yield lambda *words: subprocess.call(
        [sys.executable, "-c", PATIENT, *words], stdout=writing, stderr=writing
    )
    os.close(writing)


def test_a_closed_pipe_does_not_cut_the_work_short(unread, virtual):
    for name in "abc":
        Path(f"{name}.txt").write_text("0 0\n1 0\n")  # its corners are assumed, in a remark
    assert unread("upload", "a.txt", "b.txt", "c.txt", "--port", virtual.port) == 0
    assert unread("download", "--out", "saved", "--port", virtual.port) == 0
    assert len(list(Path("saved").iterdir())) == 10
    assert unread("remove", "a", "b", "first", "--port", virtual.port) == 0
    with connect(virtual.port) as board:
        assert board.names() == [
            "c",
            "loops",
            "open",
            "spiral",
            "two-exits",
            "winding-15",
            "winding-31",
        ]


def test_solve_writes_its_picture_and_then_stops_with_its_reader(unread):
    Path("maze.txt").write_text("0 0\n1 0\n")
    assert (unread("solve", "maze.txt", "--image", "a.png"), Path("a.png").exists()) == (1, True)


@pytest.mark.parametrize(
    ("module", "interrupt"),
    [
        ("typer", "signal.raise_signal(signal.SIGINT)"),
        ("picomaze", "type('Class', (), {'attribute': Attribute()})"),
        ("picomaze_host.cli.new", "signal.raise_signal(signal.SIGINT)"),
    ],
)
def test_ctrl_c_during_start_up_prints_nothing(module, interrupt):
    code = INTERRUPTED.format(module=module, interrupt=interrupt)
    done = subprocess.run([sys.executable, "-c", code, "new"], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (130, "", "")
