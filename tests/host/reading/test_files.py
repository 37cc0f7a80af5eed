"""Loading files as the commands do: the sample forms, questions, names, and the manual."""

import io
import json
import re
from pathlib import Path

import pytest

from picomaze import Refusal
from picomaze_host.cli import terminal
from picomaze_host.cli.maze_input import Hints, load_all, load_one
from picomaze_host.maze_file.names import board_name
from picomaze_host.virtual.served import ServedBoard
from support.maze_forms import read, where

FORMS = Path(__file__).parent / "forms"
EXPECTED = json.loads((FORMS / "expected.json").read_text(encoding="utf-8"))
MANUAL = Path(__file__).parents[3] / "docs" / "maze-files.md"

# What each file that cannot be read unaided must be told.
CAUSES = {
    "c_small_border.c": "line 2: which symbol is the wall.*--wall 1 or --wall 0",
    "c_zero_wall_exits_right.c": "--wall",
    "border_with_doors.txt": "--wall",
    "four_values.json": "unknown cell values '1' and '-1' and '2'.*--wall",
    "sense_hat.py": "--wall b or --wall r",
    "several_mazes.txt": "holds 2 mazes: choose with --maze",
    "gbk_squares.txt": "line 1: the encoding is not UTF-8.*GBK",
    "digit_markers.csv": "which symbol is the wall",
    "room_flags.ino": "line 2: four wall flags for each room",
    "row_assignments.py": "line 2 builds a grid in steps",
    "two_starts.txt": "two starts: line 1 column 1 and line 4 column 2",
    "ragged_digits.txt": "ragged rows: line 3 has 5 cells, the others have 6",
    "solved_printout.txt": "unknown cell values '2' and '-1'.*solved printout",
}
OPTIONS = {
    "c_small_border.c": Hints(wall="1"),
    "c_zero_wall_exits_right.c": Hints("0", "5,2", ["right"]),
    "border_with_doors.txt": Hints("1", "0,1"),
    "four_values.json": Hints(wall="-1"),
    "digit_markers.csv": Hints(wall="1"),
    "sense_hat.py": Hints(wall="r"),
    "several_mazes.txt": Hints(maze=2),
}


@pytest.mark.parametrize("name", EXPECTED)
def test_each_sample_gives_its_expected_result(name):
    expected, path = EXPECTED[name], FORMS / name
    if name in CAUSES:
        assert "needs" in expected or "refuse" in expected or not expected["required"]
        with pytest.raises(Refusal, match=f"^{re.escape(str(path))}: .*{CAUSES[name]}"):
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
        ("trailing_coordinates.txt", "counted from 1"),
    ],
)
def test_assumptions_go_to_stderr(name, assumption, capsys):
    load_one(FORMS / name, Hints())
    printed = capsys.readouterr()
    assert (printed.out, assumption in printed.err) == ("", True)


@pytest.mark.parametrize(
    ("name", "typed", "shown"),
    [
        ("border_with_doors.txt", "7\n1\n1\n", ["--wall 1", "--wall 0", "# S # #", "# E # #"]),
        ("several_mazes.txt", "2\n", ["1: line 3", "2: line 10"]),
    ],
)
def test_a_terminal_is_asked_with_pictures(name, typed, shown, monkeypatch, capsys):
    monkeypatch.setattr(terminal, "can_ask", lambda: True)
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    assert load_one(FORMS / name, Hints()).maze.rows == EXPECTED[name]["rows"]
    printed = capsys.readouterr()
    assert printed.out == ""
    assert [text for text in shown if text not in printed.err] == []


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
