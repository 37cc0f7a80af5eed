import io
import itertools
import json
import sys

import pytest
from PIL import Image

from picomaze.drawing import pictures
from picomaze_host.cli import setup
from picomaze_host.sim import virtual_board

TAPS = {
    "PREV": virtual_board.TAP_PREV,
    "MODE": virtual_board.TAP_MODE,
    "NEXT": virtual_board.TAP_NEXT,
}
UPRIGHT = Image.frombytes("L", (8, 8), pictures.TEST)


def turned(image, orientation):
    mirrored = image.transpose(Image.Transpose.FLIP_LEFT_RIGHT) if orientation >= 4 else image
    return mirrored.rotate(-90 * orientation)


@pytest.mark.parametrize(("mounting", "orientation"), list(itertools.product(range(8), repeat=2)))
def test_one_answer_sets_any_panel_upright(mounting, orientation):
    looks = turned(turned(UPRIGHT, orientation), mounting)
    (seen,) = (number for number in range(8) if turned(UPRIGHT, number) == looks)
    assert turned(turned(UPRIGHT, setup.corrected(orientation, seen)), mounting) == UPRIGHT


@pytest.fixture
def run_setup(picomaze, virtual, monkeypatch):
    """A person who types `answers`, and whose buttons are wired as in `taps`."""

    def run(answers, taps):
        monkeypatch.setattr(sys, "stdin", io.StringIO(answers))
        monkeypatch.setattr(
            setup.typer, "echo", lambda text, nl: virtual.perform(taps[text.split()[1]])
        )
        return picomaze("setup", "--port", virtual.port)

    return run


def test_setup_saves_what_the_person_chose(run_setup, picomaze, virtual):
    assert run_setup("9\n2\n4\n\n", TAPS).status == 0
    info = json.loads(picomaze("send", "info", "--port", virtual.port).out)
    assert (info["orientation"], info["brightness"], virtual.status()["mode"]) == (3, 4, "all")


def test_setup_names_swapped_and_dead_buttons(run_setup, monkeypatch):
    swapped = TAPS | {"PREV": TAPS["NEXT"], "NEXT": TAPS["PREV"]}
    assert "PREV is wired as NEXT; NEXT is wired as PREV" in run_setup("1\n\n", swapped).err
    monkeypatch.setattr(setup, "PRESS_SECONDS", 0.1)
    assert "MODE does nothing" in run_setup("1\n\n", dict.fromkeys(TAPS, ())).err


def test_setup_advises_when_no_picture_fits(run_setup):
    assert "another layout" in run_setup("0\n", TAPS).err


def test_doctor_passes_a_sound_board_and_finds_a_damaged_maze(picomaze, virtual):
    outcome = picomaze("doctor", "--port", virtual.port)
    assert (outcome.status, "PROBLEM" in outcome.out) == (0, False)
    virtual._board.files.contents["mazes/spiral"] = b"1x2\nS.\n"
    outcome = picomaze("doctor", "--port", virtual.port)
    assert (outcome.status, "'spiral' is damaged: no exit" in outcome.out) == (1, True)


def test_doctor_says_what_to_do_without_a_board(picomaze):
    outcome = picomaze("doctor", "--port", "gone")
    assert (outcome.status, "there is no port gone" in outcome.out) == (1, True)
