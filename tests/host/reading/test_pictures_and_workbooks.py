"""The forms that are not text."""

import io
import random
import re
import subprocess
import sys
import textwrap
import zipfile
from itertools import product

import openpyxl
import pytest
from openpyxl.styles import GradientFill
from openpyxl.styles.colors import Color
from PIL import Image, ImageDraw, ImageOps

from picomaze import Refusal
from support import maze_forms as forms
from support.maze_forms import bordered, fill, picture, read, read_all, recoded, saved, workbook

MAZE = ["S.#..", "....#", "#.#..", "..##E"]
STATED = ["..#.E", "....#", "#.#..", "S.##."]


def on_squared_paper(colour):
    image = ImageOps.expand(picture(MAZE, 20), (0, 0, 1, 1))
    for at in range(0, 101, 20):
        ImageDraw.Draw(image).line([(at, 0), (at, 80)], colour)
        ImageDraw.Draw(image).line([(0, at), (100, at)], colour)
    return image


def lying_on_its_side():
    tags = Image.Exif()
    tags[0x0112] = 6  # as a camera says "turn me clockwise"
    return saved(picture(MAZE, 20).transpose(Image.Transpose.ROTATE_90), "JPEG", exif=tags)


def in_greys(mode, wall, floor):
    image = Image.new(mode, (50, 40))
    for at in product(range(50), range(40)):
        image.putpixel(at, wall if MAZE[at[1] // 10][at[0] // 10] == "#" else floor)
    return image


def as_plain_netpbm(header, wall, floor):
    pixels = (floor if shade else wall for shade in in_greys("L", 0, 1).tobytes())
    return f"{header}\n{textwrap.fill(' '.join(pixels))}\n".encode()


@pytest.mark.parametrize(
    "content",
    [
        *(saved(picture(MAZE, 20), kind) for kind in ["GIF", "BMP", "TIFF", "WEBP"]),
        saved(picture(MAZE, 17.3), "JPEG", quality=30),
        saved(on_squared_paper("lightgrey")),
        saved(on_squared_paper("black")),
        lying_on_its_side(),
        saved(in_greys("RGB", (32, 32, 32), (250, 250, 250)), "PPM"),
        saved(in_greys("L", 10, 255), "PPM"),
        b"P4\n5 4\n" + bytes([0b00100_000, 0b00001_000, 0b10100_000, 0b00110_000]),
        as_plain_netpbm("P1\n# made by hand\n50 40", "1", "0"),
        as_plain_netpbm("P2 50 40 15", "0", "15"),
        as_plain_netpbm("P3\n50 40\n255", "0 0 0", "255 255 255"),
        b"P1\n4 5\n00100\n00001\n10100\n00110\n",  # a title and a size, in text
        b"P5\n4 5\n11011\n11110\n01011\n11001\n",
        *(saved(in_greys("I;16", 5000, 60_000), kind) for kind in ["PNG", "TIFF", "PPM"]),
        saved(in_greys("I;16B", 300, 4095), "TIFF"),
        saved(in_greys("F", 0.1, 1.0), "TIFF"),
        saved(picture(["SE#..", ".EEE#", "#.#EE", "..##E"], 9, ("black", "white", "red", "red"))),
        workbook(recoded(MAZE, (1, 0, 0, 0))),
        workbook(recoded(MAZE, (True, False, False, False))),
        workbook([["Week 3"], [], *recoded(MAZE, "x.SE")], [["Marks"], ["Ada", "good"]]),
        workbook(recoded(MAZE, [fill("000000"), None, fill("00B050"), fill("FF0000")])),
        workbook(recoded(MAZE, [fill(Color(theme=1)), fill(Color(theme=0)), "S", "E"])),
        workbook(recoded(bordered(MAZE), [fill(Color(theme=4, tint=-0.25)), None, "S", "E"])),
    ],
    ids=lambda _: "file",  # a workbook holds the time, which must not name a test
)
def test_the_same_maze_however_it_is_saved(content):
    assert read(content) == MAZE


@pytest.mark.parametrize("rounds", [3, pytest.param(100, marks=pytest.mark.soak)])
@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
@pytest.mark.parametrize("smoothing", ["BOX", "BILINEAR", "BICUBIC", "LANCZOS"])
def test_pictures_at_any_scale(smoothing, kind, rounds):
    rng = random.Random(smoothing + kind)
    for _ in range(rounds):
        rows = forms.random_maze(rng, at_corners=True, most_side=30)
        image = picture(bordered(rows), 8).convert("RGB")
        scale = rng.uniform(0.7, 3)
        image = image.resize([round(n * scale) for n in image.size], Image.Resampling[smoothing])
        assert read(saved(ImageOps.expand(image, rng.choice([0, 13]), "white"), kind)) == rows


def test_a_picture_of_one_pixel_a_cell_may_be_large():
    rows = forms.random_maze(random.Random(1), at_corners=True, least_side=255, most_side=255)
    assert read(forms.png(bordered(rows))) == rows


def test_a_small_jpeg_is_not_refused_for_the_colours_of_its_pixels():
    rows = ["..#", ".E#", "ES.", "#.."]
    assert read(forms.MARKED["JPEG"](rows)) == rows


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
@pytest.mark.parametrize("seed", range(3))
def test_small_marks_anywhere_in_a_room_are_its_ends(seed, kind):
    rows = forms.random_rooms(random.Random(seed), 15)
    image = forms.ruled_picture(rows, 24, 2, 10)
    x, y = (22 + side // 2 * 24 for side in (len(rows[0]), len(rows)))
    ImageDraw.Draw(image).ellipse([14, 14, 22, 22], "red")
    ImageDraw.Draw(image).ellipse([x, y, x + 8, y + 8], "green")
    assert read(saved(image, kind)) == [row.translate(str.maketrans("SE", "ES")) for row in rows]


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
@pytest.mark.parametrize("colour", ["blue", "red"])
def test_a_route_drawn_as_a_line_is_floor(colour, kind):
    rows = ["S..#.", "##.#.", "....E"]
    image = forms.ruled_picture(rows, 24, 2, 10)
    ImageDraw.Draw(image).line([(23, 23), (47, 23), (47, 47), (71, 47)], colour, 3)
    assert read(saved(image, kind)) == rows


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
@pytest.mark.parametrize("outline", [0, 1])
def test_a_maze_in_a_screenshot(outline, kind):
    window = Image.new("RGB", (300, 220), "#f0f0f0")
    window.paste(picture(bordered(STATED), 20, forms.COLOURED), (100, 60))
    window.paste("#222233", (0, 0, 300, 24))
    ImageDraw.Draw(window).text((8, 70), "Solve", "black")
    assert read(saved(ImageOps.expand(window, outline, "black"), kind)) == STATED


@pytest.mark.parametrize("colour", ["white", "#ccc", "#3a6ea5"])
def test_a_maze_in_an_outlined_window_on_a_desktop(colour):
    desktop = Image.new("RGB", (500, 400), colour)
    ImageDraw.Draw(desktop).rectangle([60, 50, 400, 330], "white", "black")
    desktop.paste(picture(bordered(STATED), 20, forms.COLOURED), (133, 117))
    assert read(saved(desktop)) == STATED


def test_a_maze_on_a_dark_ground_is_to_be_cropped():
    desktop = Image.new("RGB", (500, 400), "#222")
    desktop.paste(picture(bordered(STATED), 20, forms.COLOURED), (133, 117))
    with pytest.raises(Refusal, match="Crop away any desktop"):
        read(saved(desktop))


def two_mazes(second_scale):
    sheet = Image.new("RGB", (333, 151), "white")
    sheet.paste(picture(bordered(MAZE), 20), (13, 17))
    sheet.paste(picture(bordered(STATED), second_scale), (180, 17))
    return saved(sheet)


def test_one_of_two_mazes_in_a_picture_is_not_taken_in_silence():
    with pytest.raises(Refusal, match="more than one maze: crop it"):
        read(two_mazes(9))
    (both,) = {len(rows[0]) for rows in forms.offered(two_mazes(20))}
    assert both >= 2 * len(MAZE[0])


def test_a_red_route_is_offered_with_the_exit_at_its_tip():
    content = forms.png(["..#EE", ".EEE#", "#E#..", "SE##."], 9, forms.COLOURED)
    assert forms.offered(content, "the red line may be a route")[0] == STATED


def test_a_red_patch_is_exits():
    rows = ["S....", ".#...", ".#.EE", "...EE", "#..EE"]
    assert read(forms.png(rows, 9, forms.COLOURED)) == rows


def test_each_sheet_is_a_maze():
    assert read_all(workbook(recoded(MAZE, "#.SE"), recoded(STATED, "#.SE"))) == [MAZE, STATED]


def merged(block):
    book = openpyxl.load_workbook(io.BytesIO(workbook([["Week three"], *recoded(MAZE, "#.SE")])))
    book.worksheets[1].merge_cells(block)
    book.save(data := io.BytesIO())
    return data.getvalue()


def test_merged_cells_may_hold_a_title_but_no_part_of_a_maze():
    assert read(merged("A1:C1")) == MAZE
    with pytest.raises(Refusal, match="B2:B3 are merged"):
        read(merged("B2:B3"))


def with_formula(cell):
    """The XML of B2, which is floor. The workbook asks to be recalculated."""
    rows = recoded(MAZE, ["x", None, "S", "E"])
    rows[1][1] = "=A1"
    data = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook(rows))) as old, zipfile.ZipFile(data, "w") as new:
        for name in old.namelist():
            new.writestr(name, re.sub(b'<c r="B2".*?</c>', cell.encode(), old.read(name)))
    return data.getvalue()


@pytest.mark.parametrize("value", ["<v>.</v>", "<v></v>", "<v/>"])
def test_a_formula_counts_by_its_saved_value_even_if_that_is_empty(value):
    assert read(with_formula(f'<c r="B2" t="str"><f>A9</f>{value}</c>')) == MAZE


@pytest.mark.parametrize(
    "cell",
    [
        '<c r="B2"><f>C1</f><v></v></c>',
        '<c r="B2"><f>C1</f><v /></c>',
        '<c t="str" r="B2">\n<f t="shared" si="0"/>\n</c>',
        '<c r="B2"><f>C1</f><v>0</v></c>',
    ],
)
def test_a_formula_that_was_never_worked_out_is_refused(cell):
    with pytest.raises(Refusal, match="the formula in B2 has no saved value"):
        read(with_formula(cell))


def test_a_shaded_fill_is_a_wall():
    shaded = GradientFill(stop=("000000", "444444"))
    assert read(workbook(recoded(bordered(MAZE), [shaded, None, *"SE"]))) == MAZE


def zipped(content):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", content)
    return data.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (saved(Image.effect_mandelbrot((300, 300), (-2, -2, 2, 2), 9)), "not a grid"),
        (saved(Image.new("L", (9, 9)), "EPS") + b"\0", "not a picture"),
        (workbook([[None]]), "no maze found.*borders are not read"),
        (workbook([["5x5"], *recoded(MAZE, "#.SE")]), "sheet Sheet1: line 1 gives the size"),
        (zipped(b" " * 9_000_000), "the limit for a workbook"),
        (zipped(b"<c />" * 80_000), "the limit for a workbook"),
        (zipped(b"<xf/>" * 80_000), "the limit for a workbook"),
        (zipped(b"hello"), "not an .xlsx workbook"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "file",
)
def test_what_is_no_maze_is_refused_by_name(content, cause):
    with pytest.raises(Refusal, match=cause):
        read(content)


@pytest.mark.parametrize(
    ("content", "libraries"),
    [
        (b"S.E", []),
        (b"[[0,1,0],[0,0,0]]", ["pygments"]),
        (forms.png(MAZE), ["PIL"]),
    ],
)
def test_a_library_is_loaded_only_for_a_file_that_needs_it(content, libraries):
    script = (
        "import sys; from picomaze_host.reading import find_grids;"
        "find_grids(sys.stdin.buffer.read()); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], input=content).decode().split()
    heavy = ["PIL", "openpyxl", "pygments", "rich", "textual", "typer"]
    assert [name for name in heavy if name in loaded] == libraries
