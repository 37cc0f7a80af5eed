"""The mazes on the board: one file each, holding `RxC`, a newline and the canonical text."""

from errno import ENOENT

from picomaze import Refusal
from picomaze.compat import TYPE_CHECKING, const, decode
from picomaze.names import check_name
from picomaze.solving.maze import Maze

if TYPE_CHECKING:
    from picomaze.interfaces import Files

MAX_MAZES = const(100)

_FOLDER = "mazes"
_MOST_BYTES = const(256)  # a whole file is 76 at most; this leaves room for hand-typed spacing
_ENOSPC = const(28)  # not in MicroPython's errno

_STARTERS = (
    ("first", "S#.../.#.#./...../.###./...#E"),
    ("loops", "S......./.##.###./.#....#./.#.##.#./...#..../.###.##./......#./.####..E"),
    ("open", "S......./......../......../......../......../......../......../.......E"),
    ("spiral", "S......./#######./......#./.####.#./.#E...#./.######./........"),
    ("two-exits", "######/#....E/#.#.##/#....E/##.#.#/##S###"),
)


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


def _stored_form(maze: Maze) -> bytes:
    return "\n".join([maze.size()] + maze.rows + [""]).encode()


class Store:
    """Never changes or removes a file unasked, however damaged it is."""

    def __init__(self, files: "Files") -> None:
        self._files = files
        # Listing the folder is slow, and one string takes half the memory of a list of them.
        self._names = ""
        self.problems: dict[str, str] = {}  # what was found wrong, by name; "" is the folder
        try:
            self._scan()
        except OSError as error:
            self.problems[""] = str(storage_refusal(error))

    def names(self) -> list[str]:
        """In sorted order."""
        return self._names.split()

    def get(self, name: str) -> Maze:
        self._check_held(name)
        try:
            content = self._files.read(_FOLDER + "/" + name, _MOST_BYTES)
            if len(content) == _MOST_BYTES:
                raise Refusal("it is too long")
            size, *rows = decode(content).split() or [""]
            maze = Maze.sized(size, rows)
        except (Refusal, OSError, UnicodeError) as error:
            cause = str(error) if isinstance(error, Refusal) else "it cannot be read as text"
            self.problems[name] = f"maze '{name}' is damaged: {cause[:60]}"
            raise Refusal(self.problems[name])
        return maze

    def put(self, name: str, maze: Maze) -> None:
        check_name(name)
        names = self.names()
        is_new = name not in names
        if is_new and len(names) >= MAX_MAZES:
            raise Refusal(f"the board holds {MAX_MAZES} mazes, its limit; remove one first")
        try:
            self._files.write(_FOLDER + "/" + name, _stored_form(maze))
        except OSError as error:
            raise storage_refusal(error)
        self.problems.pop(name, None)
        if is_new:
            names.insert(place_of(name, names), name)
            self._names = " ".join(names)

    def remove(self, name: str) -> None:
        self._check_held(name)
        try:
            self._files.remove(_FOLDER + "/" + name)
        except OSError as error:
            raise storage_refusal(error)
        names = self.names()
        names.remove(name)
        self._names = " ".join(names)
        self.problems.pop(name, None)

    def _check_held(self, name: str) -> None:
        if name not in self.names():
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
        self._names = " ".join(sorted(names))

    def _write_starters(self) -> None:
        """Only a board that never had the folder gets these, so removed ones stay removed."""
        files = {name: _stored_form(Maze(rows.split("/"))) for name, rows in _STARTERS}
        self._files.create_folder(_FOLDER, files)
