"""In the site's archives, replace the modules that the page starts with by their bytecode.

That halves the start. Only Pyodide can make its bytecode, so build_site.py runs this there, with
the site at /site.
"""

import py_compile
import sys
import zipfile
from importlib import import_module
from pathlib import Path

OWN_CODE = "/site/python/picomaze.zip"
STDLIB = "/site/pyodide/python_stdlib.zip"


def bytecode(name: str, source: bytes) -> bytes:
    Path("source.py").write_bytes(source)
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile("source.py", "source.pyc", name, doraise=True, invalidation_mode=unchecked)
    return Path("source.pyc").read_bytes()


def precompile(path: str, home: str, imported: set[str | None]) -> None:
    """`home` is where the modules of the archive at `path` were imported from."""
    with zipfile.ZipFile(path) as archive:
        contents = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in contents.items():
            if f"{home}/{name}" in imported:
                name, data = f"{name}c", bytecode(name, data)
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)


def main() -> None:
    sys.path.append(OWN_CODE)
    for module in ("worker", "picomaze_host.page.tabs.maze"):
        import_module(module)
    imported = {getattr(module, "__file__", None) for module in sys.modules.values()}
    precompile(OWN_CODE, OWN_CODE, imported)
    precompile(STDLIB, str(Path(zipfile.__file__).parents[1]), imported)


main()
