# picomaze: `picomaze flash` writes this file, and replaces it at each update.
import sys

BUILD = "/picomaze-1"
sys.path.insert(0, BUILD)

from picomaze.app import App  # noqa: E402
from picomaze.board.pico import PicoBoard  # noqa: E402

App(PicoBoard(BUILD + "/profile.json")).run()
