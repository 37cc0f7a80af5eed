"""The lettering of pictures and sheets."""

import math
from functools import cache

from PIL import ImageFont


@cache
def font(size: float) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """Pillow's own font, which every system has. Each size is loaded once."""
    return ImageFont.load_default(size)


def axis_numbers(count: int, first: int, cell_pixels: int) -> range:
    """Which of `count` rows or columns, numbered from `first`, have room to show their numbers."""
    every = 1 if cell_pixels >= 30 else 5 * math.ceil(12 / cell_pixels)
    return range(-first % every, count, every)
