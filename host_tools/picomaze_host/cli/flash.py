"""`picomaze flash`."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer
from rich.progress import Progress

from picomaze import Refusal
from picomaze_host.cli import terminal
from picomaze_host.cli.options import ModelOption, PortOption, RuntimeOption
from picomaze_host.cli.terminal import confirm, err, say, warn
from picomaze_host.device.ports import Port, all_picos, find_port, open_port
from picomaze_host.install import bootsel, firmware
from picomaze_host.install.bundle import MAIN
from picomaze_host.install.models import MODELS, Model, model_named
from picomaze_host.profiles.profile import DEFAULT_PROFILE, load_profile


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
    chosen = load_profile(board) if board else None
    warn(chosen.warnings if chosen else [])
    target = _reach_micropython(port, drive, model, runtime)
    say(f"Looking at {target.device}")
    found = firmware.survey(target)
    try:
        profile = chosen or found.profile() or load_profile(DEFAULT_PROFILE)
        found.arch()
        if found.has_own_main() and not replace_main:
            kept = f"a copy will be kept as {found.backup_name()}"
            confirm(f"the board has a {MAIN} of its own ({kept})", "--replace-main")
        say(f"Installing for the profile {profile.name} on MicroPython {found.release}")
        with Progress(console=err) as progress:
            task = progress.add_task("Copying", total=None)
            firmware.install(
                target,
                found,
                profile,
                lambda done, total: progress.update(task, completed=done, total=total),
            )
    except (Refusal, typer.Abort):
        with suppress(Refusal):  # the first failure is the one to report
            firmware.reset(target)
        raise
    if found.has_own_main():
        say(f"Your own {MAIN} is kept on the board as {found.backup_name()}")
    say("Restarting")
    firmware.reset(target)
    hello = firmware.await_firmware(target)
    say(f"picomaze {hello['version']} is running and answers hello. Next: picomaze setup")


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
    bootsel.install_micropython(drives[0], _choose_model(drives[0], model), runtime, say)

    def arrival() -> Port:
        new = [find_port(port)] if port else [pico for pico in all_picos() if pico not in others]
        if not new:
            raise Refusal("the Pico has not come back. Plug it in again, then run this again")
        open_port(new[0]).close()
        return new[0]

    return firmware.retry(arrival)


def _choose_model(drive: Path, name: str | None) -> Model:
    """The drive tells the chip, not the board. A wrong guess would reformat the board's files."""
    chip = bootsel.chip_at(drive)
    plain, wireless = (model for model in MODELS if model.chip == chip)
    advice = "pass " + " or ".join(f"--model {m.name} for a {m.title}" for m in (plain, wireless))
    if name:
        model = model_named(name)
        if model.chip != chip:
            raise Refusal(f"this board has an {chip.name}, so it is not a {model.title}; {advice}")
        return model
    if not terminal.can_ask():
        raise Refusal(f"cannot tell which {chip.name} board this is; {advice}")
    question = f"Is this a {wireless.title}, with a silver Wi-Fi module at the end away from USB?"
    return wireless if typer.confirm(question, default=None, err=True) else plain
