"""Power cuts, damage and a full filesystem, on real littlefs."""

import json
import random

import pytest

from picomaze.starters import STARTERS
from support.chip import TEARS, files_on
from support.large_mazes import FILLED_64, OPEN_64
from support.oracles import FIRST, OPEN
from support.pico import HEAP_BUDGET, MODE, NEXT, PREV, Pico, firmware

SETTINGS = "picomaze-state/settings.json"
CHANGES = ["put new 1x3 S.E", "put new 2x2 S./.E", "del new", "set brightness 7"]
LARGEST_CHANGES = [f"put new 64x64 {'/'.join(rows)}" for rows in (OPEN_64, FILLED_64)] + ["del new"]


def users_files(flash):
    """Not counting the file that a write begins in."""
    return {path: data for path, data in files_on(flash).items() if "unfinished" not in path}


def cuts_during(pico, action):
    """The flash as each possible cut would leave it, each checked against before and after."""
    cuts, before = [], users_files(pico.snapshot())
    pico.on_flash_operation = lambda: cuts.extend(pico.after_cut(t, len(cuts)) for t in TEARS)
    action()
    pico.on_flash_operation = None
    after = users_files(pico.snapshot())
    assert cuts
    assert after != before
    for cut in cuts:
        files = users_files(cut)
        for path in files.keys() | before.keys() | after.keys():
            assert files.get(path) in (before.get(path), after.get(path)), path
    return cuts


def check_it_boots_and_stores(flash):
    pico = Pico(flash=flash).start()
    names = {path[6:] for path in users_files(flash) if path.startswith("mazes/")}
    assert set(pico.ask("list")["mazes"]) == (names or dict(STARTERS).keys())
    saved = json.loads(users_files(flash).get(SETTINGS, "{}")).get("maze")
    assert saved not in names or pico.ask("status")["maze"] == saved
    assert pico.ask("put later 1x2 SE")["ok"]
    assert pico.ask("info")["problems"] == []


def test_a_power_cut_at_any_flash_operation_loses_nothing(pico):
    pico.ask("set brightness 2")
    cuts = [cut for line in CHANGES for cut in cuts_during(pico, lambda line=line: pico.ask(line))]
    check_it_boots_and_stores(random.Random(1).choice(cuts))


@pytest.mark.soak
@pytest.mark.parametrize("change", range(len(CHANGES)))
def test_the_board_boots_after_every_such_cut(change):
    pico = Pico.running()
    for line in ["show open", *CHANGES[:change]]:
        pico.ask(line)
    cuts = cuts_during(pico, lambda: pico.ask(CHANGES[change]))
    for cut in set(cuts):
        check_it_boots_and_stores(cut)
    print(f"{CHANGES[change]}: {len(cuts)} cuts, {len(set(cuts))} different")


@pytest.mark.soak
def test_cuts_lose_nothing_of_the_largest_mazes():
    pico = Pico.running()
    pico.ask("show open")
    for line in LARGEST_CHANGES:
        cuts = cuts_during(pico, lambda line=line: pico.ask(line))
        for cut in cuts[len(cuts) // 2], cuts[-1]:
            check_it_boots_and_stores(cut)
        print(f"{line[:13]}: {len(cuts)} cuts")


@pytest.mark.soak
def test_cuts_lose_nothing_while_littlefs_compacts_its_folders():
    pico, cuts = Pico.running(), 0
    pico.ask("show open")
    for lap in range(20):
        for line in [*CHANGES[:3], f"set brightness {lap % 16}"]:
            cuts += len(cuts_during(pico, lambda line=line: pico.ask(line)))
    print(f"{cuts} cuts")


@pytest.mark.soak
def test_a_cut_during_the_first_start_leaves_all_the_starter_mazes_or_none():
    pico = Pico(firmware())
    cuts = cuts_during(pico, pico.start)
    assert {sum(path.startswith("mazes/") for path in files_on(cut)) for cut in cuts} <= {
        0,
        len(STARTERS),
    }
    for cut in cuts[2::12]:
        check_it_boots_and_stores(cut)
    print(f"first start: {len(cuts)} cuts")


def test_100_mazes_with_damage_among_them():
    """With the longest names, as those cost the most memory."""
    names = [f"{number:032}" for number in range(100)]
    walls = [f"{number:08b}".replace("1", "#").replace("0", ".") for number in range(100)]
    stored = {
        f"mazes/{name}": f"3x8\nS.......\n{row}\n.......E\n".encode()
        for name, row in zip(names, walls, strict=True)
    }
    damaged = {f"mazes/{names[1]}": b"\xff\xfe8x8", SETTINGS: b'{"maze": '}
    pico = Pico.running(stored | damaged)

    began = pico.ms
    assert pico.ask("list")["mazes"] == names
    assert pico.ms - began < 1000
    pico.hold(MODE)
    pico.run(30)
    for gpio, number in ((PREV, 99), (PREV, 98), (NEXT, 99), (NEXT, 0), (NEXT, 2)):
        assert pico.press_to_leds_ms(gpio) <= 40
        assert pico.ask("status")["maze"] == names[number]
    pico.release(MODE)

    assert "its limit" in pico.put("more", FIRST)["error"]
    pico.ask(f"show {names[95]}")
    assert cuts_during(pico, lambda: pico.put(names[95], FIRST))  # the folder spans many blocks
    pico.ask("mode watch")
    info = pico.ask("info")
    print("heap in use:", info["memory_used"])
    assert info["memory_used"] <= HEAP_BUDGET
    assert ["damaged" in problem for problem in info["problems"]] == [True, True]
    assert pico.files().items() >= damaged.items()


def test_a_full_filesystem_refuses_an_upload_cleanly():
    """littlefs keeps small files inside their folder, so it is full only once that must grow."""
    pico = Pico(firmware() | {"mazes/a": b"1x2\nSE\n", SETTINGS: b"{}"}, fill="mazes").start()
    for number in range(5):
        before = users_files(pico.snapshot())
        reply = pico.put(f"new-{number:028}", [*OPEN[:6], "#" * 8, OPEN[7]])
        if not reply["ok"]:
            break
    assert "storage is full" in reply["error"]
    assert users_files(pico.snapshot()) == before
    assert pico.ask("show a")["path"] == "R"
    assert pico.ask("del a")["ok"]
