"""A picture file's pixels, by Pillow."""

import io
import warnings
from typing import cast

from PIL import Image, ImageOps, UnidentifiedImageError

from picomaze import Refusal
from picomaze_host.reading.grids.pixels import MOST_PIXELS_A_SIDE, Pixels

_TOO_LARGE = "too large: the limit is 4096 pixels a side for PNG and RGB JPEG, or else 2048"


def pixels_of(data: bytes) -> Pixels:
    image = _decode(data)

    def row(y: int) -> bytes:
        return image.crop((0, y, image.width, y + 1)).convert("RGBA").tobytes()

    return Pixels(image.width, image.height, row)


def _decode(data: bytes) -> Image.Image:
    """The picture laid on white. Its size is checked from the header, before any pixel is read."""
    try:
        with warnings.catch_warnings(action="ignore"):
            image: Image.Image = Image.open(io.BytesIO(data))
            if image.format == "EPS":  # a program, which Pillow would have Ghostscript run
                raise UnidentifiedImageError
            is_lean = image.format in ("PNG", "JPEG") and image.mode != "CMYK"
            # Other decoders hold several copies.
            if max(image.size) > MOST_PIXELS_A_SIDE // (1 if is_lean else 2):
                raise Image.DecompressionBombError
            ImageOps.exif_transpose(image, in_place=True)
            if image.mode[0] in "IF":
                image = _in_eight_bits(image)
            if not image.has_transparency_data:
                return image if image.mode == "RGB" else image.convert("RGB")
            paper = Image.new("RGB", image.size, "white")
            for top in range(0, image.height, 256):  # in strips, to spare memory
                strip = image.crop((0, top, image.width, top + 256)).convert("RGBA")
                paper.paste(strip, (0, top), strip)
            return paper
    except UnidentifiedImageError as error:
        raise Refusal(
            "not a picture, an .xlsx workbook, or text in the UTF-8 or UTF-16 encoding"
        ) from error
    except Image.DecompressionBombError as error:
        raise Refusal(_TOO_LARGE) from error
    except Exception as error:  # each decoder has errors of its own
        raise Refusal(f"the picture is damaged: {error}") from error


def _in_eight_bits(grey: Image.Image) -> Image.Image:
    """Pillow would clip deeper greys. Their range is seldom stated, so the lightest is white."""
    grey = grey if grey.mode == "I;16" else grey.convert("F")  # the two that it can scale
    scale = 255 / (cast(float, grey.getextrema()[1]) or 1)
    return grey.point(lambda shade: shade * scale).convert("L")
