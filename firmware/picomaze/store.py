"""The mazes on the board: one file each, holding `RxC`, a newline and the canonical text."""

from errno import ENOENT

from picomaze import Refusal
from picomaze.compat import TYPE_CHECKING, const, decode, split_pieces
from picomaze.names import check_name
from picomaze.solving.maze import sized_rows

if TYPE_CHECKING:
    from collections.abc import Iterator

    from picomaze.interfaces import Files

MAX_MAZES = const(100)

_FOLDER = const("mazes")
_ENOSPC = const(28)  # not in MicroPython's errno


def place_of(name: str, names: list[str]) -> int:
    """Where `name` is, or would go, among sorted `names`."""
    low, high = 0, len(names)
    while low < high:
        middle = (low + high) // 2
        if names[middle] < name:
            low = middle + 1
        else:
            high = middle
    return low


def storage_refusal(error: OSError) -> Refusal:
    if error.errno == _ENOSPC:
        return Refusal("the board's storage is full; remove some files")
    return Refusal(f"the board's storage failed: {error}")


def _stored_form(rows: list[str]) -> "Iterator[bytes]":
    yield f"{len(rows)}x{len(rows[0])}\n".encode()
    for row in rows:
        yield row.encode() + b"\n"


class Store:
    """Never changes or removes a file unasked, however damaged it is."""

    def __init__(self, files: "Files", most_side: int) -> None:
        self._files = files
        self._most_side = most_side
        self._names: list[str] = []  # kept, as listing the folder is slow
        self.problems: dict[str, str] = {}  # what was found wrong, by name; "" is the folder
        try:
            self._scan()
        except OSError as error:
            self.problems[""] = str(storage_refusal(error))

    def names(self) -> list[str]:
        """In sorted order."""
        return self._names[:]

    def get(self, name: str) -> list[str]:
        """Its rows, checked."""
        self._check_held(name)
        try:
            words = map(decode, split_pieces(self._pieces(name), None))
            for size in words:
                return sized_rows(size, words, self._most_side)
            raise Refusal("it is empty")
        except (Refusal, OSError, UnicodeError) as error:
            cause = str(error) if isinstance(error, Refusal) else "it cannot be read as text"
            self.problems[name] = f"maze '{name}' is damaged: {cause[:60]}"
            raise Refusal(self.problems[name])

    def put(self, name: str, rows: list[str]) -> None:
        """The rows must have been checked."""
        check_name(name)
        names = self._names
        is_new = name not in names
        if is_new and len(names) >= MAX_MAZES:
            raise Refusal(f"the board holds {MAX_MAZES} mazes, its limit; remove one first")
        try:
            self._files.write(_FOLDER + "/" + name, _stored_form(rows))
        except OSError as error:
            raise storage_refusal(error)
        self.problems.pop(name, None)
        if is_new:
            names.insert(place_of(name, names), name)

    def remove(self, name: str) -> None:
        self._check_held(name)
        try:
            self._files.remove(_FOLDER + "/" + name)
        except OSError as error:
            raise storage_refusal(error)
        self._names.remove(name)
        self.problems.pop(name, None)

    def _pieces(self, name: str) -> list[bytes]:
        room = (self._most_side + 1) * (self._most_side + 4)  # with some for hand-typed spacing
        pieces = self._files.read(_FOLDER + "/" + name, room)
        if sum(map(len, pieces)) >= room:
            raise Refusal("it is too long")
        return pieces

    def _check_held(self, name: str) -> None:
        if name not in self._names:
            raise Refusal(f"no maze is named '{name}'")

    def _scan(self) -> None:
        try:
            found = self._files.names(_FOLDER)
        except OSError as error:
            if error.errno != ENOENT:
                raise
            self._write_starters()
            found = self._files.names(_FOLDER)
        names: list[str] = []
        for entry in found:
            if entry.startswith(b"."):
                continue
            if len(names) == MAX_MAZES:
                self.problems[""] = f"/{_FOLDER} has over {MAX_MAZES} files; the rest are ignored"
                break
            try:
                name = decode(entry)
                check_name(name)
                names.append(name)
            except (Refusal, UnicodeError):
                self.problems[""] = f"a file in /{_FOLDER} is ignored for its bad name"
        self._names = sorted(names)

    def _write_starters(self) -> None:
        """Only a board that never had the folder gets these, so removed ones stay removed."""
        from picomaze.starters import STARTERS

        files = {name: b"".join(_stored_form(rows.split("/"))) for name, rows in STARTERS}
        self._files.create_folder(_FOLDER, files)
