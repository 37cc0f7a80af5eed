"""Seeded checks of what must hold for any file: exact writing, slips, fuzzing and work."""

import io
import random
import string
import sys
from contextlib import suppress
from pathlib import Path

import networkx
import pytest
from PIL import Image

from picomaze import Refusal
from picomaze.solving.maze import Maze
from picomaze_host.reading import Ambiguity, file_text, find_grids, interpret
from support import maze_forms as forms
from support.maze_forms import inner_maze, random_maze, read, read_all, where

SAMPLES = [path.read_bytes() for path in sorted((Path(__file__).parent / "forms").glob("[!.]*"))]
ROUNDS = [25, pytest.param(500, marks=pytest.mark.soak)]


def has_route(rows):
    graph = networkx.grid_2d_graph(len(rows), len(rows[0]))
    graph.remove_nodes_from(where(rows, "#"))
    return networkx.has_path(graph, where(rows, "S")[0], where(rows, "E")[0])


@pytest.mark.parametrize("rounds", ROUNDS)
def test_any_maze_reads_back_from_its_file_text_and_its_stored_form(rounds):
    rng = random.Random(1)
    for _ in range(rounds * 40):
        most = rng.choice([8, 8, 12, 12, 30])
        height, width = rng.randint(1, most), rng.randint(1, most)
        weights = [rng.random() ** 4 for _ in "#.E"]
        cells = [*rng.choices("#.E", weights, k=max(height * width - 2, 0)), "S", "E"]
        rng.shuffle(cells)
        rows = ["".join(cells[at : at + width]) for at in range(0, len(cells), width)]
        if rng.random() < 0.3:
            rows = forms.bordered(rows)
        maze = Maze(rows)
        assert read(file_text(maze)) == rows
        if max(maze.height, maze.width) not in (9, 10):
            assert read("\n".join([maze.size(), *rows])) == rows


def test_most_solvable_digit_grids_need_no_question():
    rng = random.Random(2)
    mazes = [rows for _ in range(400) if has_route(rows := random_maze(rng, at_corners=True))]
    decided = 0
    for rows in mazes:
        with suppress(Ambiguity):
            decided += read(forms.drawn(rows, rng.choice(["1000", "0111"]), " ")) == rows
    assert decided > 0.8 * len(mazes)


@pytest.mark.parametrize("rounds", ROUNDS)
@pytest.mark.parametrize(
    "write",
    [
        lambda rows: forms.drawn(rows, "# SE"),
        lambda rows: "\n".join(line.rstrip() for line in forms.drawn(rows, "# SE").split("\n")),
        lambda rows: forms.sheet(rows, ["x", "", "S", "E"]),
        lambda rows: forms.sheet(rows, ["x", "", "S", "E"], delimiter="\t"),
    ],
)
def test_blank_floors_round_trip_when_no_outer_line_is_empty(write, rounds):
    rng = random.Random(3)
    for _ in range(rounds * 4):
        rows = inner_maze(rng, least_side=4)
        columns = ["".join(column) for column in zip(*rows, strict=True)]
        if not all(line.strip(".") for line in (rows[0], rows[-1], columns[0], columns[-1])):
            continue
        try:
            assert read(write(rows)) == rows
        except Refusal as refusal:
            assert "every other" in str(refusal)


@pytest.mark.parametrize("rounds", ROUNDS)
def test_pictures_round_trip_at_any_scale(rounds):
    rng = random.Random(4)
    for _ in range(rounds * 2):
        rows = forms.bordered(maze := random_maze(rng, at_corners=True))
        scale = rng.choice([1, 2, 3, 16, rng.uniform(8, 30)])
        assert read(forms.png(rows, scale, mode=rng.choice(["1", "L", "P", "RGB", "RGBA"]))) == maze


@pytest.mark.parametrize("rounds", ROUNDS)
@pytest.mark.parametrize("between", ["", " ", ",", "\t"])
@pytest.mark.parametrize("symbols", ["#.SE", "XOSG", "1000"])
def test_a_slip_of_the_finger_never_changes_the_size(symbols, between, rounds):
    rng, accepted = random.Random(symbols + between), 0
    for _ in range(rounds * 4):
        rows = inner_maze(rng, at_corners=True, least_side=4)
        cells = forms.recoded(rows, symbols)
        assert read("\n".join(map(between.join, cells)), wall=symbols[0]) == rows
        row = cells[rng.choice([0, -1, rng.randrange(len(rows))])]
        column = rng.randrange(len(row))
        slip = rng.choice(string.ascii_letters + string.digits + string.punctuation)
        row[column] = rng.choice([slip, row[column] + slip, ""])
        text = "\n".join(between.join(row) for row in cells)
        with suppress(Refusal):
            sizes = [(len(found), len(found[0])) for found in read_all(text, wall=symbols[0])]
            assert sizes == [(len(rows), len(rows[0]))], text
            accepted += 1
    assert 0 < accepted < rounds * 4


