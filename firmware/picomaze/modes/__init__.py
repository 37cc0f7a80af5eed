"""What the matrix can show of a maze. `mode.Mode` is the interface."""

from picomaze.compat import TYPE_CHECKING
from picomaze.drawing import pictures

if TYPE_CHECKING:
    from picomaze.modes.mode import Mode

# In the order in which MODE steps through them.
MODE_NAMES = ("all", "shortest", "random", "watch", "distance", "demo", "play")
MODE_SIGNS = (
    pictures.ALL,
    pictures.SHORTEST,
    pictures.RANDOM,
    pictures.WATCH,
    pictures.DISTANCE,
    pictures.DEMO,
    pictures.PLAY,
)


def mode_class(name: str) -> "type[Mode]":
    """`NameMode` from the module `name`, which is loaded now if this is its first use."""
    class_name = name[:1].upper() + name[1:] + "Mode"
    kind: type[Mode] = getattr(__import__(__name__ + "." + name, None, None, ["*"]), class_name)
    return kind
