"""`picomaze setup`: orientation, brightness and a check of each button."""

import time

import typer
from rich.columns import Columns
from rich.text import Text

from picomaze import Refusal
from picomaze.buttons import NAMES
from picomaze.drawing import pictures
from picomaze.drawing.screen import orient
from picomaze.settings import HIGHEST
from picomaze_host.cli.options import PortOption
from picomaze_host.cli.terminal import ask_number, out, say
from picomaze_host.device.client import Client
from picomaze_host.device.connection import connect

PRESS_SECONDS = 20.0

_ORIENTATIONS = range(HIGHEST["orientation"] + 1)


def setup(port: PortOption = None) -> None:
    """Turn the picture the right way up, set its brightness, and check each button."""
    with connect(port) as board:
        info = board.request("info")
        if info["display_problem"]:
            raise Refusal(f"{info['display_problem']}. Check it against: picomaze wiring")
        mode = board.request("status")["mode"]
        board.request("test")
        try:
            _set_orientation(board, info["orientation"])
            _set_brightness(board, info["brightness"])
            faults = [fault for name in NAMES if (fault := _check_button(board, name))]
        finally:
            board.request(f"mode {mode}")  # ends the test picture, and undoes the presses
    if faults:
        raise Refusal("; ".join(faults) + ". Check the buttons against: picomaze wiring")
    say("All is well, and saved on the board. Next: picomaze upload FILE")


def corrected(orientation: int, seen: int) -> int:
    """The orientation that looks upright, given that under `orientation` it looks like `seen`."""
    pixels = bytes(range(64))
    return next(
        candidate
        for candidate in _ORIENTATIONS
        if _oriented(_oriented(pixels, seen), candidate) == _oriented(pixels, orientation)
    )


def _oriented(pixels: bytes, orientation: int) -> bytes:
    turned = bytearray(64)
    orient(turned, bytearray(pixels), orientation)
    return bytes(turned)


def _set_orientation(board: Client, orientation: int) -> None:
    say("Hold the board as you will use it. It shows a picture, and now and then every LED.\n")
    sketches = []
    for seen in _ORIENTATIONS:
        art = _oriented(pictures.TEST, seen).decode()
        rows = [" ".join(art[at : at + 8]) for at in range(0, 64, 8)]
        sketch = Text("\n".join([f"{seen + 1}:", *rows, ""]))
        sketch.highlight_words(["#"], "bold red")
        sketches.append(sketch)
    out.print(Columns(sketches, padding=(0, 4)))
    answer = ask_number("Which do you see? 0 for none of them", 0, len(sketches))
    if not answer:
        raise Refusal(
            "if the panel is dark or all lit, check it against: picomaze wiring. If the picture "
            "is scrambled or shifted, the panel has another layout: picomaze flash --board PROFILE"
        )
    board.request(f"set orientation {corrected(orientation, answer - 1)}")
    say("The board should now show picture 1.")


def _set_brightness(board: Client, brightness: int) -> None:
    while True:
        question = "Type a brightness to try, or Enter to keep this one"
        chosen = ask_number(question, 0, HIGHEST["brightness"], default=brightness)
        if chosen == brightness:
            return
        brightness = board.request(f"set brightness {chosen}")["brightness"]


def _check_button(board: Client, name: str) -> str | None:
    """What is wrong with it, if anything."""
    before = board.request("info")
    if name in before["stuck"]:
        return f"{name.upper()} reads as always pressed"
    typer.echo(f"Press {name.upper()} ... ", nl=False)
    deadline = time.monotonic() + PRESS_SECONDS
    pressed: list[str] = []
    while not pressed and time.monotonic() < deadline:
        time.sleep(0.1)
        presses = board.request("info")["presses"]
        pressed = [other for other in NAMES if presses[other] > before["presses"][other]]
    say("good" if pressed == [name] else "wrong")
    if not pressed:
        return f"{name.upper()} does nothing"
    return None if pressed == [name] else f"{name.upper()} is wired as {'+'.join(pressed).upper()}"
