import asyncio
from functools import partial

import pytest

from support.page_driver import PageDriver


@pytest.fixture
def visit():
    """Starts a page, with the rows of a link or the work that another page saved."""
    with asyncio.Runner() as runner:
        yield partial(PageDriver, runner)
