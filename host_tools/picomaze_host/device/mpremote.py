"""Runs stock mpremote, with a time limit that it lacks itself."""

import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from queue import Empty, SimpleQueue

from picomaze import Refusal
from picomaze_host.device.ports import Port

SILENCE_SECONDS = 60.0
_POLL_SECONDS = 0.1


def mpremote(
    port: Port,
    arguments: list[str],
    folder: Path | None = None,
    on_line: Callable[[str], None] = lambda _: None,
) -> list[str]:
    """Returns the lines that it prints. It runs in `folder`, and is stopped if it falls silent."""
    command = [sys.executable, "-P", "-u", "-m", "mpremote", "connect", f"port:{port.device}"]
    lines = []
    with subprocess.Popen(
        command + arguments,
        cwd=folder,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as process:
        for line in _lines_until_silent(process):
            lines.append(line.strip())
            on_line(lines[-1])
    if process.returncode:
        raise Refusal(_failure(port, lines))
    return lines


def restart(port: Port, command: str = "reset") -> Refusal | None:
    """`reset`, which runs main.py again, or `bootloader`. The caller looks for the outcome.

    The port vanishes as the board obeys. mpremote calls that a failure if it has yet to close it.
    So a failure is only returned, to explain an outcome that never comes.
    """
    try:
        mpremote(port, [command])
    except Refusal as failure:
        return failure
    return None


def _lines_until_silent(process: "subprocess.Popen[str]") -> Iterator[str]:
    """A pipe cannot be read with a time limit on every system, so a thread reads it."""
    lines: SimpleQueue[str | None] = SimpleQueue()

    def read() -> None:
        for line in process.stdout or ():
            lines.put(line)
        lines.put(None)

    threading.Thread(target=read, daemon=True).start()
    heard_at = time.monotonic()
    while True:
        try:
            line = lines.get(timeout=_POLL_SECONDS)
        except Empty:
            if time.monotonic() - heard_at > SILENCE_SECONDS:
                process.kill()
            continue
        if line is None:
            return
        yield line
        heard_at = time.monotonic()


def _failure(port: Port, lines: list[str]) -> str:
    last = next((line for line in reversed(lines) if line), "")
    if "No space left" in last or "ENOSPC" in last or last.endswith("OSError: 28"):
        return "the board's storage is full; remove some files"
    if ("Error" not in last and "mpremote:" not in last) or "raw repl" in last:
        return (
            f"{port.device} does not answer as MicroPython. Unplug the board and plug it in "
            "again, holding BOOTSEL if MicroPython is not on it, then run this again"
        )
    return f"mpremote lost {port.device} ({last}). Plug the board in again, then run this again"
