"""The README's picture of the page: python -m support.screenshot OUT.png"""

import sys
import tempfile
from pathlib import Path

from support.browser import Site, User, chromium


def main(out):
    with (
        tempfile.TemporaryDirectory() as scratch,
        Site(Path(scratch)) as site,
        chromium(Path(scratch), site) as context,
    ):
        user = User(context.pages[0])
        user.page.set_viewport_size({"width": 1200, "height": 700})
        user.visit(site.url)
        user.click("Search", "To a path", *["Step →"] * 21)
        user.page.get_by_text("Step 38").wait_for()
        user.page.screenshot(path=out)


if __name__ == "__main__":
    main(sys.argv[1])
