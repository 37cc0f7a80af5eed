"""The lettering of pictures and sheets."""

from functools import cache

from PIL import ImageFont


@cache
def font(size: float) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """Pillow's own, which every system has. Each size is loaded once."""
    return ImageFont.load_default(size)
