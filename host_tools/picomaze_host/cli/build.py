"""`picomaze build`."""

from pathlib import Path
from typing import Annotated

import typer

from picomaze_host.cli.options import BoardOrItsOwnOption
from picomaze_host.cli.output_files import ReplaceFileOption, save_files
from picomaze_host.cli.terminal import say, warn
from picomaze_host.install.mip import MANIFEST, EarlierPackage, package
from picomaze_host.profiles.profile import load_profile


def build(
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write to.")],
    board: BoardOrItsOwnOption = None,
    replace: ReplaceFileOption = False,
) -> None:
    """Write the firmware as a package that `mip` installs under /lib, for a Pico's Arm cores."""
    profile = load_profile(board) if board else None
    warn(profile.warnings if profile else [])
    files = {out / path: content for path, content in package(profile).items()}
    manifest = out / MANIFEST
    earlier = EarlierPackage(manifest.read_bytes() if manifest.is_file() else b"")
    save_files(files, replace, is_ours=earlier.holds)
    for path in set(out.glob("lib/**/*")) - files.keys():
        if earlier.lists(path.relative_to(out).as_posix()) and earlier.holds(path.read_bytes()):
            path.unlink()
    say(f"Wrote {len(files) - 1} files and {MANIFEST} to {out}. After `mpremote mip install`,")
    say('start it at boot with: mpremote soft-reset exec "import picomaze_at_boot" reset')
    say("The package is for Arm. On a Pico 2 that runs RISC-V MicroPython, use: picomaze flash")
