"""Text, sheets and pictures as people type, save and draw them."""

import io

import pytest
from PIL import Image, ImageDraw, ImageOps

from picomaze import Refusal
from support.maze_forms import (
    bordered,
    drawn,
    moving_ai_map,
    offered,
    png,
    read,
    read_all,
    recoded,
    saved,
    sheet,
    thin_walls,
)

MAZE = ["S.#..", "....#", "#.#..", "..##E"]
STATED = ["..#.E", "....#", "#.#..", "S.##."]
TEXT, DIGITS = drawn(MAZE), drawn(MAZE, "1000", " ")
SPARSE = sheet(MAZE, ["x", "", "S", "E"], lineterminator="\n")


def with_line(text, index, line):
    lines = text.split("\n")
    return "\n".join([*lines[:index], line, *lines[index:]])


@pytest.mark.parametrize(
    "content",
    [
        *(
            f"{title}\n{TEXT}"
            for title in ["Maze 1", "# Maze 1", "TEST", "Box", "Maze 10x10", "L1", "2024-10-01"]
        ),
        *(f"{title}\n{DIGITS}" for title in ["Level 10", "4x5", "5 4", "4\n5", "4,5", "1\n4 5"]),
        *(
            f"{title}\n{DIGITS}"
            for title in ["class A: homework", "for students in year 9:", "Maze.txt(copy)"]
        ),
        f"# Lab\n\n{DIGITS}\nRun:\n\n```\nprint(solve())\n```\n",
        f"Cells count from the corner, (0,0)\n{DIGITS}",
        "E = start, S = exit\n\n" + drawn(MAZE, "#.ES"),
        f"Maze 2\n======\n{TEXT}------\n",
        f"Legend: S = start, E = exit, # = wall\n\n{TEXT}",
        f"{TEXT}\n# wall\n. floor\nS - start\nE - exit\n",
        f"0 = open, 1 = wall\n{DIGITS}",
        f"Labyrinthe d'\xe9t\xe9\n{TEXT}".encode("cp1252"),
        f"4 5\n{DIGITS}0 0\n",
        f"sep=;\n{sheet(MAZE, '1000', delimiter=';')}",
        TEXT.lower(),
        TEXT.replace("S.#..", "S.#..  <- first row"),
        TEXT.replace("..##E", "..##E exit"),
        DIGITS.replace("0 0 0 0 1", "0 0 0 0 1 (second row)"),
        drawn(MAZE, "1023", " "),
        drawn(MAZE, ["-1", "0", "0", "0"], " "),
        drawn(MAZE, "2000", ","),
        drawn(MAZE, "#.S$"),
        "S*#..\n.***#\n#.#**\n..##E\n",
        "Sv#..\n.>>v#\n#.#>v\n..##E\n",
        "#######\n#S.#  #\n# ...##\n## #..#\n#  ##E#\n#######\n",
        TEXT.replace("\n", "\r"),
        TEXT.replace("\n", "\r\r\n"),
        TEXT.replace("...", "\N{HORIZONTAL ELLIPSIS}"),
        TEXT.replace("\n", " // row\n"),
        TEXT.replace("\n", ",,\n"),
        b"\xfe\xff" + TEXT.encode("utf-16-be"),
        with_line(TEXT, 2, ""),
        with_line(DIGITS, 1, "  "),
        with_line(sheet(MAZE, "1000"), 1, ",,,,"),
        sheet(MAZE, ["1e+00", *["0e+00"] * 3]),
        "4 5\n" + with_line(DIGITS, 1, ""),
        DIGITS.replace(" ", "\N{NO-BREAK SPACE}"),
        DIGITS.replace(" ", "\t", 3),
        drawn(MAZE, "10SE"),
        drawn(MAZE, "*.ST"),
        drawn(MAZE, "#-SG"),
        drawn(MAZE, "W_SE", " "),
        drawn(MAZE, "#.SE", template='"{}",\n'),
        drawn(MAZE, "#.SE", ", ", "[{}]\n"),
        drawn(MAZE, ["'#'", "'.'", "'S'", "'E'"], ", ", "[{}]\n"),
        drawn(MAZE, "1000", ",", "{},\n"),
        drawn(MAZE, "1000", template="0b{}\n"),
        drawn(MAZE, ["1.000e+00", *["0.000e+00"] * 3], " "),
        sheet(MAZE, ["1,0", *["0,0"] * 3], delimiter=";"),
        sheet(MAZE, ["TRUE", *["FALSE"] * 3]),
        sheet(MAZE, ["1", "", "", ""]),
        f"My maze,,,,\n{SPARSE}",
        f"My maze,,,,\n,,,,\n{sheet(MAZE, '1000')},,,,\n,,,,\n",
        "c1,c2,c3,c4,c5\n" + sheet(MAZE, "1000"),
        ",0,1,2,3,4\n"
        + "".join(f"{n},{row}\n" for n, row in enumerate(sheet(MAZE, "1000").split())),
        "|A|B|C|D|E|\n|--|--|--|--|--|\n" + drawn(MAZE, "1000", "|", "|{}|\n"),
        ",,,,,,,\n" * 2 + drawn(bordered(MAZE), ["x", "", "S", "E"], ",", ",{}\n"),
        drawn(bordered(MAZE), "# SE", template="    {}   \n"),
        drawn(bordered(MAZE), "# SE", " "),
        drawn(MAZE, "# SE", " "),
        drawn(MAZE, "# SE", template="{}\n\n"),
        with_line(drawn(bordered(MAZE), "# SE"), 3, ""),
        png(MAZE, 37.5),
        png(MAZE, 4, ("black", *["#00000000"] * 3), "RGBA"),
        png(MAZE, 4, ("#222", *["#eee"] * 3)),
        saved(ImageOps.expand(Image.open(io.BytesIO(png(bordered(MAZE), 8))), 8, "white")),
    ],
)
def test_the_same_maze_however_it_is_saved(content):
    assert read(content) == MAZE


