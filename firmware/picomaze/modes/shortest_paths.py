"""Mode `shortest`: as `all`, among the paths of least length."""

from picomaze import pictures
from picomaze.modes.all_paths import AllMode
from picomaze.shortest import ShortestPaths


class ShortestMode(AllMode):
    NAME = "shortest"
    SIGN = pictures.SHORTEST

    def begin(self) -> None:
        self.cursor = ShortestPaths()
        self.cursor.load(self.maze, self.order)
        super().begin()
