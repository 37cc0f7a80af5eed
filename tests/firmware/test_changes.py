"""A change of maze or mode takes many ticks. Presses and requests come in the middle of it."""

import random

import pytest

from support import large_mazes
from support.player import MODE, NEXT, Player

LARGEST = large_mazes.corridor_rows(random.Random(1), 64, 64, 12)


@pytest.fixture
def player(monkeypatch):
    """Its ticks are so slow that a change outlasts the beat of a held button, as on a Pico."""
    monkeypatch.setattr("support.player.BUSY_TICK_MS", 20)
    player = Player()
    for name in player.ask("list")["mazes"]:
        player.ask(f"del {name}")
    for name in "abc":
        player.put(name, LARGEST)
    return player


def test_a_held_chord_goes_on_changing_maze_and_the_host_is_still_served(player):
    player.hold(MODE | NEXT, 1000)
    began, names = player.now_ms, set()
    for _ in range(5):
        assert player.ask("hello")["ok"]
        names.add(player.app.session.settings.values["maze"])
    assert player.now_ms - began < 4000
    assert len(names) > 1


@pytest.mark.parametrize("ticks", range(1, 12))
@pytest.mark.parametrize(
    ("request_", "key", "contacts"), [("show b", "maze", MODE | NEXT), ("mode demo", "mode", MODE)]
)
def test_a_reply_is_of_what_was_asked_for_whenever_a_press_comes(
    player, ticks, request_, key, contacts
):
    player.send(f"{request_}\n".encode())
    for _ in range(ticks):
        player.tick()
    player.tap(contacts)
    assert player.reply()[key] == request_.split()[1]


def test_any_number_of_damaged_mazes_are_read_only_once(monkeypatch):
    player = Player()
    player.files.contents |= {f"mazes/bad-{number}": b"2x2\nS?" for number in range(30)}
    player, paths, read = player.power_cycle(), [], player.files.read
    monkeypatch.setattr(player.files, "read", lambda *what: paths.append(what[0]) or read(*what))
    for _ in range(8):
        player.change_maze(NEXT)
        player.wait(200)
    assert "mazes/first" in paths
    assert not any("bad" in path for path in paths)
    assert player.put("bad-20", ["SE"])["ok"] and player.ask("show winding-15")["ok"]
    for _ in range(2):
        player.change_maze(NEXT)
        player.wait(200)
    assert player.status("maze") == "bad-20"
