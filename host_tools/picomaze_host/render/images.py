"""Pictures of a solution: a PNG sheet to print, or a GIF of the LED matrix."""

from collections.abc import Callable
from pathlib import Path

from picomaze import Refusal
from picomaze_host.render.animation import animation
from picomaze_host.render.sheet import sheet
from picomaze_host.solutions.solution import Question, Solution

MOST_PATHS = 100


def check_name(file: Path) -> None:
    if file.suffix.lower() not in (".png", ".gif"):
        raise Refusal(f"cannot write {file}: name a .png or a .gif file")


def check_limit(question: Question) -> None:
    if question.limit > MOST_PATHS:
        raise Refusal(f"a picture holds at most {MOST_PATHS} paths; lower --limit")


def picture(suffix: str, solution: Solution, tell: Callable[[str], None]) -> bytes:
    """The content of a .png or a .gif file."""
    return sheet(solution) if suffix.lower() == ".png" else animation(solution, tell)
