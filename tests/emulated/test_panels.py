"""Each driver, through a model of its panel that decodes the pins."""

import functools
import json

import pytest

from picomaze.drawing import pictures
from picomaze_host.profiles.pins import PIN_OF_GP, pin_label
from picomaze_host.profiles.profile import load_profile
from support.mounting import lit_of, turned, upright_test_picture
from support.oracles import FIRST, KNOWN, lit_by, lit_in
from support.panels import Bare, Ht16k33, Max7219, Ws2812
from support.pico import Pico

PATH_1, PATH_2 = KNOWN["first"]["paths"].values()
DRIVERS = ["max7219", "ht16k33", "ws2812", "bare"]


def shows_path(pico, moves):
    def path_lit():
        if isinstance(pico.panel, Ws2812):  # all but the walls, which are blue
            return {
                at
                for at, (red, green, blue) in pico.panel.colours.items()
                if blue < max(red, green)
            }
        return pico.panel.lit

    return pico.run(3000, lambda: path_lit() == lit_by(FIRST, moves))


def driven(profile, display=None, **options):
    """Only the driver and `screen`, at the REPL. `draw` shows a picture for one second."""
    pico = Pico.at_repl(profile=profile, **options)
    display = display or json.loads(load_profile(profile).to_json())["display"]
    pico.usb.exec(
        f"from picomaze.board.{display['driver']} import connect\n"
        "from picomaze.drawing.screen import Screen\n"
        f"display = connect({display})\n"
        "screen = Screen(display)\n"
        "def draw(picture, brightness=15, ink=6):\n"
        "    screen.adjust(0, brightness)\n"
        "    screen.show(bytearray([ink * (mark == 35) for mark in picture]), 1000)\n"
    )
    return pico


def interrupt(pico):
    pico.usb.write(b"\x03")
    assert b"KeyboardInterrupt" in pico.usb.read_until(b">>> ").splitlines()[-3]
    pico.run(10)


def still_running(pico):
    """What a bare matrix must give back, by the registers of the RP2040's data sheet."""
    dma = [
        f"DMA {n}" for n in range(12) if pico.mcu.read_uint32(0x5000_0010 + 0x40 * n) & 0x100_0001
    ]
    pio = ["PIO"] * (pico.mcu.read_uint32(0x5020_0000) & 0xF)
    is_bare = isinstance(pico.panel, Bare)
    return dma + pio + [f"GP{gp}" for gp in range(16) if is_bare and pico.level(gp) is not None]


def draw(pico, *arguments):
    pico.usb.exec(f"draw(*{arguments})")
    pico.run(10)


@pytest.mark.parametrize("profile", DRIVERS)
def test_the_paths_of_first_every_orientation_and_darkness_after_ctrl_c(profile):
    pico = Pico.running(profile=profile)
    assert shows_path(pico, PATH_1)
    pico.tap(load_profile(profile).buttons.next)
    assert shows_path(pico, PATH_2)
    pico.ask("test")
    for orientation in range(8):
        pico.ask(f"set orientation {orientation}")
        assert pico.shows(lit_of(turned(upright_test_picture((8, 8)), orientation)), 100), (
            orientation
        )
    interrupt(pico)
    assert pico.panel.lit == set()
    assert still_running(pico) == []


@pytest.mark.parametrize("profile", ["ht16k33-plain", "ws2812-serpentine", "bare-1088bs"])
def test_the_other_layouts(profile):
    pico = driven(profile)
    draw(pico, pictures.WRAPPED)
    assert pico.panel.lit == lit_in(pictures.WRAPPED)


def test_a_4_in_1_profile_of_format_1_still_lights_one_module_and_recovers_from_noise():
    stored = {"driver": "max7219", "clk": 18, "din": 19, "cs": 17, "modules": 4}
    pico = driven("max7219", stored, panel=functools.partial(Max7219, modules=4))
    for _ in range(2):
        pico.panel.scramble()
        draw(pico, pictures.TEST, 5)
        assert [pico.panel.module(n) for n in range(4)] == [
            lit_in(pictures.TEST),
            set(),
            set(),
            set(),
        ]
        assert pico.panel.registers[0][0x0A] == 5


