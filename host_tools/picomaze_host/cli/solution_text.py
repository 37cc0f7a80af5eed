"""A solution as `solve` prints it."""

from picomaze_host.cli.maze_input import NamedMaze
from picomaze_host.cli.terminal import out, say
from picomaze_host.render.text import TextGrid, draw_distances, draw_path, length_of
from picomaze_host.solution import Solution
from picomaze_host.wording import counted_noun


def print_solution(solution: Solution, named: NamedMaze, how_to_see_more: str) -> None:
    maze, marked = solution.maze, solution.marked_run
    say(f"{named.name}: {maze.size()}, {_summary(solution)}")
    out.print(TextGrid(maze.rows))
    for path in solution.paths:
        say(f"\nPath {path.index:,}: {length_of(path)}: {path.moves}")
        out.print(draw_path(maze, path))
        if marked and path.index in marked.marks_at:
            say("Marks (0 floor, 1 wall, 2 path, -1 dead):")
            out.print(TextGrid(marked.marks_at[path.index]))
    if solution.has_more:
        more = f"{solution.total - solution.paths[-1].index:,} more" if solution.total else "More"
        say(f"\n{more}; {how_to_see_more}")
    if marked and (marked.gave_up or solution.shortest_moves is None):
        say("\nMarks when the search stopped:")
        out.print(TextGrid(marked.last_marks))
    if solution.question.distance:
        say("\nMoves from the start:")
        out.print(draw_distances(maze, solution.distances))
        for cell, moves in solution.exit_distances.items():
            distance = "cannot be reached" if moves is None else counted_noun(moves, "move")
            say(f"Exit {named.origin.written(*cell)}: {distance}")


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
