"""What `picomaze.solve` returns: `solving` behind one door, with results that stay valid."""

from picomaze.solving.memory import PICO_LIMITS

PICO_SIDE = PICO_LIMITS.side  # the longest side of a maze that a Pico takes
