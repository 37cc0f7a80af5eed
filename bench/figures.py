"""A measured figure beside its target."""

from dataclasses import dataclass

from rich.console import Console
from rich.table import Table


@dataclass(frozen=True)
class Figure:
    work: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None

    def target(self) -> str:
        if self.at_least is not None:
            return f"at least {self.at_least:g}"
        return "" if self.at_most is None else f"at most {self.at_most:g}"

    def is_missed(self) -> bool:
        too_high = self.at_most is not None and self.value > self.at_most
        return too_high or (self.at_least is not None and self.value < self.at_least)


def show(title: str, figures: list[Figure]) -> None:
    table = Table("Work", "Figure", "Target", title=title)
    for figure in figures:
        value = f"{figure.value:,.0f}" if figure.value >= 20 else f"{figure.value:.2g}"
        target = figure.target() + (" MISSED" if figure.is_missed() else "")
        table.add_row(figure.work, f"{value} {figure.unit}", target)
    Console(width=100).print(table)