@pytest.mark.parametrize("between", ["", " ", ",", "\t"])
@pytest.mark.parametrize("symbols", ["#.SE", "XOSG", "1000"])
def test_a_row_with_a_note_is_never_dropped(symbols, between):
    rng, accepted = random.Random(symbols + between), 0
    notes = [
        "exit",
        "start",
        "last row",
        "<- here",
        "(the end)",
        "# note",
        "-- out",
        "出口",
        "Ziel!",
    ]
    for _ in range(100):
        rows = inner_maze(rng, at_corners=True, most_side=4)
        lines = forms.drawn(rows, symbols, between).split("\n")
        lines[rng.choice([0, 1, -2])] += rng.choice([" ", "   ", "\t", ": "]) + rng.choice(notes)
        with suppress(Refusal):
            assert read_all("\n".join(lines), wall=symbols[0]) == [rows], lines
            accepted += 1
    assert accepted > 30


def mutated(rng, data):
    data = bytearray(data)
    for _ in range(rng.randint(1, 6)):
        at, donor = rng.randrange(len(data) + 1), rng.choice(SAMPLES)
        first = rng.randrange(len(donor))
        piece = rng.choice(
            [b"", donor[first : first + rng.randint(1, 30)], rng.randbytes(1), b"\n", b"start=("]
        )
        data[at : at + rng.choice([0, 1, 1, 8, 60])] = piece
    return bytes(data)


@pytest.mark.parametrize("rounds", ROUNDS)
def test_fuzzing_gives_only_mazes_and_refusals(rounds):
    rng = random.Random(6)
    options = [{}, {}, {"wall": "1"}, {"start": "1,1", "exits": ["right"]}, {"exits": ["2,2"]}]
    alphabet = [*"01#.SEx,;\t \n\n\n[]{}()\"'|+-o2=", "start", "//", "0b"]
    outcomes = set()
    for _ in range(rounds * 160):
        noise = "".join(rng.choices(rng.sample(alphabet, 6), k=rng.randint(0, 40))).encode()
        data = rng.choice([noise, mutated(rng, rng.choice(SAMPLES))])
        try:
            mazes = read_all(data, **rng.choice(options))
        except Refusal as refusal:
            assert len(str(refusal)) < 400
            if isinstance(refusal, Ambiguity) and len(grids := find_grids(data)) == 1:
                for choice in refusal.choices:
                    assert interpret(grids[0], choice.hints).maze.rows == choice.reading.maze.rows
            outcomes.add("refused")
        else:
            assert [read(file_text(Maze(rows))) for rows in mazes] == mazes
            outcomes.add("read")
    assert outcomes == {"read", "refused"}


def steps_to_read(text):
    """Lines of Python run: a measure of time that does not depend on the machine's load."""
    steps = 0

    def count(frame, event, argument):
        nonlocal steps
        steps += 1
        return count

    before = sys.gettrace()
    sys.settrace(count)
    try:
        with suppress(Refusal):
            read_all(text)
    finally:
        sys.settrace(before)
    return steps


@pytest.mark.parametrize("lead", ["", "m = [[0,1,0],[0,0,0],[1,1,0]]\n", "S.#\n..E\n\n"])
@pytest.mark.parametrize(
    "piece",
    ["0 1 0\n", "# #\n\n", "5 7\n", "[", "[0,1,0],", "start = (1, 2)\n", "a\n", "x,,", "[0]"],
)
def test_work_is_linear_in_the_input(lead, piece):
    steps_to_read(lead + piece * 800)  # imports, patterns and caches are paid for only once
    assert steps_to_read(lead + piece * 800) < 4.4 * steps_to_read(lead + piece * 200)


def test_a_picture_of_absurd_size_is_refused_from_its_header_alone():
    data = io.BytesIO()
    Image.new("1", (100_000, 8)).save(data, "PNG")
    with pytest.raises(Refusal, match="too large: the limit is 4096 pixels a side"):
        read(data.getvalue()[:60])


@pytest.mark.parametrize("size", [(1, 255), (255, 1), (63, 63), (255, 255)])
def test_large_mazes_read_back(size):
    rng = random.Random(7)
    cells = ["S", *rng.choices("#.", k=size[0] * size[1] - 2), "E"]
    rows = ["".join(cells[at : at + size[1]]) for at in range(0, len(cells), size[1])]
    assert read(file_text(Maze(rows))) == read(forms.drawn(forms.bordered(rows))) == rows
