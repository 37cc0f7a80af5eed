"""The files that make up the firmware on a board."""

import json
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import mpy_cross

from picomaze import VERSION, Refusal
from picomaze_host.profiles.displays import DRIVERS
from picomaze_host.profiles.profile import Profile
from picomaze_host.shipped import FIRMWARE_MAIN, FIRMWARE_PACKAGE

MAIN = "main.py"
BUILD_FOLDER = re.compile(r"picomaze-(\d+)")
PROFILE_FILE = "profile.json"


def build_folder(number: int) -> str:
    return f"picomaze-{number}"


def main_script(number: int) -> bytes:
    """The main.py that starts the build in that folder."""
    return BUILD_FOLDER.sub(build_folder(number), FIRMWARE_MAIN.read_text("utf-8")).encode()


def bundle(profile: Profile, arch: str = "armv6m", number: int = 1) -> dict[str, bytes]:
    """By path on the board. `armv6m` code runs on every Pico's Arm cores."""
    folder = build_folder(number)
    files = {f"{folder}/{PROFILE_FILE}": profile.to_json().encode()}
    for source in _sources(profile):
        files[f"{folder}/picomaze/{source.with_suffix('.mpy').as_posix()}"] = _compile(source, arch)
    return files | {MAIN: main_script(number)}


def mip_manifest(files: dict[str, bytes]) -> bytes:
    """mip installs under /lib unless told otherwise, so each target climbs out of it."""
    urls = [[f"../{path}", path] for path in files]
    return json.dumps({"version": VERSION, "urls": urls}, indent=1).encode()


def _sources(profile: Profile) -> list[Path]:
    """Of the display drivers, only the profile's own."""
    other_drivers = DRIVERS.keys() - {profile.display.driver}
    sources = sorted(path.relative_to(FIRMWARE_PACKAGE) for path in FIRMWARE_PACKAGE.rglob("*.py"))
    return [
        path
        for path in sources
        if path.name != "interfaces.py"
        and not (path.parent.name == "board" and path.stem in other_drivers)
    ]


def _compile(source: Path, arch: str) -> bytes:
    # Tracebacks name the module, as the board holds that string anyway; a file name takes heap.
    module = ".".join(["picomaze", *source.with_suffix("").parts]).removesuffix(".__init__")
    with tempfile.TemporaryDirectory() as scratch:
        # Plain relative names: on Windows, mpy-cross cannot open a path outside the code page.
        shutil.copyfile(FIRMWARE_PACKAGE / source, Path(scratch, "in.py"))
        arguments = [f"-march={arch}", "-s", module, "-o", "out.mpy", "in.py"]
        compiler = mpy_cross.run(*arguments, cwd=scratch, stderr=subprocess.PIPE)
        complaint = compiler.communicate()[1]
        if compiler.returncode:
            raise Refusal(f"mpy-cross failed on {source}: {complaint.decode(errors='replace')}")
        return Path(scratch, "out.mpy").read_bytes()


def write_files(folder: Path, files: dict[str, bytes]) -> None:
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
