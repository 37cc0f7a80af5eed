"""`picomaze flash` and `picomaze build`."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer
from rich.progress import Progress

from picomaze import Refusal
from picomaze_host import bootsel, install
from picomaze_host.bundle import MAIN, bundle, main_script, mip_manifest, write_files
from picomaze_host.commands.options import BoardOption, ModelOption, PortOption, RuntimeOption
from picomaze_host.ports import Port, all_picos, find_port, open_port
from picomaze_host.profile import DEFAULT_PROFILE, Profile, load_profile
from picomaze_host.terminal import confirm, err, say, warn

_MANIFEST = "package.json"


def flash(
    board: Annotated[
        str | None,
        typer.Option(
            metavar="PROFILE",
            help="A built-in profile's name, or your own .toml file. "
            f"Without it, the board keeps its profile; a new one gets {DEFAULT_PROFILE}.",
        ),
    ] = None,
    port: PortOption = None,
    replace_main: Annotated[
        bool,
        typer.Option(
            "--replace-main", help="Replace a main.py of your own, unasked. A copy is kept."
        ),
    ] = False,
    drive: Annotated[
        Path | None, typer.Option(help="A Pico's BOOTSEL drive, if it is not found by itself.")
    ] = None,
    model: ModelOption = None,
    runtime: RuntimeOption = None,
) -> None:
    """Install or update the firmware, and leave it running. Stored mazes are kept."""
    chosen = _checked_profile(board) if board else None
    target = _reach_micropython(port, drive, model, runtime)
    say(f"Looking at {target.device}")
    found = install.survey(target)
    try:
        profile = chosen or found.profile() or load_profile(DEFAULT_PROFILE)
        found.arch()
        if found.has_own_main() and not replace_main:
            kept = f"a copy will be kept as {found.backup_name()}"
            confirm(f"the board has a {MAIN} of its own ({kept})", "--replace-main")
        say(f"Installing for the profile {profile.name} on MicroPython {found.release}")
        with Progress(console=err) as progress:
            task = progress.add_task("Copying", total=None)
            install.install(
                target,
                found,
                profile,
                lambda done, total: progress.update(task, completed=done, total=total),
            )
    except (Refusal, typer.Abort):
        with suppress(Refusal):  # the first failure is the one to report
            install.reset(target)
        raise
    if found.has_own_main():
        say(f"Your own {MAIN} is kept on the board as {found.backup_name()}")
    say("Restarting")
    install.reset(target)
    hello = install.await_firmware(target)
    say(f"picomaze {hello['version']} is running and answers hello. Next: picomaze setup")


def build(
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write to.")],
    board: BoardOption = DEFAULT_PROFILE,
) -> None:
    """Write the files that `flash` puts on a new board, and a package.json for `mip`."""
    files = bundle(_checked_profile(board))
    for name, sign_of_ours in ((MAIN, main_script(1)), (_MANIFEST, b'"../main.py"')):
        if (out / name).exists() and sign_of_ours not in (out / name).read_bytes():
            raise Refusal(f"{out / name} is not from picomaze; choose another folder")
    write_files(out, files | {_MANIFEST: mip_manifest(files)})
    say(f"Wrote {len(files)} files and {_MANIFEST} to {out}")


def _checked_profile(name: str) -> Profile:
    profile = load_profile(name)
    warn(profile.warnings)
    return profile


def _reach_micropython(
    port: str | None, drive: Path | None, model: str | None, runtime: Path | None
) -> Port:
    """The board's port, after installing MicroPython if the board is in BOOTSEL mode."""
    drives = [drive] if drive else [] if port else bootsel.find_drives()
    if not drives:
        return find_port(port)
    if len(drives) > 1:
        names = ", ".join(map(str, drives))
        raise Refusal(f"several Picos are in BOOTSEL mode: {names}. Choose one with --drive")
    others = all_picos()
    bootsel.install_micropython(drives[0], model, runtime)

    def arrival() -> Port:
        new = [find_port(port)] if port else [pico for pico in all_picos() if pico not in others]
        if not new:
            raise Refusal("the Pico has not come back. Plug it in again, then run this again")
        open_port(new[0]).close()
        return new[0]

    return install.retry(arrival)