def test_a_missing_ht16k33_is_named_and_retried_while_serial_works():
    pico = Pico.running(profile="ht16k33", panel=functools.partial(Ht16k33, address=0x72))
    status, output = pico.command("doctor")
    assert status == 1
    assert "no HT16K33 answers at 0x70 on SDA GP4 (pin 6), SCL GP5 (pin 7)" in output
    assert "something answers at 0x72" in output
    pico.panel.plug_in(0x70)
    pico.ask("test")
    assert pico.shows(lit_in(pictures.TEST), 1100)
    assert (pico.ask("info")["display_problem"], pico.panel.dimming) == (None, 8)
    pico.panel.plug_in(None)
    interrupt(pico)


def test_the_ht16k33_driver_knows_every_header_pin():
    pico = driven("ht16k33")
    code = f"from picomaze.board.ht16k33 import *\nfor gp in {[*PIN_OF_GP]}: print(pin_label(gp))"
    assert pico.usb.exec(code).splitlines() == [pin_label(gp) for gp in PIN_OF_GP]


def test_ws2812_timing_colours_and_current_cap():
    pico = driven("ws2812")
    draw(pico, pictures.BLOCK, 15)
    assert len(pico.panel.lit) == 64
    assert 270 < pico.panel.peak_ma <= 300
    assert all(240 <= ns <= 340 for ns in pico.panel.high_ns[0])
    assert all(650 <= ns <= 950 for ns in pico.panel.high_ns[1])

    def colour_of(ink):
        draw(pico, b"#" + b"." * 63, 0, ink)
        return pico.panel.colours[0, 0]

    wall, path, dead, start, end = colours = [colour_of(ink) for ink in range(1, 6)]
    assert len(set(colours)) == 5
    assert [colour.index(max(colour)) for colour in (end, start, wall)] == [0, 1, 2]
    assert (path[2], dead[1]) == (0, 0)


def test_a_bare_matrix_is_scanned_evenly_while_the_cpu_is_busy():
    pico = driven("bare")

    def share_lit(brightness):
        draw(pico, pictures.BLOCK, brightness)
        changes, lit_before, began = len(pico.panel.history), pico.panel.lit_samples, pico.ms
        pico.usb.exec(
            "import machine\n"
            "state = machine.disable_irq()\n"
            "for _ in range(10_000): pass\n"
            "machine.enable_irq(state)\n"
        )
        assert (len(pico.panel.history), len(pico.panel.lit)) == (changes, 64)
        return (pico.panel.lit_samples - lit_before) / 200 / (pico.ms - began)

    assert share_lit(0) < 0.15 < 0.8 < share_lit(15)
    assert pico.panel.most_rows_at_once == 1


def test_a_bare_matrix_starts_nothing_until_it_is_drawn_on_and_can_start_again():
    """So a Ctrl-C before the app's loop leaves nothing behind."""
    pico = driven("bare")
    for _ in range(2):
        assert still_running(pico) == []
        draw(pico, pictures.TEST)
        assert pico.panel.lit == lit_in(pictures.TEST)
        pico.usb.exec("display.close()")


@pytest.mark.soak
def test_a_bare_matrix_keeps_scanning_as_its_dma_channels_take_turns():
    pico = driven("bare")
    draw(pico, pictures.TEST)
    changes = len(pico.panel.history)
    pico.run(7500)
    assert (len(pico.panel.history), pico.panel.lit) == (changes, lit_in(pictures.TEST))


@pytest.mark.soak
def test_a_bare_matrix_is_scanned_again_after_a_soft_reset():
    pico = Pico.running(profile="bare", panel=Bare)
    pico.usb.write(b"\x03")
    pico.usb.read_until(b">>> ")
    assert pico.command("send", "test")[0] == 0
    assert pico.shows(lit_in(pictures.TEST), 100)
    assert pico.panel.most_rows_at_once == 1


def test_a_large_ws2812_panel_is_drawn_whole_under_its_cap():
    pico = driven("ws2812-16x16")
    art = pictures.WRAPPED * 4
    draw(pico, art)
    assert pico.panel.lit == {divmod(at, 16) for at, mark in enumerate(art) if mark == ord("#")}
    assert 370 < pico.panel.peak_ma <= 400
