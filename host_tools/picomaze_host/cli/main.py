"""The entry point. It imports nothing slow until it can catch Ctrl-C."""

import sys

_INTERRUPTED = 130  # as shells report it


def main() -> None:
    try:
        from picomaze_host.cli.commands import run

        run()
    except (KeyboardInterrupt, RuntimeError) as error:
        # Python 3.11 wraps a Ctrl-C that comes while a class is being made.
        if isinstance(error, RuntimeError) and not isinstance(error.__cause__, KeyboardInterrupt):
            raise
        sys.exit(_INTERRUPTED)
