"""Puts the firmware on a board that runs MicroPython.

A new build is copied into a folder of its own, beside the one in use. Renaming its main.py into
place is the one step that changes what the board runs, so a cut leaves all old or all new.
"""

import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from picomaze import Refusal
from picomaze.crash_log import CRASH_PATH
from picomaze_host.device import client
from picomaze_host.device.connection import connect
from picomaze_host.device.ports import Port
from picomaze_host.install import board_files
from picomaze_host.install.bundle import (
    MAIN,
    PROFILE_FILE,
    build_folder,
    bundle,
)
from picomaze_host.install.mip import MIP_FOLDER
from picomaze_host.install.survey import STAGED_MAIN, Survey
from picomaze_host.profiles.profile import Profile

_Result = TypeVar("_Result")

# This runs on the board.
_HELPERS = """
def copy(source, target):
    with open(source, "rb") as old, open(target, "wb") as new:
        while new.write(old.read(1024)):
            pass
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


def install(
    port: Port, board: Survey, profile: Profile, on_progress: Callable[[int, int], None]
) -> None:
    """`on_progress` is given (done, total). Someone's own main.py is kept as `backup_name`."""
    builds = board.builds()
    in_use = board.build_in_use()
    number = board.next_build()
    folder = build_folder(number)
    files = bundle(profile, board.arch(), number)
    files[f"{folder}/{STAGED_MAIN}"] = files.pop(MAIN)

    steps = [_HELPERS, *(f"remove('/{name}')" for name in builds if name != in_use)]
    if board.has_own_main():
        steps.append(f"copy('/{MAIN}', '/{board.backup_name()}')")
    folders = {parent.as_posix() for path in files for parent in Path(path).parents[:-1]}
    steps += [f"os.mkdir('/{name}')" for name in sorted(folders)]
    for path, content in files.items():
        steps += board_files.writing(f"/{path}", content)

    steps.append(f"os.rename('/{folder}/{STAGED_MAIN}', '/{MAIN}')")
    if MIP_FOLDER in board.profiles:  # or a return to the mip package would bring an older one back
        steps += board_files.writing(f"/{MIP_FOLDER}/{PROFILE_FILE}", profile.to_json().encode())
    steps += [f"remove('/{name}')" for name in builds if name == in_use]
    steps.append(f"remove('/{CRASH_PATH}')")
    board_files.run(port, steps, on_progress)


def await_firmware(port: Port) -> client.Reply:
    """Wait for a board that is restarting, and return its answer to `hello`."""

    def hello() -> client.Reply:
        with connect(port.again(), client.BOOT_SECONDS) as board:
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
