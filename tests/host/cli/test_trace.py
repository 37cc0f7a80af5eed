"""`solve --trace`, and `solve` with several files."""

import json
import random
import re
from pathlib import Path

import pytest
from PIL import Image, ImageColor, ImageSequence

from picomaze.solving.maze import Maze
from picomaze_host.reading import file_text
from picomaze_host.render.scenes import Look
from support import oracles
from support.oracles import FIRST, OPEN, SEALED


def save(rows, name="maze.txt"):
    Path(name).write_text(file_text(Maze(rows)))
    return name


def replay(rows, text):
    """Each path and grid of marks, from what a trace prints."""
    marks, stack, found = [[int(symbol == "#") for symbol in row] for row in rows], [], []
    for line in text.splitlines():
        if step := re.match(
            r" *\d+  (push|pop|pop dead) +(\d+),(\d+) +([01]{4}) (\S+) +(.*)", line
        ):
            does, row, column, bits, letters, shown = step.groups()
            assert {way for way, bit in zip("LURD", bits, strict=True) if bit == "1"} == {
                *letters
            } - {"-"}
            marks[int(row)][int(column)] = {"push": 2, "pop": 0, "pop dead": -1}[does]
            stack = [*stack, (int(row), int(column))] if does == "push" else stack[:-1]
            assert re.findall(r"(\d+,\d+):", shown) == [f"{r},{c}" for r, c in stack[-6:]]
        elif line.startswith("Path "):
            assert line.endswith(": " + oracles.as_moves(stack))
            found.append((oracles.as_moves(stack), [row.copy() for row in marks]))
    return found


@pytest.mark.parametrize("seed", range(12))
def test_a_replayed_trace_gives_the_paths_and_marks(picomaze, seed):
    rng = random.Random(seed)
    rows, order = oracles.listable_rows(rng, 5, 6), "".join(rng.sample("DRUL", 4))
    words = ["solve", save(rows), "--order", order, "--limit", 40]
    found = replay(rows, picomaze(*words, "--trace", "--steps", 100_000).out)
    solved = json.loads(picomaze(*words, "--marks", "--json").out)
    assert found == list(zip(solved["paths"], solved["marks"], strict=True))
    expected = oracles.recursive_paths(rows, order), oracles.textbook_marks(rows, order)
    assert found == list(zip(*expected, strict=True))[:40]


def test_both_traces_end_with_figures_to_compare(picomaze):
    def ending(*options):
        return picomaze("solve", save(FIRST), "--trace", *options).out.splitlines()[-5:]

    assert ending()[-2:] == [
        "Cells visited: 18, 13 of them by the first exit",
        "Greatest depth: 12 moves, with 13 cells on the stack",
    ]
    assert ending("--distance") == [
        "Exit 4,4: 8 moves",
        "    18  0,4       8  -        empty",
        "",
        "Cells visited: 18, 17 of them by the first exit",
        "Greatest depth: 8 moves, with up to 3 cells in the queue",
    ]


@pytest.mark.parametrize(
    ("options", "steps", "limit"),
    [
        (["--limit", 1], 15, "--limit"),
        (["--steps", 3], 3, "--steps"),
        (["--steps", 0], 0, "--steps"),
        (["--steps", 0, "--distance"], 0, "--steps"),
        (["--steps", 9, "--distance"], 9, "--steps"),
    ],
)
def test_a_trace_stops_at_its_limit_and_says_which(picomaze, options, steps, limit):
    words = ["solve", save(OPEN), "--trace", *options]
    assert picomaze(*words).out.endswith(f"raise {limit}\n")
    result = json.loads(picomaze(*words, "--json").out)
    assert (len(result["steps"]), result["cells_visited"], result["whole"]) == (steps, steps, False)


def looks_in(frame, rows):
    """The cells of each colour, in a picture of a 5x5 maze."""
    picture, cells = frame.convert("RGB"), {look: set() for look in Look}
    by_colour = {ImageColor.getrgb(look.value): look for look in Look}
    for row, column in oracles.find(rows, "#.SE"):
        cells[by_colour[picture.getpixel((84 + 112 * column, 140 + 112 * row))]].add((row, column))
    return cells


def test_an_animation_shows_the_stack_and_the_dead_cells_at_each_step(picomaze):
    words = ["solve", save(FIRST), "--trace", "--json"]
    outcome = picomaze(*words, "--image", "a.gif")
    assert outcome.out == picomaze(*words).out
    with Image.open("a.gif") as gif:
        shown = [looks_in(frame, FIRST) for frame in ImageSequence.Iterator(gif)]
    assert len(shown) == len(json.loads(outcome.out)["steps"])
    at_exits = [cells for cells in shown if cells[Look.FOUND]]
    for cells, marks in zip(at_exits, oracles.textbook_marks(FIRST), strict=True):
        drawn = {1: cells[Look.WALL], 2: cells[Look.HELD] | cells[Look.FOUND], -1: cells[Look.DONE]}
        assert drawn == {mark: set(oracles.find(marks, [mark])) for mark in drawn}


