import json
from pathlib import Path

import pytest
from PIL import Image, ImageSequence

from picomaze.drawing.frame import OFF, WALL
from picomaze.solving.maze import Maze
from picomaze_host import answers
from picomaze_host.reading import file_text
from picomaze_host.render.images import led_colour
from support.oracles import FIRST, KNOWN, OPEN, SEALED, lit_by


@pytest.fixture
def solve(picomaze):
    def run(rows, *options, name="maze.txt"):
        Path(name).write_text(file_text(Maze(rows)))
        return picomaze("solve", name, *options)

    return run


@pytest.mark.parametrize("name", KNOWN)
def test_json_of_each_known_maze(solve, name):
    known = KNOWN[name]
    result = json.loads(solve(known["rows"], "--json").out)
    paths = result.pop("paths")
    assert result == {key: known[key] for key in ("rows", "total", "shortest_moves")}
    assert len(paths) == min(10, known["total"])
    assert all(known["paths"].get(str(n), moves) == moves for n, moves in enumerate(paths, 1))


def test_paths_are_drawn_with_their_lengths(solve):
    assert solve(FIRST, "--from", 2).out == (
        "maze: 5x5, 2 paths, the shortest of 8 moves\n"
        "  S # . . .\n"
        "  . # . # .\n"
        "  . . . . .\n"
        "  . # # # .\n"
        "  . . . # E\n"
        "\n"
        "Path 2: 12 moves, 13 cells: DDRRUURRDDDD\n"
        "  S # > > v\n"
        "  v # ^ # v\n"
        "  > > ^ . v\n"
        "  . # # # v\n"
        "  . . . # E\n"
    )


def test_from_order_and_shortest(solve):
    def paths(*options):
        return json.loads(solve(OPEN, "--json", "--limit", 1, *options).out)["paths"]

    assert paths("--from", 500_000_000_000) == [KNOWN["open"]["paths"]["500000000000"]]
    assert paths("--order", "rdlu") == paths("--shortest", "--from", 3432) == ["RRRRRRRDDDDDDD"]


def test_marks_and_distances(solve):
    result = json.loads(solve(FIRST, "--json", "--marks", "--distance").out)
    marks = [[" ".join(map(str, row)) for row in grid] for grid in result["marks"]]
    assert marks == KNOWN["first"]["marks"]
    assert (result["distance_map"][0], result["distances"]) == ([0, None, 6, 7, 8], {"4,4": 8})
    assert "Exit 7,7: cannot be reached" in solve(SEALED, "--distance").out


def test_the_plain_search_stops_and_says_so(solve):
    outcome = solve(OPEN, "--marks", "--json")
    assert "stopped after 1,000,000 steps, having found 2 of" in outcome.err
    assert len(json.loads(outcome.out)["marks"]) == 2
    assert answers.MOST_PLAIN_STEPS == 1_000_000


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--from", 3], "the range is 1 to 2"),
        (["--from", 0], "the range is 1 to 2"),
        (["--order", "NESW"], "each of D, R, U and L once"),
        (["--image", "out.bmp"], "a .png or a .gif"),
        (["--image", "out.png", "--limit", 101], "at most 100 paths"),
        (["--image", "missing/out.png"], "no folder missing"),
    ],
)
def test_bad_options_name_their_cause(solve, options, cause):
    outcome = solve(FIRST, *options)
    assert (outcome.status, outcome.out, cause in outcome.err) == (1, "", True)


def test_a_picture_never_replaces_its_maze(picomaze):
    original = (Path(__file__).parents[1] / "reading/forms/pixels.png").read_bytes()
    Path("m.png").write_bytes(original)
    assert "the maze itself" in picomaze("solve", "m.png", "--image", "./m.png").err
    assert Path("m.png").read_bytes() == original


def test_a_name_is_never_markup(solve):
    assert solve(FIRST, name="[red]:smile:.txt").out.startswith("[red]:smile:: 5x5")


def test_the_png_has_a_tile_for_each_path(solve):
    solve(FIRST, "--image", "out.png")
    with Image.open("out.png") as sheet:
        on_path = [sheet.getpixel((left + 3 * 32, 2 * 32)) == (245, 163, 0) for left in (0, 192)]
        assert (sheet.size, on_path) == ((384, 224), [False, True])


def gif_frames(path):
    """For each frame, the pixels that are neither dark nor wall."""
    plain = {led_colour(OFF), led_colour(WALL)}

    def is_plain(colour):
        return any(sum(abs(a - b) for a, b in zip(colour, c, strict=True)) < 24 for c in plain)

    with Image.open(path) as gif:
        for frame in ImageSequence.Iterator(gif):
            image = frame.convert("RGB")
            cells = [(r, c) for r in range(8) for c in range(8)]
            yield {
                (r, c) for r, c in cells if not is_plain(image.getpixel((36 * c + 36, 36 * r + 36)))
            }


def test_the_gif_grows_each_path(solve):
    solve(FIRST, "--image", "out.gif")
    frames = list(gif_frames("out.gif"))
    first, second = (frames.index(lit_by(FIRST, m)) for m in KNOWN["first"]["paths"].values())
    assert (first, second) == (7, len(frames) - 1)


@pytest.mark.parametrize("rows", [FIRST, ["S#E"], ["SE"]])
@pytest.mark.parametrize(
    "options", [[], ["--marks"], ["--distance"], ["--shortest"], ["--limit", 0]]
)
@pytest.mark.parametrize("image", ["out.png", "out.GIF"])
def test_every_kind_of_picture_can_be_written(solve, rows, options, image):
    assert solve(rows, "--image", image, *options).status == 0
    with Image.open(image) as picture:
        assert picture.format == image[-3:].upper()
