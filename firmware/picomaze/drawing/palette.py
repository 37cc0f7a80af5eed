"""The colour of each ink of `frame`, for colour panels and for the host's pictures."""

from picomaze.drawing.frame import FARTHEST, NEAREST

_NAMED = (
    (0, 0, 0),  # OFF
    (16, 32, 144),  # WALL
    (255, 176, 0),  # PATH
    (128, 0, 112),  # DEAD
    (0, 255, 48),  # START
    (255, 0, 0),  # EXIT
    (192, 192, 192),  # SIGN
)


def _shade(ink: int) -> tuple[int, int, int]:
    """Return a colour of the gradient, which runs from green through yellow to red."""
    along = 510 * (ink - NEAREST) // (FARTHEST - NEAREST)
    return min(along, 255), min(510 - along, 255), 0


_GRADIENT = [_shade(ink) for ink in range(NEAREST, FARTHEST + 1)]
_TRAIL = [(136 + 17 * step, 40 + 27 * step, 0) for step in range(8)]  # from brown to yellow

# Red, green and blue at 3 * ink.
PALETTE = b"".join([bytes(colour) for colour in list(_NAMED) + _GRADIENT + _TRAIL])
del _GRADIENT, _TRAIL  # they take heap
