"""The page, through Chromium's own navigator.serial, to real MicroPython on the emulated Pico."""

from playwright.sync_api import expect

from support import oracles
from support.oracles import FIRST, walk
from support.pico import NEXT, Pico

MAZE = ["S..#", ".#..", "...E"]


def test_a_maze_is_sent_lit_and_followed(user, site, scratch):
    page, pico, device = user.page, Pico.running(), scratch / "tty"
    first, second, *_ = oracles.recursive_paths(MAZE)
    page.goto(site.link(MAZE))
    user.sees_maze(MAZE)
    user.type("The maze's name", "first")
    user.click("Board")

    with pico.usb.plugged_in(device):
        page.evaluate("navigator.serial.requestPort().then(port => port.open({baudRate: 9600}))")
        user.click("Connect a Pico")
        expect(user.message).to_contain_text("The port is busy")
        page.evaluate("navigator.serial.requestPort().then(port => port.close())")

        user.click("Connect a Pico", "Send first to the Pico", "Cancel")
        expect(user.message).to_contain_text("Not sent")
        user.sees_maze(FIRST)
        user.click("Remove spiral", "Remove")
        expect(page.locator("#stored")).not_to_contain_text("spiral")
        user.click("Send first to the Pico", "Replace it")
        user.sees_maze(MAZE)
        user.sees_line(walk(MAZE, first))
    expect(user.message).to_contain_text("Lost the Pico: it was unplugged")
    user.sees_maze(MAZE)

    assert pico.shows(oracles.lit_by(MAZE, first))
    pico.resynchronise()
    assert pico.ask("get first")["rows"] == MAZE
    assert "spiral" not in pico.ask("list")["mazes"]

    pico.tap(NEXT)
    with pico.usb.plugged_in(device):
        user.click("Connect a Pico")
        expect(page.get_by_role("button", name="Disconnect")).to_be_visible()
        user.sees_line(walk(MAZE, second))
        user.click("← Previous")
        user.sees_line(walk(MAZE, first))
        user.click("Disconnect")
