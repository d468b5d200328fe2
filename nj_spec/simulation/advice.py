"""Finds the starting chips that give a game of the length wanted."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from nj_spec.rules.declarations import MOST_CHIPS_AT_START
from nj_spec.simulation.estimates import Estimate, quantile
from nj_spec.simulation.experiment import Experiment
from nj_spec.simulation.workers import Progress, play_all

_ROUNDS_A_TRY = 3000


@dataclass(frozen=True)
class ChipsAdvice:
    target: int
    chips: int | None = None
    median_rounds: Estimate | None = None
    """With those chips, on deals that the search did not use."""
    obstacle: Literal["credit", "limit", "fewest", "most"] | None = None
    """Why no number of chips gives that length."""
    lengths: Mapping[int, int] = field(default_factory=dict, repr=False, hash=False)
    """How many of those games lasted each number of rounds."""

    def as_json(self) -> dict[str, Any]:
        median = self.median_rounds and self.median_rounds.as_json()
        return {
            "target": self.target,
            "chips": self.chips,
            "median_rounds": median,
            "obstacle": self.obstacle,
        }


def find_chips(
    experiment: Experiment, target: int, jobs: int, progress: Progress | None
) -> ChipsAdvice:
    rules = experiment.rules
    limits = experiment.limits
    if rules.game_ruin == "credit":
        return ChipsAdvice(target, obstacle="credit")
    if limits and min(limits) < target:
        return ChipsAdvice(target, obstacle="limit")
    games = max(100, min(1000, _ROUNDS_A_TRY // target))

    def lengths(chips: int, purpose: str, most_rounds: int | None, games: int) -> dict[int, int]:
        tried = rules.changed({"chips.start": chips, "game.rounds": most_rounds})
        work = [(replace(experiment, rules=tried, purpose=purpose), games)]
        return play_all(work, jobs, progress)[0].lengths

    def is_enough(chips: int) -> bool:
        """As many games outlast the target as fall short of it, which centres the median on it."""
        seen = lengths(chips, "search", min([target + 1, *limits]), games)
        shorter = sum(n for length, n in seen.items() if length < target)
        longer = sum(n for length, n in seen.items() if length > target)
        return shorter <= (0.4 * games if target in limits else longer)

    low = high = rules.stake_total
    while not is_enough(high) and high < MOST_CHIPS_AT_START:
        low, high = high, min(2 * high, MOST_CHIPS_AT_START)
    while high - low > max(1, high // 50):
        middle = (low + high) // 2
        low, high = (low, middle) if is_enough(middle) else (middle, high)
    chips = max(round_number(high), rules.stake_total) if high > rules.stake_total else high
    longest = min([10 * target + 50, 10_000, *limits])
    seen = lengths(chips, "check", longest, 2 * games)
    median = quantile(seen, 0.5).within(1, longest)
    advice = ChipsAdvice(target, chips, median, None, seen)
    if median.excludes(target) and chips in (rules.stake_total, MOST_CHIPS_AT_START):
        return replace(advice, obstacle="most" if chips == MOST_CHIPS_AT_START else "fewest")
    return advice


def round_number(chips: int) -> int:
    """Something that a host can count out."""
    step = 1 if chips < 50 else 5 if chips < 500 else 10 ** (len(str(chips)) - 2)
    return (chips + step // 2) // step * step
