"""Panels turned and mirrored by Pillow, as an oracle."""

from PIL import Image

from picomaze.drawing import pictures


def image_of(lit, size):
    image = Image.new("L", size)
    for row, column in lit:
        image.putpixel((column, row), 1)
    return image


def lit_of(image):
    return {divmod(at, image.width) for at, level in enumerate(image.tobytes()) if level}


def turned(image, orientation):
    mirrored = image.transpose(Image.Transpose.FLIP_LEFT_RIGHT) if orientation >= 4 else image
    return mirrored.rotate(-90 * orientation, expand=True)


def turned_back(image, orientation):
    upright = image.rotate(90 * orientation, expand=True)
    return upright.transpose(Image.Transpose.FLIP_LEFT_RIGHT) if orientation >= 4 else upright


def as_seen(lit, size, orientation, tiling=0):
    """What a person sees of a panel that needs those settings, when its driver lights `lit`."""
    wired, seen = image_of(lit, size), Image.new("L", size)
    for top in range(0, size[1], 8):
        strip = Image.new("L", (size[0], 8))
        for left in range(0, size[0], 8):
            module = wired.crop((left, top, left + 8, top + 8))
            strip.paste(turned_back(module, tiling % 8), (left, 0))
        seen.paste(strip.rotate(180) if tiling >= 8 and top % 16 else strip, (0, top))
    return turned_back(seen, orientation)


def upright_test_picture(size):
    image = Image.new("L", size)
    for art, corner in ((pictures.TEST, (0, 0)), (b"#" * 64, (8, 0)), (pictures.NO_PATH, (0, 8))):
        image.paste(Image.frombytes("L", (8, 8), bytes(mark == 35 for mark in art)), corner)
    return image
