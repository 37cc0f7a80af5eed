"""Ways in to the page, and that none of them loses work."""

from pathlib import Path

import pytest

from picomaze import Refusal
from picomaze_host.maze_file import read_maze
from support.oracles import FIRST

FORMS = sorted((Path(__file__).parents[1] / "reading/forms").glob("[!.]*"))
OTHER = ["S.#", "..E"]


@pytest.mark.parametrize("path", FORMS, ids=lambda path: path.name)
def test_a_file_gives_what_it_gives_the_command_line(visit, path):
    page = visit(FIRST)
    page.browser.answers = [None]
    view = page.do("open", path.name, path.read_bytes(), "", "", "")
    try:
        reading = read_maze(path)
    except Refusal as refusal:
        assert view["rows"] == FIRST
        assert page.browser.questions or str(refusal).endswith(page.browser.refusal)
    else:
        assert (view["rows"], view["notes"]) == (reading.maze.rows, reading.notes)


def test_each_answer_gives_the_maze_of_its_picture(visit):
    for answer in (0, 1):
        page = visit()
        page.browser.answers = [f"{answer + 1} "]
        view = page.do("open", "a.txt", b"S 0 0\n1 1 0\n1 1 E", "", "", "")
        ((question, pictures),) = page.browser.questions
        assert "wall" in question
        assert view["rows"] == pictures[answer] != pictures[1 - answer]


def test_other_ends_can_be_typed_and_bad_ones_are_asked_again(visit):
    page = visit()
    page.browser.answers = ["2 0,1 1,1", "2 1,0 0,2"]
    view = page.do("open", "a.txt", b"First\nS.\n.E\nSecond\nS#.\n..E", "", "", "")
    assert "0,1 is a wall" in page.browser.questions[1][0]
    assert (view["name"], view["rows"]) == ("a-2", [".#E", "S.."])


def test_options_settle_a_file(visit):
    view = visit().do("open", "a b.csv", b"7,7,3\n3,7,7\n7,7,7", " 3", "0, 1", "2, 0 right")
    assert (view["name"], view["rows"]) == ("a-b", [".S#", "#.E", "E.E"])


def test_a_link_keeps_the_work_that_it_replaces(visit):
    earlier = visit(FIRST)
    earlier.do("rename", "my maze")
    drawn = earlier.do("wall", 0, 2)["rows"]
    page = visit(OTHER, earlier.browser.saved)
    assert page.browser.views[-1]["rows"] == OTHER
    view = page.do("undo")
    assert (view["name"], view["rows"]) == ("my-maze", drawn)


def test_a_link_numbers_paths_alike_for_everyone(visit):
    page = visit(FIRST)
    assert page.do("follow", "S./.E", "rdlu")["moves"] == "RD"
    assert page.browser.order == "RDLU"
    assert visit(["S.", ".E"], page.browser.saved).browser.views[-1]["moves"] == "DR"


def test_an_answer_stays_with_its_maze(visit):
    earlier = visit(FIRST)
    earlier.do("tab", "check")
    earlier.do("answer", "DDR")
    page = visit(OTHER, earlier.browser.saved)
    assert page.do("tab", "check")["answer"] == ""
    assert page.do("undo")["answer"] == "DDR"


@pytest.mark.parametrize(
    ("link", "cause"),
    [("S../..", "row 1 has 2 cells"), ("S..", "no exit"), ("", "no start"), ("S<E", "symbol '<'")],
)
def test_a_bad_link_names_its_fault(visit, link, cause):
    page = visit(FIRST)
    page.browser.link = link
    view = page.do("follow", link)
    assert cause in view["message"]
    assert (view["rows"], page.browser.link) == (FIRST, "/".join(FIRST))


@pytest.mark.parametrize("saved", ["{", "[]", '{"drafts": []}', '{"drafts": [["a", "...", ""]]}'])
def test_damaged_storage_gives_a_fresh_page(visit, saved):
    assert visit(saved=saved).browser.views[-1] == visit().browser.views[-1]
