"""Colours as symbols, under names that `--wall` takes."""

from collections import Counter
from colorsys import rgb_to_hsv
from math import dist

from picomaze import Refusal

Colour = tuple[int, ...]  # red, green and blue
_HUES = ["red", "orange", "yellow", *["green"] * 3, "cyan", "blue", "blue", *["purple"] * 2, "pink"]
_SAME_WITHIN = 70  # what JPEG and smoothing make of one colour
_MOST_COLOURS = 12


def names_for(counts: Counter[Colour]) -> dict[Colour, str]:
    """Shades of one colour share a name. A second blue is `blue2`."""
    kinds: dict[Colour, str] = {}
    names = {}
    for colour, _ in counts.most_common():
        name = name_of(colour)
        kind = next((kind for kind in kinds if dist(kind, colour) < _SAME_WITHIN), None)
        if name in ("black", "white") or not kind:
            taken = sum(other.startswith(name) for other in kinds.values())
            is_second = taken and name not in ("black", "white")
            names[colour] = f"{name}{taken + 1}" if is_second else name
            if not kind:
                kinds[colour] = names[colour]
        else:
            names[colour] = kinds[kind]
        if len(kinds) > _MOST_COLOURS:
            raise Refusal(f"the cells have over {_MOST_COLOURS} colours: give the walls just one")
    return names


def name_of(colour: Colour) -> str:
    if max(colour) < 80:
        return "black"
    if min(colour) > 215:
        return "white"
    hue, saturation, _ = rgb_to_hsv(*colour)
    return "grey" if saturation < 0.2 else _HUES[round(hue * 12) % 12]
