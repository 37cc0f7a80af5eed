"""Writes a maze in each form that people have, without any help from the reader."""

import csv
import io
import json
import textwrap

import openpyxl
import pytest
from openpyxl.styles import PatternFill
from openpyxl.styles.fills import Fill
from PIL import Image, ImageColor

from picomaze_host.reading import Ambiguity, Hints, find_grids, interpret

BLACK_AND_WHITE = ("black", "white", "white", "white")
COLOURED = ("black", "white", "lime", "red")


def read(content, **options):
    """The rows of the only maze in some text or bytes."""
    (rows,) = read_all(content, **options)
    return rows


def read_all(content, **options):
    data = content.encode() if isinstance(content, str) else content
    return [interpret(grid, Hints(**options)).maze.rows for grid in find_grids(data)]


def offered(content, cause="", **options):
    """The rows of each reading in the question about a file, which its own options must give."""
    with pytest.raises(Ambiguity, match=cause or None) as question:
        read(content, **options)
    for choice in question.value.choices:
        assert read(content, **vars(choice.hints)) == choice.reading.maze.rows
    return [choice.reading.maze.rows for choice in question.value.choices]


def random_maze(rng, *, exits=1, at_corners=False, least_side=3, most_side=8):
    """Walls at random, so there may be no path. Each has some wall and some floor."""
    height, width = rng.randint(least_side, most_side), rng.randint(least_side, most_side)
    cells = rng.choices("#.", weights=(3, 7), k=height * width)
    places = list(range(1, len(cells) - 1))
    rng.shuffle(places)
    ends = [0, len(cells) - 1] if at_corners else [places.pop() for _ in range(1 + exits)]
    for place, symbol in zip(ends + places, "S" + "E" * (len(ends) - 1) + "##..", strict=False):
        cells[place] = symbol
    return ["".join(cells[at : at + width]) for at in range(0, len(cells), width)]


def inner_maze(rng, **shape):
    """One with no solid border of its own, which would rightly be trimmed."""
    while True:
        rows = random_maze(rng, **shape)
        if rows != bordered([row[1:-1] for row in rows[1:-1]]):
            return rows


def where(rows, symbol):
    return [(r, c) for r, row in enumerate(rows) for c, found in enumerate(row) if found == symbol]


def bordered(rows):
    edge = "#" * (len(rows[0]) + 2)
    return [edge, *(f"#{row}#" for row in rows), edge]


def recoded(rows, symbols):
    """Lists of cells, with `symbols` in place of wall, floor, start and exit."""
    meaning = dict(zip("#.SE", symbols, strict=True))
    return [[meaning[symbol] for symbol in row] for row in rows]


def drawn(rows, symbols="#.SE", between="", template="{}\n"):
    return "".join(template.format(between.join(row)) for row in recoded(rows, symbols))


