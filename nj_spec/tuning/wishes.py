"""What a designer wishes for: a range for a metric, and whether an estimate lies in it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from math import inf
from typing import Literal

from nj_spec.simulation.intervals import Estimate
from nj_spec.simulation.metrics.base import Metric

Verdict = Literal["met", "unsure", "missed"]
VERDICTS: tuple[Verdict, ...] = ("met", "unsure", "missed")
"""From best to worst."""


@dataclass(frozen=True)
class Wish:
    name: str
    low: float | None
    high: float | None
    sizes: tuple[int, ...]
    """The tables that have this metric: not all have a sixth seat."""
    metric: Metric = field(compare=False, repr=False)

    @property
    def least(self) -> int:
        """What the metric cannot go under."""
        return -1 if self.metric.unit == "edge" else self.metric.least

    @property
    def floor(self) -> float:
        """`low`, unless no figure could be under it."""
        return -inf if self.low is None or self.low <= self.least else self.low

    @property
    def ceiling(self) -> float:
        whole = self.metric.unit == "share" and self.high == 1
        return inf if self.high is None or whole else self.high

    def verdict(self, estimate: Estimate | None, caution: float = 1) -> Verdict:
        """Met if the whole interval is in the range, missed if none of it is.

        `caution` stretches the interval, for one who looks at many and so meets many flukes.
        """
        if estimate is None:
            return "missed"
        # Stretching by nothing must not move a bound that is exactly on the range's.
        low = estimate.low - (caution - 1) * (estimate.value - estimate.low)
        high = estimate.high + (caution - 1) * (estimate.high - estimate.value)
        if low > self.ceiling or (high < self.floor and not estimate.open_ended):
            return "missed"
        over_floor = low >= self.floor
        under_ceiling = self.ceiling == inf or (high <= self.ceiling and not estimate.open_ended)
        return "met" if over_floor and under_ceiling else "unsure"


def worst(verdicts: Iterable[Verdict]) -> Verdict:
    return max(verdicts, key=VERDICTS.index, default="met")
