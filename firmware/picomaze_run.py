"""Importing this runs the picomaze that mip installed. It returns only at Ctrl-C."""

import os

from picomaze.app import App
from picomaze.board.pico import PicoBoard

_FOLDER = "/lib/picomaze"
_PROFILE = "profile.json" if "profile.json" in os.listdir(_FOLDER) else "default-profile.json"

App(PicoBoard(_FOLDER + "/" + _PROFILE)).run()
