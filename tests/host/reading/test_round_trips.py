"""Mazes of up to 64x64, written in each form by `maze_forms`, read back as they were."""

import random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from picomaze_host.reading import Ambiguity
from support import maze_forms as forms
from support.maze_forms import read

pytestmark = pytest.mark.parametrize("examples", [8, pytest.param(150, marks=pytest.mark.soak)])


def for_all(examples, check):
    """Calls `check` with a generator and the longest side. Small mazes are the harder to read."""

    @settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(st.integers(0, 2**32), st.sampled_from([8, 64, 5, 12]))
    def run(seed, most_side):
        check(random.Random(seed), most_side)

    run()


@pytest.mark.parametrize("form", forms.MARKED)
def test_marked_forms(form, examples):
    def check(rng, most_side):
        rows = forms.inner_maze(rng, exits=rng.randint(1, 3), most_side=most_side)
        assert read(forms.MARKED[form](rows)) == rows

    for_all(examples, check)


@pytest.mark.parametrize("form", forms.ROOMS)
def test_forms_of_rooms(form, examples):
    def check(rng, most_side):
        rows = forms.random_rooms(rng, most_side)
        assert read(forms.ROOMS[form](rows)) == rows

    for_all(examples, check)


@pytest.mark.parametrize("form", [*forms.DIGITS, *(f"stated {form}" for form in forms.STATED)])
def test_digit_forms_read_back_or_offer_the_right_picture(form, examples):
    write = forms.DIGITS.get(form) or forms.STATED[form.removeprefix("stated ")]

    def check(rng, most_side):
        rows = forms.inner_maze(rng, at_corners=form in forms.DIGITS, most_side=most_side)
        bits = rng.choice(["1000", "0111"])
        content = write(rows, bits)
        assert read(content, wall=bits[0]) == rows
        try:
            assert read(content) == rows
        except Ambiguity as ambiguity:
            assert rows in [choice.reading.maze.rows for choice in ambiguity.choices]

    for_all(examples, check)
