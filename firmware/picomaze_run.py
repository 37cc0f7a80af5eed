"""Importing this runs the picomaze that mip installed. It returns only at Ctrl-C."""

import os

from picomaze.board import run

_FOLDER = "/lib/picomaze"
_PROFILE = "profile.json" if "profile.json" in os.listdir(_FOLDER) else "default-profile.json"

run(_FOLDER + "/" + _PROFILE)
