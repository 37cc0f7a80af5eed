"""Prints each figure beside its target, and fails if one is missed.

Each argument is a folder of more mazes to time.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from rich.console import Console
from rich.table import Table

from bench import mazes, on_host, on_pico
from bench.figures import Figure


def _show(title: str, figures: list[Figure]) -> None:
    table = Table("Work", "Figure", "Target", title=title)
    for figure in figures:
        value = f"{figure.value:,.0f}" if figure.value >= 20 else f"{figure.value:.2g}"
        target = figure.target() + (" MISSED" if figure.is_missed() else "")
        table.add_row(figure.work, f"{value} {figure.unit}", target)
    Console(width=100).print(table)


def main() -> None:
    sets = {"generated contest mazes": mazes.CONTEST}
    for folder in sys.argv[1:]:
        sets[f"mazes of {Path(folder).name}"] = list(mazes.in_folder(Path(folder)).values())
    on_computer = [f for label, every in sets.items() for f in on_host.comparisons(label, every)]
    on_computer += on_host.open_grid() + on_host.library() + on_host.commands()
    _show("On this computer", on_computer)

    print("The emulator takes some minutes ...", flush=True)
    with ProcessPoolExecutor() as pool:
        jobs = [pool.submit(job) for job in (on_pico.steps, on_pico.open_8x8, on_pico.hard_8x8)]
        jobs += [pool.submit(on_pico.contest, *item) for item in sets.items()]
        jobs += [pool.submit(job) for job in (on_pico.presses, on_pico.in_use, on_pico.full_board)]
        jobs += [pool.submit(on_pico.library)]
        emulated = [figure for job in jobs for figure in job.result()]
    _show("Emulated RP2040 at 125 MHz, MicroPython 1.25", emulated)
    sys.exit(any(figure.is_missed() for figure in on_computer + emulated))


if __name__ == "__main__":
    main()