@pytest.mark.parametrize(
    "content",
    [
        f"4 5\n{DIGITS}3 0\n0 4\n",
        f"4 5\n{DIGITS}4 1 1 5\n",
        f"4 5\n4 1\n1 5\n{DIGITS}",
        f"4 5 3 0 0 4\n{DIGITS}",
        f"{DIGITS}\n(3,0) -> (0,4)\n",
        f"start 3 0\nend 0 4\n{DIGITS}",
        f"Start: (3, 0)\nGoal: (0, 4)\n\n{DIGITS}",
        f"{DIGITS}Start at row 4, column 1 and finish at row 1, column 5.\n",
        f"{sheet(MAZE, '1000')}start,3,0,,\nexit,0,4,,\n",
    ],
)
def test_ends_beside_the_grid_are_used(content):
    assert read(content) == STATED


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no maze found"),
        (f"5 5\n{DIGITS}", "line 1 gives the size as 5x5, but the grid has 4 rows x 5"),
        (f"5x5\n{TEXT}", "line 1 gives the size as 5x5"),
        (f"3\n4 5\n{DIGITS}4 5\n{DIGITS}", "line 1 promises 3 mazes, but the file holds 2"),
        (f"{DIGITS}3 0\n", "line 5 may give the start"),
        (f"{DIGITS}0 1\n", "line 5"),
        (f"{DIGITS}\nS 3 0\nE 0 4\n", "line 6"),
        (f"4 5 7\n{DIGITS}", "line 1 may give"),
        (f"Eingang: 3,0\n{DIGITS}", "line 1 may give"),
        (f"Start 3 0\nZiel 0 4\n{DIGITS}", "line 2 may give the start or exit"),
        (f"起点:第4行第1列\n{DIGITS}", "line 1 may give the start"),
        (f"Start: A4\n{DIGITS}", "line 1 may give"),
        (f"{DIGITS}1 1\n2 4\n", "from line 5 can be counted in more than one way"),
        (f"start 3 0\n{TEXT}", "the ends stated from line 1 do not fit"),
        (TEXT.replace("S.#..", "first: S.#.."), "line 1 looks like a row"),
        (drawn(MAZE, template="Line: {}\n"), "line 1 looks like a row with words in it"),
        (drawn(bordered(MAZE), "%.P."), "Pac-Man layout with 13 dots.*\n.*--exit"),
        (drawn(MAZE, "#.@$"), "either end.*\n.*--start 0,0 --exit 3,4\n.*--start 3,4 --exit 0,0"),
        (TEXT.replace("..##E", "..hiE"), "line 4"),
        (TEXT.replace("S.#..", "S.#.`"), "line 1 column 5: unknown cell value '`'"),
        (DIGITS.replace("0 0 1 0 0", "0 0 oops 0 0"), "line 1"),
        (SPARSE.replace("S,", "Home,"), "line 1"),
        (TEXT.replace("....#", "..o.#"), "line 2 column 3: unknown cell value 'o'"),
        (TEXT.replace("....#", ".**.#"), r"unknown cell value '\*'"),
        (TEXT.replace("....#", "..X.#"), "unknown cell value 'x'"),
        (DIGITS.replace("0 0 0 0 1", "0 O 0 0 1"), "unknown cell value 'o'"),
        (drawn(MAZE, "O.SE"), "--wall"),
        (drawn(MAZE, "O SE"), "ragged"),
        (drawn(MAZE, "WFSG"), "--wall"),
        (TEXT + "\n.....\n", "line 6: this row stands apart"),
        (SPARSE.replace("\n", ",\n"), "along the right could be floor or margin.*4x6"),
        (drawn(MAZE, "# SE", template="{} \n"), "could be floor or margin"),
        ("." * 5 + "\n" * 10_000, "10,001 lines; the limit is 10,000"),
        (SPARSE + ",,,,\n,,,,\n", "could be floor or margin"),
        (drawn(MAZE, "# SE", template="   {}\n"), "could be floor or margin"),
        ("S #\n\n    #\n\n# #\n\n  ##E\n", "every other line"),
        (f"5 5 7\n{TEXT}", "line 1 gives the size as 5x5"),
        ("##..\n....\n", "no start or exit is marked.*\n  --start 0,2 --exit 1,3"),
        (".\n", "the same cell|no maze"),
        (drawn(["." * 300] * 20), "too large: 20 rows x 300 columns; the limit is 255x255"),
        (" __ __\n|  |  |\n|__ __|\n", "line 2: thin-wall drawing"),
        ("+--+--+\n|S |? |\n+- +--+\n", "line 3: thin-wall drawing: '- '"),
        ("type octile\nheight 3\nwidth 2\nmap\n..\n..\n", "as 3x2, but it has 2 rows of 2"),
        (moving_ai_map(["." * 512] * 512), "too large: 512 rows x 512 columns"),
        (thin_walls(["." * 257, ".#" * 128 + ".", "." * 257]), "too large: 3 rows x 257 columns"),
        ("-1\n-1\n0\n1\n2\n3\n4\n10\n5\n6\n", "each line holds one value"),
        ("\n" * 256, "no maze found"),
        (f"<?xml?>\n<!-- {'licence ' * 200} -->\n<svg></svg>", "SVG drawing is not read"),
        ('cell,E,W,N,S\n"(1, 1)",1,0,0,0\n"(1, 2)",0,0,0,0\n', r"room \(1, 2\) and its neighbour"),
        ('cell,E,W,N,S\n"(1, 2)",0,0,0,0\n', r"lacks the room \(1, 1\)"),
        ("\ufdfa" * 300_000, "no maze found|too large: 1 rows x 300000"),
        (TEXT.encode("utf-16-le"), "encoding"),
        (b"PK\x03\x04\x14\x00", "not an .xlsx workbook"),
        (b"." * 1_000_001, "the limit for a file is 1 MB"),
        ("S.E\n\n" * 101, "the limit is 100"),
        (png(MAZE, 9)[:70], "damaged"),
        (png(MAZE, 9, ("white", *["#00000000"] * 3), "RGBA"), "all white or transparent"),
        (png(MAZE, 9, ("black", "white", "blue", "yellow")), "either end may be the start"),
        (png(MAZE, 9, ("navy", *["gold"] * 3)), "(?s)--wall blue.*--wall yellow"),
        (png(bordered(["#." * 130, ".#" * 130] * 6), 2), "too large: 14 rows x 262 columns"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_what_is_doubtful_is_refused_by_name(content, cause):
    with pytest.raises(Refusal, match=cause):
        read_all(content)


def test_a_size_line_or_quotes_make_empty_edges_floor():
    assert read(f"5x5\n{SPARSE},,,,\n") == [*MAZE, "....."]
    assert read('["    ", " S# ", " #E "]') == ["....", ".S#.", ".#E."]


def test_thin_lines_in_a_picture_are_not_taken_for_an_open_floor():
    image = Image.new("L", (80, 80), "white")
    ImageDraw.Draw(image).line([(20, 0), (20, 60), (60, 60)], "black")
    with pytest.raises(Refusal, match=r"too large|not a grid"):
        read(saved(image))


@pytest.mark.parametrize(
    "drawing",
    [
        "+--+--+--+\n|     |  |\n+--+  +  +\n|        |\n+--+--+--+\n",
        "+  +--+--+\n|     |  |\n+--+  +  +\n|        |\n+--+--+  +\n",
        "+--+--+--+\n      |  |\n+--+  +  +\n|\n+--+--+--+\n",
        "+--+--+--+\nS     |  |\n+--+  +  +\n|        E\n+--+--+--+\n",
        " _ _ _\n|_  | |\n|_ _ _|\n",
        " _____\n|_  | |\n|_____|\n",
        "Maze\n  ┌───┬─┐\n  │S  │ │\n  ├─╴ ╵ │\n  │    E│\n  └─────┘\n",
    ],
)
def test_thin_walls(drawing):
    assert read(drawing) == ["S..#.", "##.#.", "....E"]


def test_options_count_rooms_in_a_thin_wall_drawing():
    drawing = "+--+--+\n|     |\n+--+  +\n|     |\n+--+--+\n"
    assert read(drawing, start="1,0", exits=["0,0"]) == ["E..", "##.", "S.."]


@pytest.mark.parametrize(
    ("options", "rows"),
    [
        ({"start": "4,1", "exits": ["1,5"]}, STATED),
        ({"exits": ["right"]}, ["S.#.E", "....#", "#.#.E", "..##E"]),
        ({"exits": ["left", "2,2"]}, ["S.#..", "EE..#", "#.#..", "E.##."]),
    ],
)
def test_options_count_the_border_and_replace_markers(options, rows):
    assert read(drawn(bordered(MAZE)), **options) == rows


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"start": "0,2"}, "the start 0,2 is a wall"),
        ({"exits": ["4,0"]}, "the exit 4,0 is outside; rows and columns count from 0,0 to 3,4"),
        ({"start": "3,4"}, "the same cell"),
        ({"start": "top"}, "bad --start 'top'"),
    ],
)
def test_bad_options(options, cause):
    with pytest.raises(Refusal, match=cause):
        read(TEXT, **options)


