"""The ends that a program states, and the question about those that it does not."""

import re

import pytest

from picomaze import Refusal
from support.maze_forms import offered, read, read_all, recoded
from support.programs import (
    BRACES,
    BRACKETS,
    BREADTH_FIRST,
    CORNERS,
    MATRIX,
    PYTHON,
    RAT_IN_A_MAZE,
    STATED,
    UNCLEAR,
    C,
)


@pytest.mark.parametrize(
    "source",
    [
        PYTHON + "start = (3, 0)\nend = (0, 4)\n",
        PYTHON + "START: tuple[int, int] = (3, 0)\nEXIT: tuple[int, int] = (0, 4)\n",
        PYTHON + "start, goal = (3, 0), (0, 4)\n",
        PYTHON + "start_row, start_col = 3, 0\nend_row, end_col = 0, 4\n",
        PYTHON + "start_pos = 3, 0\nend_pos = 0, 4\n",
        PYTHON + "src = [len(maze) - 1, 0]\ndest = [0, len(maze[0]) - 1]\n",
        PYTHON + "a = (3, 0)\nb = (0, 4)\nprint(search(maze, a, b))\n",
        PYTHON + "start = (3, 0)\nend = (0, 4)\nprint(maze[start[0] // 1], (7 // 2))\n",
        f'"""Such as start = (0, 0), end = (3, 4)."""\n{PYTHON}start = (3, 0)\nend = (0, 4)\n',
        f"# was start (0,0), exit (3,4)\n{PYTHON}start = (3, 0)\nend = (0, 4)\n",
        C + "findPath(0, 3, 4, 0);\n",
        C + "Point start = new Point(0, 3), end = new Point(4, 0);\nint v = maze[p.y][p.x];\n",
        f"#define START 5\n#define GOAL 4\nint m[][5] = {recoded(STATED, (1, 0, 5, 4))};",
        "m = " + str(recoded(STATED, ("WALL", "OPEN", "START", "GOAL"))).replace("'", ""),
        f"print(solve({BRACKETS}, (3, 0), (0, 4)))",
        PYTHON + "initial_state = (3, 0)\ngoal_state = (0, 4)\ncost = {start: 0}\n",
        PYTHON + "start = (3, 0)\nend = (0, 4)\nstart_node = Node(None, start)\n",
        PYTHON + "s = (3, 0)\nt = (0, 4)\n",
        PYTHON + "print(astar(maze, start=(3, 0), goal=(0, 4)))\n",
        PYTHON + "print(astar(maze, (3, 0), (0, 4)))\n",
        PYTHON + "start = {'row': 3, 'col': 0}\nend = {'col': 4, 'row': 0}\n",
        BREADTH_FIRST + "print(bfs(maze, (3, 0), (0, 4)))\n",
        C + "int startRow = 3, startCol = 0;\nint endRow = 0, endCol = 4;\n",
        C + "int startrow = 3, startcol = 0;\nint endrow = 0, endcol = 4;\n",
        C + "int   sx  = 3, sy  = 0,\n      ex  = 0, ey  = 4;\n",
        C + "int startX = 0, startY = 3, endX = 4, endY = 0;\n",
        C + "#define START_R 3\n#define START_C 0\n#define END_R 0\n#define END_C (5-1)\n",
        C + "Point start = new Point(3, 0);\nPoint end = new Point(0, 4);\n",
        C + "pair<int,int> src = make_pair(3, 0), dst = make_pair(0, 4);\n",
        C + "int start[2] = {3, 0};\nint[] end = new int[]{0, 4};\n",
        C + "start.row = 3; start.col = 0;\nend.row = 0; end.col = 4;\n",
        C + "Pos start = {.row = 3, .col = 0}, end = {.row = 0, .col = 4};\n",
        C + "#define N 4\nint main() { mgpath(3, 0, 0, N); }\n",
        PYTHON + "start = (0, 3)  # (x, y)\nend = (4, 0)\n",
        C + "bool solve(int m[4][5], int x, int y, int s[4][5]);\nsolve(maze, 3, 0, 0, 4, s);\n",
        C + "// start (3,0), exit (0,4)\n",
        C + "/* Find a way from (4,1) to (1,5). */\n",
        C + "// 入口\uff083\uff0c0\uff09\uff0c出口为\uff080\uff0c4\uff09\n",
        f'{{"start": [3, 0], "end": [0, 4], "maze": {BRACKETS}}}',
        f'{{"maze": {BRACKETS}, "start": {{"x": 0, "y": 3}}, "goal": {{"x": 4, "y": 0}}}}',
        f'{{"maze": {BRACKETS}, "start": [3.0, 0.0], "exit": [0.0, 4.0]}}',
        f'{{"maze": {BRACKETS}, "start": "3,0", "exits": [[0, 4]]}}',
        f"maze: {BRACKETS}\nstart:\n  - 3\n  - 0\nend:\n  - 0\n  - 4\n",
    ],
)
def test_stated_ends_are_used(source):
    assert read(source) == STATED


