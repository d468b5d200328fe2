"""95% intervals. The unit is always the whole game, since its rounds depend on one another.

Only exact fractions, the four operations and square roots are used: every platform agrees on them.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate
from math import ceil, floor, inf, sqrt
from typing import TypeVar

_Length = TypeVar("_Length", bound=float)
_Z = 1.959963984540054
_STUDENT = (12.7062, 4.3027, 3.1824, 2.7764, 2.5706)
# One-sided Poisson bounds for 1 to 3 events, where Wilson's own lower bound is too high.
_FEW_EVENTS = {1: 0.0253, 2: 0.2422, 3: 0.6187}


@dataclass(frozen=True)
class Estimate:
    """A value and its 95% interval."""

    value: float
    low: float
    high: float
    open_ended: bool = False
    """The truth may lie well outside: games were cut short, or a few huge pots carry the mean."""

    @classmethod
    def exactly(cls, value: float) -> "Estimate":
        return cls(value, value, value)

    def excludes(self, value: float) -> bool:
        return not self.low <= value <= self.high

    def within(self, least: float, most: float) -> "Estimate":
        """With the interval cut down to what is possible."""
        return replace(self, low=max(least, self.low), high=min(most, self.high))

    def scaled(self, factor: Fraction = Fraction(1), shift: float = 0) -> "Estimate":
        """In another unit. Its bounds must be finite."""
        if factor == 1 and not shift:
            return self
        value, low, high = (
            float(Fraction(n) * factor) + shift for n in (self.value, self.low, self.high)
        )
        return Estimate(value, low, high, self.open_ended)

    def as_json(self) -> dict[str, float]:
        return {key: n for key, n in vars(self).items() if n is not False}


def student(games: int) -> float:
    """Student's 97.5% point: tabulated, then by its series in 1/n."""
    freedom = games - 1
    if freedom <= len(_STUDENT):
        return _STUDENT[freedom - 1]
    return _Z + (2.37227 + (2.82250 + 2.55585 / freedom) / freedom) / freedom


def _ratio(sums: Sequence[int]) -> Fraction:
    return Fraction(sums[0], sums[1])


def _spread(sums: Sequence[int]) -> Fraction:
    """The games' squared residuals about the ratio, over the squared count (the delta method)."""
    _, counts, total_squares, products, count_squares = sums
    ratio = _ratio(sums)
    return (total_squares - 2 * ratio * products + ratio * ratio * count_squares) / counts**2


def mean(sums: Sequence[int], games: int, unseen: int = 1) -> Estimate:
    """`unseen` is the squared residuals of imagined games: by default one game, off by one."""
    value = float(_ratio(sums))
    if games < 2:
        return Estimate(value, -inf, inf)
    # They keep the interval open when all games happen to agree.
    variance = (_spread(sums) + Fraction(unseen, sums[1] ** 2)) * games / (games - 1)
    margin = student(games) * sqrt(variance)
    return Estimate(value, value - margin, value + margin)


def share(sums: Sequence[int], games: int, parts: int = 1) -> Estimate:
    """Wilson's interval, on as many independent trials as the games are worth."""
    ratio, trials = _ratio(sums), Fraction(sums[1], parts)
    if games < 2:
        return Estimate(float(ratio), 0.0, 1.0)
    if variance := _spread(sums) * games / (games - 1):
        trials = min(trials, ratio * (1 - ratio) / variance)
    p, n, z = float(ratio), float(trials), student(games)
    centre = (p + z * z / (2 * n)) / (1 + z * z / n)
    margin = z * sqrt(p * (1 - p) / n + z * z / (4 * n * n)) / (1 + z * z / n)
    low = min(p, centre - margin, _FEW_EVENTS.get(round(p * n), n) / n)
    high = max(p, centre + margin, 1 - _FEW_EVENTS.get(round((1 - p) * n), n) / n)
    return Estimate(p, max(0.0, low) if p else 0.0, min(1.0, high) if p < 1 else 1.0)


def events(sums: Sequence[int], games: int) -> Estimate:
    """How often something happens that may be rare: Poisson's score interval.

    It is widened or narrowed by how much the events bunch in games.
    """
    seen, exposure = sums[0], sums[1]
    if games < 2:
        return Estimate(seen / exposure, 0.0, inf)
    # One imagined event, alone in its game, stands in for the bunching that few events cannot show.
    bunch = float((_spread(sums) * exposure**2 * games / (games - 1) + 1) / (seen + 1))
    n, z = seen / bunch, student(games)
    centre, margin = n + z * z / 2, z * sqrt(n + z * z / 4)
    low = max(0.0, min(centre - margin, _FEW_EVENTS.get(round(n), n)))
    return Estimate(seen / exposure, low * bunch / exposure, (centre + margin) * bunch / exposure)


def quantile(lengths: Mapping[_Length, int], fraction: float) -> Estimate:
    """Between two order statistics, which assumes nothing about the distribution."""
    values = sorted(lengths)
    reached = list(accumulate(lengths[value] for value in values))
    games = reached[-1]

    def nth(rank: int) -> float:
        if rank > games:
            return inf
        return next(v for v, n in zip(values, reached, strict=True) if n >= rank) if rank > 0 else 1

    middle, margin = games * fraction, _Z * sqrt(games * fraction * (1 - fraction))
    return Estimate(nth(ceil(middle)), nth(floor(middle - margin)), nth(ceil(middle + margin) + 1))


def difference(
    one: Sequence[int], other: Sequence[int], products: Sequence[int], games: int, parts: int = 1
) -> Estimate:
    """`other` less `one`, for two ratios counted on the same deals."""
    a, b = _ratio(one), _ratio(other)
    value = float(b - a)
    if games < 2:
        return Estimate(value, -inf, inf)
    totals, total_by_count, count_by_total, counts = products
    both = one[1] * other[1]
    covariance = (totals - b * total_by_count - a * count_by_total + a * b * counts) / both
    # Having seen no disagreement does not prove that there is none, so one is imagined each way.
    # It is as large as games usually vary, and at least one unit.
    spreads = _spread(one) + _spread(other)
    unseen = max(Fraction(2 * parts * parts, both), spreads / games)
    variance = (spreads - 2 * covariance + unseen) * games / (games - 1)
    margin = student(games) * sqrt(variance)
    return Estimate(value, value - margin, value + margin)
