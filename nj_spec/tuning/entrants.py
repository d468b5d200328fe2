"""A candidate while it is in the race."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import fsum

from nj_spec.tuning.bench import Bench
from nj_spec.tuning.fitting import Fit
from nj_spec.tuning.scale import Reading, log
from nj_spec.tuning.space import FITTED, Recipe, idea
from nj_spec.tuning.wishes import Verdict, worst

PRICE_OF_A_CHANGE = 0.07
"""A change must close about a fifteenth of the gap to some wish to be worth making."""
_NEAR = 0.12


def rank(misses: Iterable[Sequence[float]], changes: int) -> float:
    """The lower the better. `misses` are by wish, then by table.

    Each wish counts by the share of its gap that is closed, so a hopeless one hides no other.
    """
    gaps = (log(1 + fsum(each) / len(each) / _NEAR) for each in misses)
    return fsum(gaps) + PRICE_OF_A_CHANGE * changes


class Entrant:
    def __init__(
        self, recipe: Recipe, parent: "Entrant | None", fits: Sequence[Fit], may_be_endless: bool
    ) -> None:
        self.parent = parent
        self.recipe = recipe
        self.idea = idea(recipe)
        self.fits = fits
        self.rung = -1
        self.history: list[list[list[Reading]]] = []
        """By rung, then by table."""
        self.rank = 0.0
        self.verdict: Verdict = "unsure"
        self.playable = True
        self.looks_good = False
        """Every figure is in its range, though its interval may not be."""
        self._may_be_endless = may_be_endless

    @property
    def changes(self) -> int:
        return len(self.recipe)

    @property
    def chips(self) -> Mapping[int, int]:
        return {fit.size: fit.chips for fit in self.fits}

    @property
    def simplicity(self) -> tuple[int, bool, float]:
        """Fewest changes first. Counting out other chips is the least that a table can be asked."""
        return self.changes, FITTED not in self.recipe, self.rank

    def take_stock(self, rung: int) -> None:
        self.rung = rung
        self.history[rung:] = [[fit.readings for fit in self.fits]]
        trials = [fit.trial for fit in self.fits]
        endless = not self._may_be_endless and any(trial.is_endless for trial in trials)
        self.playable = not endless and all(None not in trial.estimates for trial in trials)
        self.verdict = worst(fit.verdict for fit in self.fits) if self.playable else "missed"
        misses: dict[str, list[float]] = {}
        self.looks_good = self.verdict != "missed"
        for fit in self.fits:
            for name, miss in zip(fit.names, fit.misses(), strict=True):
                misses.setdefault(name, []).append(miss)
            self.looks_good &= fit.verdict == "met" or not fit.misses_by(0)
        self.rank = rank(misses.values(), self.changes)


def distinct(entrants: Iterable[Entrant]) -> Iterator[Entrant]:
    """Less each one that repeats an earlier one's idea, or only adds to it."""
    kept: list[Entrant] = []
    for entrant in entrants:
        if not any(other.idea <= entrant.idea for other in kept):
            kept.append(entrant)
            yield entrant


def race(bench: Bench, entrants: Sequence[Entrant], rung: int) -> None:
    """Brings them up to that rung side by side, so that there is work for every core."""
    under_way = [fit.settle(rung) for entrant in entrants for fit in entrant.fits]
    while asked := [trial for steps in under_way for trial in next(steps, ())]:
        bench.play(asked, rung)
    for entrant in entrants:
        entrant.take_stock(rung)