@pytest.mark.parametrize(
    "source",
    [
        PYTHON + "init = (3, 0)\ngoal = (0, 4)\n",
        C + "int xi = 3, yi = 0, xe = 0, ye = 4;\n",
        C + "int x1 = 3, y1 = 0, x2 = 0, y2 = 4;\n",
        C + "void dfs(int x, int y) { if (x == 0 && y == 4) done(); }\nint main() { dfs(3, 0); }\n",
        PYTHON + "print(go(maze, (3, 0), (0, 4)))\n",
        PYTHON + "inicio = (3, 0)\nfin = (0, 4)\n",
        PYTHON + "start_row, start_col = (3, 0)\nend_row, end_col = (0, 4)\n",
        PYTHON + "start = (3, 0)\nif r == 0 and c == 4: done()\n",
        PYTHON + "context((3, 0), (0, 4))\n",
        C + "Point start(3, 0), finish(0, 4);\n",
        f'{{"maze": {BRACKETS}, "spawn": [3, 0], "cheese": [0, 4]}}',
    ],
)
def test_cells_under_other_names_are_the_first_reading(source):
    assert offered(source, UNCLEAR)[0] == STATED


@pytest.mark.parametrize(
    "source",
    [
        PYTHON + "for dr, dc in [(0, 2), (2, 0)]: pass\nfor a, b in [(0, 2), (0, -2)]: pass\n",
        PYTHON + "if way == (0, 1): plt.subplot(1, 2, 1)\nn = random.randint(0, 3) + max(2, 3)\n",
        PYTHON + "for a, b in [(0, 1), (1, 0)]:\n    if maze[a][b] in [0, 2]: return 0, 1\n",
        PYTHON + "draw_path([(0, 0), (1, 0), (1, 1), (1, 2), (1, 3), (2, 3), (2, 4), (3, 4)])\n",
        f"{C}int ways[2][2] = {{{{0,1}},{{1,0}}}};",
        RAT_IN_A_MAZE,
        PYTHON + "fig, ax = plt.subplots(1, 2, figsize=(4, 4))\nn = randint(0, 3) + max(2, 3)\n",
        PYTHON + "WAYS = {'U': (-1, 0), 'D': (1, 0), 'L': (0, -1), 'R': (0, 1)}\n",
        PYTHON + "init(4, 5)\ndraw_line(0, 2, 3, 2)\nprint(2, 3)\n",
        C + "void f() { if (it != v.end() || c == 27) exit(1); if (x == 0) puts(s); }",
        C + "void f() {\n lc.setLed(0, 0, 1, true);\n lc.setLed(0, 1, 1, true);\n}",
        C + "void setup() { Wire.begin(2, 3); if (a == 1 && b == 1) solve(0, 0, n - 1, m - 1); }",
        C + "int main() { printMaze(maze, 4, 5); }",
        'char m[4][6] = {"S.#..", "....#", "#.#..", "..##E"};\nint sx = 0, sy = 0, ex = 0, ey = 0;',
        "X = (9, 9, 9)\nO = (0, 0, 0)\nm = [\nO,O,X,O,O,\nO,O,O,O,X,\nX,O,X,O,O,\nO,O,X,X,O]",
    ],
)
def test_enter_takes_the_corners_beside_pairs_that_are_no_ends(source):
    assert offered(source, UNCLEAR)[0] == CORNERS


