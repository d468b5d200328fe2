"""How long a game lasts at one table, from few enough games to print it on a sheet."""

from dataclasses import dataclass, replace
from functools import lru_cache
from math import sqrt

from nj_spec.rules.declarations import MOST_CHIPS_AT_START, Rules
from nj_spec.simulation.advice import round_number
from nj_spec.simulation.estimates import Estimate, quantile
from nj_spec.simulation.experiment import Conditions, Experiment
from nj_spec.simulation.workers import Progress, play_all

GAMES = 100
LONGEST_TOLD = 30
_A_GOOD_LENGTH = 8


@dataclass(frozen=True)
class Length:
    chips: int
    median: Estimate
    mean: float
    at_the_most: bool
    """Half the games or more reached the agreed limit, or the last round that was tried."""


def length_of(
    experiment: Experiment, most_rounds: int = LONGEST_TOLD, progress: Progress | None = None
) -> Length:
    """From the first games that `run` would play, each stopped at `most_rounds`."""
    most = min([most_rounds, *experiment.limits])
    capped = replace(experiment, rules=experiment.rules.changed({"game.rounds": most}))
    [sums] = play_all([(capped, GAMES)], 1, progress)
    median, chips = quantile(sums.lengths, 0.5), experiment.rules.chips_for(experiment.size)
    return Length(chips, median.within(1, most), sums.rounds / sums.games, median.value == most)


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
