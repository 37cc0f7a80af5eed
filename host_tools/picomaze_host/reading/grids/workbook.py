"""An .xlsx workbook. Each sheet becomes lines of text, in which an empty cell shows its fill."""

import io
import re
import warnings
from collections import Counter
from itertools import product
from textwrap import wrap
from zipfile import ZipFile

import openpyxl
from openpyxl.styles import GradientFill, PatternFill
from openpyxl.styles.colors import COLOR_INDEX

from picomaze import Refusal
from picomaze_host.reading.grid import Grid, check_count
from picomaze_host.reading.grids import colours, lines

_Content = str | colours.Colour
_Sheets = dict[str, list[list[tuple[object, object]]]]  # by title: each cell's value and its fill
_MOST_BYTES = 8_000_000
_MOST_CELLS = 70_000  # a little over 257x257
_MOST_CHARACTERS = 400_000
_MOST_OTHER_PARTS = 15_000
# Office's standard theme. Another has other hues, but its colours are still told apart.
_THEME = wrap("FFFFFF000000E7E6E644546A4472C4ED7D31A5A5A5FFC0005B9BD570AD47", 6)
_MERGED = re.compile(rb'<mergeCell ref="([A-Z]{1,3}(\d{1,7}):[A-Z]{1,3}(\d{1,7}))"')
_FORMULA = re.compile(  # the cell's attributes, and the tag and text of its saved value
    rb"<(?:\w++:)?c\b([^<>]*+)>\s*+<(?:\w++:)?f\b[^<]*+(?:</[\w:]*f>\s*+)?"
    rb"(?:(<(?:\w++:)?v\b[^<>]*+>)([^<]*+))?"
)
_TOO_LARGE = "too large: the limit for a workbook is 70,000 short cells, and 8 MB unpacked"


def texts_in(data: bytes) -> dict[str, list[list[str]]]:
    """By each sheet's title, its rows of cells as text."""
    return {
        title: [["" if value is None else str(value) for value, _ in row] for row in rows]
        for title, rows in _read(data)[1].items()
    }


def grids_in(data: bytes) -> list[Grid]:
    xml, cells = _read(data)
    sheets = {title: [[_content(*c) for c in row] for row in rows] for title, rows in cells.items()}
    contents = (content for rows in sheets.values() for row in rows for content in row)
    if sum(map(len, contents)) > _MOST_CHARACTERS:
        raise Refusal(_TOO_LARGE)
    grids: list[Grid] = []
    for title, rows in sheets.items():
        try:
            grids += lines.grids_in(_as_text(rows))
        except Refusal as refusal:
            raise Refusal(f"sheet {title}: {refusal}") from refusal
        check_count(grids)
    if not grids:
        raise Refusal(
            "no maze found: give each wall's cell a value or a fill; borders are not read"
        )
    # A merged block shows one value in many cells, but openpyxl streams the others as empty.
    for (block, top, bottom), grid in product(_MERGED.findall(xml), grids):
        if int(top) <= grid.lines[-1] and int(bottom) >= grid.lines[0]:
            raise Refusal(f"the cells {block.decode()} are merged, in rows of a maze: unmerge them")
    return grids


def _read(data: bytes) -> tuple[bytes, _Sheets]:
    """All the XML, and the sheets."""
    try:
        with warnings.catch_warnings(action="ignore"):
            xml = _unpacked(data)
            sheets = _sheets(data)
    except Refusal:
        raise
    except Exception as error:  # openpyxl passes on whatever its parsers raise
        raise Refusal(
            "damaged, or not an .xlsx workbook: save a spreadsheet as .xlsx or CSV"
        ) from error
    _check_formulas(xml)
    return xml, sheets


def _unpacked(data: bytes) -> bytes:
    """All the XML. Its elements are counted first, since openpyxl is slow on a great many."""
    with ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > _MOST_BYTES:
            raise Refusal(_TOO_LARGE)
        xml = b"".join(map(archive.read, archive.infolist()))
    cells, inside = xml.count(b"<c "), [xml.count(tag) for tag in (b"<v", b"<is>", b"<t>", b"<f>")]
    others = xml.count(b"<") - xml.count(b"</") - cells - sum(inside)
    if max(cells, *inside) > _MOST_CELLS or others > _MOST_OTHER_PARTS or b"<!ENTITY" in xml:
        raise Refusal(_TOO_LARGE)
    return xml


def _check_formulas(xml: bytes) -> None:
    """A program that writes a formula saves no value, or saves 0 and asks for a recalculation."""
    formulas = _FORMULA.findall(xml)
    are_stand_ins = b'fullCalcOnLoad="1"' in xml and all(text == b"0" for *_, text in formulas)
    for attributes, tag, text in formulas:
        if are_stand_ins or not (text.strip() or (tag and b'"str"' in attributes)):
            cell = re.search(rb'r="([A-Z0-9]{2,10})"', attributes)
            raise Refusal(
                f"the formula in {cell[1].decode() if cell else 'a cell'} has no saved value: "
                "recalculate the workbook in a spreadsheet program, and save it"
            )


def _sheets(data: bytes) -> _Sheets:
    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    sheets: _Sheets = {}
    count = 0
    for sheet in book.worksheets:
        sheet.reset_dimensions()
        sheets[sheet.title] = []
        for row in sheet.iter_rows():
            count += len(row) or 1
            if count > _MOST_CELLS:
                raise Refusal(_TOO_LARGE)
            sheets[sheet.title].append([(cell.value, cell.fill) for cell in row])
    return sheets


def _content(value: object, fill: object) -> _Content:
    if value is not None and (text := " ".join(str(value)[:200].split())):
        return text
    if isinstance(fill, GradientFill):
        colour = fill.stop[0].color
    elif isinstance(fill, PatternFill) and fill.fill_type:
        colour = fill.fgColor
    else:
        return ""
    table = {"theme": _THEME, "indexed": list(COLOR_INDEX)}.get(colour.type)
    rgb = bytes.fromhex((table[int(colour.value) % len(table)] if table else colour.rgb)[-6:])
    return tuple(round(n + colour.tint * (255 - n if colour.tint > 0 else n)) for n in rgb)


def _as_text(rows: list[list[_Content]]) -> str:
    names = colours.names_for(Counter(c for row in rows for c in row if isinstance(c, tuple)))
    width = max(map(len, rows), default=0)
    if width * len(rows) > 2 * _MOST_CELLS:
        raise Refusal(_TOO_LARGE)
    texts = ([names[c] if isinstance(c, tuple) else c for c in row] for row in rows)
    return "\n".join("\t".join(row + [""] * (width - len(row))) for row in texts)
