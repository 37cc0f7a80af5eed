"""The entry point: turns a refusal into one line and exit status 1."""

import io
import sys

from picomaze import Refusal
from picomaze_host.cli.commands import app
from picomaze_host.cli.terminal import err
from picomaze_host.wording import printable


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name may not fit the code page
    try:
        app(prog_name="picomaze")
    except (Refusal, OSError) as error:
        err.print(printable(f"error: {error}"), style="red")
        sys.exit(1)
