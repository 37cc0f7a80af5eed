"""What a mode may ask of the session. Only the type checker reads this."""

from typing import Protocol

from picomaze.drawing.frame import Frame
from picomaze.drawing.signs import Signs


class Stage(Protocol):
    """A change of maze is carried out later, by the loop. It ends the mode that asked."""

    name: str | None
    frame: Frame
    signs: Signs

    def is_visiting(self) -> bool:
        """Whether the maze shown is not a stored one."""

    def change_maze(self, direction: int) -> None:
        """To the stored maze before (-1) or after (1) the last one shown, or back (0) to that."""

    def visit(self, name: str, rows: list[str]) -> None:
        """Show a maze without storing or choosing it."""
