"""Mode `play`: walk the maze yourself. PREV turns to the next open way, and NEXT goes along it."""

from picomaze import Refusal
from picomaze.compat import const, half_word
from picomaze.drawing.frame import OFF, SIGN
from picomaze.drawing.text import abbreviate
from picomaze.drawing.viewport import Viewport
from picomaze.modes.mode import CELL_MS, Mode, in_pieces
from picomaze.solving.maze import DIRECTIONS
from picomaze.solving.walk import Walk

_STRIDE_MS = const(60)
_LONGEST_WALK_MS = const(2000)
_POINT_MS = const(200)  # the head is lit for two of these, then the way ahead for one, then neither

# On one colour the walls and the trail take turns while you stand.
_WALLS_TURN_MS = const(12 * _POINT_MS)
_TRAIL_TURN_MS = const(4 * _POINT_MS)


class PlayMode(Mode):
    """A move is made at once, and the picture then catches up with it."""

    def begin(self) -> None:
        distances = self.paths.load_distances(self.maze)
        self._fewest_moves = half_word(distances.buffer, distances.nearest_exit)
        self.paths.load(self.maze, self.order)
        self._ways: list[int] = []  # that are open; the one that you face is first
        self._start_again()

    def press(self, direction: int, held: bool) -> bool:
        """At an exit, once the verdict is known, NEXT starts again and PREV goes back."""
        if not held:
            self._stand()
        if held or self.waiting:
            return False
        if self._walk.is_out():
            self._start_again() if direction > 0 else self._go()
        elif self._ways and direction > 0:
            self._go()
        else:
            self._ways = self._ways[1:] + self._ways[:1]
            self._shown_ms = 2 * _POINT_MS
        return False

    def step(self, direction: int) -> bool:
        self.press(direction, False)
        self._stand()
        return False

    def check_goto(self) -> None:
        raise Refusal("in mode play you find the paths yourself; try: mode all")

    def work(self) -> bool:
        if self._walk_ms and self._shown_ms >= self._walk_ms:
            self._stand()
        elif self.paths.work():
            pass
        elif self.waiting:
            self.waiting = False
            self.host.signs.scroll(self._verdict())
        else:
            return False
        return True

    def paint(self, viewport: Viewport, elapsed_ms: int) -> None:
        head = self.paths.search.trail().cell_after(self.maze, self._cells_shown() - 1)
        viewport.follow(head)
        if self._walk_ms or self._walk.is_out():
            self._paint_trail(viewport, -1 if self._walk_ms else self._shown_ms // CELL_MS)
            viewport.dot(head, SIGN)
        else:
            self._paint_standing(viewport, head)
        self._shown_ms += elapsed_ms
        if not self._walk_ms:
            self._shown_ms %= _WALLS_TURN_MS + _TRAIL_TURN_MS

    def is_numbering(self) -> bool:
        return self.paths.is_counting or self.waiting

    def number(self) -> int | None:
        return self.paths.index()

    def status(self) -> list[tuple[str, object]]:
        trail = in_pieces(self.paths.search.trail().letters)
        path = trail if self._walk.is_out() else None
        fields = [(key, path if key == "path" else value) for key, value in super().status()]
        way = DIRECTIONS[self._ways[0]] if self._ways else None
        return fields + [("trail", trail), ("way", way)]

    def _cells_shown(self) -> int:
        if self._shown_ms >= self._walk_ms:
            return self._cells
        growth = self._cells - self._cells_before
        strides = 1 + abs(growth) * self._shown_ms // self._walk_ms
        return self._cells_before + (strides if growth > 0 else -strides)

    def _paint_trail(self, viewport: Viewport, march: int) -> None:
        viewport.trail(self.paths.search.trail(), self._cells_shown(), march)
        viewport.surroundings()

    def _paint_standing(self, viewport: Viewport, head: int) -> None:
        if self._shown_ms < _WALLS_TURN_MS and not viewport.walls_stay():
            viewport.maze(self._shown_ms, head)
        else:
            self._paint_trail(viewport, -1)
        beat = self._shown_ms // _POINT_MS % 4
        viewport.dot(head, SIGN if beat < 2 or viewport.frame.colour else OFF)
        if beat >= 2 and self._ways:
            viewport.dot(head + self.maze.steps[self._ways[0]], SIGN if beat == 2 else OFF)

    def _start_again(self) -> None:
        self._walk = Walk(self.paths, self.order)
        self._ways = self._walk.ways()
        self._cells = self._cells_before = 1  # of the trail
        self._walk_ms = self._shown_ms = 0

    def _go(self) -> None:
        """Walk the way faced. If that is back, only `_stand` cuts the trail, once it is drawn."""
        self._cells_before = self._cells
        if self._ways[0] == self._walk.way_back():
            self._cells = self._walk.last_fork() + 1
        else:
            self._walk.go(self._ways[0])
            self._cells = self.paths.search.trail().length + 1
        self._walk_ms = min(abs(self._cells - self._cells_before) * _STRIDE_MS, _LONGEST_WALK_MS)
        self._shown_ms = 0

    def _stand(self) -> None:
        """End any walk. After going back, face the way after the one just tried."""
        if not self._walk_ms:
            return
        self._walk_ms = self._shown_ms = 0
        walk, trail = self._walk, self.paths.search.trail()
        tried = trail.direction(self._cells - 1) if self._cells <= trail.length else None
        walk.retreat(self._cells - 1)
        ways = walk.ways()
        after = ways.index(tried) + 1 if tried in ways else 0
        self._ways = ways[after:] + ways[:after]
        if walk.is_out():
            self.paths.find([piece.encode() for piece in in_pieces(self.paths.moves)])
            self.waiting = True

    def _verdict(self) -> str:
        length = "shortest!" if self._cells - 1 == self._fewest_moves else "not shortest"
        index, total = self.paths.index(), self.paths.total
        return f"{abbreviate(index)} of {abbreviate(total)}: {length}" if total else length
