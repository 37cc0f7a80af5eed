"""A search step by step, as lines of text or as JSON."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from picomaze.library.maze_paths import MazePaths
from picomaze.library.steps import Step, letters_of
from picomaze.library.wave import WaveStep
from picomaze_host.common.cells import Cell
from picomaze_host.common.wording import counted_noun
from picomaze_host.reading.grid import Origin
from picomaze_host.render.text import length_of

_CELLS_SHOWN = 6  # of a stack or a queue


class StackTrace:
    """The depth-first search, until it has found `most_paths` or taken `most_steps`."""

    def __init__(self, paths: MazePaths, most_paths: int, most_steps: int) -> None:
        self.paths = paths
        self.steps: list[Step] = []
        found = 0
        for step in islice(paths.steps(), most_steps):
            if found == most_paths:
                break
            self.steps.append(step)
            found += bool(step.path)
        is_whole = bool(self.steps) and not self.steps[-1].depth
        self.ended_by = None if is_whole else "--limit" if found == most_paths else "--steps"
        self._visited = list(dict.fromkeys(step.cell for step in self.steps))
        self._depth = max((step.depth for step in self.steps), default=1) - 1

    def lines(self, origin: Origin) -> Iterator[str]:
        order, width = self.paths.order, _cell_width(self.paths, origin)
        yield "A mask has the ways still to try from a cell. Its bits are L, U, R and D."
        yield "A cell is marked dead if it is popped with no path found since the last push.\n"
        yield f"  Step  Does      {'Cell':{width}}  Mask       Stack, with its top last"
        names: list[str] = []  # of the stack's levels
        for number, step in enumerate(self.steps, 1):
            # Only the top two levels can have changed.
            del names[max(0, step.depth - 2) :]
            names += [
                f"{origin.written(*cell)}:{letters_of(mask, order) or '-'}"
                for cell, mask in step.top(2)
            ]
            does = f"{step.kind} dead" if step.is_dead else step.kind
            mask = f"{step.mask:04b} {letters_of(step.mask, order) or '-':4}"
            under = f"({step.depth - _CELLS_SHOWN:,} more) " if step.depth > _CELLS_SHOWN else ""
            stack = under + " ".join(names[-_CELLS_SHOWN:]) or "empty"
            yield f"{number:6}  {does:8}  {origin.written(*step.cell):{width}}  {mask}  {stack}"
            if step.path:
                yield f"Path {step.path.number:,}: {length_of(step.path)}: {step.path.moves}"
        first_exit = next((step.cell for step in self.steps if step.path), None)
        yield _visits(self._visited, first_exit)
        held = counted_noun(self._depth + 1, "cell")
        yield f"Greatest depth: {counted_noun(self._depth, 'move')}, with {held} on the stack"

    def as_json(self) -> dict[str, Any]:
        steps = [
            {"kind": step.kind, "cell": step.cell, "mask": step.mask, "depth": step.depth}
            | ({"dead": True} if step.is_dead else {})
            | ({"path": step.path.moves} if step.path else {})
            for step in self.steps
        ]
        return _json(steps, self.ended_by, len(self._visited), self._depth)


class QueueTrace:
    """The breadth-first wave, for up to `most_steps`."""

    def __init__(self, paths: MazePaths, most_steps: int) -> None:
        self.paths = paths
        self.steps: list[WaveStep] = list(islice(paths.wave(), most_steps))
        self.ended_by = "--steps" if not self.steps or self.steps[-1].waiting else None
        self._depth = self.steps[-1].distance if self.steps else 0

    def lines(self, origin: Origin) -> Iterator[str]:
        rows, width = self.paths.maze.rows, _cell_width(self.paths, origin)

        def names(cells: tuple[Cell, ...]) -> str:
            return " ".join(origin.written(*cell) for cell in cells)

        adds_width = max([len("Adds"), *(len(names(step.added)) for step in self.steps)])
        yield "Each step takes a cell from the queue, and adds its new neighbours at the back.\n"
        yield f"  Step  {'Cell':{width}}  Moves  {'Adds':{adds_width}}  Queue, with its front first"
        exits = []
        for number, step in enumerate(self.steps, 1):
            cell, adds = origin.written(*step.cell), names(step.added) or "-"
            hidden = step.waiting - _CELLS_SHOWN
            behind = f" ({hidden:,} more)" if hidden > 0 else ""
            queue = names(step.front(_CELLS_SHOWN)) + behind or "empty"
            yield f"{number:6}  {cell:{width}}  {step.distance:5}  {adds:{adds_width}}  {queue}"
            if rows[step.cell[0]][step.cell[1]] == "E":
                exits.append(step.cell)
                yield f"Exit {cell}: {counted_noun(step.distance, 'move')}"
        yield _visits([step.cell for step in self.steps], exits[0] if exits else None)
        held = counted_noun(max([1, *(step.waiting for step in self.steps)]), "cell")
        yield f"Greatest depth: {counted_noun(self._depth, 'move')}, with up to {held} in the queue"

    def as_json(self) -> dict[str, Any]:
        steps = [{"cell": s.cell, "distance": s.distance, "added": s.added} for s in self.steps]
        return _json(steps, self.ended_by, len(steps), self._depth)


def _cell_width(paths: MazePaths, origin: Origin) -> int:
    return max(len("Cell"), len(origin.written(paths.maze.height - 1, paths.maze.width - 1)))


def _visits(visited: list[Cell], first_exit: Cell | None) -> str:
    until = f", {visited.index(first_exit) + 1:,} of them by the first exit" if first_exit else ""
    return f"\nCells visited: {len(visited):,}{until}"


def _json(steps: object, ended_by: str | None, visited: int, depth: int) -> dict[str, Any]:
    return {
        "steps": steps,
        "whole": not ended_by,
        "cells_visited": visited,
        "greatest_depth": depth,
    }
