"""Bad hosts, crashes and long use. tests/emulated has the same on MicroPython."""

import gc
import json
import random
import sys
import tracemalloc

import pytest

from picomaze.drawing import pictures
from picomaze.modes.watch import WatchMode
from picomaze_host.virtual.hardware import TICKS_PERIOD
from support import stress
from support.oracles import lit_in
from support.player import MODE, NEXT, PREV, Player


def resynchronise(player):
    player.send(b"\x15\nhello mine\n")
    while b'"mine"}\r\n' not in player.serial.outgoing:
        player.tick()
    lines = player.serial.outgoing.splitlines()
    player.serial.outgoing.clear()
    return lines


@pytest.mark.parametrize("size", [20_000, pytest.param(2_000_000, marks=pytest.mark.soak)])
def test_noise_gets_only_well_formed_errors(size):
    player = Player()
    stored = dict(player.files.contents)
    player.send(stress.noise(random.Random(1), size))
    *errors, _ = resynchronise(player)
    assert len(errors) > size // 200
    assert not any(json.loads(line.decode())["ok"] for line in errors)
    assert player.files.contents == stored


def test_an_endless_line_gets_one_error_and_stalls_nothing():
    player = Player()
    player.send(b"x" * 100_000 + b"\n")
    player.tap(NEXT)
    assert player.serial.incoming
    assert "longer than 400" in player.reply()["error"]
    assert player.status("index") == 2


@pytest.mark.parametrize(("silence_ms", "kept"), [(29_000, True), (31_000, False)])
def test_half_a_line_is_dropped_after_30_seconds(silence_ms, kept):
    player = Player()
    player.send(b"hello ")
    player.wait(silence_ms)
    assert ("token" in player.ask("status")) == kept


def test_a_host_that_never_reads_cannot_stop_the_input():
    """Unread input is what would keep Ctrl-C out."""
    player = Player()
    player.send(b"list\n")
    player.tick()
    player.tick()
    player.serial.host_reads = False
    player.send(b"status\n" * 500)
    player.tap(NEXT)
    player.wait(15_000)
    assert not player.serial.incoming
    player.serial.host_reads = True
    cut_off, *whole = resynchronise(player)
    assert cut_off.startswith(b'{"ok":true,"mazes"')
    assert cut_off.count(b'"ok"') == 1
    assert json.loads(whole[0])["index"] == 2
    assert len(whole) <= 10


def test_a_slow_host_loses_no_reply():
    player = Player()
    player.serial.host_reads = False
    player.send(b"".join(b"hello %d\n" % number for number in range(5)))
    player.wait(60_000)
    player.serial.host_reads = True
    player.send(b"".join(b"hello %d\n" % number for number in range(5, 200)))
    assert [player.reply()["token"] for _ in range(200)] == [str(n) for n in range(200)]


def test_the_wrap_of_the_tick_counter_changes_nothing():
    def play(start_ms):
        player = Player(start_ms=start_ms)
        player.ask("show open")
        return player.hold(NEXT, 2000), player.hold(0, 8000), player.ask("status")

    for before_wrap_ms in (100, 1000, 5000):
        assert play(TICKS_PERIOD - before_wrap_ms) == play(0)


def test_an_exception_is_shown_kept_and_survived():
    player = Player(may_crash=True)
    player.ask("show spiral")
    player.app.session.mode.status = None
    assert "firmware failed" in player.ask("status")["error"]
    assert player.lit == lit_in(pictures.CRASHED)
    assert player.status("maze") == "spiral"
    assert "TypeError" in player.power_cycle(may_crash=True).ask("info")["crash"]


def test_an_exception_that_recurs_ends_in_a_safe_start(monkeypatch):
    player = Player(may_crash=True)
    monkeypatch.setattr(WatchMode, "paint", None)
    player.ask("mode watch")
    assert player.wait(8000)[-1] == lit_in(pictures.SAFE_START)
    player.tap(NEXT)
    assert player.ask("next")["index"] == 2


@pytest.mark.parametrize("actions", [1600, pytest.param(100_000, marks=pytest.mark.soak)])
def test_long_use_leaves_the_heap_flat(actions):
    def firmware_bytes():
        sys._clear_type_cache()  # CPython keeps there the names given to getattr
        gc.collect()
        traces = tracemalloc.take_snapshot().filter_traces(
            [tracemalloc.Filter(True, "*firmware/picomaze/*")]
        )
        return sum(trace.size for trace in traces.traces)

    rng, sizes, accepted = random.Random(1), [], 0
    tracemalloc.start()
    try:
        player = Player()
        player.ask("del open")
        for action in range(1, actions + 1):
            if rng.random() < 0.5:
                player.hold(
                    rng.choice([0, 0, NEXT, PREV, MODE, MODE | NEXT, 7]), rng.randint(1, 60)
                )
            else:
                accepted += stress.check_random_request(player, rng)
            if action % (actions // 8) == 0:
                sizes.append(firmware_bytes())
    finally:
        tracemalloc.stop()
    assert accepted > actions / 4
    assert max(sizes) - min(sizes) < 4096, sizes