def test_a_start_on_the_border_does_not_turn_the_maze_inside_out():
    with pytest.raises(Refusal, match=r"the start 0,0 is a wall.*\n  --wall 0"):
        read(drawn(bordered(MAZE), "1000"), start="0,0")


@pytest.mark.parametrize(("bits", "other"), [("1000", "0"), ("0111", "1")])
def test_an_option_that_names_a_wall_of_digits_says_so(bits, other):
    with pytest.raises(Refusal, match=f"the exit 1,4 is a wall.*\n  --wall {other}"):
        read(drawn(MAZE, bits), exits=["1,4"])


def test_several_mazes_in_one_file():
    other = drawn(STATED)
    assert read_all(f"{TEXT}\n{other}") == [MAZE, STATED]
    assert read_all(f"First\n{DIGITS}Second\n{other}") == [MAZE, STATED]
    assert read_all(f"2\n4 5\n{DIGITS}1 1\n4 5\n4 5\n{DIGITS}4 1\n1 5\n") == [MAZE, STATED]
    assert read_all(drawn(MAZE, "# SE") + "\n" + drawn(STATED, "# SE")) == [MAZE, STATED]


@pytest.mark.parametrize(
    ("content", "wall"),
    [
        (drawn(bordered(MAZE), "%.P."), "%"),
        (drawn(bordered(MAZE), "% .."), "%"),
        (drawn(bordered(MAZE), "BgSS", " "), "B"),
        (drawn(bordered(MAZE), "9123", ","), "9"),
        ("+-----+\n|p |  |\n|   c||\n|- |  |\n|  --g|\n+-----+\n", "+-|"),
        (png(bordered(MAZE), 5, ("navy", "gold", "pink", "cyan")), "blue"),
    ],
)
def test_options_settle_any_grid(content, wall):
    assert read(content, wall=wall, start="4,1", exits=["1,5"]) == STATED


