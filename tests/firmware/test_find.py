"""The request `find MOVES`."""

import pytest

from support import large_mazes, oracles
from support.oracles import KNOWN, OPEN
from support.player import NEXT, Player

FAR = KNOWN["open"]["paths"]["500000000000"]


@pytest.mark.parametrize("mode", ["all", "shortest", "random", "watch"])
def test_it_goes_to_the_path_even_before_the_count_has_ended(mode):
    rows, player = oracles.open_grid(4, 4), Player()
    every = [m for m in oracles.recursive_paths(rows) if mode != "shortest" or len(m) == 6]
    player.ask(f"mode {mode}")
    player.send(f"put m 4x4 {'/'.join(rows)}\nfind {every[-7].lower()}\n".encode())
    player.reply()
    reply = player.reply()
    assert (reply["index"], reply["total"], reply["path"]) == (
        len(every) - 6,
        len(every),
        every[-7],
    )
    assert mode == "random" or player.ask("next")["path"] == every[-6]


def test_a_path_of_many_pieces_in_a_maze_too_open_to_count():
    player = Player()
    player.put("open", large_mazes.OPEN_64)
    moves = ("R" * 63 + "D" + "L" * 63 + "D") * 31 + "D" + "R" * 63
    reply = player.ask(f"FIND {moves} ")
    assert (reply["index"], reply["too_many"], reply["path"]) == (None, True, moves)


def test_a_press_cancels_it():
    player = Player()
    player.put("open", OPEN)
    player.send(f"find {FAR}\n".encode())
    player.wait(40)
    player.tap(NEXT)
    assert player.reply() == {"ok": False, "error": "cancelled"}
    assert player.status("index") == 2


def test_mode_distance_refuses_it():
    player = Player()
    player.ask("mode distance")
    assert "no paths to go to" in player.ask("find DDRRRRDD")["error"]
