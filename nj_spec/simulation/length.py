"""How long a game lasts at one table, from few enough games to print it on a sheet."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from math import ceil, floor, sqrt
from typing import Literal

from nj_spec.rules.declarations import MOST_CHIPS_AT_START
from nj_spec.rules.resolved import Rules
from nj_spec.simulation.advice import round_number
from nj_spec.simulation.experiment import Conditions, Experiment
from nj_spec.simulation.intervals import Estimate
from nj_spec.simulation.metrics.estimates import estimate
from nj_spec.simulation.metrics.length import MedianMinutes, MedianRounds, TimeLimit
from nj_spec.simulation.workers import play_all

GAMES = 100
LONGEST_TOLD = 30
_A_GOOD_LENGTH = 8


@dataclass(frozen=True)
class Length:
    chips: int
    median: Estimate
    mean: float
    minutes: float
    """The median."""
    ending: Literal["ruin", "rounds", "time", "unseen"]
    """What ends most games. It is unseen if they reach the last round that is tried."""

    @property
    def rough_minutes(self) -> int:
        """Enough for half the games, or where their end is unseen, no more than was seen."""
        return roughly(self.minutes, floor if self.ending == "unseen" else ceil)


def roughly(minutes: float, rounding: Callable[[float], int] = round) -> int:
    """No finer than an estimate deserves."""
    return rounding(minutes) if minutes < 10 else 5 * rounding(minutes / 5)


def length_of(experiment: Experiment) -> Length:
    """From the first games that `run` would play, each stopped at `LONGEST_TOLD` rounds."""
    rules, size = experiment.rules, experiment.size
    limit = rules.round_limit(size)
    most = min(LONGEST_TOLD, limit or LONGEST_TOLD)
    capped = experiment.under(rules.changed({"game.rounds": most}))
    [sums] = play_all([(capped, GAMES)])
    median, minutes, timed = (
        estimate(sums, metric, capped) for metric in (MedianRounds(), MedianMinutes(), TimeLimit())
    )
    length = Length(rules.chips_for(size), median, sums.rounds / sums.games, minutes.value, "ruin")
    if timed.value > 0.5:
        return replace(length, ending="time")
    if median.value == most:
        return replace(length, ending="rounds" if most == limit else "unseen")
    return length


@lru_cache(maxsize=32)
def usual_and_longer(rules: Rules, size: int) -> tuple[Length, Length | None]:
    """With the variant's chips, then with an amount that was seen to make the game longer."""
    experiment = Experiment(rules, size, Conditions())
    usual = length_of(experiment)
    if usual.ending != "ruin":
        return usual, None
    # Length grows a little faster than chips. Square roots are the same on every platform.
    wanted = _A_GOOD_LENGTH / usual.mean
    guess = usual.chips * max(1.3, sqrt(wanted * sqrt(wanted)))
    for times in (1, 2, 4):
        chips = min(round_number(round(times * guess) + 1), MOST_CHIPS_AT_START)
        longer = length_of(experiment.under(rules.changed({"chips.start": chips})))
        if longer.median.value > usual.median.value:
            return usual, longer
    return usual, None
