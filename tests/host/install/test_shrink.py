import ast
from pathlib import Path

from picomaze_host.install.shrink import shrunk
from picomaze_host.shipped import FIRMWARE_PACKAGE

BASE = """\
class Base:
    def __init__(self, first, second):
        self._kept = f"first {first}"  # é
        self._total = sum(first * part for part in ("é" and second))
    def total(self):
        return self._kept, self._total
"""
SUBCLASS = """\
class Sub(Base):
    def note(self, value):
        self._other = self._more = value
"""


def test_shrunk_code_does_the_same_with_fewer_names():
    base, subclass = shrunk({Path("a.py"): BASE, Path("b.py"): SUBCLASS}).values()
    assert ("_total" in base, "second" in base, base.count("\n")) == (False, False, 6)
    names = {}
    exec(base + subclass, names)
    both = names["Sub"](2, [3, 4])
    both.note(None)
    assert both.total() == ("first 2", 14)


def test_the_firmware_passes_none_of_its_own_arguments_by_name():
    trees = [ast.parse(path.read_text()) for path in FIRMWARE_PACKAGE.rglob("*.py")]
    nodes = [node for tree in trees for node in ast.walk(tree)]
    own = {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    by_name = [node.func for node in nodes if isinstance(node, ast.Call) and node.keywords]
    assert by_name
    assert not own & {ast.unparse(callee).split(".")[-1] for callee in by_name}
