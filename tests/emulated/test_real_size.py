"""Mazes larger than the matrix, on the whole firmware."""

import math
import random

import pytest

from picomaze.modes import MODE_NAMES
from support import large_mazes, oracles
from support.pico import NEXT, PREV, START_APP, Pico

PICO_W_HEAP = 188 * 1024  # with MicroPython 1.23: the least of any supported board


def cells_shown(lit, trail, at_least):
    """The fewest cells of `trail`, from `at_least`, that light just `lit` with the last in view."""
    for count in range(at_least, len(trail) + 1):
        for row, column in lit:
            corner = trail[count - 1][0] - row, trail[count - 1][1] - column
            if oracles.in_window(trail[:count], corner) == lit:
                return count
    raise AssertionError(f"{sorted(lit)} is no view of the path")


def check_the_path_grows_from(pico, trail, fork):
    """Frames are read off the SPI bus until the exit is in view."""
    shown = cells_shown(pico.panel.lit, trail, fork)
    assert shown <= fork + 3
    while shown < len(trail) - 3:
        pico.skip(200)
        before, shown = shown, cells_shown(pico.panel.lit, trail, shown)
        assert shown - before <= 6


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
def test_the_largest_mazes_work_in_every_mode_with_the_heap_of_a_pico_w():
    names = {f"mazes/{number:032}": b"1x2\nSE\n" for number in range(99)}
    pico = Pico.at_repl(names)
    pico.usb.start(
        "import gc\ngc.collect()\n"
        f"ballast = bytearray(gc.mem_alloc() + gc.mem_free() - {PICO_W_HEAP})\n"
        f"{START_APP}app.run()"
    )
    largest = large_mazes.corridor_rows(random.Random(1), 64, 64, 12)
    for rows in (large_mazes.OPEN_64, largest, large_mazes.MANY_EXITS_64, large_mazes.FILLED_64):
        for name in MODE_NAMES:
            assert pico.ask(f"mode {name}")["ok"]
            assert pico.put("largest", rows)["ok"]
            assert pico.ask("next")["ok"]
        assert pico.ask("get largest")["rows"] == rows
    pico.ask("mode shortest")
    pico.put("largest", large_mazes.OPEN_64)
    assert pico.ask("count")["total"] == math.comb(126, 63)
    info = pico.ask("info")
    print("heap free:", info["memory_free"])
    assert info["crash"] is None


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
