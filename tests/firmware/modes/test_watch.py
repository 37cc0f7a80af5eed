"""The search running by itself."""

import pytest

from picomaze.drawing import pictures
from picomaze.drawing.frame import SIGN
from support import oracles
from support.oracles import FIRST, KNOWN, OPEN, SEALED, lit_by, lit_in, on_panel
from support.player import NEXT, PREV, Player
from support.solving import marks_of, trail_of

PATH_1, PATH_2 = KNOWN["first"]["paths"].values()
WALLS = on_panel(FIRST, oracles.find(FIRST, "#"))


@pytest.fixture
def player():
    return Player()


def with_head_apart(moves):
    return lit_by(FIRST, moves) - (lit_by(FIRST, moves[:-1]) - lit_by(FIRST, moves[:-2]))


def test_watch_reproduces_both_marks_grids(player):
    player.ask("mode watch")
    mode, grids = player.app.session.mode, []
    for moves in (PATH_1, PATH_2):
        while player.lit != lit_by(FIRST, moves) or mode.paths.search.trail().length != len(moves):
            player.tick()
        grids.append([" ".join(map(str, row)) for row in marks_of(mode.paths, mode._dead)])
        assert player.status("path") == moves
    assert grids == KNOWN["first"]["marks"]


def test_a_dead_end_flashes_and_is_seen_among_the_walls_before_it_retracts(player):
    player.ask("mode watch")
    frames = player.wait(4200)
    dead_end, before_it = lit_by(FIRST, "DDDDRR"), lit_by(FIRST, "DDDDR")
    frames = frames[frames.index(dead_end) :]
    assert frames[:3] == [dead_end, before_it, dead_end]
    back = frames.index(with_head_apart("DDDDR"))
    assert any(frame >= WALLS | (dead_end - before_it) for frame in frames[:back])


@pytest.mark.parametrize("name", ["first", "loops", "two-exits"])
@pytest.mark.parametrize("held", [0, NEXT])
def test_any_two_seconds_show_the_walls(player, name, held):
    rows = player.ask(f"get {name}")["rows"]
    walls = on_panel(rows, oracles.find(rows, "#"))
    player.ask("mode watch")
    player.show(name)
    player.board.contacts, seen_at = held, player.now_ms
    for _ in range(3000):
        player.tick()
        seen_at = player.now_ms if player.lit >= walls else seen_at
        assert player.now_ms - seen_at < 2000


def test_in_colour_the_head_is_white():
    player = Player(colour=True)
    player.ask("mode watch")
    player.wait(720)
    for _ in range(5):
        row, column = trail_of(player.app.session.mode.paths)[-1]
        assert player.board.display.frame.index(SIGN) == 8 * row + column + 9
        player.wait(120)


def test_watch_pauses_steps_and_resumes(player):
    player.ask("mode watch")
    player.tap(NEXT)
    for moves in ("DD", "DDD"):
        player.tap(NEXT)
        trails = {frozenset(frame) for frame in player.wait(3000) if not frame >= WALLS}
        assert trails == {frozenset(with_head_apart(moves))}
    player.tap(PREV)
    assert lit_by(FIRST, PATH_1) in player.wait(7000)


def test_watch_is_faster_held_than_left_to_run():
    def trail_after_a_second(contacts):
        player = Player()
        player.ask("show spiral")
        player.ask("mode watch")
        player.tap(NEXT)
        player.tap(PREV)
        player.hold(contacts, 1000)
        return player.app.session.mode.paths.search.trail().length + 1

    assert trail_after_a_second(NEXT) > 2 * trail_after_a_second(0) - 5


def test_watch_never_searches_a_sealed_part_twice(player):
    player.ask("mode watch")
    player.ask("show open")
    assert lit_by(OPEN, KNOWN["open"]["paths"]["3"]) in player.wait(60_000)
    player.put("sealed", SEALED)
    assert lit_in(pictures.NO_PATH) in player.wait(60_000)


def test_watch_goes_on_from_a_path_skipped_to(player):
    rows = oracles.open_grid(3, 3)
    paths = oracles.recursive_paths(rows)
    player.put("m", rows)
    player.ask("mode watch")
    assert player.ask("goto 10")["path"] == paths[9]
    assert player.ask("prev")["path"] == paths[8]
    seen = []
    while len(seen) < 6:
        player.tick()
        trail = trail_of(player.app.session.mode.paths)
        if trail[-1] == (2, 2) and oracles.as_moves(trail) not in seen:
            seen.append(oracles.as_moves(trail))
            assert player.status("path") == seen[-1]
    assert seen == paths[8:] + paths[:2]
