"""Runs stock mpremote, with a time limit that it lacks itself."""

import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path

from picomaze import Refusal
from picomaze_host.device.ports import Port

SILENCE_SECONDS = 60.0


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
        assert process.stdout
        while line := _next_line(process, process.stdout.readline):
            lines.append(line.strip())
            on_line(lines[-1])
    if process.returncode:
        raise Refusal(_failure(port, lines))
    return lines


def _next_line(process: "subprocess.Popen[str]", read_line: Callable[[], str]) -> str:
    watchdog = threading.Timer(SILENCE_SECONDS, process.kill)
    watchdog.start()
    try:
        return read_line()
    finally:
        watchdog.cancel()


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
