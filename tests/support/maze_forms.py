"""Writes a maze in each form that people have, without any help from the reader."""

import csv
import io
import json

from PIL import Image

from picomaze_host.reading import Hints, find_grids, interpret


def read(content, **options):
    """The rows of the only maze in some text or bytes."""
    (rows,) = read_all(content, **options)
    return rows


def read_all(content, **options):
    data = content.encode() if isinstance(content, str) else content
    return [interpret(grid, Hints(**options)).maze.rows for grid in find_grids(data)]


def random_maze(rng, *, exits=1, at_corners=False, least_side=3):
    """Walls at random, so there may be no path. Each has some wall and some floor."""
    height, width = rng.randint(least_side, 8), rng.randint(least_side, 8)
    cells = rng.choices("#.", weights=(3, 7), k=height * width)
    places = list(range(1, len(cells) - 1))
    rng.shuffle(places)
    ends = [0, len(cells) - 1] if at_corners else [places.pop() for _ in range(1 + exits)]
    for place, symbol in zip(ends + places, "S" + "E" * (len(ends) - 1) + "##..", strict=False):
        cells[place] = symbol
    return ["".join(cells[at : at + width]) for at in range(0, len(cells), width)]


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


def png(rows, scale=1, colours=("black", "white", "white", "white"), mode="RGB"):
    image = Image.new("RGBA", (len(rows[0]), len(rows)))
    for y, row in enumerate(recoded(rows, colours)):
        for x, colour in enumerate(row):
            image.paste(colour, (x, y, x + 1, y + 1))
    size = round(image.width * scale), round(image.height * scale)
    return png_bytes(image.resize(size, Image.Resampling.NEAREST).convert(mode))


def png_bytes(image):
    data = io.BytesIO()
    image.save(data, "PNG")
    return data.getvalue()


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
    "colour PNG": lambda rows: png(bordered(rows), 9, ("black", "white", "lime", "red")),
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
