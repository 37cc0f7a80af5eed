"""All that touches hardware. Each panel's driver has `connect(profile)`, giving a `Display`."""

from picomaze.compat import micropython, ptr8


@micropython.viper
def row_bits(pixels: ptr8, row: int, bit_of_column: ptr8) -> int:
    """One row of a one-colour frame: the bits that the panel's wiring gives to its lit columns."""
    bits = 0
    for column in range(8):
        if pixels[(row << 3) + column]:
            bits |= 1 << bit_of_column[column]
    return bits
