"""Puts the firmware on a board that runs MicroPython.

A new build is copied into a folder of its own, beside the one in use. Renaming its main.py into
place is the one step that changes what the board runs, so a cut leaves all old or all new.
"""

import json
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from picomaze import Refusal
from picomaze.crash_log import CRASH_PATH
from picomaze_host.device import client
from picomaze_host.device.mpremote import mpremote
from picomaze_host.device.ports import Port, open_port
from picomaze_host.install.bundle import (
    BUILD_FOLDER,
    MAIN,
    PROFILE_FILE,
    build_folder,
    bundle,
    main_script,
    write_files,
)
from picomaze_host.profiles.profile import Profile

_Result = TypeVar("_Result")

_MPY_VERSION = (6, 3)
_RISC_V = 11  # in the architecture field of sys.implementation._mpy
_STAGED_MAIN = "staged-main.py"  # must sort last in its folder: see picomaze.board.flash_files
_SURVEY_MARK = "picomaze-survey "

# These two run on the board.
_SURVEY = f"""
import binascii, json, os, sys
def start_of(path):
    try:
        with open(path, "rb") as file:
            return binascii.hexlify(file.read(1024)).decode()
    except OSError:
        return None
os.chdir("/")
names = os.listdir()
print({_SURVEY_MARK!r} + json.dumps({{
    "platform": sys.platform,
    "release": os.uname().release,
    "mpy": getattr(sys.implementation, "_mpy", 0),
    "names": names,
    "folders": {{n: os.listdir(n) for n in names if "picomaze-" in n and os.stat(n)[0] & 0x4000}},
    "main": start_of("{MAIN}"),
    "profiles": {{n: start_of(n + "/{PROFILE_FILE}") for n in names if "picomaze-" in n}},
}}))
"""
_HELPERS = """
import os
def remove(path):
    try:
        is_folder = os.stat(path)[0] & 0x4000
    except OSError:
        return
    if is_folder:
        for name in os.listdir(path):
            remove(path + "/" + name)
        os.rmdir(path)
    else:
        os.remove(path)
    print("removed", path)
"""


@dataclass(frozen=True)
class Survey:
    """What a board runs and holds."""

    platform: str
    release: str
    mpy: int
    names: list[str]
    folders: dict[str, list[str]]  # what those that might be builds hold
    main: bytes | None  # the start of main.py
    profiles: dict[str, bytes]  # by build folder

    def builds(self) -> list[str]:
        """Whole or not. A folder that holds anything else is someone's own, whatever its name."""
        return [
            name
            for name, held in self.folders.items()
            if BUILD_FOLDER.fullmatch(name)
            and set(held) <= {"picomaze", PROFILE_FILE, _STAGED_MAIN}
        ]

    def next_build(self) -> int:
        matches = (BUILD_FOLDER.fullmatch(name) for name in self.names)
        return max((int(match[1]) for match in matches if match), default=0) + 1

    def build_in_use(self) -> str | None:
        match = BUILD_FOLDER.search((self.main or b"").decode(errors="replace"))
        return match[0] if match else None

    def has_own_main(self) -> bool:
        """Whether main.py is anything but what `flash` wrote, so an edited copy counts too."""
        match = BUILD_FOLDER.search(self.build_in_use() or "")
        return bool(self.main) and not (match and self.main == main_script(int(match[1])))

    def profile(self) -> Profile | None:
        text = self.profiles.get(self.build_in_use() or "")
        if text is None:
            return None
        try:
            return Profile.from_json(text.decode(errors="replace"))
        except Refusal as error:
            raise Refusal(f"the board's profile is damaged ({error}); pass --board") from None

    def arch(self) -> str:
        """What to compile for, if this MicroPython can run the firmware at all."""
        if self.platform != "rp2":
            raise Refusal(f"this is a MicroPython board ({self.platform}), but not a Pico")
        version = (self.mpy & 0xFF, self.mpy >> 8 & 3)
        if version != _MPY_VERSION:
            raise Refusal(
                f"MicroPython {self.release} is too {'old' if version < _MPY_VERSION else 'new'}: "
                "picomaze needs 1.23 to 1.29. Hold BOOTSEL while you plug the Pico in, then run "
                "this again"
            )
        return "rv32imc" if self.mpy >> 10 & 0xF == _RISC_V else "armv6m"

    def backup_name(self) -> str:
        names = (f"main-saved-{number}.py" for number in range(1, len(self.names) + 2))
        return next(name for name in names if name not in self.names)


def survey(port: Port) -> Survey:
    """Stops whatever the board is running; `reset` starts it again."""
    open_port(port).close()  # mpremote gives one message for missing, forbidden and busy ports
    lines = mpremote(port, ["soft-reset", "exec", _SURVEY])
    facts = json.loads(next(line for line in lines if _SURVEY_MARK in line).split(" ", 1)[1])
    main = facts.pop("main")
    profiles = {name: bytes.fromhex(text) for name, text in facts.pop("profiles").items() if text}
    return Survey(main=main and bytes.fromhex(main), profiles=profiles, **facts)


def install(
    port: Port, board: Survey, profile: Profile, on_progress: Callable[[int, int], None]
) -> None:
    """`on_progress(done, total)` counts files. Someone's own main.py is kept as `backup_name`."""
    builds = board.builds()
    in_use = board.build_in_use()
    number = board.next_build()
    folder = build_folder(number)
    files = bundle(profile, board.arch(), number)
    files[f"{folder}/{_STAGED_MAIN}"] = files.pop(MAIN)

    prepare = _HELPERS + _removal([name for name in builds if name != in_use])
    if board.has_own_main():
        prepare += f"""
with open("/{MAIN}", "rb") as own, open("/{board.backup_name()}", "wb") as copy:
    while copy.write(own.read(1024)):
        pass
"""
    commit = f'os.rename("/{folder}/{_STAGED_MAIN}", "/{MAIN}")\n'
    commit += _removal([name for name in builds if name == in_use] + [CRASH_PATH])

    begun = 0

    def on_line(line: str) -> None:
        nonlocal begun
        if line.startswith("cp "):
            on_progress(begun, len(files))
            begun += 1

    folders = sorted({parent.as_posix() for path in files for parent in Path(path).parents[:-1]})
    prepare += "".join(f"os.mkdir({'/' + name!r})\n" for name in folders)
    copies = [word for path in files for word in ("cp", "-f", path, f":/{path}", "+")]
    with tempfile.TemporaryDirectory() as scratch:
        write_files(Path(scratch), files)
        steps = ["soft-reset", "exec", prepare, *copies, "exec", commit]
        mpremote(port, steps, Path(scratch), on_line)
    on_progress(len(files), len(files))


def _removal(names: list[str]) -> str:
    return "".join(f"remove({'/' + name!r})\n" for name in names)


def reset(port: Port) -> None:
    """mpremote leaves main.py stopped after anything less."""
    mpremote(port, ["reset"])


def await_firmware(port: Port) -> client.Reply:
    """Wait for a board that is restarting, and return its answer to `hello`."""

    def hello() -> client.Reply:
        with client.connect(port.again(), client.BOOT_SECONDS) as board:
            return board.hello

    try:
        return retry(hello)
    except Refusal as error:
        raise Refusal(f"the files are installed, but {error}") from None


def retry(attempt: Callable[[], _Result]) -> _Result:
    """While a board restarts, its port is by turns missing, forbidden and busy."""
    deadline = time.monotonic() + client.BOOT_SECONDS
    while True:
        try:
            return attempt()
        except Refusal as error:
            if isinstance(error, client.NotRunning) or time.monotonic() > deadline:
                raise
            time.sleep(0.2)
