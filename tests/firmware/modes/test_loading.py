"""The table of each mode's modules, held against what those import."""

import subprocess
import sys

import pytest

from picomaze.modes import MODE_NAMES, modules_of

PROGRAM = """
import sys, picomaze.app
for module in sys.argv[1:]:
    before = set(sys.modules)
    __import__(module)
    print(*(name for name in sys.modules.keys() - before if name.startswith("picomaze")))
"""


@pytest.mark.parametrize("name", MODE_NAMES)
def test_each_import_loads_just_its_own_module(name):
    """Any other would nest imports on the stack, and would never be unloaded."""
    modules = modules_of(name)
    printed = subprocess.check_output([sys.executable, "-c", PROGRAM, *modules], text=True)
    assert printed.splitlines() == modules