@pytest.mark.parametrize(
    "source",
    [
        BREADTH_FIRST,
        PYTHON + "N = 4\nif x == N // 2 and y == N // 2: win()",
        PYTHON + "if x == n // 2: win()",
        PYTHON + "if c == cols - 1: win()",
        PYTHON + "if (r, c) in exits: win()",
        C + "if (cur.x == ex && cur.y == ey) win();",
        C + "if (p.equals(goal)) win();",
        BREADTH_FIRST + "if r == rows - 1 and c == cols - 1: done()\n",
        PYTHON + "if x >= 3 and y >= 1: win()",
        PYTHON + "if pos == (N // 2, N // 2): win()",
        PYTHON + "if [x, y] == [mid, mid]: win()",
        PYTHON + "k = len(maze) // 2\nend = (k - 1, k - 1)",
        PYTHON + "solve(maze, 0, 0, mid, mid)",
        PYTHON + "solve(maze, rows - 1, cols - 1, 0, 0)",
        C + "int ex = N / 2, ey = N / 2 + 1;",
        C + "const int END_ROW{0}, END_COL{4};",
    ],
)
def test_an_exit_that_cannot_be_worked_out_is_a_question(source):
    assert offered(source, r"leaves the exit unclear|may give the exit", start="0,0")[0] == CORNERS
    assert read(source, start="3,0", exits=["0,4"]) == STATED


def test_a_counting_that_leaves_no_path_is_no_reason_to_ask():
    source = "int m[3][3] = {{0,0,0},{1,1,0},{0,1,0}};\nfindPath(0, 2, 2, 2);"
    assert read(source, wall="1") == ["..S", "##.", ".#E"]


def test_stated_ends_that_fit_only_one_wall_settle_it():
    source = "maze = [[0,0,0,0],[0,1,1,0],[0,0,0,0],[0,1,0,0]]\nstart = (3, 0)\ngoal = (0, 3)"
    assert read(source) == ["...E", ".##.", "....", "S#.."]


def test_e_where_a_start_would_be_may_be_the_entrance():
    source = 'maze = [["E", 0, 1], [1, 0, 1], [1, 0, "S"]]\n'
    forwards, backwards = ["S.#", "#.#", "#.E"], ["E.#", "#.#", "#.S"]
    assert read(source) == backwards
    assert offered(source + 'if here == "S": done()', "either end")[:2] == [forwards, backwards]
    assert read(source + "start = (0, 0)\nend = (2, 2)") == forwards


def test_a_calls_pairs_that_fit_in_both_orders_are_a_question():
    assert offered(C + "findPath(1, 0, 1, 3);", "more than one way")[:2] == [
        ["..#..", "S..E#", "#.#..", "..##."],
        [".S#..", "....#", "#.#..", ".E##."],
    ]


