"""Finding the grid in a program, or saying why there is none."""

import json

import pytest

from picomaze import Refusal
from support.maze_forms import bordered, drawn, offered, read
from support.programs import (
    BRACES,
    BRACKETS,
    BREADTH_FIRST,
    CORNERS,
    MATRIX,
    PYTHON,
    STATED,
    C,
)


@pytest.mark.parametrize(
    "source",
    [
        BREADTH_FIRST + "start = (0, 0)\nend = (len(maze) - 1, len(maze[0]) - 1)\n",
        BREADTH_FIRST + "n, m = len(maze), len(maze[0])\nprint(bfs(maze, (0, 0), (n-1, m-1)))\n",
        'char m[4][6] = {{"S.#.."}, {"....#"}, {"#.#.."}, {"..##E"}};',
        *(
            f"{top}{drawn(bordered(CORNERS), '# SE', template=row)}{bottom}"
            for top, row, bottom in [
                ("/*\n", " * {}\n", " */\nint n;"),
                ("", "// {}\n", "int n;"),
                ("import os\n", "# {}\n", ""),
                ('"""\n', "{}\n", '"""\nimport os'),
                ("/*\n", "{}\n", "*/"),
            ]
        ),
        f"class M {{\n  static int[][] maze = new int[][] {BRACES};\n}}",
        f"vector<vector<int>> maze = {BRACES};",
        f"vector<vector<int>> maze {BRACES.replace('{0', 'vector<int>{0')};",
        f"maze := [][]int{BRACES}",
        f'def solve(maze):\n    """Example: start = (1, 0), end = (1, 3)"""\n{PYTHON}',
        C.replace("{1,0,1,0,0}", "{1,0,1,\n0,0}"),
        f"val maze = {BRACES.replace('{', 'arrayOf(').replace('}', ')')}",
        f'char *help = "not {{{{0,1,0}},{{0,0,0}},{{1,1,0}}}} // here";\n{C}',
        'char[][] m = {"S.#..".toCharArray(), "....#".toCharArray(),\n'
        '  "#.#..".toCharArray(), "..##E".toCharArray()};',
        'class M {\n String m = """\n    S.#..\n    ....#\n    #.#..\n    ..##E\n    """;\n}',
        f"maze = np.array({BRACKETS}, dtype=int)",
        f"const maze = {BRACKETS};  // start top left, exit bottom right",
        f"int step[4][2] = {{{{-1,0}}, {{0,1}}, {{1,0}}, {{0,-1}}}};\n{C}",
        f'{{"source": "by hand", "size": [4, 5], "colour": [255, 0, 0], "maze": {BRACKETS}}}',
        f"let maze = {BRACKETS.replace('[', 'vec![')};",
        f"maze = {BRACKETS.replace('[', '(').replace(']', ')')}",
        f"boolean[][] m = {BRACES.replace('1', 'true').replace('0', 'false')};",
        f"int maze[50][50] = {BRACES};",
        f"#if 0\nint old[3][3] = {{{{0,1,0}},{{0,0,0}},{{1,1,0}}}};\n#endif\n{C}",
        f"{C}int sol[3][3] = {{{{0,0,0}},{{0,0,0}},{{0,0,0}}}};",
        f"/* Gr\xf6\xdfe */\n{C}".encode("cp1252"),
        f"// 迷宫求解\n{C}".encode("gbk"),
        "m = [0 0 1 0 0; 0 0 0 0 1; 1 0 1 0 0; 0 0 1 1 0];",
        "byte m[] = {B00100, B00001, B10100, B00110};",
        '{"width": 5, "cells": [0,0,1,0,0,0,0,0,0,1,1,0,1,0,0,0,0,1,1,0]}',
        'm = [list("S.#.."), list("....#"), list("#.#.."), list("..##E")]',
        'm = "S.#..\\n....#\\n#.#..\\n..##E"',
        'char *m = "S.#..\\n"\n  "....#\\n"\n  "#.#..\\n"\n  "..##E\\n";\n',
        "const m = `\nS.#..\n....#\n#.#..\n..##E`;",
        'String[] m = {"S.#..", "....#", "#.#..", "..##E"};\nint startRow = -1, startCol = -1;',
    ],
)
def test_the_grid_is_found_among_other_code(source):
    assert read(source) == CORNERS


@pytest.mark.parametrize("code", ['int main() { fopen("maze.txt", "r"); }', "m = load()"])
def test_a_drawing_in_a_comment_may_be_just_an_example(code):
    source = drawn(bordered(CORNERS), "# SE", template="// {}\n") + code
    assert offered(source, "line 1: this drawing.*an example") == [CORNERS]


