from pathlib import Path

from support.manual import EXAMPLES


def test_every_example_prints_what_the_manual_shows(capsys, monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[3])
    names = {}
    assert len(EXAMPLES) > 10
    for example in EXAMPLES:
        exec(compile(example.source, "library.md", "single"), names)
        assert capsys.readouterr().out == example.want
