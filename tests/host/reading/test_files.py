"""Loading files as the commands do: the sample forms, questions, names, and the manual."""

import io
import json
import re
import shlex
from pathlib import Path

import pytest

from picomaze import Refusal
from picomaze_host.cli import terminal
from picomaze_host.cli.maze_input import Hints, load_all, load_one
from picomaze_host.maze_file import read_maze
from picomaze_host.maze_file.names import board_name
from picomaze_host.virtual.served import ServedBoard
from support.maze_forms import offered, read, where

FORMS = Path(__file__).parent / "forms"
EXPECTED = json.loads((FORMS / "expected.json").read_text(encoding="utf-8"))
MANUAL = Path(__file__).parents[3] / "docs" / "maze-files.md"

# What each file that cannot be read unaided must be told.
NO_GRID = "no grid is written out"
CAUSES = {
    "c_small_border.c": "line 2: either symbol may be the wall",
    "c_zero_wall_exits_right.c": "no start or exit is marked.*--wall 0.*--wall 1",
    "border_with_doors.txt": "either end may be the start.*--wall 1.*--wall 0",
    "four_values.json": "either symbol may be the wall.*--wall -1.*--wall 1",
    "sense_hat.py": "--wall r.*--wall b",
    "several_mazes.txt": "holds 2 mazes.*--maze 1.*--maze 2",
    "start_of_several.js": "holds 2 mazes",
    "gbk_squares.txt": "line 1: the encoding is not UTF-8.*GBK",
    "digit_markers.csv": "either symbol may be the wall",
    "room_flags.ino": "line 2: four wall flags for each room",
    "two_starts.txt": "two starts: line 1 column 1 and line 4 column 2",
    "ragged_digits.txt": "ragged rows: line 3 has 5 cells, the others have 6",
    "solved_printout.txt": "unknown cell values '2' and '-1'.*solved printout",
    "short_row_in_border.txt": "line 3 stops short of the border",
    "short_initialiser.c": "declared as 4x4, but 3x4 is given",
    "vector.svg": "SVG drawing is not read",
    "colour_names.py": "unknown cell value 't'",
    "comment_exit.cpp": "line 2 may give the exit",
    "entrance_line.txt": "line 2 may give the start",
    "one_door_inverted.ino": "no start or exit is marked",
    "player_xy.ino": "no start or exit is marked",
    "backward_search.cpp": "the code leaves the start unclear",
    "phantom_mazes.ino": "the code leaves the start unclear",
    "plus_floor.txt": "either end may be the start",
    "raw_string.kt": "the walls are unclear",
    "start_named_init.py": "counted in more than one way",
    "unrelated_call.py": "either end may be the start",
    "xy_library.js": "counted in more than one way",
} | dict.fromkeys(
    ["row_assignments.py", "built_grid.java", "doctest_only.py", "no_grid_program.php"], NO_GRID
)
# The one answer that gives each its expected maze. An empty one is Enter.
ANSWERS = {
    "c_zero_wall_exits_right.c": "5,2 right",
    "four_values.json": "",
    "phantom_mazes.ino": "",
    "backward_search.cpp": "",
    "entrance_line.txt": "1 0,1 2,4",
    **dict.fromkeys(["several_mazes.txt", "start_of_several.js"], "2"),
    **dict.fromkeys(["plus_floor.txt", "xy_library.js"], "2"),
    **dict.fromkeys(["c_small_border.c", "border_with_doors.txt", "digit_markers.csv"], ""),
    **dict.fromkeys(["sense_hat.py", "colour_names.py", "comment_exit.cpp", "raw_string.kt"], ""),
    **dict.fromkeys(["one_door_inverted.ino", "player_xy.ino", "start_named_init.py"], ""),
}
OPTIONS = {
    "c_small_border.c": Hints(wall="1"),
    "c_zero_wall_exits_right.c": Hints("0", "5,2", ["right"]),
    "border_with_doors.txt": Hints("1", "0,1"),
    "four_values.json": Hints(wall="-1"),
    "digit_markers.csv": Hints(wall="1"),
    "sense_hat.py": Hints(wall="r", start="1,1"),
    "several_mazes.txt": Hints(maze=2),
    "start_of_several.js": Hints(maze=2, start="0,0"),
    "plus_floor.txt": Hints(start="3,0", exits=["0,4"]),
}


@pytest.mark.parametrize("name", EXPECTED)
def test_each_sample_gives_its_expected_result(name):
    expected, path = EXPECTED[name], FORMS / name
    if name in CAUSES:
        assert "needs" in expected or "refuse" in expected or not expected["required"]
        with pytest.raises(Refusal, match=f"(?s)^{re.escape(str(path))}: .*{CAUSES[name]}"):
            load_one(path, Hints())
    if name not in CAUSES or "needs" in expected or name in OPTIONS:
        assert load_one(path, OPTIONS.get(name, Hints())).maze.rows == expected["rows"]


