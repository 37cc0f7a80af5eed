"""Importing this makes the picomaze that mip installed start at boot. It keeps any main.py.

mpremote soft-reset exec "import picomaze_at_boot" reset
"""

import os
import re

try:
    from picomaze.board.flash_files import FlashFiles
except ValueError:  # "incompatible .mpy"
    raise ImportError("this package needs MicroPython 1.23 to 1.29 on Arm; run: picomaze flash")

_MAIN = b"import picomaze_run  # picomaze wrote this file, and `picomaze flash` replaces it\n"
_PACKAGE = "lib/picomaze"

_files = FlashFiles()


def _start_of(path: str) -> bytes:
    try:
        return b"".join(_files.read(path, 1024))
    except OSError:
        return b""


def _keep_profile(main: bytes) -> None:
    """Take over the profile of a build from `picomaze flash`, unless the package has its own."""
    build = re.search(b"picomaze-[0-9]+", main)
    if build and not _start_of(_PACKAGE + "/profile.json"):
        profile = _start_of(build.group(0).decode() + "/profile.json")
        if profile:
            _files.write(_PACKAGE + "/profile.json", [profile])


def _keep_main() -> None:
    names = os.listdir("/")
    number = 1
    while f"main-saved-{number}.py" in names:
        number += 1
    with open("/main.py", "rb") as main, open(f"/main-saved-{number}.py", "wb") as copy:
        while copy.write(main.read(1024)):
            pass
    print(f"The old main.py is kept as main-saved-{number}.py")


_main = _start_of("main.py")
if _main != _MAIN:
    _keep_profile(_main)
    if _main:
        _keep_main()
    _files.write("main.py", [_MAIN])
print("picomaze now starts at boot")
