"""Put the browser page together as a static site: build_site.py OUT

It needs `npm ci` to have run in host_tools/web. Python's libraries are those installed here.
"""

import hashlib
import json
import re
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Iterable, Iterator
from importlib.metadata import distribution
from pathlib import Path

ROOT = Path(__file__).parents[1]
SOURCE = ROOT / "host_tools/web/src"
PYODIDE = ROOT / "host_tools/web/node_modules/pyodide"

PYODIDE_MODULES = ["pyodide.mjs", "pyodide.asm.mjs"]
PYODIDE_FETCHES = ["pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"]
# Each is an archive of those distributions, which the page fetches when a file needs it.
LIBRARIES = {"pygments": ["pygments"], "openpyxl": ["openpyxl", "et_xmlfile"]}
NOT_IN_A_BROWSER = {"board", "cli", "install", "profiles", "wiring"}

RUN_IN_PYODIDE = """
const [site, code] = process.argv.slice(1);
const pyodide = await (await import("pyodide")).loadPyodide();
pyodide.mountNodeFS("/site", site);
pyodide.runPython(code);
"""

Entry = tuple[str, Path]  # a name in an archive, and the file


def own_code() -> Iterator[Entry]:
    yield "worker.py", SOURCE / "worker.py"
    for package in (ROOT / "firmware/picomaze", ROOT / "host_tools/picomaze_host"):
        for path in package.rglob("*.py"):
            if path.relative_to(package).parts[0] not in NOT_IN_A_BROWSER:
                yield path.relative_to(package.parent).as_posix(), path


def installed(names: list[str]) -> Iterator[Entry]:
    """The code of those distributions, and their licences."""
    for name in names:
        for file in distribution(name).files or []:
            if file.suffix == ".py" or re.match("LICEN[CS]E|METADATA", file.name):
                yield file.as_posix(), Path(file.locate())


def write_archive(path: Path, entries: Iterable[Entry]) -> None:
    """With no dates, so that the same sources give the same site."""
    with zipfile.ZipFile(path, "w") as archive:
        for name, source in sorted(entries):
            archive.writestr(zipfile.ZipInfo(name), source.read_bytes(), zipfile.ZIP_DEFLATED)


def precompile(site: Path) -> None:
    code = (ROOT / "tools/precompile_site.py").read_text()
    node = ["node", "--input-type=module", "--eval", RUN_IN_PYODIDE]
    subprocess.run([*node, site.resolve(), code], cwd=SOURCE, check=True)


def write_index(site: Path) -> None:
    """List the files for offline.js, and give it a version that changes when any of them does."""
    files = sorted(path for path in site.rglob("*") if path.is_file())
    to_start = [site / "python/picomaze.zip", *(site / "pyodide" / n for n in PYODIDE_FETCHES)]
    index = {
        "paths": [path.relative_to(site).as_posix() for path in files],
        "bytesToStart": sum(path.stat().st_size for path in to_start),
    }
    (site / "files.json").write_text(json.dumps(index, indent=1))
    version = hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()[:16]
    script = site / "offline.js"
    script.write_text(script.read_text().replace("set by tools/build_site.py", version))


def build(site: Path) -> None:
    if (site / "files.json").exists():
        shutil.rmtree(site)
    shutil.copytree(SOURCE, site, ignore=shutil.ignore_patterns("*.py", "*.d.ts", "__pycache__"))
    for folder in ("pyodide", "python"):
        (site / folder).mkdir()
    for name in PYODIDE_MODULES + PYODIDE_FETCHES:
        shutil.copyfile(PYODIDE / name, site / "pyodide" / name)
    write_archive(site / "python/picomaze.zip", [*own_code(), *installed(["webencodings"])])
    for name, distributions in LIBRARIES.items():
        write_archive(site / f"python/{name}.zip", installed(distributions))
    precompile(site)
    write_index(site)


if __name__ == "__main__":
    build(Path(sys.argv[1]))
