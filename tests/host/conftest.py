import sys
from dataclasses import dataclass

import pytest

from picomaze_host.cli.main import main
from picomaze_host.sim.virtual_board import VirtualBoard


@dataclass
class Outcome:
    status: int
    out: str
    err: str


@pytest.fixture
def picomaze(tmp_path, monkeypatch, capsys):
    """Runs the command in this process, in a scratch folder."""
    monkeypatch.chdir(tmp_path)

    def run(*words):
        monkeypatch.setattr(sys, "argv", ["picomaze", *map(str, words)])
        with pytest.raises(SystemExit) as stop:
            main()
        return Outcome(stop.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture
def virtual():
    with VirtualBoard() as board:
        yield board
