"""The reader on the page: its questions asked with pictures, and what it needs fetched for it."""

from picomaze import Refusal
from picomaze_host.page.browser import Browser, Option
from picomaze_host.page.state import sentence
from picomaze_host.reading import Ambiguity, Grid, Hints, Reading, find_grids, interpret
from picomaze_host.reading.grids.pixels import Pixels

LIBRARIES = ("pygments", "openpyxl")  # large, and so loaded only for a file that needs one


class _IsPicture(Exception):
    """The reader cannot wait for the browser to decode it, so it is stopped and started again."""


async def read_file(browser: Browser, data: bytes, hints: Hints) -> tuple[Reading, str] | None:
    """A maze, and a suffix for its name if the file has several. None if the user cancels."""
    hints.check()
    grids = await _grids_in(browser, data)
    index = await _choose_grid(browser, grids, hints) if grids[1:] else 0
    if index is None:
        return None
    while True:
        try:
            return interpret(grids[index], hints), f"-{index + 1}" if grids[1:] else ""
        except Ambiguity as ambiguity:
            options = [Option(caption=c.options, rows=c.picture) for c in ambiguity.choices]
            answer = await browser.choose(sentence(ambiguity.question), options)
            if answer is None:
                return None
            hints = ambiguity.choices[answer].hints


async def _grids_in(browser: Browser, data: bytes) -> list[Grid]:
    def stop(_data: bytes) -> Pixels:
        raise _IsPicture

    try:
        return find_grids(data, stop)
    except _IsPicture:
        pixels = await browser.decode_picture(data)
        return find_grids(data, lambda _: pixels)
    except ModuleNotFoundError as error:
        if error.name not in LIBRARIES:
            raise
        await browser.load_library(error.name)
        return find_grids(data)


async def _choose_grid(browser: Browser, grids: list[Grid], hints: Hints) -> int | None:
    question = "Which maze?"
    if parted := next((grid for grid in grids if grid.may_continue), None):
        question = (
            f"Line {parted.lines[-1] + 1} parts rows that could be one maze or two. "
            "If they are one, cancel and remove that line. Otherwise, which maze?"
        )
    options = [
        Option(caption=grid.at_line(f"maze {number}"), rows=_preview(grid, hints))
        for number, grid in enumerate(grids, 1)
    ]
    return await browser.choose(question, options)


def _preview(grid: Grid, hints: Hints) -> list[str]:
    try:
        return interpret(grid, hints).maze.rows
    except Ambiguity as ambiguity:
        return ambiguity.choices[0].picture
    except Refusal:
        return ["?"]
