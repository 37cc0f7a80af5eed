"""Importing this runs the picomaze that mip installed. It returns only at Ctrl-C."""

import os

try:
    from picomaze.board import run
except ValueError:  # "incompatible .mpy"
    raise ImportError("this package needs MicroPython 1.23 to 1.29 on Arm; run: picomaze flash")

_FOLDER = "/lib/picomaze"
_PROFILE = "profile.json" if "profile.json" in os.listdir(_FOLDER) else "default-profile.json"

run(_FOLDER + "/" + _PROFILE)