@pytest.mark.parametrize(
    "source",
    [
        'import os\n"""\nS.#.\n.##.\n..#E\n...."""\n',
        "int n;\n/*\nS.#.\n.##.\n..#E\n.... */\n",
        "int n;\n/* S.#.\n   .##.\n   ..#E\n   ....\n*/\n",
        "import os\n# # # # # #\n# S . # . #\n# . # # . #\n# . . # E #\n# . . . . #\n# # # # # #\n",
    ],
)
def test_a_comments_signs_cost_a_drawing_no_row_and_no_column(source):
    assert read(source) == ["S.#.", ".##.", "..#E", "...."]


def test_a_row_with_a_note_is_not_dropped_from_a_comment():
    with pytest.raises(Refusal, match="line 2 looks like a row with words"):
        read("int n;\n// ....  <- top\n// S.#.\n// .##.\n// ..#E\n")


@pytest.mark.parametrize(
    "source",
    [
        "maze = [[0] * 5 for _ in range(5)]\nmaze[1][2] = 1\n",
        "maze = []\nmaze.append([0, 1, 0])\nmaze.append([0, 0, 0])\n",
        "const g = new Array(5).fill(0).map(() => new Array(5).fill(0));\n",
        "m = zeros(5,5);\nm(2,3) = 1;\nm(1,:) = 1;\n",
        "#########\n#       #\n#########\nimport os\n",
        "#########\n" + "#       #\n" * 3 + "#########\nimport os\nmaze = load()\n",
        "program m;\nbegin\n a[1,2] := 1;\nend.\n",
        "m <- matrix(0, 5, 5)\nm[2,3] <- 1\n",
        "10 DIM M(10,10)\n20 FOR I=1 TO 10\n30 M(I,1)=1\n40 NEXT I\n",
        "byte m[] = {0x18, 0x24, 0x42, 0x81};",
        '{\n  "rooms": [\n    {\n      "north": true,\n      "east": false\n    }\n  ]\n}\n',
    ],
)
def test_a_program_is_never_read_as_a_text_maze(source):
    with pytest.raises(Refusal, match="no grid is written out"):
        read(source)


def test_rows_may_each_be_wrapped_in_an_object():
    rows = ",\n".join(f'{{"row": {json.dumps(list(row))}}}' for row in STATED)
    assert read(f'{{"maze": [\n{rows}\n]}}') == STATED


@pytest.mark.parametrize(
    "beside", ["start = [4 1];\ngoal = [1 5];", "n = 4;\nroute = bfs(maze, [n 1], [1 5]);"]
)
def test_matlab_needs_no_commas(beside):
    assert read(f"maze = {MATRIX};\n{beside}\n") == STATED


@pytest.mark.parametrize(
    "legend",
    [
        "// 0 = wall, 1 = open\n",
        "// wall: 0, path: 1\n",
        "/* 1 means free */\n",
        "// 0表示墙\n",
        "#define WALL 0\n",
    ],
)
def test_a_stated_wall_wins(legend):
    source = legend + "int m[3][3] = {{1,0,0},{0,0,0},{0,0,1}};"
    assert read(source) == ["S##", "###", "##E"]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (C[: C.index("  {0,0,1,1,0}")], "line 1: this bracket is never closed"),
        (C.replace("[4]", "[5]"), "line 1: the array is declared as 5x5, but 4x5"),
        (C.replace("{0,0,0,0,1}", "{0,0,0,1}"), "ragged rows: line 3 has 4 cells"),
        (C.replace("{0,0,1,0,0},", "{0,0,1,0,0,"), "line 2"),
        (C + "f(1, 2);" * 20_000, "the limit for a program is 100,000 tokens"),
        (C + "(" * 50, "line 7: brackets nest over 40 deep"),
        (C + "// note\n" * 30_000, "the limit for notes is 200,000 characters"),
        (C + "maze[1][1] = 1;", "line 7 changes the grid"),
        (f"maze = {MATRIX};\nmaze(2, 2) = 1;", "line 2 changes the grid"),
        (PYTHON + "maze.append([0, 0, 0, 0, 0])", "line 7 changes the grid"),
        (PYTHON.replace("[0,0,1,0,0]", "top"), "line 2: write out every row"),
        (PYTHON.replace("[0,0,1,0,0]", "[0] * 5"), "line 2"),
        ("__import__('os').abort()", "no maze found"),
    ],
    ids=lambda value: value[-40:],
)
def test_a_grid_that_is_not_all_there_is_refused(source, cause):
    with pytest.raises(Refusal, match=cause):
        read(source)
