"""A file's rows, read whole before any is given a meaning: CSV, or the sheets of a workbook."""

import csv
import re
from dataclasses import dataclass

import webencodings

from picomaze import Refusal
from picomaze_host.reading import MAX_BYTES
from picomaze_host.reading.grid import quoted

DELIMITERS = "\t;,\N{FULLWIDTH COMMA}"  # of two that fit a file equally well, the earlier wins
MOST_COLUMNS = 200

_ENCODINGS = "the name is such as cp1252 (Western Europe), gbk (China) or shift_jis (Japan)"


@dataclass(frozen=True)
class Record:
    line: int  # where it begins, from 1
    cells: list[str]  # with no space round them; a table's have no blank ones at the end
    text: str  # as written; but if it begins with a quote or is a workbook's, cells and tabs
    width: int  # with the blank cells at the end
    fault: str = ""


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\3\4")


def check_size(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise Refusal(f"too large: the limit is {MAX_BYTES:,} bytes")


def lines_in(data: bytes, encoding: str | None) -> list[str]:
    """Names are left as they were written, accents and all, since a gradebook must match them."""
    try:
        text = webencodings.decode(data, encoding or "utf-8", errors="strict")[0]
    except LookupError:
        raise Refusal(f"there is no encoding {quoted(encoding or '')}: {_ENCODINGS}") from None
    except UnicodeDecodeError as error:
        line = len(error.object[: error.start + 1].splitlines())
        raise Refusal(
            f"line {line} is not text in {error.encoding.upper()}: save as CSV UTF-8, "
            f"or add --encoding NAME, where {_ENCODINGS}"
        ) from None
    if "\0" in text:
        raise Refusal("this is not text: save the answers as .txt, .csv or .xlsx")
    return re.split(r"\r\n?|\n", text.removesuffix("\x1a"))  # that ends a DOS file


def csv_records(lines: list[str], delimiter: str) -> list[Record]:
    """Blank rows are left out."""
    csv.field_size_limit(MAX_BYTES + 1)  # a large maze's path is longer than the usual limit
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    records, first = [], 0
    for cells in reader:
        written = lines[first : reader.line_num]
        fault = _quote_fault(written, delimiter) if len(written) > 1 else ""
        text = "\t".join(cells) if written[0].startswith('"') else "\n".join(written)
        records.append(Record(first + 1, _trimmed(cells), text, len(cells), fault))
        first = reader.line_num
    return [record for record in records if record.cells or record.fault]


def sheet_records(data: bytes) -> dict[str, list[Record]]:
    """A workbook's rows, by the title of their sheet. Blank rows are left out."""
    from picomaze_host.reading.grids.workbook import texts_in  # openpyxl is slow to load

    sheets = {}
    for title, rows in texts_in(data).items():
        filled = {line: cells for line, row in enumerate(rows, 1) if (cells := _trimmed(row))}
        width = max(map(len, filled.values()), default=0)
        sheets[title] = [
            Record(n, cells, "\t".join(cells if len(cells) == width else [*cells, ""]), width)
            for n, cells in filled.items()
        ]
    return sheets


def _trimmed(cells: list[str]) -> list[str]:
    cells = [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _quote_fault(lines: list[str], delimiter: str) -> str:
    """A stray quote would swallow the rows below it, so a row of several lines is read strictly."""
    padded = (line.rstrip(" ") + "\n" for line in lines)
    try:
        list(csv.reader(padded, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return 'a quote (") opens a cell, and is not closed at its end'
    return ""
