"""`picomaze build`."""

from pathlib import Path
from typing import Annotated

import typer

from picomaze import Refusal
from picomaze_host.cli.options import BoardOption
from picomaze_host.cli.terminal import say, warn
from picomaze_host.install.bundle import MAIN, bundle, main_script, mip_manifest, write_files
from picomaze_host.profiles.profile import DEFAULT_PROFILE, load_profile

_MANIFEST = "package.json"


def build(
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write to.")],
    board: BoardOption = DEFAULT_PROFILE,
) -> None:
    """Write the files that `flash` puts on a new board, and a package.json for `mip`."""
    profile = load_profile(board)
    warn(profile.warnings)
    files = bundle(profile)
    for name, sign_of_ours in ((MAIN, main_script(1)), (_MANIFEST, b'"../main.py"')):
        if (out / name).exists() and sign_of_ours not in (out / name).read_bytes():
            raise Refusal(f"{out / name} is not from picomaze; choose another folder")
    write_files(out, files | {_MANIFEST: mip_manifest(files)})
    say(f"Wrote {len(files)} files and {_MANIFEST} to {out}")
