"""Programs that hold one maze, for the tests of their grids and of their ends."""

BRACES = "{\n  {0,0,1,0,0},\n  {0,0,0,0,1},\n  {1,0,1,0,0},\n  {0,0,1,1,0}\n}"
BRACKETS = BRACES.replace("{", "[").replace("}", "]")
C, PYTHON = f"int maze[4][5] = {BRACES};\n", f"maze = {BRACKETS}\n"
CORNERS = ["S.#..", "....#", "#.#..", "..##E"]
STATED = ["..#.E", "....#", "#.#..", "S.##."]  # from 3,0 to 0,4

UNCLEAR = r"the code leaves the \w+ unclear|line \d+ may give|stated from line \d"

RAT_IN_A_MAZE = f"""\
/* Backtracking, lab 2 (2024) */
#include <stdio.h>
#include <stdlib.h>
#define R 4
#define C 5
int dx[4] = {{0, 1, 0, -1}}, dy[4] = {{1, 0, -1, 0}};
int seen[R][C] = {{{{0}}}};
int maze[R][C] = {BRACES};
int solve(int x, int y) {{
    if (x == R - 1 && y == C - 1) return 1;  // reached the end
    for (int i = 0; i < 4; i++) solve(x + dx[i], y + dy[i]);  // right (0,1) first
    return 0;
}}
int main(void) {{
    clock_t start = clock();
    if (!solve(0, 0)) {{ printf("No path, it's closed\\n"); exit(1); }}
}}
"""
BREADTH_FIRST = f'''\
"""Shortest path.

Prints the number of moves.
"""
from collections import deque
NAMES = ["down", "right", "up", "left"]
STEPS = [(1, 0), (0, 1), (-1, 0), (0, -1)]
{PYTHON}
def bfs(maze, start, end):
    queue = deque([(start, 0)])
    while queue:
        (r, c), d = queue.popleft()
        if (r, c) == end:
            return d
        print(maze[start[0]][start[1]], end=" ")
'''
MATRIX = "[0 0 1 0 0; 0 0 0 0 1; 1 0 1 0 0; 0 0 1 1 0]"
