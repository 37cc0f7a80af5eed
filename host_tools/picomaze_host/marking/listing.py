"""A program's output, graded as the list of all a maze's paths."""

import re
from dataclasses import dataclass, field
from itertools import groupby, islice, permutations

from picomaze import Refusal
from picomaze.solving.maze import DIRECTIONS, Maze
from picomaze_host.marking.forms import Cells, Moves, answer_or_refusal
from picomaze_host.marking.judging import Judge
from picomaze_host.marking.lines import split_line
from picomaze_host.marking.records import check_size, lines_in
from picomaze_host.reading.finding.text import plain_text

MOST_MISSING_NAMED = 1000

_WORD = re.compile(r"[^\s,;:'\"()\[\]{}]+")
# Words of prose such as "see" read as compass points, so those must be in capitals.
_MOVES_IN_PROSE = re.compile(r"[DRUL]+|[drul]{2,}|[NESW]{2,}|(?:[DRULv]|[^\w.#]){3,}")
_CELL = re.compile(r"[(\[] *\d+, *\d+ *[)\]]")


@dataclass(frozen=True)
class Fault:
    line: int
    text: str
    moves: str = ""  # of a path that is repeated


@dataclass
class Listing:
    found: dict[str, int] = field(default_factory=dict)  # each path's moves, and its first line
    repeated: list[Fault] = field(default_factory=list)
    invalid: list[Fault] = field(default_factory=list)
    missing: dict[int, str] = field(default_factory=dict)  # the first few, by their numbers
    passed_over: list[int] = field(default_factory=list)  # the lines with no path on them

    @property
    def is_right(self) -> bool:
        return not (self.missing or self.repeated or self.invalid)

    def is_in_order(self, order: str) -> bool:
        """A search finds paths in dictionary order, with its directions as the alphabet."""
        ranks = str.maketrans(order, "0123")
        keys = [moves.translate(ranks) for moves in self.found]
        return keys == sorted(keys)

    def fitting_order(self) -> str | None:
        """An order of directions in which a search would list them so."""
        return next(filter(self.is_in_order, map("".join, permutations(DIRECTIONS))), None)


def graded(data: bytes, judge: Judge) -> Listing:
    check_size(data)
    listing = Listing()
    for number, line in _without_drawings(lines_in(data), judge.paths.maze).items():
        walks = _walks_on(line, judge)
        if not walks:
            listing.passed_over.append(number)
        for walk in walks:
            verdict = judge.verdict(walk)
            if not verdict.is_right:
                listing.invalid.append(Fault(number, verdict.text))
            elif (moves := verdict.facts["moves"]) in listing.found:
                listing.repeated.append(Fault(number, f"as on line {listing.found[moves]}", moves))
            else:
                listing.found[moves] = number
    numbered = enumerate((path.moves for path in judge.paths), 1)
    missing = ((number, moves) for number, moves in numbered if moves not in listing.found)
    listing.missing = dict(islice(missing, MOST_MISSING_NAMED))
    return listing


def _without_drawings(lines: list[str], maze: Maze) -> dict[int, str]:
    """The lines that are not blank, by number. Rows of a drawn maze could read as moves."""
    kept: dict[int, str] = {}
    numbered = enumerate(map(plain_text, lines), 1)
    for is_as_wide, run in groupby(numbered, lambda n: len("".join(n[1].split())) == maze.width):
        rows = dict(run)
        text = "\n".join(rows.values())
        looks_drawn = re.search("[#.]", text) and not re.search("[DRUL]{2}", text.upper())
        if not (is_as_wide and len(rows) >= maze.height and looks_drawn):
            kept |= {number: line for number, line in rows.items() if line.strip()}
    return kept


def _walks_on(line: str, judge: Judge) -> list[Moves | Cells | Refusal]:
    """A refusal stands for something that was meant as a path, and cannot be read."""
    whole = split_line(line).answer
    if isinstance(whole, Cells):
        return [*_parted(whole)]
    words = list(filter(_is_meant_as_moves, _WORD.findall(line)))
    # Spaces may part paths, or the moves of one: "DD RR" is one if that is a path.
    is_one = len(words) < 2 or all(len(word) == 1 for word in words)
    if isinstance(whole, Moves) and (is_one or _is_one_path(whole, words, judge)):
        return [whole]
    if isinstance(whole, Refusal) and len(_CELL.findall(line)) > 2:
        return [whole]
    answers = map(answer_or_refusal, words) if any(len(word) > 1 for word in words) else ()
    return [answer for answer in answers if isinstance(answer, Moves | Refusal)]


def _is_one_path(whole: Moves, words: list[str], judge: Judge) -> bool:
    return len(whole.letters) > max(map(len, words)) and bool(judge.verdict(whole).is_right)


def _is_meant_as_moves(word: str) -> bool:
    """It may have a slip in it, as "DDXR" has."""
    if _MOVES_IN_PROSE.fullmatch(word):
        return isinstance(answer_or_refusal(word), Moves)
    return len(word) > 3 and 4 * sum(map(word.count, DIRECTIONS)) >= 3 * len(word)


def _parted(answer: Cells) -> list[Cells]:
    """A new path begins where the first cell comes again, by a jump or after the last cell."""
    cells = answer.cells
    (row, column), begins = cells[0], [0]
    for at in range(2, len(cells) - 1):
        before = cells[at - 1]
        is_a_step = abs(before[0] - row) + abs(before[1] - column) <= 1 and before != cells[-1]
        if cells[at] == cells[0] and not is_a_step:
            begins.append(at)
    return [Cells(cells[begin:end]) for begin, end in zip(begins, [*begins[1:], None], strict=True)]
