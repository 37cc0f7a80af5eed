"""A solution as `solve` prints it."""

from itertools import groupby

from picomaze.library.path import Path
from picomaze_host.cli.maze_input import NamedMaze
from picomaze_host.cli.terminal import show
from picomaze_host.common.wording import counted_noun
from picomaze_host.reading import Origin
from picomaze_host.render.text import TextGrid, draw_distances, draw_path, length_of
from picomaze_host.solutions.solution import Solution


def print_solution(solution: Solution, named: NamedMaze, how_to_see_more: str) -> None:
    maze, question, marked = solution.maze, solution.question, solution.marked_run
    show(f"{named.name}: {maze.size()}, {_summary(solution)}", TextGrid(maze.rows))
    for path in solution.paths:
        written = _cells(path, named.origin) if question.cells else path.moves
        show("", f"Path {path.number:,}: {length_of(path)}: {written}", draw_path(maze, path))
        if marked and path.number in marked.marks_at:
            marks = TextGrid.of_numbers(marked.marks_at[path.number])
            show("Marks (0 floor, 1 wall, 2 path, -1 dead):", marks)
    if solution.has_more:
        last = question.first + len(solution.paths) - 1
        more = f"{solution.total - last:,} more" if solution.total else "More"
        show(f"\n{more}; {how_to_see_more}")
    if marked and (marked.gave_up or solution.shortest_moves is None):
        show("\nMarks when the search stopped:", TextGrid.of_numbers(marked.last_marks))
    if question.distance:
        show("\nMoves from the start:", draw_distances(maze, solution.distances))
        for cell, moves in solution.exit_distances.items():
            distance = "cannot be reached" if moves is None else counted_noun(moves, "move")
            show(f"Exit {named.origin.written(*cell)}: {distance}")


def _cells(path: Path, origin: Origin) -> str:
    """The path as coordinates. In a maze of rooms, a room and its doorway are written once."""
    return " ".join(f"({name})" for name, _ in groupby(origin.written(*c) for c in path.cells))


def _summary(solution: Solution) -> str:
    if solution.shortest_moves is None:
        return "no path"
    moves = counted_noun(solution.shortest_moves, "move")
    noun = "shortest path" if solution.question.shortest else "path"
    if solution.total is not None:
        count = counted_noun(solution.total, noun)
    else:
        count = f"too many {noun}s to count" if solution.too_many else f"{noun}s not counted"
    return (
        f"{count} of {moves}" if solution.question.shortest else f"{count}, the shortest of {moves}"
    )
