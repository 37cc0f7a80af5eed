"""Finding and opening a Pico's serial port, with a message of its own for each way that fails."""

import errno
import os
import re
import sys
from contextlib import suppress
from dataclasses import dataclass

import serial
from serial.tools import list_ports

from picomaze import Refusal

_MICROPYTHON_USB_ID = (0x2E8A, 0x0005)
_READ_SECONDS = 0.05
_WRITE_SECONDS = 10
_MOST_SCANS = 5

if sys.platform == "win32":
    _OPEN_ERRORS = (OSError, ValueError, re.error)  # the last, from a hwgrep:// URL
else:
    import termios

    _OPEN_ERRORS = (OSError, ValueError, re.error, termios.error)  # and from a restarting board


@dataclass(frozen=True)
class Port:
    device: str
    serial_number: str | None = None

    def again(self) -> "Port":
        """The same board after a reset, which may have given it another device name."""
        return find_port(f"id:{self.serial_number}") if self.serial_number else self


def all_picos() -> list[Port]:
    for _ in range(_MOST_SCANS):
        # On Linux, pyserial fails like this when any device goes away during its scan.
        with suppress(TypeError, ValueError, OSError):
            return [
                Port(info.device, info.serial_number)
                for info in list_ports.comports()
                if (info.vid, info.pid) == _MICROPYTHON_USB_ID
            ]
    raise Refusal("cannot list the serial ports, as a USB device keeps coming and going")


def find_port(wanted: str | None) -> Port:
    """`wanted` is a device, a pyserial URL, or one of mpremote's `auto`, `id:` and `port:`."""
    picos = all_picos()
    if wanted and wanted.startswith("id:"):
        picos = [pico for pico in picos if pico.serial_number == wanted.removeprefix("id:")]
        if not picos:
            raise Refusal(f"no Pico has the serial number {wanted.removeprefix('id:')}")
    elif wanted and wanted != "auto":
        device = wanted.removeprefix("port:")
        picos = [pico for pico in picos if pico.device == device]
        if not picos:
            return Port(device)
    if not picos:
        raise Refusal(
            "no Pico found. Plug it in with a cable that carries data. For a new one, hold "
            "BOOTSEL while you plug it in, then run: picomaze flash"
        )
    if len(picos) > 1:
        devices = ", ".join(sorted(pico.device for pico in picos))
        raise Refusal(f"several Picos found: {devices}. Choose one with --port")
    return picos[0]


def open_port(port: Port) -> serial.Serial:
    # pyserial's RFC 2217 port takes no time limit for writes. Its socket has one of its own.
    write_seconds = None if port.device.lower().startswith("rfc2217://") else _WRITE_SECONDS
    try:
        return serial.serial_for_url(
            port.device, 115200, timeout=_READ_SECONDS, write_timeout=write_seconds, exclusive=True
        )
    except _OPEN_ERRORS as error:
        raise Refusal(_why_not_open(port.device, error)) from None


def _why_not_open(device: str, error: Exception) -> str:
    code = error.errno if isinstance(error, OSError) else None
    # Windows denies access to a port that is in use, and pyserial passes that on only as text.
    if code in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in str(error):
        return f"{device} is busy. Close the program that has it open, such as Thonny"
    if code == errno.ENOENT or "FileNotFoundError" in str(error):
        return f"there is no port {device}. Without --port, picomaze finds the Pico itself"
    if code == errno.EACCES and sys.platform != "win32":
        import grp

        with suppress(OSError, KeyError):  # the device has gone since, or its group has no name
            group = grp.getgrgid(os.stat(device).st_gid).gr_name
            return (
                f"no permission to open {device}, which belongs to the group {group}. "
                f"Run: sudo usermod -aG {group} $USER, then log out and in"
            )
    return f"cannot open {device}: {error}"
