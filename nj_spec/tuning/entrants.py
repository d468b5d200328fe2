"""A candidate while it is in the race."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import fsum, sqrt

from nj_spec.tuning.bench import Bench
from nj_spec.tuning.fitting import Fit
from nj_spec.tuning.hands import Hands
from nj_spec.tuning.scale import Reading, gap
from nj_spec.tuning.space import FITTED, Recipe, Space, idea
from nj_spec.tuning.wishes import Verdict, worst

PRICE_OF_A_CHANGE = 0.07
"""A change must close about a fifteenth of the gap to some wish to be worth making."""
_LUCK = 1.0


def rank(misses: Iterable[Sequence[float]], changes: int) -> float:
    """The lower the better. `misses` are by wish, then by table.

    A wish must hold at every table, so the tables that are furthest off count most.
    """
    gaps = (gap(sqrt(fsum([miss * miss for miss in each]) / len(each))) for each in misses)
    return fsum(gaps) + PRICE_OF_A_CHANGE * changes


class Entrant:
    def __init__(
        self,
        space: Space,
        recipe: Recipe,
        parent: "Entrant | None",
        tables: Sequence[Hands],
        may_be_endless: bool,
    ) -> None:
        self.parent = parent
        self.recipe = recipe
        self.idea = idea(recipe)
        self.tables = tables
        self.rung = -1
        self.history: list[list[list[Reading]]] = []
        """By rung, then by table."""
        self.rank = 0.0
        self.promise = 0.0
        """Its rank with some benefit of the doubt, since the first deals may have been unkind."""
        self.verdict: Verdict = "unsure"
        self.playable = True
        self.looks_good = False
        """Every figure is in its range, though its interval may not be."""
        self._space = space
        self._may_be_endless = may_be_endless

    @property
    def changes(self) -> int:
        return len(self.recipe)

    @property
    def fits(self) -> list[Fit]:
        return [table.best for table in self.tables]

    @property
    def hands(self) -> Mapping[int, int]:
        return {table.best.size: table.cards for table in self.tables}

    @property
    def dealt(self) -> Recipe:
        """Its recipe, with the hands that were fitted written out."""
        return self._space.dealt(self.recipe, self.hands)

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
        measured = all(None not in trial.estimates for trial in trials)
        self.playable = not endless and measured and self._space.is_sound(self.dealt)
        self.verdict = worst(fit.verdict for fit in self.fits) if self.playable else "missed"
        in_range = all(fit.verdict == "met" or not fit.misses_by(0) for fit in self.fits)
        self.looks_good = self.verdict != "missed" and in_range
        self.rank = self._rank(0)
        self.promise = (self.rank + 2 * self._rank(_LUCK)) / 3

    def _rank(self, luck: float) -> float:
        misses: dict[str, list[float]] = {}
        for fit in self.fits:
            for name, miss in zip(fit.names, fit.misses(luck), strict=True):
                misses.setdefault(name, []).append(miss)
        return rank(misses.values(), self.changes)


def distinct(entrants: Iterable[Entrant]) -> Iterator[Entrant]:
    """Less each one that repeats an earlier one's idea, or only adds to it."""
    kept: list[Entrant] = []
    for entrant in entrants:
        if not any(other.idea <= entrant.idea for other in kept):
            kept.append(entrant)
            yield entrant


def race(bench: Bench, entrants: Sequence[Entrant], rung: int) -> None:
    """Brings them up to that rung side by side, so that there is work for every core."""
    under_way = [table.settle(rung) for entrant in entrants for table in entrant.tables]
    while asked := [order for steps in under_way for order in next(steps, ())]:
        bench.play(asked)
    for entrant in entrants:
        entrant.take_stock(rung)
