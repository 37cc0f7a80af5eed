"""The mazes on the board: one file each, holding `RxC`, a newline and the canonical text."""

from errno import ENOENT

from picomaze import Refusal
from picomaze.compat import TYPE_CHECKING, const, decode, split_pieces, unload
from picomaze.names import NAME_BYTES, check_name
from picomaze.solving.maze import sized_rows

if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from picomaze.interfaces import Files

MAX_MAZES = const(100)

_FOLDER = const("mazes")
_ENOSPC = const(28)  # not in MicroPython's errno
_MOST_PROBLEMS = const(10)  # that are described, as each description takes heap
_SLOT_BYTES = NAME_BYTES + 1


def storage_refusal(error: OSError) -> Refusal:
    if error.errno == _ENOSPC:
        return Refusal("the board's storage is full; remove some files")
    return Refusal(f"the board's storage failed: {error}")


def _stored_form(rows: list[str]) -> "Iterator[bytes]":
    yield f"{len(rows)}x{len(rows[0])}\n".encode()
    for row in rows:
        yield row.encode() + b"\n"


class Store:
    """The stored mazes. It never changes or removes a file unasked, however damaged it is."""

    def __init__(self, files: "Files", most_side: int) -> None:
        self._files = files
        self._most_side = most_side
        # Listing the folder is slow, so the names are kept, in order. Each slot has one padded with
        # spaces, and then a 1 if the maze is damaged. That takes half the heap that a list would.
        self._names = memoryview(bytearray(MAX_MAZES * _SLOT_BYTES))
        self._count = 0
        self.problems: dict[str, str] = {}  # what was found wrong, by name; "" is the folder
        try:
            self._scan()
        except OSError as error:
            self.problems[""] = str(storage_refusal(error))

    def names(self) -> list[str]:
        """Return the names in sorted order."""
        return [self._name_at(place) for place in range(self._count)]

    def _name_at(self, place: int) -> str:
        first = place * _SLOT_BYTES
        return bytes(self._names[first : first + NAME_BYTES]).rstrip().decode()

    def nearest_undamaged(self, name: str, direction: int) -> str | None:
        """Return the first name before (-1), from (0) or after (1) `name` that is not known to be
        of a damaged maze."""
        first = self._slot_of(name) + direction
        for offset in range(self._count):
            place = (first + offset * (direction or 1)) % self._count
            if not self._names[place * _SLOT_BYTES + NAME_BYTES]:
                return self._name_at(place)
        return None

    def _slot_of(self, name: str) -> int:
        """Where `name` is, or would go, in sorted order."""
        low, high = 0, self._count
        while low < high:
            middle = (low + high) // 2
            if self._name_at(middle) < name:
                low = middle + 1
            else:
                high = middle
        return low

    def get(self, name: str) -> "Generator[None, None, list[str]]":
        """Read a maze and return its checked rows. It yields between slices."""
        self._check_held(name)
        try:
            words = map(decode, split_pieces(self._pieces(name), None))
            for size in words:
                yield None
                return (yield from sized_rows(size, words, self._most_side))
            raise Refusal("it is empty")
        except (Refusal, OSError, UnicodeError) as error:
            cause = str(error) if isinstance(error, Refusal) else "it cannot be read as text"
            problem = f"maze '{name}' is damaged: {cause[:60]}"
            self._write_slot(self._slot_of(name), name, is_damaged=True)
            if len(self.problems) < _MOST_PROBLEMS:
                self.problems[name] = problem
            raise Refusal(problem)

    def put(self, name: str, rows: list[str]) -> None:
        """Store a maze. Its rows must have been checked."""
        check_name(name)
        is_new = not self._holds(name)
        if is_new and self._count == MAX_MAZES:
            raise Refusal(f"the board holds {MAX_MAZES} mazes, its limit; remove one first")
        try:
            self._files.write(_FOLDER + "/" + name, _stored_form(rows))
        except OSError as error:
            raise storage_refusal(error)
        self.problems.pop(name, None)
        place = self._slot_of(name)
        if is_new:
            from_here = self._names[place * _SLOT_BYTES :]
            from_here[_SLOT_BYTES:] = from_here[:-_SLOT_BYTES]
            self._count += 1
        self._write_slot(place, name)

    def remove(self, name: str) -> None:
        self._check_held(name)
        try:
            self._files.remove(_FOLDER + "/" + name)
        except OSError as error:
            raise storage_refusal(error)
        from_here = self._names[self._slot_of(name) * _SLOT_BYTES :]
        from_here[:-_SLOT_BYTES] = from_here[_SLOT_BYTES:]
        self._count -= 1
        self.problems.pop(name, None)

    def _pieces(self, name: str) -> list[bytes]:
        room = (self._most_side + 1) * (self._most_side + 4)  # with some for hand-typed spacing
        pieces = self._files.read(_FOLDER + "/" + name, room)
        if sum(map(len, pieces)) >= room:
            raise Refusal("it is too long")
        return pieces

    def _write_slot(self, place: int, name: str, is_damaged: bool = False) -> None:
        first, padded = place * _SLOT_BYTES, name.encode() + b" " * NAME_BYTES
        self._names[first : first + NAME_BYTES] = padded[:NAME_BYTES]
        self._names[first + NAME_BYTES] = is_damaged

    def _holds(self, name: str) -> bool:
        place = self._slot_of(name)
        return place < self._count and self._name_at(place) == name

    def _check_held(self, name: str) -> None:
        if not self._holds(name):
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
        self._count = len(names)
        for place, name in enumerate(sorted(names)):
            self._write_slot(place, name)

    def _write_starters(self) -> None:
        """Store the starter mazes. This is done only once, so removed ones stay removed."""
        from picomaze.starters import STARTERS

        files = {name: b"".join(_stored_form(rows.split("/"))) for name, rows in STARTERS}
        unload("picomaze.starters")
        self._files.create_folder(_FOLDER, files)
