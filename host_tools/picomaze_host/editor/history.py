"""A draft with its undo and redo, and the strokes of a pointer that change it."""

from picomaze import Refusal
from picomaze_host.common.cells import Cell
from picomaze_host.editor.draft import Draft


class History:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.earlier: list[Draft] = []
        self.undone: list[Draft] = []
        self._stroke: tuple[Draft, Cell] | None = None  # what it began with, and where

    def change(self, draft: Draft) -> None:
        """This also ends any stroke, whose next drag would otherwise undo the change."""
        if draft != self.draft:
            self._stroke = None
            self._record(draft)

    def undo(self) -> None:
        self._step(self.earlier, self.undone, "Nothing to undo.")

    def redo(self) -> None:
        self._step(self.undone, self.earlier, "Nothing to redo.")

    def press(self, cell: Cell) -> None:
        """Begin a stroke, which is undone as a whole. From a wall it paints floor, from floor it
        paints walls, and from the start or an exit it drags that."""
        self._stroke = (self.draft, cell) if self.draft.holds(cell) else None
        self.drag(cell)

    def drag(self, cell: Cell) -> None:
        if not self._stroke or not self.draft.holds(cell):
            return
        before, origin = self._stroke
        held = before.at(origin)
        if held in "SE" and (cell == origin or before.at(cell) in "#."):
            draft = before.with_end_moved(origin, cell)
        elif held in "#." and before.at(cell) in "#.":
            draft = self.draft.painted(cell, "." if held == "#" else "#")
        else:
            return
        if self.earlier and self.earlier[-1] is before:
            self.draft = draft
        elif draft != before:
            self._record(draft)

    def release(self) -> None:
        self._stroke = None

    def _record(self, draft: Draft) -> None:
        self.earlier.append(self.draft)
        self.undone.clear()
        self.draft = draft

    def _step(self, source: list[Draft], sink: list[Draft], if_empty: str) -> None:
        if not source:
            raise Refusal(if_empty)
        self._stroke = None
        sink.append(self.draft)
        self.draft = source.pop()
