"""docs/solver.md, held against the search's source and against its variables as it runs."""

import inspect
import re
import sys
import textwrap
from pathlib import Path

from picomaze.library.steps import letters_of
from picomaze.solving.maze import DIRECTIONS, Maze
from picomaze.solving.memory import Memory
from picomaze.solving.search import Search

PAGE = (Path(__file__).parents[3] / "docs/solver.md").read_text()
LINES, FIRST_LINE = inspect.getsourcelines(Search.next_path)


def test_the_page_quotes_the_whole_loop():
    loop = re.search(r"\n( +while True:.*?\n)\n {8}stack", "".join(LINES), re.DOTALL)[1]
    assert re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL) == [textwrap.dedent(loop)]


def turns(rows, paths):
    """For each turn of the loop: the parts that ran, by their comments, and the variables after."""
    maze, found, parts = Maze(rows), [], []
    search = Search(maze.cells, Memory(1024))
    search.load(maze, DIRECTIONS)

    def watch(frame, event, _):
        if frame.f_code is not Search.next_path.__code__:
            return None
        at = frame.f_lineno - FIRST_LINE
        if event == "line" and LINES[at].strip() in ("if to_try:", "stack[depth] = to_try << 4"):
            if parts or not found:
                found.append([", ".join(parts), *variables(maze, frame.f_locals)])
            parts.clear()
        elif event == "line":
            comment = LINES[at - 1] if LINES[at - 1].strip().startswith("#") else LINES[at]
            parts.extend(re.findall(r"(?:# |event = )([A-Z]{3,})\b", comment))
        return watch

    before = sys.gettrace()
    sys.settrace(watch)
    for _ in range(paths):
        search.next_path()
    sys.settrace(before)
    return found


def variables(maze, names):
    below, cell = [], maze.start
    for level in names["stack"][: names["depth"]]:
        below.append(f"`{maze.position(cell)} {letters_of(level >> 4) or '-'}`")
        cell += maze.steps[level & 3]
    top = maze.position(names["cell"]), letters_of(names["to_try"]) or "-"
    numbers = str(names["last_path"]), str(names["stamp"])
    return [" ".join(below), *(f"`{text}`" for text in top), *numbers]


def test_the_worked_trace_is_what_the_loop_does():
    rows = [row.replace(" ", "") for row in re.findall(r"^    ([S.E#] [.E#] [.E#])$", PAGE, re.M)]
    table = PAGE.split("| Parts that run |")[1].split("\n\n")[0].splitlines()[2:]
    printed = [[field.strip() for field in line.split("|")[1:7]] for line in table]
    assert len(printed) > 12
    assert printed == turns(rows, 3)[: len(printed)]