def test_a_numbered_title_is_no_legend():
    assert read("Maze 1: start here\n\n0 0 0\n0 1 0\n0 0 0\n", wall="1") == ["S..", ".#.", "..E"]


def test_a_symbol_that_may_be_an_end_does_not_pass_for_floor():
    with pytest.raises(Refusal, match="unknown cell value '3'"):
        read("0 0 3\n0 1 3\n0 0 0\n", wall="1")


def test_any_letter_among_empty_cells_is_the_wall_if_that_alone_joins_the_ends():
    assert read("3x5\n,M,,,\n,M,,M,M\n,,,,\n") == ["S#...", ".#.##", "....E"]
    with pytest.raises(Refusal, match=r"(?s)--wall m.*--wall ''|--wall ''.*--wall m"):
        read("M,,,\nM,M,M,\n,,M,M\n")


@pytest.mark.parametrize("side", [10, 11, 21, 101, 110])
@pytest.mark.parametrize("heading", ["{0}\n{0}\n", "{0}\n{0}\n\n", "1\n{0}\n{0}\n", "{0}\n"])
def test_a_height_and_a_width_on_a_line_each_are_no_rows(side, heading):
    rows = [
        "S".ljust(side - 2, "."),
        *["#".ljust(side - 2, ".")] * (side - 4),
        "E".rjust(side - 2, "."),
    ]
    assert read(heading.format(side) + drawn(bordered(rows), "# SE")) == rows


