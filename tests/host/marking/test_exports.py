"""Tables of answers as forms and spreadsheets export them.

For each file in answers/, expected.json says whose answers to maze.txt are all right.
"""

import csv
import io
import json
import random
import re
from pathlib import Path

import openpyxl
import pytest

from picomaze_host.cli import terminal
from support import oracles

ANSWERS = Path(__file__).with_name("answers")
MAZE = ANSWERS / "maze.txt"
EXPECTED = json.loads((ANSWERS / "expected.json").read_text())
FORMATS = [",", ";", "\t", "xlsx"]

WORDINGS = {
    "path": "Path|Give a path from S to E|Your route (2 points)|Write any way out, as moves"
    "|Name a path|How do you get from the start to the end?|Gib einen Weg an|Un chemin|路径",
    "shortest": "Shortest path|Which route has the fewest moves?|Give a shortest path, as moves"
    "|Kürzester Weg|El camino más corto|请写出一条最短路径",
    "stack": "Stack|What is on the stack when E is first pushed?|The path that DFS finds first",
    "count": "Paths|How many paths are there?|Number of routes [1 mark]|num_paths|Total paths"
    "|How many ways lead from S to E?|Combien de chemins ?|Wie viele Wege gibt es?",
    "shortest-count": "How many shortest paths are there?|Number of shortest routes",
    "fewest": "Fewest moves|Shortest length|How long is the shortest path?|Minimum steps"
    "|What is the least number of moves?|Longueur du plus court chemin",
    "name": "Name|Your name|Name (last, first)|Student|Nom|姓名",
    "skip": "Group|Score|Total points|Time taken|Which class are you in?|Attempt|Punkte"
    "|Points - How many paths are there?|Shortest path [Score]|Grade/10.00|Year",
}
# These do not say what they are. Each may stand for any role, and so must bring a question.
OPAQUE = ["Zadanie", "Tehtävä", "Πρόβλημα", "Seat", "Part b", "Bonus", "Feladat", "Uppgift"]


def save(rows, form):
    if form != "xlsx":
        with open("class.csv", "w", encoding="utf-8-sig", newline="") as file:
            csv.writer(file, delimiter=form).writerows(rows)
        return "class.csv"
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append([int(cell) if cell.isdecimal() else cell or None for cell in row])
    book.save("class.xlsx")
    return "class.xlsx"


def marks(outcome):
    students = json.loads(outcome.out)["students"]
    assert outcome.status == (not all(student["right"] for student in students))
    return [(student["name"].lstrip("#"), student["right"]) for student in students]


def rows_of(name):
    return list(csv.reader(io.StringIO((ANSWERS / name).read_text())))


@pytest.mark.parametrize("name", EXPECTED)
def test_each_file_as_it_is(picomaze, name):
    assert marks(picomaze("check", MAZE, ANSWERS / name, "--json")) == [*EXPECTED[name].items()]


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize("name", EXPECTED)
def test_each_file_in_other_formats_orders_and_words(picomaze, name, form):
    rows, rng = rows_of(name), random.Random(name + form)
    if re.search("name|student", " ".join(rows[0]), re.IGNORECASE):
        path = rng.choice(WORDINGS["path"].split("|"))
        asked = "Answer|^Path.*|(Give|Write) a path[a-zA-Z ]*[a-zE]|Give a path"
        order = rng.sample(range(len(rows[0])), len(rows[0]))
        rows[0] = [re.sub(asked, path, heading) for heading in rows[0]]
        rows = [["Maze homework, class 7B"], [], *([row[at] for at in order] for row in rows)]
    assert marks(picomaze("check", MAZE, save(rows, form), "--json")) == [*EXPECTED[name].items()]


def written(rng, rows, moves):
    cells = oracles.walk(rows, moves)
    words = {"D": "down", "R": "right", "U": "up", "L": "left"}
    return rng.choice(
        [
            moves,
            f"{moves.lower()}\n",
            ", ".join(words[move] for move in moves),
            "->".join(f"({row},{column})" for row, column in cells),
            "\n".join(f"({row + 1}, {column + 1})" for row, column in cells),
        ]
    )


