"""Works out how a panel is mounted, from what a person sees of the test picture."""

from dataclasses import dataclass
from itertools import product

from picomaze.drawing import pictures
from picomaze.drawing.frame import Frame
from picomaze.drawing.screen import orient
from picomaze.drawing.signs import paint_test
from picomaze.settings import HIGHEST

Sketch = tuple[str, ...]  # rows of marks

_ORIENTATIONS = range(HIGHEST["orientation"] + 1)
_LIT_IN_F = pictures.TEST.count(b"#")
_MARK_BY_LIT = {_LIT_IN_F: "F", 64: "#", pictures.NO_PATH.count(b"#"): "X", 0: "."}


@dataclass(frozen=True)
class Mounting:
    """The settings under which a panel looks right."""

    orientation: int
    tiling: int


@dataclass(frozen=True)
class Look:
    letter: Sketch  # the F, an LED to a mark
    modules: Sketch  # the whole panel, an 8x8 to a mark


def looks(width: int, height: int, orientation: int, tiling: int | None) -> dict[Mounting, Look]:
    """For each way that the panel may be mounted, how the test picture looks under these settings.

    `tiling` is None for a panel that has none. The plainest mountings come first.
    """
    frame = Frame(False, *_upright_size(width, height, orientation))
    paint_test(frame)
    leds = _oriented(frame.pixels, width, height, Mounting(orientation, tiling or 0))
    tilings = range(1 if tiling is None else HIGHEST["tiling"] + 1)
    mountings = [Mounting(o, t) for t, o in product(tilings, _ORIENTATIONS)]
    return {mounting: _look(leds, width, height, mounting) for mounting in mountings}


def letters() -> list[Sketch]:
    """The F in each of its eight looks, the upright one first."""
    return [looks(8, 8, turn, None)[Mounting(0, 0)].letter for turn in _ORIENTATIONS]


def _upright_size(width: int, height: int, orientation: int) -> tuple[int, int]:
    return (height, width) if orientation % 2 else (width, height)


def _oriented(pixels: bytearray | list[int], width: int, height: int, by: Mounting) -> list[int]:
    leds = [0] * len(pixels)
    orient(leds, pixels, width, height, by.orientation, by.tiling)
    return leds


def _look(leds: list[int], width: int, height: int, mounting: Mounting) -> Look:
    places = _oriented(list(range(len(leds))), width, height, mounting)
    seen = dict(zip(places, leds, strict=True))
    across, down = _upright_size(width, height, mounting.orientation)

    def module(top: int, left: int) -> Sketch:
        firsts = (row * across + left for row in range(top, top + 8))
        return tuple("".join(".#"[seen[at + n] > 0] for n in range(8)) for at in firsts)

    def mark(sketch: Sketch) -> str:
        return _MARK_BY_LIT["".join(sketch).count("#")]

    grid = [[module(top, left) for left in range(0, across, 8)] for top in range(0, down, 8)]
    (letter,) = (sketch for row in grid for sketch in row if mark(sketch) == "F")
    return Look(letter, tuple("".join(map(mark, row)) for row in grid))