@pytest.mark.parametrize(
    ("content", "line"),
    [
        ("#####\n#S    #\n# ### #\n#    E#\n#######\n", 1),
        ("# # # # #\n# S     #\n#   #\n#     E #\n# # # # #\n", 3),
        ("#######\n#S    #\n# ###\n#    E#\n### ###\n", 3),
        ("#######\n#S    #\n# ### #\n#    E#\n##\n", 5),
        ("x,x,x,x,x\nx,S,,,x\nx,,x\nx,,,E,x\nx,x,x,x,x\n", 3),
    ],
)
def test_padding_never_opens_a_border(content, line):
    with pytest.raises(Refusal, match=f"line {line} stops short of the border"):
        read(content)


def test_a_short_row_may_end_in_the_door_that_is_the_exit():
    assert read("#####\nS   #\n# #\n#####\n") == ["#####", "S...#", "#.#.E", "#####"]


@pytest.mark.parametrize("bits", ["1000", "0111"])
@pytest.mark.parametrize("bottom", ["#E#####", "#EE####"])
def test_a_border_with_one_door_does_not_become_the_route(bits, bottom):
    first, *_ = offered(drawn([*bordered(MAZE)[:-1], bottom], bits))
    assert [row.replace("S", ".").replace("E", ".") for row in first[1:-1]] == [
        row.replace("S", ".").replace("E", ".") for row in bordered(MAZE)[1:-1]
    ]


def test_two_is_the_start_wherever_three_is():
    assert read(drawn(bordered(STATED), "1023", ","), wall="1") == STATED


@pytest.mark.parametrize("rows", [MAZE, STATED])
@pytest.mark.parametrize(
    "template",
    [
        "3 = player, 2 = cheese\n{text}",
        "m = {array}\nPLAYER = 3",
        "m = {array}\nif a: b",
    ],
)
def test_two_is_not_taken_for_the_start_if_words_or_code_may_say_otherwise(template, rows):
    text, array = drawn(bordered(rows), "1023", ","), recoded(bordered(rows), (1, 0, 2, 3))
    swapped = [row.translate(str.maketrans("SE", "ES")) for row in rows]
    assert offered(template.format(text=text, array=array), wall="1")[:2] == [rows, swapped]


@pytest.mark.parametrize("wall", "#xX*")
def test_walls_in_pairs_by_chance_are_not_cells_two_characters_wide(wall):
    rows = ["####.#######", "#..........#", "#.########.#", "#..........#", "##########.#"]
    found = read(drawn(rows, f"{wall} SE"), start="0,4", exits=["4,10"])
    assert found == ["####S#######", *rows[1:-1], "##########E#"]


def test_a_first_row_of_three_ones_is_no_size():
    text = "111     \nS   1 11\n1 1    E\n"
    assert read(text, wall="1") == ["###.....", "S...#.##", "#.#....E"]


def test_bars_in_a_drawing_do_not_part_columns():
    text = "|---+---|\n|S  |   |\n|-     E|\n|---+---|\n"
    assert offered(text, "the walls are unclear") == [["S..#...", "#.....E"]]
