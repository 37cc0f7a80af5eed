"""What a player sees."""

import collections
from itertools import pairwise

import pytest

from picomaze.drawing import pictures
from picomaze.drawing.frame import EXIT, OFF, PATH, START, WALL
from picomaze.drawing.signs import abbreviate
from picomaze_host.answers import trail_of
from support import oracles
from support.oracles import FIRST, KNOWN, OPEN, SEALED, lit_by, lit_in, on_panel
from support.player import MODE, NEXT, PREV, Player
from support.solving import marks_of

PATH_1, PATH_2 = KNOWN["first"]["paths"].values()
FIRST_WITH_ENDS_LIT = lit_in(
    b"#######."
    b"###...#."
    b"#.#.#.#."
    b"#.....#."
    b"#.###.#."
    b"#...###."
    b"#######."
    b"........"
)  # fmt: skip


@pytest.fixture
def player():
    return Player()


def growth(rows, moves, first=0):
    return [lit_by(rows, moves[:length]) for length in range(first, len(moves) + 1)]


def test_the_first_frame_after_power_up_is_the_whole_first_path(player):
    assert player.lit == lit_by(FIRST, PATH_1)


def test_one_colour_loops_maze_then_growing_path_and_never_both(player):
    player.ask("show first")
    maze_frames = player.wait(1440)
    ends = on_panel(FIRST, [(0, 0), (4, 4)])
    assert {frozenset(frame | ends) for frame in maze_frames} == {frozenset(FIRST_WITH_ENDS_LIT)}
    blinks = [
        sum((end in a) != (end in b) for a, b in pairwise(maze_frames)) for end in sorted(ends)
    ]
    assert blinks == [3, 11]
    assert player.wait(2500)[-9:] == growth(FIRST, PATH_1)
    assert FIRST_WITH_ENDS_LIT in player.wait(300)


def test_colour_shows_everything_at_once():
    inks = collections.Counter(Player(colour=True).board.display.frame)
    assert inks == {
        OFF: 24,
        WALL: 31,
        PATH: 7,
        START: 1,
        EXIT: 1,
    }


def test_a_press_cuts_to_the_fork_and_regrows_the_tail(player):
    assert player.hold(NEXT, 40) + player.hold(0, 1200)[1:] == growth(FIRST, PATH_2, first=5)


def test_rapid_presses_show_whole_paths(player):
    player.ask("show open")
    player.tap(NEXT)
    assert player.hold(NEXT, 1) == [lit_by(OPEN, KNOWN["open"]["paths"]["3"])]


@pytest.mark.parametrize("rows", [OPEN, SEALED, ["SE"]])
@pytest.mark.parametrize("mode", ["all", "shortest", "watch", "distance"])
def test_every_press_changes_the_leds_at_once(player, rows, mode):
    player.ask(f"mode {mode}")
    player.put("m", rows)
    for _ in range(300):
        before = player.lit
        assert player.hold(NEXT, 1) != [before]
        player.wait(40)
        player.hold(0, 40)


def test_wrapping_either_way_shows_its_picture(player):
    assert player.tap(PREV)[0] == lit_in(pictures.WRAPPED)
    assert lit_by(FIRST, PATH_2) in player.wait(2000)
    assert player.tap(NEXT)[0] == lit_in(pictures.WRAPPED)


def test_no_path_shows_its_picture(player):
    player.put("sealed", SEALED)
    assert player.wait(2000)[-1] == lit_in(pictures.NO_PATH)


def test_each_mode_is_announced_by_a_picture_of_its_own(player):
    signs = [pictures.SHORTEST, pictures.RANDOM, pictures.WATCH, pictures.DISTANCE, pictures.ALL]
    assert [player.tap(MODE)[-1] for _ in signs] == [lit_in(sign) for sign in signs]
    assert len(set(signs)) == 5


def test_holding_mode_scrolls_the_number(player):
    one_of_two = lit_in(
        b"........"
        b".#....#."
        b"##....#."
        b".#...#.."
        b".#..#..."
        b"###.#..."
    )  # fmt: skip
    assert one_of_two in player.hold(MODE, 2000)


@pytest.mark.parametrize(
    ("number", "text"),
    [
        (0, "0"),
        (8512, "8512"),
        (12345, "12k"),
        (999_999, "999k"),
        (1_262_816, "1.2M"),
        (789_360_053_252, "789G"),
        (2_500_000_000_000, "2.5E12"),
        (2**1000, "1.0E301"),
        (None, "?"),
    ],
)
def test_large_numbers_are_abbreviated(number, text):
    assert abbreviate(number) == text


