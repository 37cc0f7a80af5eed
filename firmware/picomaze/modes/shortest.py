"""Mode `shortest`: as `all`, among the paths of least length."""

from picomaze.drawing import pictures
from picomaze.modes.all import AllMode
from picomaze.solving.shortest import ShortestPaths


class ShortestMode(AllMode):
    SIGN = pictures.SHORTEST

    def begin(self) -> None:
        self.cursor = ShortestPaths()
        self.cursor.load(self.maze, self.order)
        super().begin()
