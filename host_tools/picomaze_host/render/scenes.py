"""What each step of a trace looks like: the cells that change, and the stack or the queue."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum

from picomaze.library.steps import letters_of
from picomaze_host.common.cells import Cell
from picomaze_host.common.wording import counted_noun
from picomaze_host.reading.grid import Origin
from picomaze_host.render.trace import QueueTrace, StackTrace

ROWS_SHOWN = 44  # of a stack or a queue: enough for the winding paths of an 8x8 maze


class Look(Enum):
    """The values are colours that differ in lightness too, so that they can be printed in grey."""

    FLOOR = "#ffffff"
    WALL = "#2b3a67"
    HELD = "#ffe3a3"  # on the stack, or in the queue
    CURRENT = "#f5a300"
    DONE = "#d5d9e2"  # dead, or taken from the queue
    FOUND = "#8fe39f"
    END = "#e8488a"  # the start or an exit, in a cell too small for its letter


@dataclass(frozen=True)
class Scene:
    caption: str
    changes: dict[Cell, tuple[Look, str]]  # since the last scene: each cell's look and label
    headings: tuple[str, str]  # of the list beside the maze
    rows: list[tuple[Cell, str]]  # the first few of that list
    hidden: int  # how many more it has
    is_at_exit: bool


def scenes_of(trace: StackTrace | QueueTrace, origin: Origin) -> Iterator[Scene]:
    if isinstance(trace, StackTrace):
        return _stack_scenes(trace, origin)
    return _queue_scenes(trace, origin)


def _stack_scenes(trace: StackTrace, origin: Origin) -> Iterator[Scene]:
    """A cell on the stack is labelled with its moves from the start, and a dead one with x."""
    for number, step in enumerate(trace.steps, 1):
        levels = step.top(ROWS_SHOWN)[::-1]
        changes = {step.cell: (Look.DONE, "x") if step.is_dead else (Look.FLOOR, "")}
        looks = Look.FOUND if step.path else Look.CURRENT, Look.HELD
        for below, (cell, _) in enumerate(levels[:2]):
            changes[cell] = looks[below], str(step.depth - 1 - below)
        caption = f"Step {number:,}: {step.kind} {origin.written(*step.cell)}"
        if step.path:
            caption += f", which ends path {step.path.number:,}"
        elif step.is_dead:
            caption += " and mark it dead"
        rows = [(cell, letters_of(mask, trace.paths.order) or "-") for cell, mask in levels]
        headings = "Stack, top first", "To try"
        yield Scene(caption, changes, headings, rows, step.depth - len(rows), bool(step.path))


def _queue_scenes(trace: QueueTrace, origin: Origin) -> Iterator[Scene]:
    """Each cell that has been in the queue is labelled with its moves from the start."""
    moves: dict[Cell, str] = {}
    changes: dict[Cell, tuple[Look, str]] = {}
    for number, step in enumerate(trace.steps, 1):
        is_at_exit = trace.paths.maze.rows[step.cell[0]][step.cell[1]] == "E"
        moves |= dict.fromkeys(step.added, str(step.distance + 1))
        changes |= {cell: (Look.HELD, moves[cell]) for cell in step.added}
        changes[step.cell] = Look.FOUND if is_at_exit else Look.CURRENT, str(step.distance)
        caption = f"Step {number:,}: take {origin.written(*step.cell)}"
        if is_at_exit:
            caption += f", an exit at {counted_noun(step.distance, 'move')}"
        elif step.added:
            caption += f" and add {'  '.join(origin.written(*cell) for cell in step.added)}"
        rows = [(cell, moves[cell]) for cell in step.front(ROWS_SHOWN)]
        headings = "Queue, front first", "Moves"
        yield Scene(caption, changes, headings, rows, step.waiting - len(rows), is_at_exit)
        changes = {step.cell: (Look.DONE, str(step.distance))}
