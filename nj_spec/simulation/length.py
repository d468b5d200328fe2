"""How long a game lasts at one table, from few enough games to print it on a sheet."""

from dataclasses import dataclass
from functools import lru_cache
from math import sqrt

from nj_spec.rules.declarations import MOST_CHIPS_AT_START, Rules
from nj_spec.simulation.advice import round_number
from nj_spec.simulation.estimates import Estimate
from nj_spec.simulation.estimating import estimate
from nj_spec.simulation.experiment import Conditions, Experiment
from nj_spec.simulation.length_metrics import (
    MedianMinutes,
    MedianRounds,
    TimeLimit,
)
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
    at_the_most: bool
    """Most games reached an agreed limit, or the last round that was tried."""


def length_of(experiment: Experiment, most_rounds: int = LONGEST_TOLD) -> Length:
    """From the first games that `run` would play, each stopped at `most_rounds`."""
    most = min([most_rounds, *experiment.limits])
    capped = experiment.under(experiment.rules.changed({"game.rounds": most}))
    [sums] = play_all([(capped, GAMES)])
    median, minutes = (
        estimate(sums, metric, capped) for metric in (MedianRounds(), MedianMinutes())
    )
    at_the_most = median.value == most or estimate(sums, TimeLimit(), capped).value > 0.5
    chips = experiment.rules.chips_for(experiment.size)
    return Length(chips, median, sums.rounds / sums.games, minutes.value, at_the_most)


@lru_cache(maxsize=32)
def usual_and_longer(rules: Rules, size: int) -> tuple[Length, Length | None]:
    """With the variant's chips, then with an amount that was seen to make the game longer."""
    experiment = Experiment(rules, size, Conditions())
    usual = length_of(experiment)
    if usual.at_the_most:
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
