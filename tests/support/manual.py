"""The examples of docs/library.md."""

import doctest
from pathlib import Path

_PAGE = (Path(__file__).parents[2] / "docs/library.md").read_text()

EXAMPLES = doctest.DocTestParser().get_examples(_PAGE)
FOR_A_PICO = doctest.DocTestParser().get_examples(_PAGE.split("## On a computer")[0])
