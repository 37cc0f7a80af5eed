"""Drawing the maze, and going through its paths."""

import random
from collections.abc import Callable
from functools import partial

from picomaze import Refusal
from picomaze.library.path import cells_along
from picomaze.solving.maze import whole_number
from picomaze.solving.paths import Paths
from picomaze_host.answers import room_for
from picomaze_host.common.wording import counted_noun
from picomaze_host.page.browser import View
from picomaze_host.page.desk import Desk
from picomaze_host.page.tabs import Tab

# To find the first path cannot be interrupted. In a large maze it waits for a lull in the drawing.
_LARGE_CELLS = 10_000
_LULL_SECONDS = 0.2


class MazeTab(Tab):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._is_shortest = False

    def load(self) -> None:
        self._paths: Paths | None = None
        self._after_count: Callable[[Paths], None] | None = None
        self._is_seeking = False

    async def run(self) -> None:
        height, width = self.desk.draft.size
        if not self._paths and height * width > _LARGE_CELLS:
            await self.desk.pause(_LULL_SECONDS)
        paths = self._solved()
        await self.desk.finish(paths.work)
        if set_off := self._after_count:
            self._after_count = None
            set_off(paths)
            self._is_seeking = True
            await self.desk.finish(paths.work)
        self._is_seeking = False

    def view(self) -> View:
        height, width = self.desk.draft.size
        view: View = {"height": height, "width": width, "isShortest": self._is_shortest}
        if not (paths := self._paths):
            return view | {"headline": "Solving\N{HORIZONTAL ELLIPSIS}", "progress": 0}
        if not paths.has_path:
            return view | {
                "headline": "No path",
                "detail": "Walls cut the start off from the exit.",
            }
        moves = paths.moves()
        return view | {
            "headline": path_of(paths.index(), paths.total, too_many=paths.too_many()),
            "detail": counted_noun(len(moves), "move")
            + ", the fewest possible" * self._is_shortest,
            "moves": moves,
            "line": cells_along(paths.maze, moves),
            "progress": paths.eighths_done / 8 if paths.is_counting or self._is_seeking else None,
        }

    def do_press(self, row: int, column: int) -> None:
        self.desk.history.press((row, column))

    def do_drag(self, row: int, column: int) -> None:
        self.desk.history.drag((row, column))

    def do_release(self) -> None:
        self.desk.history.release()

    def do_wall(self, row: int, column: int) -> None:
        if self.desk.draft.holds((row, column)):
            self.desk.history.change(self.desk.draft.with_wall_toggled((row, column)))

    def do_exit(self, row: int, column: int) -> None:
        if self.desk.draft.holds((row, column)):
            self.desk.history.change(self.desk.draft.with_exit_toggled((row, column)))

    def do_bring(self, symbol: str, row: int, column: int) -> None:
        if self.desk.draft.holds((row, column)):
            self.desk.history.change(self.desk.draft.with_end_brought(symbol, (row, column)))

    def do_height(self, text: str) -> None:
        draft = self.desk.draft
        self.desk.history.change(draft.resized(whole_number(text), draft.size[1]))

    def do_width(self, text: str) -> None:
        draft = self.desk.draft
        self.desk.history.change(draft.resized(draft.size[0], whole_number(text)))

    def do_clear(self) -> None:
        self.desk.history.change(self.desk.draft.cleared())

    def do_next(self) -> None:
        self._step(1)

    def do_back(self) -> None:
        self._step(-1)

    def do_shortest(self) -> None:
        self._is_shortest = not self._is_shortest
        self.load()

    def do_goto(self, text: str) -> None:
        if not text.strip():
            raise Refusal("type the number of a path to go to")
        self._set_off(partial(_seek, whole_number("".join(text.split()))))

    def do_random(self) -> None:
        self._set_off(_seek_any)

    def _step(self, direction: int) -> None:
        self._set_off(None)
        self._solved().step(direction)

    def _set_off(self, after_count: Callable[[Paths], None] | None) -> None:
        self._solved().cancel()
        self._after_count, self._is_seeking = after_count, False

    def _solved(self) -> Paths:
        """The board's own `Paths`, as only that counts and seeks a slice at a time."""
        if not self._paths:
            maze = self.desk.draft.maze()
            self._paths = paths = room_for(maze)
            (paths.load_shortest if self._is_shortest else paths.load)(maze, self.desk.order)
        return self._paths


def path_of(index: int | None, total: int | None, *, too_many: bool) -> str:
    which = "One path" if index is None else f"Path {index:,}"
    if total is not None:
        return f"{which} of {total:,}"
    return f"{which} of too many to count" if too_many else f"{which} of \N{HORIZONTAL ELLIPSIS}"


def _seek(index: int, paths: Paths) -> None:
    paths.check_index(index)
    paths.seek(index)


def _seek_any(paths: Paths) -> None:
    if paths.too_many():
        paths.prepare_random_turns(random.getrandbits(30))
        paths.arrive()
    else:
        _seek(random.randint(1, paths.total or 1), paths)
