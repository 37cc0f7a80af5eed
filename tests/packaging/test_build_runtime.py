"""tools/build_runtime.sh on a Debian that lacks the compiler. Stand-ins log what it runs."""

import os
import subprocess
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "tools/build_runtime.sh"


@pytest.mark.parametrize(
    ("user", "typed", "run"),
    [
        (1000, None, []),
        (1000, "\n", []),
        (1000, "y\n", ["sudo apt-get update -qq"]),
        (0, None, ["apt-get update -qq"]),
    ],
)
def test_sudo_needs_a_yes(tmp_path, user, typed, run):
    log = tmp_path / "log"
    log.touch()
    logged = f'echo "${{0##*/}} $*" >> "{log}"; exit 1'
    tools = {"id": f"echo {user}", "dpkg": "exit 1", "sudo": logged, "apt-get": logged}
    for name, code in tools.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{code}\n")
        (tmp_path / name).chmod(0o755)
    keyboard, terminal = os.openpty()
    os.write(keyboard, (typed or "").encode())
    done = subprocess.run(
        [SCRIPT, tmp_path / "image.uf2"],
        env={"PATH": f"{tmp_path}:{os.environ['PATH']}"},
        stdin=terminal if typed else subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    os.close(keyboard)
    os.close(terminal)
    assert (done.returncode, log.read_text().splitlines()) == (1, run)
    assert ("sudo apt-get install build-essential" in done.stderr) == (user != 0)