def test_long_work_shows_a_bar_that_fills(player):
    player.ask("show open")
    player.ask("count")
    player.send(b"goto 500000000000\n")
    bars = [frame for frame in player.wait(4000) if {(1, c) for c in range(8)} | {(3, 0)} <= frame]
    lengths = [sum((3, column) in bar for column in range(8)) for bar in bars if (0, 0) not in bar]
    assert lengths == sorted(lengths)
    assert len(lengths) >= 6


def test_the_test_picture_stays_until_a_press(player):
    player.ask("test")
    frames = player.wait(20_000)
    assert {frozenset(frame) for frame in frames} == {
        frozenset(lit_in(picture)) for picture in (pictures.TEST, pictures.EVERY_LED)
    }
    assert player.tap(NEXT)[0] <= lit_by(FIRST, PATH_2)


def test_watch_reproduces_both_marks_grids(player):
    player.ask("mode watch")
    mode, grids = player.app.session.mode, []
    for moves in (PATH_1, PATH_2):
        while player.lit != lit_by(FIRST, moves) or mode.paths.search.length() != len(moves) + 1:
            player.tick()
        grids.append([" ".join(map(str, row)) for row in marks_of(mode.paths, mode.marked)])
        assert player.status("path") == moves
    assert grids == KNOWN["first"]["marks"]


def test_watch_flashes_a_dead_end_then_retracts(player):
    player.ask("mode watch")
    frames = player.wait(4200)
    dead_end, before_it = lit_by(FIRST, "DDDDRR"), lit_by(FIRST, "DDDDR")
    at = frames.index(dead_end)
    assert frames[at : at + 5] == [dead_end, before_it, dead_end, before_it, lit_by(FIRST, "DDDD")]


def test_watch_pauses_steps_and_resumes(player):
    player.ask("mode watch")
    for moves in ("D", "DD", "DDD"):
        player.tap(NEXT)
        assert player.wait(3000) == [lit_by(FIRST, moves)]
    player.tap(PREV)
    assert lit_by(FIRST, PATH_1) in player.wait(5000)


def test_watch_is_faster_held_than_left_to_run():
    def trail_after_a_second(contacts):
        player = Player()
        player.ask("show spiral")
        player.ask("mode watch")
        player.tap(NEXT)
        player.tap(PREV)
        return len(player.hold(contacts, 1000)[-1])

    assert trail_after_a_second(NEXT) > 2 * trail_after_a_second(0) - 5


def test_watch_never_searches_a_sealed_part_twice(player):
    player.ask("mode watch")
    player.ask("show open")
    assert lit_by(OPEN, KNOWN["open"]["paths"]["3"]) in player.wait(25_000)
    player.put("sealed", SEALED)
    assert lit_in(pictures.NO_PATH) in player.wait(25_000)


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


def test_distance_spreads_through_exits_and_can_be_stepped(player):
    rows = ["S.E.E#E"]
    player.put("m", rows)
    assert player.ask("mode distance")["distances"] == {"0,2": 2, "0,4": 4, "0,6": None}
    assert player.wait(3500)[-5:] == growth(rows, "RRRR")
    assert player.tap(PREV)[0] == lit_by(rows, "RRR")
    assert player.ask("prev")["wave"] == 2
    assert "no paths" in player.ask("goto 1")["error"]


def test_random_introduces_a_new_maze_before_its_first_path(player):
    player.ask("mode random")
    player.ask("show first")
    assert all(frame <= FIRST_WITH_ENDS_LIT for frame in player.wait(1400))


def test_random_is_uniform(player):
    rows = oracles.open_grid(3, 4)
    player.put("m", rows)
    player.ask("mode random")
    paths = oracles.recursive_paths(rows)
    draws = collections.Counter(player.ask("next")["path"] for _ in range(100 * len(paths)))
    assert sorted(draws) == sorted(paths)
    chi_squared = sum((count - 100) ** 2 / 100 for count in draws.values())
    assert len(paths) == 38
    assert 15.97 < chi_squared < 69.35  # the 0.1% tails for 37 degrees of freedom


def test_random_reaches_every_part_of_a_large_range(player):
    player.ask("mode random")
    total = KNOWN["open"]["total"]
    draws = [player.app.session.mode._random_below(total) for _ in range(8000)]
    for bins in (
        collections.Counter(8 * d // total for d in draws),
        collections.Counter(d % 8 for d in draws),
    ):
        assert sorted(bins) == list(range(8))
        assert sum((count - 1000) ** 2 / 1000 for count in bins.values()) < 24.32
