"""picomaze installed as a user would, in a fresh environment outside the checkout."""

import shutil
import subprocess
import sys
from pathlib import Path

_CHECKOUT = Path(__file__).parents[2]
_PACKAGED = ("README.md", "pyproject.toml", "boards", "firmware", "host_tools")


def _run(*argv, cwd=None):
    done = subprocess.run(argv, cwd=cwd, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def _copy_of_checkout(folder):
    """Uncommitted changes included."""
    source = folder / "source"
    source.mkdir()
    for name in _PACKAGED:
        if (_CHECKOUT / name).is_dir():
            ignored = shutil.ignore_patterns("__pycache__")
            shutil.copytree(_CHECKOUT / name, source / name, ignore=ignored)
        else:
            shutil.copy(_CHECKOUT / name, source)
    return source


def _install(requirement, folder):
    environment = folder / "environment"
    _run(sys.executable, "-m", "venv", "--without-pip", environment)
    pip_install(requirement, folder)
    shutil.rmtree(folder / "source")
    return [environment / "bin/picomaze"]


def pip_install(requirement, folder):
    pip = [sys.executable, "-m", "pip", "--python", folder / "environment/bin/python"]
    _run(*pip, "install", "--no-compile", requirement)


def from_wheel(folder):
    _run(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", folder, _copy_of_checkout(folder))
    return _install(next(folder.glob("picomaze-*.whl")), folder)


def from_git(folder):
    source = _copy_of_checkout(folder)
    git = ["git", "-C", source, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Copy the checkout"]):
        _run(*git, *step)
    return _install(f"git+{source.as_uri()}", folder)
