import errno

import pytest

from picomaze_host.virtual.hardware import MemoryFiles
from support.oracles import FIRST
from support.player import MODE, NEXT, PREV, Player

SETTINGS = "picomaze-state/settings.json"


def holding(contents):
    return Player(MemoryFiles(dict(contents), {"mazes"}))


def refuse_writes(player):
    def write(path, pieces):
        raise OSError(errno.ENOSPC, "full")

    player.files.write = write


def test_format_1_is_read_and_written_unchanged():
    """Every later release must still pass this."""
    stored = {
        "mazes/a": b"1x2\nSE\n",
        "mazes/b": b"2x3\nS..\n..E\n",
        SETTINGS: b'{"maze": "b", "mode": "shortest", "order": "RDLU", "orientation": 5, '
        b'"brightness": 9, "from-a-later-release": [1]}',
    }
    player = holding(stored)
    status, info = player.ask("status"), player.ask("info")
    assert (status["maze"], status["mode"], status["path"]) == ("b", "shortest", "RRD")
    assert (info["orientation"], info["brightness"], info["problems"]) == (5, 9, [])
    player.put("a", ["SE"])
    player.put("b", ["S..", "..E"])
    assert player.files.contents == stored


def test_every_setting_survives_a_power_cycle():
    player = Player()
    for request in (
        "show open",
        "mode shortest",
        "order RDLU",
        "set orientation 2",
        "set brightness 3",
    ):
        assert player.ask(request)["ok"]
    player = player.power_cycle()
    assert (player.status("path"), player.board.display.brightness) == ("RRRRRRRDDDDDDD", 3)
    assert player.lit == {(7, at) for at in range(8)} | {(at, 0) for at in range(8)}


def test_starter_mazes_are_sound_and_come_only_once():
    player = Player()
    assert player.ask("get first")["rows"] == FIRST
    for name in player.ask("list")["mazes"]:
        assert player.ask(f"show {name}")["path"]
    player.ask("del first")
    assert "first" not in player.power_cycle().ask("list")["mazes"]


def test_stepping_never_writes():
    player = Player()
    player.ask("show open")
    player.files.write = None
    player.hold(NEXT, 2000)
    player.tap(PREV)
    for request in ("next", "prev", "goto 100", "count", "show open"):
        assert player.ask(request)["ok"]
    assert player.wait(2000)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "it is empty"),
        (b"\xff\xfe\x00", "cannot be read as text"),
        (b"S.\n.E\n", "bad size"),
        (b"3x2\nS.\n.E\n", "says 3 rows"),
        (b"2x2\nS.\n..\n", "no exit"),
        (b"1x2\nSE\n" + b" " * 5000 + b"..", "too long"),
    ],
)
def test_a_damaged_maze_is_reported_skipped_and_left(content, cause):
    stored = {"mazes/a": b"1x2\nSE\n", "mazes/b": content, "mazes/c": b"2x1\r\nS \r\nE\r\n\r\n"}
    player = holding(stored | {SETTINGS: b'{"maze": "b"}'})
    assert player.status("maze") == "c"
    player.change_maze(PREV)
    assert player.status("maze") == "a"
    assert cause in player.ask("show b")["error"]
    assert cause in player.ask("info")["problems"][0]
    assert player.files.contents["mazes/b"] == content
    player.put("b", FIRST)
    assert player.ask("info")["problems"] == []


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b'{"maze": ',
        b"[]",
        b"\xff",
        b'{"mode": "fast"}',
        b'{"order": 4}',
        b'{"maze": 1}',
        b'{"brightness": 99}',
        b'{"orientation": true}',
        b'{"order": ["D", "R", "U", "L"]}',
    ],
)
def test_damaged_settings_are_reported_and_left_while_new_ones_are_kept(content):
    player = Player(MemoryFiles({SETTINGS: content}))
    assert "settings.json is damaged" in player.ask("info")["problems"][0]
    player.ask("show spiral")
    assert player.power_cycle().status("maze") == "spiral"
    assert player.files.contents[SETTINGS] == content


@pytest.mark.parametrize("name", ["my maze", "caf\udce9"])
def test_files_that_cannot_be_mazes_are_reported_and_left(name):
    player = holding({"mazes/a": b"1x2\nSE\n", f"mazes/{name}": b"1x2\nSE\n", "mazes/.hidden": b""})
    assert player.ask("list")["mazes"] == ["a"]
    assert "ignored for its bad name" in player.ask("info")["problems"][0]


def test_the_limit_is_100_mazes():
    player = holding({f"mazes/m{number}": b"1x2\nSE\n" for number in range(100)})
    assert "100 mazes, its limit" in player.put("more", FIRST)["error"]
    assert player.put("m7", FIRST)["ok"]
    player.files.contents["mazes/by-hand"] = b"1x2\nSE\n"
    assert "over 100 files" in player.power_cycle().ask("info")["problems"][0]


def test_full_storage_refuses_writes_and_the_rest_works():
    player = Player()
    refuse_writes(player)
    assert "storage is full" in player.put("new", FIRST)["error"]
    assert "storage is full" in player.ask("set brightness 1")["error"]
    assert player.ask("show open")["maze"] == "open"
    info = player.ask("info")
    assert (info["brightness"], "not being saved" in info["problems"][0]) == (15, True)
    assert "new" not in player.ask("list")["mazes"]


def test_a_safe_start_opens_nothing_and_loses_nothing():
    player = Player()
    for request in ("show open", "mode watch", "set brightness 3"):
        player.ask(request)
    stored = dict(player.files.contents)
    player = player.power_cycle(contacts=MODE)
    player.hold(0, 2000)
    assert (player.status("maze"), player.ask("info")["safe_start"]) == (None, True)
    assert player.files.contents == stored
    player.tap(NEXT)
    assert (player.status("maze"), player.status("mode")) == ("first", "all")
