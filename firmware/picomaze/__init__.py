"""The firmware. All but `board` runs on CPython too."""

VERSION = "1.0.0"
PROTOCOL = 1

# For all that is written but mazes: each write to the root folder would slow every import.
STATE_FOLDER = "picomaze-state"


class Refusal(Exception):
    """Something asked for cannot be done. The text names the cause and is fit to show a user."""
