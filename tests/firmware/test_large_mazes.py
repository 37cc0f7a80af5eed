"""Mazes larger than the matrix, over the serial line and in every mode."""

import math
import random

import pytest

from picomaze.compat import PIECE_BYTES, split_pieces
from support import large_mazes, oracles
from support.player import MODE, NEXT, Player

CONTEST = large_mazes.contest_rows(random.Random(1))
LARGEST = large_mazes.corridor_rows(random.Random(1), 64, 64, 12)


@pytest.fixture
def player():
    return Player()


def test_the_largest_maze_is_stored_in_format_1_and_comes_back(player):
    name = "n" * 32
    assert oracles.is_path(LARGEST, player.put(name, LARGEST)["path"])
    assert player.files.contents[f"mazes/{name}"] == "\n".join(["64x64", *LARGEST, ""]).encode()
    player = player.power_cycle()
    assert player.ask(f"get {name}")["rows"] == LARGEST
    assert player.ask("count")["total"] == oracles.graphillion_count(LARGEST)


@pytest.mark.parametrize("separator", [None, b"/"])
def test_pieces_split_as_the_whole_would(separator):
    rng = random.Random(1)
    for _ in range(300):
        pieces = [
            bytes(rng.choices(b"ab /\n", k=rng.randint(1, 5))) for _ in range(rng.randint(1, 5))
        ]
        assert list(split_pieces(pieces[:], separator)) == b"".join(pieces).split(separator)


@pytest.mark.parametrize("at", [PIECE_BYTES - 1, PIECE_BYTES, PIECE_BYTES + 1, 2 * PIECE_BYTES])
def test_backspace_works_anywhere_in_a_long_line(player, at):
    line = f"put m 31x31 {'/'.join(CONTEST)}  ".encode()
    player.ask(line[:at] + "éé".encode() + b"\b\b\b" + line[at - 1 :])
    assert player.ask("get m")["rows"] == CONTEST


def test_waiting_requests_take_bounded_memory(player):
    player.serial.host_reads = False
    player.send(f"put m 64x64 {'/'.join(LARGEST)}\n".encode() * 12)
    held = []
    for _ in range(1500):
        player.tick()
        link = player.app._link
        held.append(sum(len(piece) for line in (*link.lines, link._line) for piece in line))
    assert 4000 <= max(held) < 5000


def test_a_long_line_that_waits_for_a_slow_reply_is_not_taken_for_half_a_line(player):
    player.ask("mode distance")
    player.put("exits", large_mazes.ALL_EXITS_64)
    player.send(f"status\nput m 64x64 {'/'.join(LARGEST)}\n".encode())
    for _ in range(40):
        player.serial.host_reads = True
        player.tick()
        player.serial.host_reads = False
        player.wait(1000)
    player.serial.host_reads = True
    assert len(player.reply()["distances"]) == 4095
    assert player.reply()["maze"] == "m"


def test_too_many_to_count_is_an_answer_and_the_rest_works(player):
    rows = large_mazes.OPEN_64
    player.put("open", rows)
    for request in ("count", "goto 2"):
        assert "too many paths to count" in player.ask(request)["error"]
    status = player.ask("next")
    assert (status["index"], status["total"], status["too_many"]) == (2, None, True)
    assert len(player.hold(MODE, 2500)) > 5, "2/? scrolls"
    player.hold(0, 50)

    player.ask("mode random")
    draws = [player.ask("next") for _ in range(3)]
    assert all(d["index"] is None and oracles.is_path(rows, d["path"]) for d in draws)
    assert len({draw["path"] for draw in draws}) == 3

    player.ask("mode shortest")
    status = player.ask(f"goto {math.comb(126, 63)}")
    assert (status["path"], "too_many" in status) == ("R" * 63 + "D" * 63, False)
    assert player.ask("mode distance")["distances"] == {"63,63": 126}


def test_thousands_of_distances_arrive_whole_though_a_press_changes_the_maze(player):
    player.ask("mode distance")
    player.put("exits", large_mazes.ALL_EXITS_64)
    player.send(b"status\n")
    player.change_maze(NEXT)
    cells = oracles.find(large_mazes.ALL_EXITS_64, "E")
    assert player.reply()["distances"] == {f"{r},{c}": r + c for r, c in cells}
    assert player.status("maze") == "first"


def test_random_has_its_next_draw_ready(player):
    player.put("contest", CONTEST)
    player.ask("mode random")
    drawn = set()
    for _ in range(5):
        player.wait(1000)
        player.hold(NEXT, 1)
        assert not player.app.session.mode.waiting
        drawn.add(player.status("index"))
        player.hold(0, 40)
    assert len(drawn) == 5


def test_a_goto_in_watch_can_be_cancelled_and_the_search_goes_on(player):
    player.put("contest", CONTEST)
    player.ask("mode watch")
    first = player.ask("count")
    player.wait(5000)
    player.send(b"goto %d\n" % (first["total"] * 2 // 3))  # the last path would be reached too soon
    player.wait(20)
    player.tap(NEXT)
    assert player.reply()["error"] == "cancelled"
    assert player.ask("status") == first
    assert player.ask("next")["index"] == 2
