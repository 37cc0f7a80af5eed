"""Mazes larger than the matrix, on the whole firmware."""

import random

import pytest

from support import large_mazes, oracles
from support.pico import NEXT, PREV


def is_view_of(lit, trail):
    """Whether `lit` is a window on `trail` that has its last cell in view."""
    corners = ((trail[-1][0] - row, trail[-1][1] - column) for row, column in lit)
    return any(oracles.in_window(trail, corner) == lit for corner in corners)


def check_the_path_grows_from(pico, trail, fork):
    """Each frame on the SPI bus shows a few more cells, until the exit is among them."""
    grown = [fork]  # all that the frames so far can mean
    for _ in range(100):
        counts = range(min(grown), min(max(grown) + 6, len(trail)) + 1)
        grown = [count for count in counts if is_view_of(pico.panel.lit, trail[:count])]
        assert grown
        if len(trail) in grown:
            return
        pico.skip(200)
    raise AssertionError("the path never reached the exit")


def check_presses_light_the_paths(pico, rows):
    first, second = (oracles.walk(rows, moves) for moves in oracles.recursive_paths(rows)[:2])
    fork = next(at for at, cell in enumerate(first) if cell != second[at])
    for gpio, trail in ((NEXT, second), (PREV, first)):
        pico.skip(500)
        assert pico.press_to_leds_ms(gpio) <= 40
        check_the_path_grows_from(pico, trail, fork)


def test_a_micromouse_file_is_uploaded_and_its_paths_are_followed(pico, tmp_path):
    rows = large_mazes.contest_rows(random.Random(4), 31, 8)
    (tmp_path / "mouse.txt").write_text(large_mazes.as_micromouse(rows))
    status, output = pico.command("upload", tmp_path / "mouse.txt")
    assert (status, pico.files()["mazes/mouse"].decode().split()[1:]) == (0, rows), output
    assert pico.ask("count")["total"] == len(oracles.recursive_paths(rows))
    check_presses_light_the_paths(pico, rows)
    pico.ask("del mouse")


@pytest.mark.soak
def test_a_host_that_sends_the_largest_mazes_and_never_reads_stalls_nothing(pico):
    rows = large_mazes.FILLED_64
    pico.usb.set_reading(False)
    pico.usb.write(f"put largest 64x64 {'/'.join(rows)}\nget largest\n".encode() * 4)
    presses = 0
    while pico.usb.unsent:
        pico.tap(NEXT)
        presses += 1
        pico.skip(500)
        assert presses < 200
    pico.usb.set_reading(True)
    pico.resynchronise()
    assert pico.ask("get largest")["rows"] == rows
    assert pico.ask("info")["crash"] is None
    pico.ask("del largest")
