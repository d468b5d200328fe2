"""One scale for all metrics, on which twice too much is as far off as half too little.

It only steers the search. Verdicts are given on the estimates themselves.
"""

from math import inf, sqrt
from typing import NamedTuple

from nj_spec.simulation.intervals import Estimate
from nj_spec.simulation.metrics.base import Metric
from nj_spec.tuning.wishes import Wish

_VAGUEST = 1.0
_NEAR = 0.08


class Reading(NamedTuple):
    centre: float
    noise: float
    """A standard error."""
    never_seen: bool = False


UNKNOWN = Reading(0.0, _VAGUEST)


def log(number: float) -> float:
    """By square roots, which unlike `math.log` give the same bits on every platform."""
    root = sqrt(sqrt(sqrt(sqrt(sqrt(sqrt(number))))))
    return 128 * (root - 1) / (root + 1)


def gap(miss: float) -> float:
    """A wish counts by the share of its miss that is closed, so a hopeless one hides no other."""
    return log(1 + miss / _NEAR)


def scaled(metric: Metric, value: float) -> float:
    if metric.unit == "share":
        return log((max(value, 0) + 0.001) / (1.001 - min(value, 1)))
    return log(min(max(value + (metric.unit == "edge"), 0), 1e30) + 0.01)


def reading(wish: Wish, estimate: Estimate) -> Reading:
    metric = wish.metric
    if estimate.value == wish.ceiling == wish.least:
        # No number of games proves "never", so having played more must not pass for progress.
        estimate = Estimate.exactly(estimate.value)
    low, high = scaled(metric, estimate.low), scaled(metric, estimate.high)
    noise = min(max((high - low) / 4, 1e-4), _VAGUEST)
    if metric.percentile and noise < 0.1:
        return Reading((low + high) / 2, noise)  # "8 to 9" lies between the two
    never_seen = estimate.value == 0 and metric.unit != "edge"
    value = estimate.high / 4 if never_seen else estimate.value
    return Reading(scaled(metric, value), noise, never_seen)


class Target:
    """A wish's range on this scale."""

    def __init__(self, wish: Wish) -> None:
        metric = wish.metric
        slack = 0.5 if metric.is_whole else 0
        self.low = -inf if wish.floor == -inf else scaled(metric, wish.floor - slack)
        self.high = inf if wish.ceiling == inf else scaled(metric, wish.ceiling + slack)
        self.never = scaled(metric, wish.least)
        """Where a figure stands that could not be lower."""

    def margin(self, centre: float) -> float:
        """How far inside the range; negative outside it."""
        return min(centre - self.low, self.high - centre, 1e3)


def miss(margin: float, noise: float) -> float:
    """About how far outside the range the truth is, on average."""
    return (sqrt(margin * margin + 0.64 * noise * noise) - margin) / 2