@pytest.mark.parametrize(
    "beside",
    [
        "start = (3, 0)\nend = (0, cols - 1)\n",
        "print(go(maze, (3, 0), (0, 4)))\n",
        "def go(r, c): ...\ngo(3, 0)\n",
        "playerX = 0\nplayerY = 3\n",
        "bx, by = 3, 0\n",
        "# start (0,0)\nrobot = (3, 0)\n",
        "maze[3][0] = 2\nmaze[0][4] = 3\n",
        "print(min_moves(maze, (3, 0), (0, 4)))\n",
        "queue = deque([(3, 0, 0)])\n",
        "solve(maze, n - 1, 0)\n",
        "def solve(maze, start=(0, 0), goal=(3, 4)): ...\nsolve(maze, (3, 0), (0, 4))\n",
        "3 0\n0 4\n",
        "robot = (1, 0)\n",
        "terminal = (0, 4)\n",
        "move(3, 0)\n",
        "set_position(3, 0)\n",
        "if here == (0, 4): done()\n",
        "if r == 0 and c == cols - 1: done()\n",
        "start = Point(0, 1)\nend = Point(1, 3)\n",
        "stack[0].i = 3; stack[0].j = 0\n",
        'level = {"spawn": [3, 0], "cheese": [0, 4]}',
        "queue = deque([(3, 0)])\n",
        "start = (0, 1)\nend = (1, 3)\nprint(maze[y][x])\n",
        "start = 15\nend = 4\n",
        "start = (3, 0)\nend = (9, 9)\n",
        "start = (0, 2)\nend = (0, 4)\n",
        "start = (0, -1)\n",
        "start_row = 3\n",
        "start = (3, 0)\nstart = (0, 0)\n",
        "start = 'bottom left'\n",
        "inicio = (3, 0)\nfin = (0, 4)\n",
        "ends = [(3, 0), (0, 4)]\n",
        "# the exit is in the top right corner\n",
        "# Eingang (3,0), Ausgang (0,4)\n",
        "start = (0, 0)\n# Ausgang (0,4)\n",
        "solve(maze, 3, 0, 0, 4)\nsolve(maze, 0, 0, 3, 4)\n",
        "for a, b in [((3, 0), (0, 4))]:\n    print(solve(maze, a, b))\n",
        "for start in [(1, 0)]: solve(maze, start)\n",
        "for a in [(0, 0), (3, 0), (3, 4)]: solve(maze, a)\n",
        "for (const [a, b] of [[3, 0], [0, 4]]) { go(a, b); }\n",
        "cases = [((3, 0), (0, 4), 7), ((1, 0), (0, 4), -1)]\n",
        "for a in [(3, 0, 0, 4)]: solve(maze, *a)\n",
        "for (auto a : {{3, 0}, {0, 4}}) go(a);\n",
        "if (r, c) in [(0, 4), (2, 4)]: done()\n",
        "go(maze, (1, 0), (0, 1))\n",
        "init(3, 0)\n",
        "go(maze,\n   3,\n   0)\n",
        "go( 3 , 0 )\n",
        "end_row = 2 * 1\nend_col = 2 * 2\n",
        "init(1, 0)\n",
        "begin(3, 0)\n",
        "set_start((3, 0))\n",
        "createPlayer(3, 0)\n",
        "draw_path(3, 0, 0, 4)\n",
        "print_route((3, 0), (0, 4))\n",
        "draw_path([(3, 0), (3, 1), (2, 1), (1, 1), (1, 2), (1, 3), (0, 3), (0, 4)])\n",
        "go(3, 0, 0, 4, 1)\n",
        "def where():\n    return 3, 0\n",
        "def where():\n    return [3, 0]\n",
        "solve(maze, (0, 0), (N // 2, 1))\n",
        "start = ask()\nsolve(maze, start, (0, 4))\n",
        "start = (rows - 1, cols - 1)\nend = (0, 0)\n",
        "dfs(n - 1, m - 1)\n",
        "start[0] = 3; start[1] = 0;\nend[0] = 0; end[1] = 4;\n",
    ],
)
def test_ends_that_cannot_be_used_are_asked_about_and_options_settle_them(beside):
    assert offered(PYTHON + beside, f"{UNCLEAR}|the same cell", wall="1")
    assert read(PYTHON + beside, start="3,0", exits=["0,4"]) == STATED