@pytest.mark.parametrize(
    ("name", "assumption"),
    [
        ("spaces_stripped.txt", "short rows were padded"),
        ("mazelib_9x9.txt", "paths are 2 moves shorter"),
        ("one_is_open.json", "0 is the wall"),
        ("c_textbook_10x10.c", "trimmed the solid border"),
        ("mouse_unmarked.txt", "starts at the bottom left"),
        ("trailing_coordinates.txt", "counted from 1"),
    ],
)
def test_assumptions_go_to_stderr(name, assumption, capsys):
    load_one(FORMS / name, Hints())
    printed = capsys.readouterr()
    assert (printed.out, assumption in printed.err) == ("", True)


@pytest.fixture
def type_in(monkeypatch):
    monkeypatch.setattr(terminal, "can_ask", lambda: True)
    return lambda text: monkeypatch.setattr("sys.stdin", io.StringIO(text))


@pytest.mark.parametrize("name", ANSWERS)
def test_one_answer_settles_a_file_and_the_options_for_next_time_are_complete(
    name, type_in, capsys, monkeypatch
):
    type_in(ANSWERS[name] + "\n")
    assert load_one(FORMS / name, Hints()).maze.rows == EXPECTED[name]["rows"]
    words = shlex.split(re.search("next time, add (.*)", capsys.readouterr().err)[1])
    pairs = list(zip(words[::2], words[1::2], strict=True))
    options, exits = dict(pairs), [value for option, value in pairs if option == "--exit"]
    maze = int(options["--maze"]) if "--maze" in options else None
    reading = read_maze(
        FORMS / name,
        wall=options.get("--wall"),
        start=options.get("--start"),
        exits=exits,
        maze=maze,
    )
    assert reading.maze.rows == EXPECTED[name]["rows"]


def test_a_terminal_shows_whole_readings_and_asks_again_after_a_bad_answer(type_in, capsys):
    type_in("7\n0,0 6,6\ntop left\n1\n")
    name = "border_with_doors.txt"
    assert load_one(FORMS / name, Hints()).maze.rows == EXPECTED[name]["rows"]
    printed = capsys.readouterr()
    shown = [
        "1: wall 1, start 0,1, exit 6,6",
        "3: wall 0",
        "0 1 2 3 4 5 6 7",
        "0 # S # #",
        "0 # E # #",
    ]
    shown += ["give a number up to 3", "the start 0,0 is a wall", "bad --start 'top'"]
    assert printed.out == ""
    assert [text for text in shown if text not in printed.err] == []


@pytest.mark.parametrize(
    ("answers", "said"),
    [
        ("--wall 1 --start 0,1 --exit 6,6", "next time, add --wall 1 --start 0,1 --exit 6,6"),
        ("3 wall 1 0, 1 6, 6", "next time, add --wall 1 --start 0,1 --exit 6,6"),
        ("3 wall 1\n", "Enter takes 1: wall 1, start 0,1, exit 6,6"),
        ("1 0,1\n", "give both ends"),
        ("--walls 1\n", "the options are --maze, --wall, --start, --exit"),
        ("--wall '\n", "the options are --maze, --wall, --start, --exit"),
    ],
)
def test_each_kind_of_answer_is_taken_or_told_what_it_lacks(answers, said, type_in, capsys):
    type_in(answers + "\n")
    name = "border_with_doors.txt"
    assert load_one(FORMS / name, Hints()).maze.rows == EXPECTED[name]["rows"]
    assert said in capsys.readouterr().err.partition("Your answer")[2]


def test_q_leaves_the_question(type_in):
    type_in("q\n")
    with pytest.raises(Refusal, match="no reading was chosen"):
        load_one(FORMS / "border_with_doors.txt", Hints())


