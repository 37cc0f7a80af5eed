"""`picomaze new`."""

import os
import random
import re
from pathlib import Path
from typing import Annotated

import typer

from picomaze import Refusal
from picomaze.solving.maze import MAX_SIDE
from picomaze_host.answers import count_paths
from picomaze_host.cli import terminal
from picomaze_host.generator import generate
from picomaze_host.reading import file_text
from picomaze_host.reading.grid import quoted


def new(
    size: Annotated[str, typer.Option(metavar="RxC", help="Rows x columns.")] = "8x8",
    paths: Annotated[
        str | None,
        typer.Option(
            metavar="RANGE",
            help="How many paths: 5 exactly, 2-20, or 1000- for at least that many.",
            show_default="2-20",
        ),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(min=0, help="The same seed and options give the same maze.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A new file to write, instead of printing.")
    ] = None,
) -> None:
    """Make a random maze with as many paths as you want."""
    height, width = _parse_size(size)
    usual_paths = "2-20" if min(height, width) > 1 else "1"
    fewest, most = _parse_range(usual_paths if paths is None else paths)
    if out and os.path.lexists(out):
        raise Refusal(f"{out} already exists: remove it, or choose another name")
    seed = random.randrange(1_000_000) if seed is None else seed
    maze = generate(height, width, fewest, most, seed)
    if out:
        with out.open("xb") as file:
            file.write(file_text(maze).encode())
    else:
        terminal.say(file_text(maze).rstrip("\n"))
    terminal.remark(f"paths: {count_paths(maze):,}; seed: {seed}")


def _parse_size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{1,4})(?:[x*\u00d7](\d{1,4}))?", text.lower().replace(" ", ""))
    if not match:
        raise Refusal(f"bad --size {quoted(text)}: write rows x columns, such as 6x8")
    height, width = int(match[1]), int(match[2] or match[1])
    if max(height, width) > MAX_SIDE:
        raise Refusal(f"too large: {height}x{width}; the limit is {MAX_SIDE}x{MAX_SIDE}")
    if height * width < 2:
        raise Refusal(f"too small: {height}x{width} has no room for a start and an exit")
    return height, width


def _parse_range(text: str) -> tuple[int, int | None]:
    bare = re.sub(r"[ _]|,(?=\d{3}(?!\d))", "", text)
    match = re.fullmatch(r"(\d{1,20})(?:(-|\.\.|\+)(\d{1,20})?)?", bare)
    if match:
        fewest = int(match[1])
        most = int(match[3]) if match[3] else None if match[2] else fewest
        if most is None or fewest <= most:
            return fewest, most
    raise Refusal(f"bad --paths {quoted(text)}: write a number such as 5, or a range such as 2-20")
