"""A solution as `solve` prints it."""

from picomaze_host.cli.terminal import out, say
from picomaze_host.render.text import draw_distances, draw_grid, draw_path, length_of
from picomaze_host.solution import Solution
from picomaze_host.wording import counted_noun


def print_solution(solution: Solution, name: str) -> None:
    say(f"{name}: {solution.maze.size()}, {_summary(solution)}")
    out.print(draw_grid(solution.maze.rows))
    for path in solution.paths:
        say(f"\nPath {path.index:,}: {length_of(path)}: {path.moves}")
        out.print(draw_path(solution.maze, path))
        if solution.plain_run and path.index in solution.plain_run.marks_at:
            say("Marks (0 floor, 1 wall, 2 path, -1 dead):")
            out.print(draw_grid(solution.plain_run.marks_at[path.index]))
    if solution.paths and solution.paths[-1].index < solution.total:
        last = solution.paths[-1].index
        say(f"\n{solution.total - last:,} more; see them with: solve --from {last + 1}")
    if solution.plain_run and (solution.plain_run.gave_up or not solution.total):
        say("\nMarks when the plain search stopped:")
        out.print(draw_grid(solution.plain_run.last_marks))
    if solution.question.distance:
        say("\nMoves from the start:")
        out.print(draw_distances(solution.maze, solution.distances))
        for where, moves in solution.exit_distances().items():
            distance = "cannot be reached" if moves is None else counted_noun(moves, "move")
            say(f"Exit {where}: {distance}")


def _summary(solution: Solution) -> str:
    if solution.shortest_moves is None:
        return "no path"
    moves = counted_noun(solution.shortest_moves, "move")
    if solution.question.shortest:
        return f"{counted_noun(solution.total, 'shortest path')} of {moves}"
    return f"{counted_noun(solution.total, 'path')}, the shortest of {moves}"