@pytest.mark.parametrize(("width", "shown"), [(60, "  0 S...."), (200, "too wide to draw")])
def test_enters_reading_stays_in_view(width, shown, type_in, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(terminal.err, "_width", 80)
    monkeypatch.setattr(terminal.err, "_height", 24)
    rows = ["S".ljust(width, "."), "#" * (width - 1) + ".", "E".ljust(width, ".")]
    (tmp_path / "many.txt").write_text("\n\n".join(["\n".join(rows)] * 12))
    type_in("\n")
    load_one(tmp_path / "many.txt", Hints())
    screen = "\n".join(capsys.readouterr().err.partition("Your answer")[0].split("\n")[-24:])
    assert "\n1: maze 1, start 0,0, exit 2,0" in "\n" + screen
    assert shown in screen
    assert "holds 12 mazes\nEnter takes 1: maze 1" in screen


def test_one_question_covers_which_maze_which_wall_and_which_ends(type_in, tmp_path):
    doors = (FORMS / "border_with_doors.txt").read_text()
    (tmp_path / "two.txt").write_text(f"First\nS.#\n..E\nSecond\n{doors}")
    with pytest.raises(Refusal, match="\n  --maze 1\n  --maze 2 --wall 1 --start 0,1 --exit 6,6\n"):
        read_maze(tmp_path / "two.txt")
    type_in("2\n")
    named = load_one(tmp_path / "two.txt", Hints())
    assert (named.name, named.maze.rows) == ("two-2", EXPECTED["border_with_doors.txt"]["rows"])


def test_a_maze_that_only_may_be_a_micromouses_is_a_question():
    text = (FORMS / "mouse_unmarked.txt").read_text().replace("o", "+")
    first, second, *_ = offered(text, "micromouse")
    assert first == EXPECTED["mouse_unmarked.txt"]["rows"]
    assert (second[0][0], second[-1][-1]) == ("S", "E")


@pytest.mark.parametrize(
    ("name", "offset", "cell", "written"),
    [
        ("plain.txt", (0, 0), (3, 6), "3,6"),
        ("c_textbook_10x10.c", (1, 1), (7, 6), "8,7"),
        ("thin_wall_3x4.txt", (1, 1), (2, 6), "1,3"),
    ],
)
def test_a_cell_is_written_as_an_option_takes_it(name, offset, cell, written):
    named = load_one(FORMS / name, Hints(exits=[written]))
    assert where(named.maze.rows, "E") == [cell]
    assert (named.origin.offset, named.origin.written(*cell)) == (offset, written)


def test_all_mazes_are_loaded_and_named(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("S.E".encode("utf-16"))))
    loaded = load_all([FORMS / "several_mazes.txt", Path("-")], Hints())
    assert [named.name for named in loaded] == ["several_mazes-1", "several_mazes-2", "maze"]
    assert [named.maze.rows for named in loaded] == [*EXPECTED["several_mazes.txt"]["all"], ["S.E"]]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.txt": "S.E", "b.txt": "S.S"}, r"b\.txt: two starts"),
        ({"a.txt": "S.E", "a.csv": "S,E"}, "would both be named 'a'"),
        ({"a.txt": "S.#..\n....#\n\n#.#..\n..##.\n"}, "line 3 parts rows that could be one maze"),
        ({"a.txt": "0 0 1 0\n0 0 0 0\n\n1 0 1 0\n0 0 1 0\n"}, "line 3 parts rows"),
        ({"a.txt": "S.#..\n....#\nsecond half\n#.#..\n..##E\n"}, "line 3 parts rows"),
        ({"a.txt": ("0" * 20 + "\n") * 9 + "\n" + ("01" * 10 + "\n") * 11}, "line 10 parts rows"),
        ({"a.txt": None}, r"a\.txt: No such file"),
    ],
)
def test_one_bad_file_loads_nothing(files, cause, tmp_path):
    for name, content in files.items():
        if content:
            (tmp_path / name).write_text(content)
    with pytest.raises(Refusal, match=cause):
        load_all([tmp_path / name for name in files], Hints())


def test_the_virtual_board_takes_a_file_of_100_mazes(tmp_path):
    (tmp_path / "many.txt").write_text("".join(f"S{'.' * n}E\n\n" for n in range(100)))
    with ServedBoard() as board:
        for named in load_all([tmp_path / "many.txt"], Hints()):
            board.load(named.name, named.maze)
        assert board.status()["maze"] == "many-100"


def test_an_endless_stream_is_refused(monkeypatch):
    class Endless(io.RawIOBase):
        def readable(self):
            return True

        def readinto(self, buffer):
            return len(buffer)

    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BufferedReader(Endless())))
    with pytest.raises(Refusal, match=r"standard input: too large.*1 MB"):
        load_one(Path("-"), Hints())


@pytest.mark.parametrize(
    ("file", "suffix", "name"),
    [
        ("Week 3.csv", "", "Week-3"),
        (".hidden.txt", "", "hidden"),
        ("迷宫" * 9 + ".txt", "-12", "迷宫" * 4 + "迷-12"),
        ("a\x1b[2J.txt", "", "a-[2J"),
        (" .txt", "", "maze"),
    ],
)
def test_names_suit_the_board(file, suffix, name):
    assert board_name(Path(file), suffix) == name


def manual_examples():
    """Each fenced block above "Options" is a file. All hold the maze of the first."""
    forms = MANUAL.read_text(encoding="utf-8").partition("## Options")[0]
    return re.findall(r"^```\w+\n(.*?)^```$", forms, re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("example", manual_examples())
def test_the_manual_is_true(example):
    assert read(example) == manual_examples()[0].split()
