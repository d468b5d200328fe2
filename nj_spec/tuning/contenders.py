"""A plan while the search measures it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from math import fsum, sqrt

from nj_spec.tuning.chips import ChipsFit
from nj_spec.tuning.hands import HandsFit
from nj_spec.tuning.scale import Reading, gap
from nj_spec.tuning.space import FIT_CHIPS, Plan, Space, idea, without
from nj_spec.tuning.wishes import Verdict, worst

PRICE_OF_A_CHANGE = 0.07
"""A change must close about a fifteenth of the gap to some wish to be worth making."""
_LUCK = 1.25
_ALIKE = 1.5
"""In squared standard errors. Two measurements of one plan on other deals would be 2 apart."""


def rank(misses: Iterable[tuple[str, float]], changes: int) -> float:
    """The lower the better. `misses` has each wish's name and its miss, once for each table.

    A wish must hold at every table, so the tables that are furthest off count most.
    """
    squares: dict[str, list[float]] = {}
    for name, miss in misses:
        squares.setdefault(name, []).append(miss * miss)
    gaps = (gap(sqrt(fsum(each) / len(each))) for each in squares.values())
    return fsum(gaps) + PRICE_OF_A_CHANGE * changes


class Contender:
    def __init__(
        self,
        space: Space,
        plan: Plan,
        parent: "Contender | None",
        tables: Sequence[HandsFit],
        may_be_endless: bool,
    ) -> None:
        self.parent = parent
        self.plan = plan
        self.idea = idea(plan)
        self.tables = tables
        self.stage = -1
        self.history: list[list[list[Reading]]] = []
        """By stage, then by table."""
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
        return len(self.plan)

    @property
    def fits(self) -> list[ChipsFit]:
        return [table.best for table in self.tables]

    @property
    def hands(self) -> Mapping[int, int]:
        return {table.best.size: table.cards for table in self.tables}

    @property
    def dealt(self) -> Plan:
        """Its plan, with the hands that were fitted written out."""
        return self._space.dealt(self.plan, self.hands)

    @property
    def chips(self) -> Mapping[int, int]:
        return {fit.size: fit.chips for fit in self.fits}

    @property
    def simplicity(self) -> tuple[int, bool, float]:
        """Fewest changes first. Counting out other chips is the least that a table can be asked."""
        return self.changes, FIT_CHIPS not in self.plan, self.rank

    def has_idle_change(self, others: Mapping[Plan, "Contender"]) -> bool:
        """On the same deals, it plays much the same without one of its changes.

        Deals that flatter one plan flatter all such copies of it, which would crowd out the rest.
        """
        simpler = (others.get(without(self.plan, change)) for change in self.plan)
        return any(other and other.playable and self._is_like(other) for other in simpler)

    def _is_like(self, other: "Contender") -> bool:
        if self.hands != other.hands:
            return False
        stage = min(other.stage, self.stage)
        ours, theirs = (chain(*each.history[stage]) for each in (self, other))
        apart = [(a.centre - b.centre) / a.noise for a, b in zip(ours, theirs, strict=True)]
        return fsum(noises * noises for noises in apart) <= _ALIKE * len(apart)

    def take_stock(self, stage: int) -> None:
        self.stage = stage
        self.history[stage:] = [[fit.readings for fit in self.fits]]
        trials = [fit.trial for fit in self.fits]
        endless = not self._may_be_endless and any(trial.is_endless for trial in trials)
        measured = all(None not in trial.estimates for trial in trials)
        self.playable = not endless and measured and self._space.is_sound(self.dealt)
        self.verdict = worst(fit.verdict for fit in self.fits) if self.playable else "missed"
        in_range = all(fit.verdict == "met" or not fit.misses_by(0) for fit in self.fits)
        self.looks_good = self.verdict != "missed" and in_range
        self.rank = self._rank(self.fits, 0)
        with_luck = self._rank([table.best_with(_LUCK) for table in self.tables], _LUCK)
        self.promise = (self.rank + 4 * with_luck) / 5

    def _rank(self, fits: Sequence[ChipsFit], luck: float) -> float:
        misses = (zip(fit.names, fit.misses(luck), strict=True) for fit in fits)
        return rank(chain(*misses), self.changes)


def distinct(contenders: Iterable[Contender]) -> Iterator[Contender]:
    """Less each one that repeats an earlier one's idea, or only adds to it."""
    kept: list[Contender] = []
    for contender in contenders:
        if not any(other.idea <= contender.idea for other in kept):
            kept.append(contender)
            yield contender
