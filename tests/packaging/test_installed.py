"""The command as pip installs it from git, away from the checkout."""

import json
import re
import subprocess

from support import installs
from support.oracles import FIRST
from support.uf2_images import fake_runtime


def test_every_command_but_uf2_needs_no_littlefs(tmp_path):
    picomaze = installs.from_git(tmp_path)

    def run(*words, status=0):
        done = subprocess.run(
            [*picomaze, *words], cwd=tmp_path, input="", capture_output=True, text=True
        )
        assert done.returncode == status, done.stderr
        return done.stdout + done.stderr

    (tmp_path / "first.txt").write_text("\n".join(FIRST))
    (tmp_path / "runtime.uf2").write_bytes(fake_runtime("RPI_PICO"))
    assert "uf2" in run("--help")  # which imports every command
    assert "DDRRUURRDDDD" in run("sim")
    assert json.loads(run("solve", "first.txt", "--json"))["total"] == 2
    run("build", "--out", "built")
    assert {"picomaze", "picomaze_run.py"} < {path.name for path in tmp_path.glob("built/lib/*")}

    uf2 = ["uf2", "--erase-board", "--runtime", "runtime.uf2", "--out", "maze.uf2"]
    installs.pip_install(re.search(r"`pip install (\S+)`", run(*uf2, status=1))[1], tmp_path)
    assert "Wrote maze.uf2" in run(*uf2)
