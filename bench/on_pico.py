"""The shipped .mpy files on the emulated Pico. Every time here is emulated."""

import json
import random
from statistics import mean

from bench import hard_cases
from bench.figures import Figure
from support.oracles import FIRST, KNOWN, OPEN, OPEN_TOTALS, lit_by
from support.pico import NEXT, Pico, firmware

_PLAIN_STEP_CAP = 10_000
_GOTOS_TIMED = 10
_GOTOS_SIFTED = 200

_PRELUDE = """
import gc, json
from time import ticks_diff, ticks_us
from picomaze.solving.counter import Counter
from picomaze.solving.maze import Maze
from picomaze.solving.plain_search import FOUND, PlainSearch
from picomaze.solving.solver import Solver

def size_of(kind):
    gc.collect()
    before = gc.mem_alloc()
    kept = kind()
    return gc.mem_alloc() - before

def mean_next(rows):
    solver = Solver()
    solver.load(Maze(rows), "DRUL")
    began = ticks_us()
    for _ in range(1000):
        solver.next()
    return ticks_diff(ticks_us(), began) / 1000

def slowest_step(rows, order):
    solver, slowest = Solver(), 0
    solver.load(Maze(rows), order)
    for step in [solver.previous] * 20 + [solver.next] * 40:
        began = ticks_us()
        step()
        slowest = max(slowest, ticks_diff(ticks_us(), began))
    return slowest

def plain(rows, cap):
    search, found = PlainSearch(Maze(rows), "DRUL"), 0
    began = ticks_us()
    for _ in range(cap):
        found += search.step() == FOUND
    return ticks_diff(ticks_us(), began) / cap, found

def longest_slice(rows):
    maze, counter, longest, more = Maze(rows), Counter(), 0, True
    counter.start(maze, maze.floor, maze.start)
    while more:
        began = ticks_us()
        more = counter.work()
        longest = max(longest, ticks_diff(ticks_us(), began))
    return longest
"""


def algorithms() -> list[Figure]:
    usb = Pico.at_repl().usb
    usb.exec(_PRELUDE)

    def call(expression: str) -> float:
        return float(json.loads(usb.exec(f"print(json.dumps({expression}))")))

    usb.exec(f"step_us, found = plain({OPEN}, {_PLAIN_STEP_CAP})")
    slowest = max(call(f"slowest_step(*{case})") for case in hard_cases.slowest_steps())
    slices = max(call(f"longest_slice({known['rows']})") for known in KNOWN.values())
    return [
        Figure(
            "Solver: next path, mean of the first 1,000 of open",
            call(f"mean_next({OPEN})"),
            "us",
            120,
        ),
        Figure("Solver: slowest next or previous found", slowest / 1000, "ms", 3),
        Figure("Plain search in bytecode: one step", call("step_us"), "us"),
        Figure(
            f"Plain search: paths of open found in {_PLAIN_STEP_CAP:,} steps",
            call("found"),
            "paths",
        ),
        Figure("Longest slice of a count", slices / 1000, "ms", 5),
        Figure("Solver's state", call("size_of(Solver)"), "bytes", 512),
        Figure("Counting tables", call("size_of(Counter)") / 1024, "KB", 48),
    ]


def _ms_to_answer(pico: Pico, request: str) -> float:
    began = pico.ms
    assert pico.ask(request)["ok"]
    return float(pico.ms - began)


def _press_ms(pico: Pico, *, during_count: bool) -> float:
    """The slowest of presses at many phases of the loop. Until then `open` lights only its ends."""
    delays = []
    for phase in range(8):
        pico.put("bench", OPEN) if during_count else pico.ask("order DRUL")
        pico.run(5 + 2.1 * phase)
        began = pico.ms
        pico.hold(NEXT)
        assert pico.run(1000, lambda: len(pico.panel.lit) > 2)
        delays.append(pico.ms - began)
        assert (pico.ask("status")["total"] is None) == during_count
        pico.release(NEXT)
        pico.run(30)
    return float(max(delays))


def _percent_asleep(pico: Pico) -> float:
    """Over one whole loop of maze, growing path and whole path."""
    samples: list[bool] = []
    sampler = pico.every(37_000, lambda: samples.append(pico.mcu.core.waiting))
    pico.run(4080)
    sampler.cancel()
    return 100 * mean(samples)


def in_use() -> list[Figure]:
    pico = Pico(firmware())
    assert pico.shows(lit_by(FIRST, KNOWN["first"]["paths"]["1"]))
    figures = [Figure("Power to first path, on a new board", pico.ms, "ms", 1000)]
    for name, most_ms in (("open-most-states", 550), ("open-most-work", 550), ("open", 250)):
        pico.put("bench", KNOWN[name]["rows"])
        work = f"Reply to put until reply to count: {name}"
        figures.append(Figure(work, _ms_to_answer(pico, "count"), "ms", most_ms))
    figures += [
        Figure("Press to changed LEDs", _press_ms(pico, during_count=False), "ms", 50),
        Figure(
            "Press to changed LEDs, during a count", _press_ms(pico, during_count=True), "ms", 50
        ),
        Figure("Heap in use", pico.ask("info")["memory_used"] / 1024, "KB", 110),
    ]
    for _ in range(10):  # garbage on the heap is the harder case
        pico.ask("help")
    pico.ask("show first")
    figures.append(Figure("CPU asleep when left alone", _percent_asleep(pico), "%", at_least=90))
    return figures


def gotos() -> list[Figure]:
    rng = random.Random(1)
    indexes = [rng.randint(1, OPEN_TOTALS[8]) for _ in range(_GOTOS_SIFTED)]
    pico = Pico.running()
    pico.ask("show open")
    pico.ask("count")
    timed = [*indexes[:_GOTOS_TIMED], hard_cases.slowest_goto([*indexes, OPEN_TOTALS[8]])]
    seconds = [_ms_to_answer(pico, f"goto {index}") / 1000 for index in timed]
    return [
        Figure(f"goto on open: mean of {_GOTOS_TIMED} random paths", mean(seconds[:-1]), "s", 2.5),
        Figure(f"goto on open: the slowest of {_GOTOS_SIFTED} and the last", max(seconds), "s", 4),
    ]