def test_an_animation_shows_the_queue_at_each_step(picomaze):
    picomaze("solve", save(FIRST), "--trace", "--distance", "--image", "a.gif")
    floor, queue, taken = oracles.graph(FIRST), [(0, 0)], set()
    with Image.open("a.gif") as gif:
        for frame in ImageSequence.Iterator(gif):
            cells, (row, column) = looks_in(frame, FIRST), queue.pop(0)
            ahead = [(row + 1, column), (row, column + 1), (row - 1, column), (row, column - 1)]
            queue += [cell for cell in ahead if cell in floor and cell not in {*taken, *queue}]
            assert (cells[Look.HELD], cells[Look.DONE]) == (set(queue), taken)
            assert cells[Look.CURRENT] | cells[Look.FOUND] == {(row, column)}
            taken.add((row, column))
    assert taken == set(floor)


def last_frame(name):
    with Image.open(name) as gif:
        gif.seek(gif.n_frames - 1)
        return gif.convert("RGB")


def test_the_slide_at_the_exit_has_a_row_for_each_cell_of_a_winding_stack(picomaze):
    rows = ["S.......", "#######.", "........", ".#######"] * 2
    rows[4], rows[7] = "........", "E#######"
    picomaze("solve", save(rows), "--trace", "--limit", 1, "--image", "a.gif")
    frame, filled = (
        last_frame("a.gif"),
        {ImageColor.getrgb(k.value) for k in (Look.HELD, Look.FOUND)},
    )
    boxes = [frame.getpixel((x, 135 + 25 * row)) for x in (684, 841) for row in range(22)]
    assert sum(box in filled for box in boxes) == len(oracles.recursive_paths(rows)[0]) + 1 == 36


def test_in_a_large_maze_an_exit_is_green_only_when_it_is_reached(picomaze):
    words = ["solve", save(["S" + "." * 26 + "E"]), "--trace", "--image", "a.gif", "--steps"]
    for steps, looks in ((5, [Look.END, Look.END]), (28, [Look.END, Look.FOUND])):
        picomaze(*words, steps)
        ends = [last_frame("a.gif").getpixel((84 + 20 * column, 140)) for column in (0, 27)]
        assert ends == [ImageColor.getrgb(look.value) for look in looks]


def test_a_sheet_has_a_tile_for_each_step_and_says_if_it_has_no_room(picomaze):
    words = ["solve", save(OPEN), "--trace", "--image", "a.png", "--steps"]
    for steps, size, is_cut in ((6, (2048, 720), False), (61, (2048, 5400), True)):
        assert ("first 60 of 61 steps" in picomaze(*words, steps).err) == is_cut
        with Image.open("a.png") as sheet:
            assert sheet.size == size
    Path("a.png").write_text("mine")
    assert (picomaze(*words, 6).status, Path("a.png").read_text()) == (1, "mine")


def test_several_files_give_a_table_and_a_bad_one_spoils_nothing(picomaze):
    Path("two.txt").write_text("One\nS.\n.E\n\nTwo\nS.\n#E\n")
    words = ["solve", save(FIRST, "[b].txt"), "gone.txt", "two.txt", save(SEALED)]
    outcome = picomaze(*words)
    assert outcome.out.splitlines() == [
        "File             Size  Paths  Fewest moves",
        "[b].txt           5x5      2             8",
        "two.txt, maze 1   2x2      2             2",
        "two.txt, maze 2   2x2      1             2",
        "maze.txt          8x8      0       no path",
    ]
    assert (outcome.status, "error: gone.txt: No such file" in outcome.err) == (1, True)
    objects = json.loads(picomaze(*words, "--json", "--cells").out)
    assert [fields.get("total") for fields in objects] == [2, None, 2, 1, 0]
    assert objects[3]["cells"] == [[[0, 0], [0, 1], [1, 1]]]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["maze.txt", "--image", "a.png"], "--image takes one file"),
        (["maze.txt", "--marks"], "--marks takes one file"),
        (["--trace", "--from", 2], "--from does not go with --trace"),
        (["--trace", "--steps", 0, "--image", "a.gif"], "no step to draw"),
        (["--steps", 5], "--steps goes with --trace"),
        (["--trace", "--steps", 10**9], "--steps is 0 to 100,000"),
    ],
)
def test_an_option_that_would_be_ignored_is_refused(picomaze, options, cause):
    outcome = picomaze("solve", save(FIRST), *options)
    assert (outcome.status, outcome.out, cause in outcome.err) == (1, "", True)
