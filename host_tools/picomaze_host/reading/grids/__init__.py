"""Stage one: bytes to grids of symbols, with what the file states about each.

A module that needs a large library is imported only for a file of its kind.
"""

import re
from collections.abc import Callable

from picomaze import Refusal
from picomaze_host.reading.grid import Grid
from picomaze_host.reading.grids import lines, programs, published
from picomaze_host.reading.grids.pixels import Pixels
from picomaze_host.reading.grids.text import decode, is_text

MAX_BYTES = 1_000_000
_SVG = re.compile(r"(?:\s|<!--.*?-->|<(?:\?xml|!DOCTYPE svg)[^>]*+>)*+<svg\b", re.DOTALL)
_ONE_VALUE_A_LINE = re.compile(r"(?m)(?:^(?:0|-?[1-9]\d?) ?\n){8}")
_MAY_HOLD_ARRAY = re.compile(r"""[\[{]|[=(]\s*+[("'@`]|\(\n|\"\"\"|'''""")


def _by_pillow(data: bytes) -> Pixels:
    from picomaze_host.reading.grids import picture_file

    return picture_file.pixels_of(data)


def find_grids(data: bytes, decode_picture: Callable[[bytes], Pixels] = _by_pillow) -> list[Grid]:
    """Every grid in a file, in order; there is at least one."""
    if len(data) > MAX_BYTES:
        raise Refusal("too large: the limit for a file is 1 MB")
    if data.startswith(b"PK\3\4"):
        from picomaze_host.reading.grids import workbook

        return workbook.grids_in(data)
    if len(data) == 256 and max(data) < 16 and all(room & 4 for room in data[::16]):  # a south wall
        return [published.maz_grid(data)]
    text = decode(data)
    if not is_text(text):
        from picomaze_host.reading.grids import picture

        return [picture.grid_in(decode_picture(data))]
    if _SVG.match(text):
        raise Refusal("an SVG drawing is not read: export it as PNG")
    grids, is_program = published.grids_in(text), programs.is_program(text)
    if not grids and (is_program or _MAY_HOLD_ARRAY.search(text)):
        from picomaze_host.reading.grids import arrays

        grids = arrays.grids_in(text, is_program)
        if is_program and not grids:
            raise Refusal(programs.NO_GRID)
    if not grids and _ONE_VALUE_A_LINE.search(text):
        raise Refusal("each line holds one value: write a whole row on each line")
    grids = grids or lines.grids_in(text)
    if not grids:
        raise lines.why_no_grid(text)
    for grid in grids:
        published.apply_pacman_legend(grid)
        published.apply_micromouse_ends(grid, is_certain="o---o" in text)
    return grids
