"""Options that several commands share."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import typer

from picomaze import Refusal
from picomaze.solving.maze import whole_number

_MOST_LISTED = 100_000

PortOption = Annotated[
    str | None,
    typer.Option(help="A serial port or pyserial URL. Without it, the one Pico on USB."),
]
BoardOption = Annotated[
    str,
    typer.Option(metavar="PROFILE", help="A built-in profile's name, or your own .toml file."),
]
BoardOrItsOwnOption = Annotated[
    str | None,
    typer.Option(
        metavar="PROFILE",
        help="A built-in profile's name, or your own .toml file. "
        "Without it, the board keeps its profile; a new one gets max7219.",
    ),
]
OrderOption = Annotated[str, typer.Option(help="The order in which to try directions.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
ModelOption = Annotated[
    str | None,
    typer.Option(help="RPI_PICO, RPI_PICO_W, RPI_PICO2 or RPI_PICO2_W."),
]
RuntimeOption = Annotated[
    Path | None,
    typer.Option(metavar="UF2", help="A MicroPython image to use instead of downloading one."),
]


def refuse_any(options: Mapping[str, object], cause: str) -> None:
    for option, is_given in options.items():
        if is_given:
            raise Refusal(f"{option} {cause}")


def number(text: str | int) -> int:
    """For `parser=`: whatever picomaze prints is taken back."""
    return whole_number(str(text).strip())


def _limit(text: str | int, option: str = "--limit") -> int:
    limit = number(text)
    if not 0 <= limit <= _MOST_LISTED:
        raise Refusal(f"{option} is 0 to {_MOST_LISTED:,}")
    return limit


LimitOption = Annotated[
    int, typer.Option(metavar="N", parser=_limit, help="How many paths to print.")
]
StepsOption = Annotated[
    int,
    typer.Option(
        metavar="N", parser=lambda text: _limit(text, "--steps"), help="The most steps to trace."
    ),
]