def sheet(rows, symbols, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(recoded(rows, symbols))
    return text.getvalue()


def picture(rows, scale=1, colours=BLACK_AND_WHITE, resample=Image.Resampling.NEAREST):
    image = Image.new("RGBA", (len(rows[0]), len(rows)))
    image.putdata([ImageColor.getcolor(c, "RGBA") for row in recoded(rows, colours) for c in row])
    return image.resize((round(image.width * scale), round(image.height * scale)), resample)


def png(rows, scale=1, colours=BLACK_AND_WHITE, mode="RGB"):
    return saved(picture(rows, scale, colours).convert(mode))


def saved(image, kind="PNG", **options):
    data = io.BytesIO()
    (image.convert("RGB") if kind == "JPEG" else image).save(data, kind, **options)
    return data.getvalue()


def workbook(*sheets):
    """Each sheet is rows of cells. A `Fill` stands for an empty cell with that fill."""
    book = openpyxl.Workbook()
    for rows in sheets:
        page = book.create_sheet()
        for r, row in enumerate(rows, 1):
            for c, content in enumerate(row, 1):
                is_fill = isinstance(content, Fill)
                setattr(page.cell(r, c), "fill" if is_fill else "value", content)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def fill(colour):
    return PatternFill("solid", fgColor=colour)


def random_rooms(rng, most_side):
    """A maze of rooms, in which walls are cells too. The ends are the corner rooms."""
    height, width = (2 * rng.randint(2, (most_side + 1) // 2) - 1 for _ in range(2))
    choices = [[".", "#.."], ["#..", "#"]]
    cells = "".join(rng.choice(choices[r % 2][c % 2]) for r in range(height) for c in range(width))
    return textwrap.wrap(f"S{cells[1:-1]}E", width)


def thin_walls(rows, pitch=3, post="+"):
    strokes = [
        [{"#": post}, {"#": "-" * pitch, ".": " " * pitch}],
        [{"#": "|", ".": " "}, {s: s.replace(".", " ").center(pitch) for s in ".SE"}],
    ]
    return "\n".join(
        "".join(strokes[r % 2][c % 2][symbol] for c, symbol in enumerate(row))
        for r, row in enumerate(bordered(rows))
    )


def ruled_picture(rows, pitch=16, pen=2, margin=0):
    """Thin walls, as maze generators on the web draw them."""
    rows = bordered(rows)
    size = [side // 2 * pitch + pen + 2 * margin for side in (len(rows[0]), len(rows))]
    image = Image.new("RGB", size, "white")
    for cell in where(rows, "#"):
        top, left, bottom, right = (
            margin + n // 2 * pitch + n % 2 * pen for n in (*cell, cell[0] + 1, cell[1] + 1)
        )
        image.paste("black", (left, top, right, bottom))
    return image


def pyamaze_table(rows):
    walled, lines = bordered(rows), ["  cell  ,E,W,N,S"]
    for c in range(1, len(walled[0]), 2):
        for r in range(1, len(walled), 2):
            sides = walled[r][c + 1], walled[r][c - 1], walled[r - 1][c], walled[r + 1][c]
            flags = ",".join("0" if side == "#" else "1" for side in sides)
            lines.append(f'"({r // 2 + 1}, {c // 2 + 1})",{flags}')
    return "\r\n".join(lines)


def moving_ai_map(rows):
    return f"type octile\nheight {len(rows)}\nwidth {len(rows[0])}\nmap\n{drawn(rows, '@.GS')}"


def _with_variables(rows, bits):
    (start,), (end,) = where(rows, "S"), where(rows, "E")
    grid = drawn(rows, bits, ", ", "    [{}],\n")
    return f"MOVES = [(0, 1), (1, 0), (0, -1)]\nmaze = [\n{grid}]\nstart, goal = {start}, {end}\n"


def _with_json_ends(rows, bits):
    grid = [[int(bit) for bit in row] for row in recoded(rows, bits)]
    ends = {"start": where(rows, "S")[0], "exits": where(rows, "E")}
    return json.dumps({"name": "level 1", **ends, "grid": grid}, indent=2)


def _c_array(rows, bits, row_template):
    declaration = f"#include <stdio.h>\n#define N {len(rows[0])}\nint maze[{len(rows)}][N] = {{\n"
    return declaration + drawn(rows, bits, ", ", row_template) + "};\n"


# Forms that mark their ends, and say by their symbols which is the wall.
MARKED = {
    "canonical": drawn,
    "spaced": lambda rows: drawn(rows, between=" "),
    "X and O": lambda rows: drawn(rows, "XOSG"),
    "blocks": lambda rows: drawn(rows, "█.SF"),
    "A and B": lambda rows: drawn(bordered(rows), "# AB"),
    "wide blocks": lambda rows: drawn(bordered(rows), ["██", "  ", "S ", "E "]),
    "emoji": lambda rows: drawn(rows, ["⬛", "⬜\ufe0f", "🐭", "🧀"]),
    "titled": lambda rows: f"Week 3, maze 2\n\n{drawn(rows)}\n\n",
    "sized": lambda rows: f"{len(rows)} {len(rows[0])}\n{drawn(rows)}",
    "double-spaced": lambda rows: drawn(rows, template="{}\n\n"),
    "indented": lambda rows: drawn(rows, template="\t{}  \n"),
    "Notepad": lambda rows: drawn(rows, template="{}\r\n").encode("utf-8-sig"),
    "UTF-16": lambda rows: sheet(rows, "#.SE", delimiter="\t").encode("utf-16"),
    "quoted CSV": lambda rows: sheet(rows, "#.SE", delimiter=";", quoting=csv.QUOTE_ALL),
    "sparse CSV": lambda rows: sheet(bordered(rows), ["x", "", "Start", "End"]),
    "Markdown": lambda rows: f"# Maze\n\n```text\n{drawn(rows)}```\n",
    "JSON strings": lambda rows: json.dumps({"rows": rows}),
    "JSON characters": lambda rows: json.dumps([list(row) for row in rows]),
    "C strings": lambda rows: "char *m[] = {\n" + drawn(rows, template='  "{}",\n') + "};\n",
    "Python text": lambda rows: f'MAZE = """\\\n{drawn(rows)}"""\nprint(MAZE)\n',
    "colour PNG": lambda rows: png(bordered(rows), 9, COLOURED),
    "JPEG": lambda rows: saved(picture(bordered(rows), 12.3, COLOURED), "JPEG"),
    "workbook of values": lambda rows: workbook(recoded(rows, "#.SE")),
    "workbook of fills": lambda rows: workbook(
        recoded(bordered(rows), [fill("000000"), None, *"SE"])
    ),
    "remarks": lambda rows: drawn(rows, between=",", template="{},checked twice\n"),
    "legend": lambda rows: (
        "# 7 = wall, 2 = start, 3 = exit\nm = " + str(recoded(rows, (7, 0, 2, 3)))
    ),
}

# Forms for `random_rooms`.
ROOMS = {
    "micromouse": lambda rows: thin_walls(rows, 3, "o"),
    "narrow rooms": lambda rows: thin_walls(rows, 1),
    "pyamaze": pyamaze_table,
    "ruled PNG": lambda rows: saved(ruled_picture(rows)),
    "ruled JPEG": lambda rows: saved(ruled_picture(rows, 20, 3, 11), "JPEG"),
    "Moving AI": moving_ai_map,
    "Pac-Man": lambda rows: drawn(bordered(rows), "% P."),
}

# Forms of two digits, given as wall, floor, floor, floor. The ends are the corners.
DIGITS = {
    "packed": drawn,
    "spaced": lambda rows, bits: drawn(rows, bits, " "),
    "contest": lambda rows, bits: f"1\n{len(rows)} {len(rows[0])}\n{drawn(rows, bits, ' ')}",
    "CSV": sheet,
    "TSV": lambda rows, bits: sheet(rows, bits, delimiter="\t"),
    "pipes": lambda rows, bits: drawn(rows, bits, " | ", "| {} |\n"),
    "full-width": lambda rows, bits: drawn(rows, bits, "\uff0c", "\uff5b{}\uff5d\uff0c\n"),
    "C": lambda rows, bits: _c_array(rows, bits, "  {{{}}},\n"),
    "flat C": lambda rows, bits: _c_array(rows, bits, "{}, "),
    "textbook": lambda rows, bits: _c_array(bordered(rows), bits, "  {{{}}}, // row\n"),
    "JSON": lambda rows, bits: json.dumps([list(map(int, row)) for row in recoded(rows, bits)]),
    "NumPy": lambda rows, bits: "[" + drawn(rows, [f"{b}." for b in bits], " ", " [{}]\n") + "]",
    "literals": lambda rows, bits: "byte m[] = {" + drawn(rows, bits, "", "0b{},\n") + "};",
}

# Forms of two digits that state their ends beside the grid.
STATED = {"Python": _with_variables, "JSON": _with_json_ends}
