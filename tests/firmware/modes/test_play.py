"""Walking a maze with the buttons."""

import random

import pytest

from picomaze.drawing.signs import Signs
from support import large_mazes, oracles
from support.oracles import FIRST, SEALED, lit_by, on_panel
from support.player import NEXT, PREV, Player


@pytest.fixture
def scrolled(monkeypatch):
    texts, scroll = [], Signs.scroll
    monkeypatch.setattr(
        Signs, "scroll", lambda self, text: (texts.append(text), scroll(self, text))
    )
    return texts


def playing(rows):
    player = Player()
    player.ask("mode play")
    player.put("m", rows)
    return player


def walk_along(player, moves):
    while (status := player.ask("status"))["path"] is None:
        assert moves.startswith(status["trail"])
        player.ask("next" if status["way"] == moves[len(status["trail"])] else "prev")
    return status


@pytest.mark.parametrize("seed", range(6))
def test_any_path_can_be_walked_and_is_given_its_number(seed, scrolled):
    rng = random.Random(seed)
    rows = large_mazes.corridor_rows(rng, 15, 21, 6, 2) if seed % 2 else oracles.open_grid(4, 4)
    player, paths = playing(rows), oracles.recursive_paths(rows)
    for moves in (min(paths, key=len), rng.choice(paths), max(paths, key=len)):
        status = walk_along(player, moves)
        assert (status["path"], status["index"]) == (moves, paths.index(moves) + 1)
        verdict = "shortest!" if len(moves) == min(map(len, paths)) else "not shortest"
        assert scrolled[-1] == f"{status['index']} of {len(paths)}: {verdict}"
        assert player.ask("next")["trail"] == ""


def test_next_goes_to_a_fork_and_a_dead_end_leads_back_to_the_next_way():
    player = playing(FIRST)
    steps = [(s["trail"], s["way"]) for s in (player.ask("next") for _ in range(4))]
    assert steps == [("DD", "D"), ("DDDDRR", "L"), ("DD", "R"), ("DDRR", "R")]
    assert [player.ask("prev")["way"] for _ in range(3)] == ["U", "L", "R"]


def test_the_trail_grows_and_retracts_a_cell_at_a_time():
    player = playing(FIRST)
    player.ask("next")
    trails = [lit_by(FIRST, "DDDDRR"[:moves]) for moves in range(7)]
    assert player.hold(NEXT, 300)[:4] == trails[3:]
    player.hold(0, 1000)
    frames = player.hold(NEXT, 300)
    assert frames[:4] == trails[5:1:-1]


def test_standing_shows_the_walls_the_head_and_the_way_ahead():
    player = playing(FIRST)
    player.ask("next")
    player.ask("prev")
    frames = player.wait(2000)
    assert all(frame >= on_panel(FIRST, oracles.find(FIRST, "#")) for frame in frames)
    head, ahead, other = (on_panel(FIRST, [cell]).pop() for cell in [(2, 0), (2, 1), (3, 0)])
    looks = {(head in frame, ahead in frame, other in frame) for frame in frames}
    assert looks == {(True, False, False), (False, True, False), (False, False, False)}
    assert lit_by(FIRST, "DD") in player.wait(1200)


def test_a_hasty_press_on_the_way_to_the_exit_does_not_lose_the_verdict(scrolled):
    player = playing(["S......E"])
    player.tap(NEXT)
    player.tap(NEXT)
    player.wait(200)
    assert (scrolled, player.status("index")) == (["1 of 1: shortest!"], 1)


def test_prev_at_the_exit_goes_back_to_the_last_fork():
    player = playing(FIRST)
    walk_along(player, "DDRRRRDD")
    status = player.ask("prev")
    assert (status["trail"], status["path"], status["index"]) == ("DDRRRR", None, None)


def test_a_maze_too_open_to_count_still_says_whether_it_was_shortest(scrolled):
    status = walk_along(playing(oracles.open_grid(12, 12)), "D" * 11 + "R" * 11)
    assert (status["index"], status["too_many"], scrolled) == (None, True, ["shortest!"])


@pytest.mark.parametrize("rows", [SEALED, ["S#E"], ["SE"], ["ESE"], oracles.open_grid(3, 3)])
def test_no_run_of_presses_leaves_the_floor_or_crosses_the_trail(rows):
    player, rng = playing(rows), random.Random(1)
    for _ in range(150):
        player.hold(rng.choice([NEXT, NEXT, PREV]), rng.choice([25, 100]))
        player.hold(0, rng.choice([25, 300]))
        cells = oracles.walk(rows, player.status("trail"))
        assert len(set(cells)) == len(cells)
        assert set(cells) <= set(oracles.find(rows, "S.E"))
    assert "mode play" in player.ask("goto 1")["error"]


@pytest.mark.parametrize(
    ("rows", "trails"),
    [
        (["S..", ".#.", "...", "###", "##E"], ["DDRRUUL", ""]),
        (["S...#", "#.#.#", "#...#", "####E"], ["R", "RDDRRUUL", "R"]),
    ],
)
def test_a_corridor_that_loops_back_stops_short_of_the_trail(rows, trails):
    player = playing(rows)
    assert [player.ask("next")["trail"] for _ in trails] == trails


def test_a_path_keeps_its_number_until_the_walk_back_from_its_exit_ends():
    player = playing(["S........E"])
    player.ask("next")
    player.wait(200)
    player.tap(PREV)
    assert player.ask("status")["index"] == 1
    player.wait(1000)
    assert player.ask("status")["index"] is None