def a_class(rng, rows):
    """For each role, its cells, and whether each is right. None stands for unmarked."""
    every, shortest = oracles.recursive_paths(rows), oracles.networkx_shortest(rows)
    right_walks = {"path": every, "shortest": shortest, "stack": every[:1]}
    totals = {"count": len(every), "shortest-count": len(shortest), "fewest": len(min(shortest))}

    def answer(role):
        if rng.random() < 0.15:
            return rng.choice(["", "no idea", "?", "the first path"]), None
        if role in totals:
            number = rng.choice([totals[role], *totals.values(), 1 + totals[role]])
            return str(number), number == totals[role]
        moves = rng.choice([rng.choice(every), every[0], min(shortest), every[-1][:-1]])
        return written(rng, rows, moves), moves in right_walks[role]

    size = rng.randint(1, 8)
    roles = rng.sample([*right_walks, *totals], rng.randint(1, 4))
    return {role: [answer(role) for _ in range(size)] for role in roles}, totals


@pytest.mark.parametrize("seed", range(120))
def test_an_export_of_known_answers_gets_the_known_marks_or_a_question(picomaze, seed):
    rng, rows = random.Random(seed), ["S...", ".#..", "....", "#..E"]
    Path("maze.txt").write_text("\n".join(rows))
    answers, totals = a_class(rng, rows)
    size = len(next(iter(answers.values())))
    names = rng.sample(["Ann", "#1041", "Lee, Bo", "Dru", "Team 2", "Wes", '"Cy"', "王", "N"], size)
    columns = [(role, [cell for cell, _ in cells]) for role, cells in answers.items()]
    columns += [("skip", [str(totals["count"])] * size) for _ in range(rng.randint(0, 2))]
    columns += [("name", names)]
    rng.shuffle(columns)
    headings = [rng.choice(WORDINGS[role].split("|")) for role, _ in columns]
    hidden = rng.randrange(len(columns))
    is_opaque = seed % 3 == 0 and any(re.search(r"\d", cell) for cell in columns[hidden][1])
    if is_opaque and columns[hidden][0] != "name":
        headings[hidden] = rng.choice(OPAQUE)
    table = [["Timestamp", *headings]]
    table += [["2027-01-05 09:00", *row] for row in zip(*(c for _, c in columns), strict=True)]
    words = ["check", "maze.txt", save(table, rng.choice(FORMATS)), "--json"]

    outcome = picomaze(*words)
    if asked := [int(number) for number in re.findall(r"--column (\d+)=ROLE", outcome.err)]:
        for number in asked:
            role = columns[number - 2][0]
            is_unreadable = role in answers and all(right is None for _, right in answers[role])
            assert headings[number - 2] in OPAQUE or is_unreadable
            words += ["--column", f"{number}={role}"]
        outcome = picomaze(*words)
    assert [(each["name"], each["right"]) for each in json.loads(outcome.out)["answers"]] == [
        (name, answers[role][at][1])
        for at, name in enumerate(names)
        for role, _ in columns
        if role in answers
    ]


MOODLE = """\
Surname,First name,ID number,State,Time taken,Grade/10.00,Question 1,Response 1,Right answer 1
Sample,Ann,1001,Finished,3 mins,10.00,Give a shortest path.,DDRRUURRDDDD,DDRRRRDD
"""
CANVAS = """\
name,id,section_id,submitted,attempt,812: List the moves,1.0,813: How many routes?,2.0,n correct
Ann,4412,2,2027-01-05 09:00:11 UTC,2,DDRRRRDD,1.0,2,2.0,2
"""


@pytest.mark.parametrize(
    ("text", "roles"),
    [
        (MOODLE, "name name id skip skip skip skip shortest skip"),
        (CANVAS, "name id skip skip skip path skip count skip skip"),
        ("Team,Shortest path,Moves\n3,DDRR,4", "name shortest fewest"),
        ("Name,Path,How many paths?\nAnn,DDRR,", "name path answer"),
        ("Name,Maze,Student response\nAnn,7,DDRR", "name maze path"),
        ("Name,Path,Remark\nAnn,DDRR,maze 3\nBo,DR,hard", "name path skip"),
        (",Name,Count\n0,Ann,2\n1,Bo,2", "id name count"),
    ],
)
def test_roles_are_printed_and_in_the_json(picomaze, text, roles):
    Path("class.csv").write_text(text)
    outcome = picomaze("check", MAZE, "class.csv", "--json")
    assert [column["role"] for column in json.loads(outcome.out)["columns"]] == roles.split()
    assert re.findall(r"(?m)^ +\d+  '.*' +(\S+)  ", outcome.err) == roles.split()


