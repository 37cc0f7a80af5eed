"""Reads and writes a board's files, through any MicroPython.

Paths are bytes, from the root, since a name on the board need not be text.
"""

import base64
import hashlib
import tempfile
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path

from picomaze import Refusal
from picomaze_host.device.mpremote import mpremote
from picomaze_host.device.ports import Port

Tree = dict[bytes, bytes | None]  # each file's content, and None for each folder

_MARK = "picomaze-files"
_FOLDER = "folder"
_PIECE_BYTES = 3072
_SCRIPT_BYTES = 8192  # the board holds each script in memory
_DRAFT = "/~picomaze-restoring"  # sorts last: see picomaze.board.flash_files

# This runs on the board. By way of "/./", a path never leads into an SD card or other mount.
_LIST = f"""
import binascii, hashlib, os
def text(data):
    return binascii.hexlify(data).decode()
def digest(path, with_content):
    sha = hashlib.sha256()
    try:
        with open(path, "rb") as file:
            while True:
                piece = file.read({_PIECE_BYTES})
                if not piece:
                    return text(sha.digest())
                sha.update(piece)
                if with_content:
                    print("{_MARK}", "piece", binascii.b2a_base64(piece).decode().strip())
    except OSError:
        return "unreadable"
def walk(with_content):
    folders = [b"/."]
    while folders:
        folder = folders.pop()
        for entry in list(os.ilistdir(folder)):
            path = folder + b"/" + entry[0]
            if entry[1] & 0x4000:
                folders.append(path)
            found = "{_FOLDER}" if entry[1] & 0x4000 else digest(path, with_content)
            print("{_MARK}", text(path[3:]), found)
    print("{_MARK}", "end", "end")
"""


def read_tree(port: Port) -> Tree:
    """Every file and folder, each checked against the board's own digest."""
    tree: Tree = {}
    for path, found, content in _walk(port, with_content=True):
        tree[path] = None if found == _FOLDER else content
        if fingerprint(tree[path]) != found:
            raise Refusal(f"cannot read {shown(path)} from the board; mend or remove that file")
    return tree


def read_fingerprints(port: Port) -> dict[bytes, str]:
    return {path: found for path, found, _ in _walk(port, with_content=False)}


def fingerprint(content: bytes | None) -> str:
    return _FOLDER if content is None else hashlib.sha256(content).hexdigest()


def shown(path: bytes) -> str:
    return "/" + path.decode(errors="backslashreplace")


def write_tree(port: Port, tree: Tree, remove_first: list[bytes]) -> None:
    """Each file appears whole or not at all."""
    statements = [f"os.remove({b'/./' + path!r})" for path in remove_first]
    for path, content in sorted(tree.items()):  # a folder sorts before what it holds
        if content is None:
            statements.append(f"os.mkdir({b'/./' + path!r})")
        else:
            statements += [*writing(_DRAFT, content), f"os.rename({_DRAFT!r}, {b'/./' + path!r})"]
    run(port, statements)


def writing(path: str, content: bytes) -> Iterator[str]:
    """Statements for `run` that write a file."""
    yield f"file = open({path!r}, 'wb')"
    for at in range(0, len(content), _PIECE_BYTES):
        yield f"file.write(a2b_base64({base64.b64encode(content[at : at + _PIECE_BYTES])!r}))"
    yield "file.close()"


def run(
    port: Port, statements: list[str], on_progress: Callable[[int, int], None] = lambda *_: None
) -> None:
    """Run them on the board, up to the first that fails. `on_progress` is given (done, total)."""
    scripts = ["import os\nfrom binascii import a2b_base64\n"]
    for statement in statements:
        if len(scripts[-1]) + len(statement) > _SCRIPT_BYTES:
            scripts.append("")
        scripts[-1] += statement + "\n"
    done = count(1)

    def on_line(line: str) -> None:
        if line.endswith(_MARK):
            on_progress(next(done), len(scripts))

    with tempfile.TemporaryDirectory() as scratch:
        steps = ["soft-reset"]
        for number, script in enumerate(scripts):
            Path(scratch, str(number)).write_bytes(f"{script}print({_MARK!r})\n".encode())
            steps += ["run", str(number)]
        mpremote(port, steps, Path(scratch), on_line)


def _walk(port: Port, with_content: bool) -> list[tuple[bytes, str, bytes]]:
    """Each path, its fingerprint as the board gives it, and its content as it arrived."""
    lines = mpremote(port, ["soft-reset", "exec", f"{_LIST}walk({with_content})"])
    entries: list[tuple[bytes, str, bytes]] = []
    pieces: list[bytes] = []
    try:
        for line in (line for line in lines if _MARK in line):
            subject, value = line.partition(_MARK)[2].split()
            if subject == "end":
                return entries
            if subject == "piece":
                pieces.append(base64.b64decode(value))
            else:
                entries.append((bytes.fromhex(subject), value, b"".join(pieces)))
                pieces.clear()
    except ValueError:
        pass
    raise Refusal("the list of the board's files arrived damaged; run this again")
