"""The frames that a colour panel would show for a solution, from the firmware's own modes."""

import random
from collections.abc import Iterator
from itertools import groupby

from picomaze.drawing.frame import Frame
from picomaze.modes.all import AllMode
from picomaze.modes.distance import DistanceMode
from picomaze.modes.mode import CELL_MS, PAUSE_MS, Mode
from picomaze.modes.shortest import ShortestMode
from picomaze.modes.watch import WatchMode
from picomaze.solving.paths import AllPaths
from picomaze_host.solution import Solution

_TICK_MS = 20  # the shortest frame that GIF viewers honour
_LONGEST_WATCH_MS = 120_000
_PATH_PAUSE_MS = 900


def record(solution: Solution) -> list[tuple[bytes, int]]:
    """Each frame, with how many milliseconds it lasts."""
    question = solution.question
    if question.distance:
        frames = _wave(solution)
    elif question.marks:
        frames = _search(solution)
    else:
        frames = _paths(solution)
    return [(frame, _TICK_MS * len(list(run))) for frame, run in groupby(frames)]


def _start(kind: type[Mode], solution: Solution) -> Mode:
    paths = AllPaths()
    paths.load(solution.maze, solution.question.order)
    return kind(solution.maze, solution.question.order, paths, random.getrandbits)


def _play(mode: Mode, ms: int) -> Iterator[bytes]:
    frame = Frame(colour=True)
    frame.centre(mode.maze)
    for _ in range(ms // _TICK_MS):
        frame.clear()
        mode.paint(frame, _TICK_MS)
        yield bytes(frame.pixels)


def _paths(solution: Solution) -> Iterator[bytes]:
    mode = _start(ShortestMode if solution.question.shortest else AllMode, solution)
    if not solution.paths:
        yield from _play(mode, 2 * PAUSE_MS)
    shown = b""
    for path in solution.paths:
        if shown:
            mode.step(1)
        else:
            mode.goto(path.index)
            while mode.work():
                pass
        fork = next((at for at, cell in enumerate(shown) if cell != path.cells[at]), 0)
        yield from _play(mode, (len(path.cells) - fork) * CELL_MS + _PATH_PAUSE_MS)
        shown = path.cells


def _search(solution: Solution) -> Iterator[bytes]:
    """From the beginning until the last path listed."""
    mode = _start(WatchMode, solution)
    assert isinstance(mode, WatchMode)
    last = solution.paths[-1].cells if solution.paths else None
    for frame in _play(mode, _LONGEST_WATCH_MS):
        yield frame
        if bytes(mode.search.cells[: mode.search.length]) == last:
            yield from [frame] * (PAUSE_MS // _TICK_MS)
            return


def _wave(solution: Solution) -> Iterator[bytes]:
    mode = _start(DistanceMode, solution)
    assert isinstance(mode, DistanceMode)
    return _play(mode, mode.loop_ms())
