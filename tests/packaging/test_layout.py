"""The manual's map of the code, and what each command loads."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
HEAVY = {"PIL", "littlefs", "mpy_cross", "psutil", "serial", "textual", "truststore"}


@pytest.mark.parametrize("package", ["firmware/picomaze", "host_tools/picomaze_host"])
def test_the_architecture_page_names_every_part_and_no_other(package):
    page = (ROOT / "docs/architecture.md").read_text()
    section = page.split(f": `{Path(package).name}`\n")[1].split("\n## ")[0]
    first_column = " ".join(re.findall(r"^\| (`.*?) \|", section, re.MULTILINE))
    parts = [path.relative_to(ROOT / package).parts for path in (ROOT / package).rglob("[!_]*.py")]
    assert set(re.findall(r"`(.*?)`", first_column)) == {
        first + "/" if inside else first.removesuffix(".py") for first, *inside in parts
    }


@pytest.mark.parametrize(
    ("words", "needs"),
    [
        (["--version"], set()),
        (["solve", "examples/first.txt"], set()),
        (["new"], set()),
        (["wiring"], set()),
        (["list", "--port", "gone"], {"serial"}),
    ],
)
def test_a_command_imports_only_what_it_uses(words, needs):
    argv = [sys.executable, "-X", "importtime", "-m", "picomaze_host", *words]
    log = subprocess.run(argv, cwd=ROOT, capture_output=True, text=True).stderr
    imported = set(re.findall(r"\| +(\w+)", log))
    assert "typer" in imported
    assert imported & HEAVY == needs
