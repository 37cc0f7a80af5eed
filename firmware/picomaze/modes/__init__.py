"""What the matrix can show of a maze. `base.Mode` is the interface."""

from picomaze.modes.all_paths import AllMode
from picomaze.modes.distance import DistanceMode
from picomaze.modes.random_path import RandomMode
from picomaze.modes.shortest_paths import ShortestMode
from picomaze.modes.watch import WatchMode

MODES = (AllMode, ShortestMode, RandomMode, WatchMode, DistanceMode)  # as MODE steps through them
MODE_NAMES = [mode.NAME for mode in MODES]
