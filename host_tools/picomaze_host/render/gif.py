"""An animated GIF, encoded as its frames are made, with only the pixels that change."""

from collections.abc import Callable, Iterator
from itertools import islice

from PIL import GifImagePlugin, Image, ImageChops

MOST_FRAMES = 3000

_UNCHANGED = 255  # transparent


def gif_of(
    frames: Iterator[tuple[Image.Image, int]], palette: list[int], tell: Callable[[str], None]
) -> bytes:
    """Each frame is a grey picture of indexes into the palette, with its time in ms."""
    chunks: list[bytes] = []
    before = None
    for image, ms in islice(frames, MOST_FRAMES):
        if not before:
            header = image.copy()
            header.putpalette(palette + [0] * (3 * 256 - len(palette)))
            chunks += GifImagePlugin.getheader(header, info={"loop": 0, "optimize": False})[0]
        chunks += _frame(image, before, ms)
        before = image
    if next(frames, None):
        tell(f"The animation is cut short at {MOST_FRAMES:,} frames.")
    return b"".join([*chunks, b";"])


def _frame(image: Image.Image, before: Image.Image | None, ms: int) -> list[bytes]:
    left = top = 0
    if before:
        changed = ImageChops.difference(image, before)
        left, top, _, _ = box = changed.getbbox() or (0, 0, 1, 1)
        image = image.crop(box)
        image.paste(_UNCHANGED, mask=changed.crop(box).point([255] + [0] * 255))
    options = {"duration": ms, "transparency": _UNCHANGED, "disposal": 1}
    return GifImagePlugin.getdata(image, (left, top), **options)
