import pytest

from picomaze import Refusal
from picomaze_host.maze_file import read_maze


def test_a_question_becomes_a_refusal_that_an_option_settles(tmp_path):
    file = tmp_path / "two.txt"
    file.write_text("One\nS.\n.E\n\nTwo\nS.\n#E\n")
    with pytest.raises(Refusal, match=r"two\.txt: the file holds 2 mazes"):
        read_maze(file)
    assert read_maze(str(file), maze=2).maze.rows == ["S.", "#E"]
    with pytest.raises(Refusal, match="gone: No such file"):
        read_maze(tmp_path / "gone")
