"""A progress bar for a count or a seek that turns out to be long."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Annotated

import typer

from picomaze_host.cli.terminal import err

PATIENCE_SECONDS = 5.0
_QUIET_SECONDS = 0.5

KeepCountingOption = Annotated[
    bool, typer.Option("--keep-counting", help="Do not give a long count up after 5 seconds.")
]


@contextmanager
def long_work(*, keep_counting: bool = False) -> Iterator[Callable[[str, int], bool]]:
    began = time.monotonic()
    bar = None
    with ExitStack() as stack:

        def report(work: str, eighths: int) -> bool:
            nonlocal bar
            seconds = time.monotonic() - began
            if not bar and seconds > _QUIET_SECONDS and err.is_terminal:
                from rich.progress import Progress as Bar

                bar = stack.enter_context(Bar(console=err, transient=True))
                bar.add_task(work, total=8)
            if bar:
                bar.update(bar.task_ids[0], description=work, completed=eighths)
            return keep_counting or seconds < PATIENCE_SECONDS

        yield report
