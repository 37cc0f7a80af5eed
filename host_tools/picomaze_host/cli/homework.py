"""`picomaze new --count`."""

import os
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from picomaze import Refusal
from picomaze.solving.maze import Maze
from picomaze_host.cli.output_files import save_files
from picomaze_host.cli.progress import long_work
from picomaze_host.cli.terminal import remark, say
from picomaze_host.common.wording import counted_noun
from picomaze_host.generating.homework import exercises, key_as_csv
from picomaze_host.reading import file_text


def write_homework(
    make: Callable[[int], Maze], count: int, seed: int, spread: bool, folder: Path | None
) -> None:
    """The folder must be new or empty: mazes left from another set would not match the key."""
    from picomaze_host.render.worksheet import key_pages, pdf_of, student_pages  # slow to load

    if not folder:
        raise Refusal("--count needs a folder to write: add --out DIR")
    if os.path.lexists(folder) and not (folder.is_dir() and not any(folder.iterdir())):
        raise Refusal(f"{folder} already exists: choose a new or an empty folder")
    with long_work() as progress:
        named = exercises(make, count, seed, spread, progress)
        files = {f"{name}.txt": file_text(each.maze).encode() for name, each in named.items()}
        files["sheet.pdf"] = pdf_of(student_pages(named))
        files["key/answers.pdf"] = pdf_of(key_pages(named))
        files["key/answers.csv"] = key_as_csv(named)
    save_files({folder / name: content for name, content in files.items()}, replace=False)

    say(f"Wrote {counted_noun(count, 'maze')} and sheet.pdf to {folder}.")
    say(f"The answers are in {folder / 'key'}: leave that out when you share the folder.")
    totals = _span([each.total for each in named.values()], "too many to count")
    lengths = [each.fewest_moves or None for each in named.values()]
    remark(f"paths: {totals}; fewest moves: {_span(lengths, 'none')}; seed: {seed}")
    ((commonest, times),) = Counter(each.total for each in named.values()).most_common(1)
    if commonest is not None and times > max(2, count // 3):
        cure = "widen --paths, or raise --loops" if spread else "add --spread"
        remark(f"A guess of {commonest:,} is right for {times} of {count}: to mend that, {cure}")


def _span(values: list[int | None], unknown: str) -> str:
    known = sorted({value for value in values if value is not None})
    if not known:
        return unknown
    ends = f"{known[0]:,} to {known[-1]:,}" if len(known) > 1 else f"{known[0]:,}"
    return f"{ends} or {unknown}" if None in values else ends
