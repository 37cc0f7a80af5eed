import random

from rich.console import Console

from picomaze.solving.maze import Maze
from picomaze_host.sim.maze_map import draw_map
from picomaze_host.virtual.served import ServedBoard
from support import large_mazes, oracles

ROWS = large_mazes.contest_rows(random.Random(1))


def cell_colours(text):
    """Of a map whose cells are half a line high."""
    console, colours = Console(), {}
    for number, line in enumerate(text.split("\n")):
        for column in range(len(line)):
            style = line.get_style_at_offset(console, column)
            colours[2 * number, column] = style.color
            colours[2 * number + 1, column] = style.bgcolor
    return {cell: colour.triplet for cell, colour in colours.items() if colour}


def test_the_map_shows_the_whole_maze_its_path_and_what_is_on_the_matrix():
    with ServedBoard() as board:
        assert board.overview() is None
        board.load("contest", Maze(ROWS))
        overview, moves = board.overview(), board.status()["path"]
    colours = cell_colours(draw_map(*overview, 40, 20))
    assert len(colours) == 31 * 31
    amber = {cell for cell, (red, green, blue) in colours.items() if red > green > 2 * blue}
    assert amber == set(oracles.walk(ROWS, moves)[1:-1])
    walls = set(oracles.find(ROWS, "#"))
    brightest = max(colours[cell] for cell in walls)
    bright = {cell for cell in walls if colours[cell] == brightest}
    assert bright == {cell for cell in walls if oracles.in_window([cell], overview[1])}
