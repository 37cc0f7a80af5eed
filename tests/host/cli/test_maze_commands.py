import json
from pathlib import Path

import pytest
import typer.testing

from picomaze.solving.maze import Maze
from picomaze_host.cli import terminal
from support.oracles import FIRST

STARTERS = ["first", "loops", "open", "spiral", "two-exits"]


@pytest.fixture
def run(picomaze, virtual):
    return lambda *words: picomaze(*words, "--port", virtual.port)


def names(run):
    return run("list").out.split()


def test_upload_list_download_remove(run):
    Path("my maze.csv").write_text("S,0,1\n1,0,E\n")
    assert "S . #" in run("upload", "my maze.csv").out
    assert json.loads(run("send", "status").out)["path"] == "RDR"
    assert names(run) == sorted([*STARTERS, "my-maze"])
    assert run("download", "my-maze").out == "S.#\n#.E\n"
    assert run("remove", "my-maze", "open").status == 0
    assert names(run) == ["first", "loops", "spiral", "two-exits"]


def test_one_bad_file_or_name_changes_nothing(run):
    Path("good.txt").write_text("S.E\n")
    Path("bad.txt").write_text("S.E\nS..\n")
    for words, cause in [
        (["upload", "good.txt", "bad.txt"], "bad.txt: two starts"),
        (["upload", "good.txt", "gone.txt"], "gone.txt: No such file"),
        (["upload", "good.txt", "--name", "a\ndel first"], "bad name"),
        (["remove", "first", "gone"], "no maze is named 'gone'"),
        (["send", "status\ndel first"], "one line"),
    ]:
        outcome = run(*words)
        assert (outcome.status, cause in outcome.err, names(run)) == (1, True, STARTERS)


def test_replacing_a_different_maze_needs_a_yes_or_the_option(run, monkeypatch):
    Path("first.txt").write_text("\n".join(FIRST))
    assert run("upload", "first.txt").status == 0
    Path("first.txt").write_text("S.E\n")
    Path("other.txt").write_text("S.E\n")
    assert "--replace" in run("upload", "other.txt", "first.txt").err
    assert (names(run), run("download", "first").out.split()) == (STARTERS, FIRST)
    assert run("upload", "first.txt", "--replace").status == 0
    assert run("download", "first").out == "S.E\n"

    Path("first.txt").write_text("E.S\n")
    monkeypatch.setattr(terminal, "can_ask", lambda: True)
    for answer, held in (("n", "S.E\n"), ("y", "E.S\n")):
        with typer.testing.CliRunner().isolation(input=f"{answer}\n"):
            run("upload", "first.txt")
        assert run("download", "first").out == held


def test_more_than_the_board_holds_is_refused_before_any_is_sent(run):
    for number in range(96):
        Path(f"m{number}.txt").write_text("SE\n")
    assert "at most 100" in run("upload", *Path().glob("m*.txt")).err
    assert names(run) == STARTERS


def test_downloads_get_safe_distinct_names_and_come_back_the_same(run, virtual):
    awkward = {"a?": ["SE"], "a*": ["ES"], "A?": ["S.E"], "CON": ["####", "#SE#", "####"]}
    for name, rows in awkward.items():
        virtual.load(name, Maze(rows))
    assert run("download", "--out", "saved").status == 0
    files = list(Path("saved").iterdir())
    assert len({file.name.casefold() for file in files}) == 9
    assert not any(set(file.name) & set("?*") or file.stem == "CON" for file in files)
    for file in files:
        run("upload", file, "--name", "again", "--replace")
        assert run("download", "again").out == file.read_text()

    Path("saved/first.txt").write_text("my notes")
    assert "--replace" in run("download", "first", "--out", "saved").err
    assert Path("saved/first.txt").read_text() == "my notes"


def test_a_damaged_maze_does_not_stop_the_others_from_being_saved(run, virtual):
    virtual._board.files.contents["mazes/loops"] = b"\x1b[2J"
    outcome = run("download", "--out", "saved")
    assert (outcome.status, len(list(Path("saved").iterdir()))) == (1, 4)
    assert "'loops' is damaged" in outcome.err
    assert "\x1b[2J" not in outcome.err
    Path("loops.txt").write_text("SE\n")
    assert "--replace" in run("upload", "loops.txt").err


def test_send_prints_an_error_reply_and_fails(run):
    outcome = run("send", "goto", "3")
    assert (outcome.status, json.loads(outcome.out)["ok"]) == (1, False)
