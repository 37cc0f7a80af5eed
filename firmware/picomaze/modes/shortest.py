"""Mode `shortest`: as `all`, among the paths of least length."""

from picomaze.modes.all import AllMode


class ShortestMode(AllMode):
    def begin(self) -> None:
        self.paths.load_shortest(self.maze, self.order)
        self.introduce()
