"""The last traceback, kept on flash for `picomaze doctor`."""

from picomaze import STATE_FOLDER
from picomaze.compat import TYPE_CHECKING, const, decode

if TYPE_CHECKING:
    from picomaze.interfaces import Files

CRASH_PATH = STATE_FOLDER + "/crash.txt"

_MOST_CHARACTERS = const(600)


def record_crash(files: "Files", traceback: str) -> None:
    report = traceback[-_MOST_CHARACTERS:]
    if report != last_crash(files):  # a fault that recurs must not wear out the flash
        try:
            files.write(CRASH_PATH, [report.encode()])
        except OSError:
            pass


def last_crash(files: "Files") -> str | None:
    try:
        return decode(b"".join(files.read(CRASH_PATH, 4 * _MOST_CHARACTERS)))
    except (OSError, UnicodeError):
        return None
