"""Weighs the ways to read a grid. One is taken only when no other makes sense."""

from itertools import permutations

from picomaze import Refusal
from picomaze.solving.maze import MAX_SIDE
from picomaze_host.reading.geometry import is_framed
from picomaze_host.reading.grid import PANEL_SIDE, Choice, Grid, Hints, Reading, too_large
from picomaze_host.reading.meaning.legend import legends_for
from picomaze_host.reading.meaning.trial import Trial

_MOST_CHOICES = 4  # one wall never takes them all


class Ambiguity(Refusal):
    """The file can be read in several ways. `choices` are the likely ones, the best first."""

    def __init__(self, cause: str, choices: list[Choice]) -> None:
        lines = "".join(f"\n  {choice.hints}" for choice in choices)
        super().__init__(f"{cause}. Add one of these, or give other ends:{lines}")
        self.cause, self.choices = cause, choices


def interpret(grid: Grid, hints: Hints) -> Reading:
    """Raises `Ambiguity` if the user must choose, and `Refusal` if no choice would help."""
    trials = _trials(grid, hints)
    if len(trials) == 1 and not (trials[0].doubt or trials[0].refusal):
        return trials[0].readings[0]
    raise _question(grid, trials)


def choices_for(grid: Grid, hints: Hints) -> list[Choice]:
    """The likely readings, the best first. There is just one if the grid is plain."""
    return _question(grid, _trials(grid, hints)).choices


def _trials(grid: Grid, hints: Hints) -> list[Trial]:
    """One for each symbol that may be the wall."""
    trimmed = is_framed(grid.rows, 0) or grid.has_rooms
    size = [side - 2 * trimmed for side in grid.size]
    if max(size) > MAX_SIDE:
        raise grid.refusal(too_large(*size, trimmed=trimmed))
    trials = [Trial(grid, legend, hints) for legend in legends_for(grid, hints.wall)]
    for trial, other in permutations(trials, 2):
        is_plain = not (trial.doubt or trial.legend.needs_consent)
        if is_plain and trial.has_route() and not _is_rival(other, trial):
            return [trial]
    return trials


def _is_rival(trial: Trial, other: Trial) -> bool:
    """A rival has a route or a closed border. Past the panel's size, an open ring is no maze."""
    layout = trial.layout
    is_small = max(layout.grid.size) <= PANEL_SIDE
    if not layout.looks_walled():
        return trial.has_route() and (is_small or not other.layout.looks_walled())
    if is_framed(layout.rows, 0):
        return is_small or bool(trial.readings) or layout.is_roomy()
    is_stated = any(statement.is_sure for statement in layout.grid.statements)
    return trial.has_route() or (not is_stated and any(c.has_route for c in trial.choices()))


def _question(grid: Grid, trials: list[Trial]) -> Ambiguity:
    """A wall is likelier if it leaves a route, then if it makes a border, then if all is plain."""
    offers = {trial: trial.choices() for trial in trials}
    causes = [trial.refusal for trial in trials if trial.refusal]
    ranked = sorted(
        filter(offers.__getitem__, trials),
        key=lambda t: (not offers[t][0].has_route, not t.layout.looks_walled(), not t.has_route()),
    )
    if not ranked:
        raise Refusal(causes[0] if causes else trials[0].doubt)
    if not causes or (ranked[0].doubt and ranked[0].has_route()):
        causes = [ranked[0].doubt or grid.at_line("either symbol may be the wall")]
    choices = [choice for t in ranked for choice in offers[t][: _MOST_CHOICES - 1]]
    return Ambiguity(causes[0], choices[:_MOST_CHOICES])