@pytest.mark.parametrize(
    ("text", "option"),
    [
        ("Ann,DDRRDDRR,2\nBo,DDRRRRDD,1", "--column 3="),
        ("Name,Longest path\nAnn,DDRRRRDD", "--column 2="),
        ("Name,A path (need not be the shortest)\nAnn,DDRRRRDD", "--column 2="),
        ("Name,Path,How many moves from S to E?\nAnn,DDRRRRDD,8", "--column 3="),
        ("Name,Number of moves\nAnn,2", "--column 2="),
        ("Name,Answer 1,Answer 2\nAnn,2,8", "--column 3="),
        ("Name,Path,Rate the maze from 1 to 5\nAnn,DDRRRRDD,2", "--column 3="),
        ("Name,Paths,List the points that you pass\nAnn,2,DDRRDDRR", "--column 3="),
        ("Czas,Imię,Najkrótsza droga\n2027-01-05,Ala,DDRRUURRDDDD", "--column 3="),
        ("pupil-c,the first path\npupil-a,DDRRRRDD", "--headings 0"),
        ("Name,Maze,Path\nAnn,1,DDRRRRDD\nBo,2,DDRRRRDD", "--column 2=skip"),
    ],
)
def test_what_is_in_doubt_is_not_marked(picomaze, text, option):
    Path("class.csv").write_text(text, "utf-8")
    outcome = picomaze("check", MAZE, "class.csv")
    assert (outcome.status, outcome.out, option in outcome.err) == (1, "", True)


def test_a_doubt_is_settled_by_a_reply_or_by_an_option(picomaze, monkeypatch):
    Path("class.csv").write_text("Kid,Give a path,Part b\nAnn,DDRRRRDD,8\nBo,DDRRRRDD,2")
    expected = [("Ann", True), ("Bo", False)]
    words = ["check", MAZE, "class.csv", "--json"]
    assert marks(picomaze(*words, "--column", "part B=fewest")) == expected
    monkeypatch.setattr(terminal, "can_ask", lambda: True)
    monkeypatch.setattr("sys.stdin", io.StringIO("3\n"))
    outcome = picomaze(*words)
    assert "3: the fewest moves (--column 3=fewest)" in outcome.err
    assert marks(outcome) == expected


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--column", "2=total"], "The roles are"),
        (["--column", "9=path"], "the range is 1 to 4"),
        (["--column", "path=skip"], "several headings have"),
        (["--headings", 9], "no row begins on line 9"),
        (["--sheet", "A"], "goes with an .xlsx"),
    ],
)
def test_a_bad_option_names_its_cause(picomaze, options, cause):
    outcome = picomaze("check", MAZE, ANSWERS / "two_questions.csv", *options)
    assert (outcome.status, outcome.out, cause in outcome.err) == (1, "", True)


def test_an_answer_of_the_wrong_kind_or_in_pieces_is_unmarked(picomaze):
    Path("class.csv").write_text("Name,Path,Group\nAnn,2,1\nBo,D,D,R,1\nCy,DDRRRRDD,1\nDi,DR,1")
    answers = json.loads(picomaze("check", MAZE, "class.csv", "--json").out)["answers"]
    assert [answer["right"] for answer in answers] == [None, None, True, False]


def test_no_sheet_of_answers_is_passed_over(picomaze):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    for title, moves in (("7A", "DDRRRRDD"), ("7B", "DR")):
        book.create_sheet(title).append(["Ann", moves])
    book.save("class.xlsx")
    assert "--sheet '7A' or --sheet '7B'" in picomaze("check", MAZE, "class.xlsx").err
    assert marks(picomaze("check", MAZE, "class.xlsx", "--sheet", "7B", "--json")) == [
        ("Ann", False)
    ]


def test_a_long_path_is_read_whole_from_a_workbook(picomaze):
    Path("maze.txt").write_text("S" + "." * 250 + "E")
    name = save([["Name", "Path"], ["Ann", "R" * 251]], "xlsx")
    assert marks(picomaze("check", "maze.txt", name, "--json")) == [("Ann", True)]
