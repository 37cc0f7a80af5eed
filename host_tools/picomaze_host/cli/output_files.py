"""How commands write files: what picomaze can make again is replaced, and all else needs a yes."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated

import typer

from picomaze import Refusal
from picomaze_host.cli.terminal import confirm
from picomaze_host.files.seal import is_sealed, sealed
from picomaze_host.files.whole_file import write_whole

ReplaceFileOption = Annotated[
    bool, typer.Option("--replace", help="Replace a file that is in the way, unasked.")
]


def save_sealed(path: Path, content: bytes, replace: bool) -> None:
    """Write a PNG, GIF or UF2 file, which the next run may replace unless it has been edited."""
    if not path.parent.is_dir():
        raise Refusal(f"there is no folder {path.parent}")
    save_files({path: sealed(content)}, replace, is_ours=is_sealed)


def save_files(
    files: Mapping[Path, bytes], replace: bool, is_ours: Callable[[bytes], bool] = lambda _: False
) -> None:
    """Write each file whole, making its folder. If one is refused, none is written.

    `is_ours` says whether a file with that content may be replaced unasked.
    """
    for path, content in files.items():
        if not path.exists():
            continue
        if not path.is_file():
            raise Refusal(f"{path} is not a file; choose another name")
        old = path.read_bytes()
        if old == content:
            continue
        if not os.access(path, os.W_OK):
            raise Refusal(f"{path} is read-only")
        if not (replace or is_ours(old)):
            confirm(f"{path} already holds something else", "--replace")
    for path, content in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, content)