COUNTING_FROM_ONE = {
    "MATLAB": f"maze = {MATRIX};\nstart = [A];\ngoal = [B];\n",
    "MATLAB, in lines": f"maze = {MATRIX.replace(';', chr(10))};\nsolve(maze, [A], [B]);\n",
    "MATLAB, in strings": "maze = ['..#..'; '....#'; '#.#..'; '..##.'];\nsolve(maze, [A], [B]);",
    "Octave": f"maze = {MATRIX.replace('; ', ';').replace(' ', ',')};\nstart = [A]; goal = [B];",
    "Julia": f"{PYTHON}function main()\n    solve(maze, (A), (B))\nend\n",
    "Lua": f"local maze = {BRACES}\nlocal start = {{A}}\nlocal goal = {{B}}\n",
    "Mathematica": f"maze = {BRACES};\nstart = {{A}}; goal = {{B}};\n",
    "R": f"maze = rbind{BRACES.replace('{', 'c(').replace('}', ')')[1:]}\ngo = bfs(c(A), c(B))\n",
    "Pascal": "const maze: array[1..4, 1..5] of byte = "
    f"{BRACES.replace('{', '(').replace('}', ')')};\nsolve(A, B);\n",
}


@pytest.mark.parametrize("source", COUNTING_FROM_ONE.values(), ids=COUNTING_FROM_ONE)
def test_a_language_that_counts_from_one_is_read_so_or_asked_about(source):
    def with_ends(start, goal):
        return re.sub(r"\bB\b", goal, re.sub(r"\bA\b", start, source))

    wall = "#" if "#" in source else "1"
    assert read(with_ends("4, 1", "1, 5"), wall=wall) == STATED
    with pytest.raises(Refusal, match=r"--start 1,1 --exit 2,4\n.*--start 0,0 --exit 1,3"):
        read(with_ends("1, 1", "2, 4"), wall=wall)


def test_a_search_that_is_passed_a_loops_cell_does_not_start_at_its_other_one():
    with pytest.raises(Refusal, match="--start"):
        read(PYTHON + "for a in [(3, 0)]: solve(maze, a, (0, 4))", exits=["2,4"])


@pytest.mark.parametrize(
    "beside", ["cheese = [3, 4];", "cheese = [1, 5];", "if r == 1 && c == 1", "maze(1, 1) = 2;"]
)
def test_a_cell_counted_from_one_is_not_passed_over_or_taken_from_zero(beside):
    with pytest.raises(Refusal, match=r"--(start|exit)"):
        read(f"maze = {MATRIX};\n{beside}\n", wall="1")


@pytest.mark.parametrize(
    "source",
    [
        "import os\n" + PYTHON + "start = (1, 1)  # <- here\nend = (2, 4)\n",
        PYTHON + "def go\n  solve(maze, 1, 1, 2, 4)\nend\n",
        f"let maze = {BRACKETS};\nlet seen = [0; 20];\nsolve(maze, 1, 1, 2, 4);\n",
        f"int main() {{\nmaze = {BRACES};\nsolve(maze, 1, 1, 2, 4); }}\n",
    ],
)
def test_other_languages_count_from_zero(source):
    assert read(source, wall="1") == ["..#..", ".S..#", "#.#.E", "..##."]


def test_code_in_no_known_language_may_count_from_either_and_zero_comes_first():
    first, second = offered(PYTHON + "start = (1, 1)\nend = (2, 4)\n", "more than one", wall="1")
    assert first == ["..#..", ".S..#", "#.#.E", "..##."]
    assert second == ["S.#..", "...E#", "#.#..", "..##."]


def test_each_of_several_grids_takes_the_ends_beside_it():
    source = f"{PYTHON}start = (3, 0)\nend = (0, 4)\n{PYTHON}start = (0, 0)\nend = (3, 4)\n"
    assert read_all(source) == [STATED, CORNERS]
    with pytest.raises(Refusal, match="--start"):
        read_all(f"{PYTHON}{PYTHON}start = (3, 0)\nend = (0, 4)\n")
