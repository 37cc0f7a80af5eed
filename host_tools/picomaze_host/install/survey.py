"""What a board runs and holds, asked of its MicroPython, whatever the version."""

import json
from dataclasses import dataclass

from picomaze import Refusal
from picomaze_host.device.mpremote import mpremote
from picomaze_host.device.ports import Port, open_port
from picomaze_host.install.bundle import BUILD_FOLDER, MAIN, PROFILE_FILE, is_flash_main
from picomaze_host.install.mip import MIP_FOLDER, MIP_MAIN
from picomaze_host.profiles.profile import Profile

STAGED_MAIN = "staged-main.py"  # must sort last in its folder: see picomaze.board.flash_files

_MPY_VERSION = (6, 3)
_RISC_V = 11  # in the architecture field of sys.implementation._mpy
_MARK = "picomaze-survey "

# This runs on the board.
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
folders = [name for name in names if "picomaze-" in name and os.stat(name)[0] & 0x4000]
storage = os.statvfs("/")
unique_id = __import__("machine").unique_id() if sys.platform == "rp2" else b""
print({_MARK!r} + json.dumps({{
    "platform": sys.platform,
    "release": os.uname().release,
    "mpy": getattr(sys.implementation, "_mpy", 0),
    "names": names,
    "folders": {{name: os.listdir(name) for name in folders}},
    "main": start_of("{MAIN}"),
    "profiles": {{n: start_of(n + "/{PROFILE_FILE}") for n in folders + ["{MIP_FOLDER}"]}},
    "machine": os.uname().machine,
    "unique_id": binascii.hexlify(unique_id).decode(),
    "used_bytes": storage[0] * (storage[2] - storage[3]),
}}))
"""


@dataclass(frozen=True)
class Survey:
    platform: str
    release: str
    mpy: int
    names: list[str]
    folders: dict[str, list[str]]  # what those that might be builds hold
    main: bytes | None  # the start of main.py
    profiles: dict[str, bytes]  # by the folder of a build, or of the mip package
    machine: str  # such as "Raspberry Pi Pico W with RP2040"
    unique_id: str
    used_bytes: int

    def builds(self) -> list[str]:
        """The folders of builds, even partial ones. A folder with other files is the user's own."""
        return [
            name
            for name, held in self.folders.items()
            if BUILD_FOLDER.fullmatch(name) and set(held) <= {"picomaze", PROFILE_FILE, STAGED_MAIN}
        ]

    def next_build(self) -> int:
        matches = (BUILD_FOLDER.fullmatch(name) for name in self.names)
        return max((int(match[1]) for match in matches if match), default=0) + 1

    def build_in_use(self) -> str | None:
        match = BUILD_FOLDER.search((self.main or b"").decode(errors="replace"))
        return match[0] if match else None

    def has_own_main(self) -> bool:
        """Whether main.py is anything but what picomaze wrote, so an edited copy counts too."""
        return bool(self.main and self.main != MIP_MAIN and not is_flash_main(self.main))

    def has_mazes(self) -> bool:
        """Whether the mazes' folder exists. If not, the firmware stores the starters."""
        return "mazes" in self.names

    def profile(self) -> Profile | None:
        text = self.profiles.get(self.build_in_use() or "") or self.profiles.get(MIP_FOLDER)
        if text is None:
            return None
        try:
            return Profile.from_json(text.decode(errors="replace"))
        except Refusal as error:
            raise Refusal(f"the board's profile is damaged ({error}); pass --board") from None

    def misfit(self) -> str | None:
        """Why this MicroPython cannot run the firmware, if it cannot."""
        version = (self.mpy & 0xFF, self.mpy >> 8 & 3)
        if version == _MPY_VERSION:
            return None
        age = "old" if version < _MPY_VERSION else "new"
        return f"MicroPython {self.release} is too {age}: picomaze needs 1.23 to 1.29"

    def arch(self) -> str:
        """The architecture for mpy-cross to compile for."""
        if misfit := self.misfit():
            raise Refusal(misfit)
        return "rv32imc" if self.mpy >> 10 & 0xF == _RISC_V else "armv6m"

    def backup_name(self) -> str:
        names = (f"main-saved-{number}.py" for number in range(1, len(self.names) + 2))
        return next(name for name in names if name not in self.names)


def survey(port: Port) -> Survey:
    """Stops whatever the board is running; `mpremote.restart` starts it again."""
    open_port(port).close()  # mpremote gives one message for missing, forbidden and busy ports
    lines = mpremote(port, ["soft-reset", "exec", _SURVEY])
    facts = json.loads(next(line for line in lines if _MARK in line).partition(_MARK)[2])
    main = facts.pop("main")
    profiles = {name: bytes.fromhex(text) for name, text in facts.pop("profiles").items() if text}
    return Survey(main=main and bytes.fromhex(main), profiles=profiles, **facts)
