"""How a panel's inks look on a screen, and the inks of a whole maze."""

from picomaze.drawing import frame
from picomaze.drawing.palette import PALETTE
from picomaze.library.path import cells_along
from picomaze.solving.maze import Maze

INKS = range(len(PALETTE) // 3)

_DARK_LED = (38, 38, 44)
_INK_OF_SYMBOL = bytes.maketrans(b"#.SE", bytes([frame.WALL, frame.OFF, frame.START, frame.EXIT]))


def led_colour(ink: int, colour: bool = True) -> tuple[int, int, int]:
    if not ink:
        return _DARK_LED
    red, green, blue = PALETTE[3 * ink : 3 * ink + 3] if colour else (255, 32, 24)
    return red, green, blue


def whole_maze(maze: Maze, moves: str) -> list[bytearray]:
    """The ink of each cell, by row, with those moves drawn as a path."""
    inks = [bytearray(row.encode().translate(_INK_OF_SYMBOL)) for row in maze.rows]
    for row, column in cells_along(maze, moves):
        inks[row][column] = inks[row][column] or frame.PATH
    return inks
