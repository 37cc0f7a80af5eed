# picomaze: `picomaze flash` writes this file, and replaces it at each update.
import sys

BUILD = "/picomaze-1"
sys.path.insert(0, BUILD)

from picomaze.board import run  # noqa: E402

run(BUILD + "/profile.json")
