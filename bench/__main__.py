"""Prints each figure beside its target, and fails if one is missed."""

import sys
from concurrent.futures import ProcessPoolExecutor

from rich.console import Console
from rich.table import Table

from bench import on_host, on_pico
from bench.figures import Figure


def _show(title: str, figures: list[Figure]) -> None:
    table = Table("Work", "Figure", "Target", title=title)
    for figure in figures:
        value = f"{figure.value:,.0f}" if figure.value >= 20 else f"{figure.value:.2g}"
        target = figure.target() + (" MISSED" if figure.is_missed() else "")
        table.add_row(figure.work, f"{value} {figure.unit}", target)
    Console(width=100).print(table)


def main() -> None:
    _show("On this computer", on_host.comparisons())
    print("The emulator takes some minutes ...", flush=True)
    with ProcessPoolExecutor() as pool:
        jobs = [pool.submit(job) for job in (on_pico.gotos, on_pico.in_use, on_pico.algorithms)]
        figures = [figure for job in reversed(jobs) for figure in job.result()]
    _show("Emulated RP2040 at 125 MHz, MicroPython 1.25", figures)
    sys.exit(any(figure.is_missed() for figure in figures))


if __name__ == "__main__":
    main()
