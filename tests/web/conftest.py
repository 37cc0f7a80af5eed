import pytest

from support.browser import LAPTOP, Site, User, chromium


@pytest.fixture(scope="package")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("page")


@pytest.fixture(scope="package")
def site(scratch):
    with Site(scratch) as site:
        yield site


@pytest.fixture(scope="package")
def _loaded(scratch, site):
    """The page, and all that it should never do. It is shared, as Python takes seconds to start."""
    with chromium(scratch, site, scratch / "tty") as context:
        faults = []
        user = User(context.pages[0])
        user.page.on("pageerror", lambda error: faults.append(error))
        context.on("request", lambda r: r.url.startswith(site.origin) or faults.append(r.url))
        user.visit(site.url)
        yield user, faults


@pytest.fixture
def user(_loaded):
    """On the first tab, with the example `first`."""
    user, faults = _loaded
    user.page.set_viewport_size(LAPTOP)
    user.page.keyboard.press("Escape")
    user.click("Maze")
    user.page.click("#examples [value=first]")
    user.sees("Path 1 of 2")
    yield user
    assert not user.page.text_content("#failure")
    assert not faults
