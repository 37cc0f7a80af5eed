"""The verdict on one answer."""

from dataclasses import dataclass, field
from typing import Any

from picomaze import Refusal
from picomaze.library.maze_paths import GivenUp, MazePaths, TooMany
from picomaze.library.path import Path, place_of
from picomaze.solving.finding import BadMove
from picomaze_host.marking.forms import Answer, Cells, Count, Moves
from picomaze_host.marking.walks import JUMP, Walk, walks_of
from picomaze_host.reading.grid import Origin
from picomaze_host.wording import counted_noun, pair


@dataclass(frozen=True)
class Verdict:
    is_right: bool | None  # None if it cannot be judged
    text: str
    facts: dict[str, Any] = field(default_factory=dict)  # for JSON
    good_moves: str | None = None  # of a walk: all, or those before the first bad one
    bad_move: str = ""  # its letter, if it has one


class Judge:
    """It counts the maze once, for any number of answers."""

    def __init__(self, paths: MazePaths, origin: Origin) -> None:
        self._paths = paths
        self._origin = origin
        self._verdicts: dict[Answer, Verdict] = {}
        self.shortest_moves = paths.shortest_moves()
        self.total: int | None = None
        self._no_total = ""
        try:
            self.total = paths.count()
        except TooMany:
            self._no_total = "too many to count"
        except GivenUp:
            self._no_total = "too many to count quickly"

    def verdict(self, answer: Answer | Refusal) -> Verdict:
        """A refusal stands for an answer that could not be read."""
        if isinstance(answer, Refusal):
            return Verdict(None, str(answer))
        if answer not in self._verdicts:
            verdict = self._count(answer) if isinstance(answer, Count) else self._walk(answer)
            self._verdicts[answer] = verdict
        return self._verdicts[answer]

    def _count(self, answer: Count) -> Verdict:
        given, facts = answer.paths, {"count": answer.paths}
        if self.total is None:
            return Verdict(None, f"cannot judge {given:,}: the paths are {self._no_total}", facts)
        there_are = counted_noun(self.total, "shortest path" if self._paths.shortest else "path")
        if given == self.total:
            return Verdict(True, f"the maze has {there_are}", facts)
        return Verdict(False, f"the maze has {there_are}, not {given:,}", facts)

    def _walk(self, answer: Moves | Cells) -> Verdict:
        """By the first reading that is a path, or else by the one that gets furthest."""
        failures = []
        for walk in walks_of(answer, self._paths.maze, self._origin):
            try:
                return self._right(self._paths.check(walk.moves), walk)
            except BadMove as bad:
                failures.append((walk, bad))
        if failures:
            return self._wrong(*max(failures, key=lambda failure: failure[1].number))
        assert isinstance(answer, Cells)
        row, column = self._origin.in_file(place_of(self._paths.maze, self._paths.maze.start))
        start = f"{row},{column}, or {row + 1},{column + 1} counting from 1"
        return Verdict(False, f"it begins at {pair(answer.cells[0])}, but the start is {start}")

    def _right(self, path: Path, walk: Walk) -> Verdict:
        extra = len(path.moves) - (self.shortest_moves or 0)
        if path.number and self.total:
            which = f"path {path.number:,} of {self.total:,}"
        else:
            which = f"one path of {self._no_total}"
        longer = counted_noun(-(-extra // walk.per_move), "move")
        length = f"{longer} longer than the shortest" if extra else "as short as any"
        facts = {"number": path.number, "moves": path.moves, "extra_moves": extra}
        return Verdict(True, f"{which}, {length}{_notes(walk)}", facts, path.moves)

    def _wrong(self, walk: Walk, bad: BadMove) -> Verdict:
        number, cause = walk.written_number(bad.number), bad.cause
        move = walk.moves[bad.number - 1 : bad.number]
        if not move:
            number = (len(walk.moves) - walk.lead) // walk.per_move + 1
        if walk.cells:
            number = min(number, len(walk.cells) - bool(move))
        here = pair(walk.cells[number - 1]) if walk.cells else self._origin.written(*bad.cell)
        if not move:
            cause = "stops short of an exit"
            text = f"it {cause}, at {here} after {counted_noun(number - 1, 'move')}"
        elif move == JUMP:
            cause = "is not to a neighbouring cell"
            text = f"move {number:,}, from {here} to {pair(walk.cells[number])}, {cause}"
        else:
            text = f"move {number:,}, {move} from {here}, {cause}"
        facts = {"bad_move": number, "cell": bad.cell, "cause": cause}
        good_moves = walk.moves[: bad.number - 1]
        return Verdict(False, text + _notes(walk), facts, good_moves, move.strip(JUMP))


def _notes(walk: Walk) -> str:
    return f" (read as {', '.join(walk.notes)})" if walk.notes else ""
