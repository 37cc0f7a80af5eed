"""Drawing the maze, and going through its paths."""

import random
from collections.abc import Iterator

from picomaze import Refusal, solve
from picomaze.library.maze_paths import MazePaths
from picomaze.library.path import Path
from picomaze.solving.maze import whole_number
from picomaze_host.common.wording import counted_noun
from picomaze_host.page.browser import View
from picomaze_host.page.tabs import Tab

# Finding the first path cannot be interrupted, so a large maze waits for a lull in the drawing.
_LARGE_CELLS = 10_000
_LULL_SECONDS = 0.2


class MazeTab(Tab):
    _is_shortest = False

    def load(self) -> None:
        self._paths: MazePaths | None = None
        self._path: Path | None = None  # the one that is shown
        self._steps = 0  # taken from path 1; they number a path that was reached before the total
        self._work: Iterator[tuple[str, int]] = iter(())  # the slices left of a count or a seek
        self._progress: float | None = None

    async def run(self) -> None:
        height, width = self.state.draft.size
        if not self._paths and height * width > _LARGE_CELLS:
            await self.state.pause(_LULL_SECONDS)
        self._solved()
        try:
            await self.state.finish(map(self._note_progress, self._work))
        finally:
            self._progress = None

    def view(self) -> View:
        height, width = self.state.draft.size
        view: View = {"height": height, "width": width, "isShortest": self._is_shortest}
        if not (paths := self._paths):
            return view | {"headline": "Solving\N{HORIZONTAL ELLIPSIS}", "progress": 0}
        if not (path := self._path):
            return view | {
                "headline": "No path",
                "detail": "Walls cut the start off from the exit.",
            }
        number = path.number or (self._steps % paths.total + 1 if paths.total else None)
        length = counted_noun(len(path.moves), "move")
        return view | {
            "headline": path_of(number, paths.total, too_many=paths.too_many),
            "detail": f"{length}, the fewest possible" if self._is_shortest else length,
            "moves": path.moves,
            "line": path.cells,
            "progress": self._progress,
        }

    def do_press(self, row: int, column: int) -> None:
        self.state.history.press((row, column))

    def do_drag(self, row: int, column: int) -> None:
        self.state.history.drag((row, column))

    def do_release(self) -> None:
        self.state.history.release()

    def do_wall(self, row: int, column: int) -> None:
        if self.state.draft.holds((row, column)):
            self.state.history.change(self.state.draft.with_wall_toggled((row, column)))

    def do_exit(self, row: int, column: int) -> None:
        if self.state.draft.holds((row, column)):
            self.state.history.change(self.state.draft.with_exit_toggled((row, column)))

    def do_bring(self, symbol: str, row: int, column: int) -> None:
        if self.state.draft.holds((row, column)):
            self.state.history.change(self.state.draft.with_end_brought(symbol, (row, column)))

    def do_height(self, text: str) -> None:
        draft = self.state.draft
        self.state.history.change(draft.resized(whole_number(text), draft.size[1]))

    def do_width(self, text: str) -> None:
        draft = self.state.draft
        self.state.history.change(draft.resized(draft.size[0], whole_number(text)))

    def do_clear(self) -> None:
        self.state.history.change(self.state.draft.cleared())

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
        self._work = self._going_to(self._solved(), whole_number("".join(text.split())))

    def do_random(self) -> None:
        self._work = self._picking(self._solved())

    def _going_to(self, paths: MazePaths, number: int) -> Iterator[tuple[str, int]]:
        yield from paths.counting()
        paths.count()  # it refuses if there are too many paths to number
        self._path = yield from paths.seeking(number)

    def _picking(self, paths: MazePaths) -> Iterator[tuple[str, int]]:
        self._path = yield from paths.picking(random.getrandbits)

    def _step(self, direction: int) -> None:
        paths = self._solved()
        self._work = paths.counting()  # which drops any seek
        if self._path:
            self._path = paths.neighbour(self._path, backwards=direction < 0)
            self._steps += direction

    def _solved(self) -> MazePaths:
        if not self._paths:
            self._paths = solve(self.state.draft.maze(), self.state.order, self._is_shortest)
            self._path, self._work = next(iter(self._paths), None), self._paths.counting()
        return self._paths

    def _note_progress(self, report: tuple[str, int]) -> None:
        self._progress = report[1] / 8


def path_of(index: int | None, total: int | None, *, too_many: bool) -> str:
    which = "One path" if index is None else f"Path {index:,}"
    if total is not None:
        return f"{which} of {total:,}"
    return f"{which} of too many to count" if too_many else f"{which} of \N{HORIZONTAL ELLIPSIS}"
