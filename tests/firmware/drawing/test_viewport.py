"""What a player sees of a maze that is larger than the matrix."""

import random
from itertools import pairwise

import pytest

from picomaze.drawing.frame import WALL
from support import large_mazes, oracles
from support.oracles import in_window
from support.player import NEXT, Player
from support.solving import trail_of

CONTEST = large_mazes.contest_rows(random.Random(1))


def corner(player):
    viewport = player.app.session.viewport
    return viewport.top, viewport.left


def showing(rows, mode="all", colour=False):
    player = Player(colour=colour)
    player.ask(f"mode {mode}")
    return player, oracles.walk(rows, player.put("m", rows)["path"] or "")


@pytest.mark.parametrize("shape", [(31, 31), (5, 40), (40, 1), (9, 9), (64, 64)])
def test_the_view_follows_the_growing_path_to_its_exit(shape):
    rows = large_mazes.corridor_rows(random.Random(1), *shape, 6)
    player, cells = showing(rows)
    mode, grown, corners = player.app.session.mode, 1, []
    while mode._loop_ms < 1550:
        player.tick()
    while grown < len(cells):
        player.tick()
        corners.append(corner(player))
        top, left = corners[-1]
        grown = next(
            length
            for length in range(grown, len(cells) + 1)
            if in_window(cells[:length], corners[-1]) == player.lit
            and in_window(cells[length - 1 : length], corners[-1])
        )
        if in_window(cells, corners[-1]) == player.lit and mode.ms_to_grow() == 0:
            break
        assert -1 <= top <= len(rows) - 7 or top == -((8 - len(rows)) // 2)
        assert -1 <= left <= len(rows[0]) - 7 or left == -((8 - len(rows[0])) // 2)
    assert in_window(cells[-1:], corners[-1]) <= player.lit != set()
    assert all(abs(a - c) + abs(b - d) <= 2 for (a, b), (c, d) in pairwise(corners))


def test_a_zigzag_does_not_shake_the_view():
    rows = ["#" * 41] * 9 + ["S#" + "...#" * 9 + "...", ".#" * 20 + ".", "...#" * 10 + "E"]
    player, _ = showing([*rows, *["#" * 41] * 9])
    tops = set()
    for _ in range(900):
        player.tick()
        tops.add(corner(player)[0])
    assert len(tops) <= 2


def test_in_colour_the_walls_in_view_are_the_mazes_own():
    player, _ = showing(CONTEST, colour=True)
    ring = [(r, c) for r in range(-1, 32) for c in range(-1, 32) if {r, c} & {-1, 31}]
    walls, corners = oracles.find(CONTEST, "#") + ring, set()
    for _ in range(60):
        player.wait(200)
        frame = player.board.display.frame
        assert {divmod(at, 8) for at in range(64) if frame[at] == WALL} == in_window(
            walls, corner(player)
        )
        corners.add(corner(player))
    assert len(corners) > 10


@pytest.mark.parametrize("rapid", [False, True])
def test_a_press_cuts_to_where_the_new_path_differs(rapid):
    player, cells = showing(CONTEST)
    for _ in range(5):
        player.hold(0, 100 if rapid else 1000)
        player.hold(NEXT, 1)
        lit, at = player.lit, corner(player)
        player.wait(30)
        before, cells = cells, oracles.walk(CONTEST, player.status("path"))
        fork = next(n for n, (a, b) in enumerate(zip(before, cells, strict=False)) if a != b)
        assert lit >= in_window(cells[: fork + 1], at) >= in_window([cells[fork]], at) != set()


def test_the_longest_path_loops_within_20_seconds():
    player = Player()
    player.ask("order DURL")
    player.put("m", large_mazes.FILLED_64)
    start, far = corner(player), False
    began = player.now_ms
    while not (far and corner(player) == start):
        player.tick()
        far = far or corner(player)[1] == 57
    assert 15_000 < player.now_ms - began <= 20_100


def test_watch_keeps_the_head_in_view():
    player, _ = showing(CONTEST, "watch")
    player.wait(2300)
    for _ in range(100):
        player.wait(250)
        trail = trail_of(player.app.session.mode.paths)
        assert in_window(trail[-1:], corner(player))
        walls = in_window(oracles.find(CONTEST, "#"), corner(player))
        assert player.lit >= in_window(trail[:-2], corner(player)) or player.lit >= walls
    assert corner(player) != (24, -1)


def test_distance_follows_its_front_to_the_exit():
    player, _ = showing(CONTEST, "distance")
    nearest = min(player.status("distances").items(), key=lambda pair: pair[1])
    for _ in range(nearest[1]):
        player.ask("next")
    assert in_window([tuple(map(int, nearest[0].split(",")))], corner(player)) & player.lit
