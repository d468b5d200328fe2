"""Finds the starting chips that give a game of the length wanted."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from math import exp, log
from typing import Any, Literal, NamedTuple

from nj_spec.rules.declarations import MOST_CHIPS_AT_START
from nj_spec.simulation.experiment import Experiment
from nj_spec.simulation.intervals import Estimate
from nj_spec.simulation.metrics.estimates import estimate
from nj_spec.simulation.metrics.length import MedianMinutes, MedianRounds, RoundLimit, TimeLimit
from nj_spec.simulation.metrics.sums import Sums
from nj_spec.simulation.workers import Progress, play_all

TargetUnit = Literal["rounds", "minutes"]
_ROUNDS_A_TRY = 3000
_CHIPS_FOR_LENGTH = 0.85
"""Chips grow as about this power of the length: 1 where a player sinks steadily, 0.5 by luck."""
_SETTING_UP = 10
"""What it costs to set a table up, in rounds."""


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
    unit: TargetUnit = "rounds"
    """Of the target."""
    median_minutes: Estimate | None = None
    durations: Mapping[float, int] = field(default_factory=dict, repr=False, hash=False)
    """How many of those games lasted each number of minutes."""

    @property
    def median(self) -> Estimate | None:
        """In the unit of the target."""
        return self.median_rounds if self.unit == "rounds" else self.median_minutes

    def as_json(self) -> dict[str, Any]:
        return {
            "target": self.target,
            "unit": self.unit,
            "chips": self.chips,
            "median_rounds": self.median_rounds and self.median_rounds.as_json(),
            "median_minutes": self.median_minutes and self.median_minutes.as_json(),
            "obstacle": self.obstacle,
        }


class _Split(NamedTuple):
    """Shares of the games: under the target, over it, and stopped by a limit."""

    shorter: float
    longer: float
    stopped: float = 0

    @property
    def majority(self) -> float:
        return max(self.shorter, self.longer)


def find_chips(
    experiment: Experiment,
    target: int,
    jobs: int,
    progress: Progress | None,
    unit: TargetUnit = "rounds",
) -> ChipsAdvice:
    advice = ChipsAdvice(target, unit=unit)
    if experiment.rules.on_credit:
        return replace(advice, obstacle="credit")
    rounds = target if unit == "rounds" else experiment.rounds_in(target)
    limit = experiment.usual_limit()
    if limit and limit < rounds:
        return replace(advice, obstacle="limit")
    # Rounds of one length can be counted instead of minutes, and so must those that a limit allows.
    steady = experiment.conditions.pace.is_steady
    by_the_clock = unit == "minutes" and not steady and rounds != limit
    games = max(100, min(1000, _ROUNDS_A_TRY // rounds))
    longest = min([10 * rounds + 50, 10_000, *experiment.limits])

    def play(chips: int, purpose: str, games: int, most_rounds: int) -> tuple[Sums, Experiment]:
        changes = {"chips.start": chips, "game.rounds": min(most_rounds, longest)}
        if by_the_clock and purpose == "search":
            changes["game.minutes"] = min(target + 1, experiment.rules.game_minutes or target + 1)
        tried = replace(experiment, rules=experiment.rules.changed(changes), purpose=purpose)
        return play_all([(tried, games)], jobs, progress)[0], tried

    @cache
    def split(chips: int) -> _Split:
        sums, _ = play(chips, "search", games, longest if by_the_clock else rounds + 1)
        seen, aim = (sums.durations, target) if by_the_clock else (sums.lengths, rounds)
        shorter = sum(n for length, n in seen.items() if length < aim)
        longer = sum(n for length, n in seen.items() if length > aim)
        return _Split(shorter / games, longer / games, _stopped_by_a_limit(sums) / games)

    fewest = experiment.rules.stake_total
    if rounds == limit:
        # No game outlasts a limit, so most must reach it.
        chips = _least(lambda n: split(n).shorter <= 0.4 or split(n).stopped >= 0.6, fewest)
    else:
        chips = _centred(split, fewest)
    sums, tried = play(chips, "check", 2 * games, longest)
    advice = _measured(replace(advice, chips=chips), sums, tried, longest not in experiment.limits)
    median = advice.median_minutes if by_the_clock else advice.median_rounds
    if median and median.excludes(target if by_the_clock else rounds):
        if chips == fewest:
            return replace(advice, obstacle="fewest")
        if chips == MOST_CHIPS_AT_START:
            limited = limit and 2 * _stopped_by_a_limit(sums) > sums.games
            return replace(advice, obstacle="limit" if limited else "most")
    return advice


def estimate_chips(experiment: Experiment, rounds: int, within: int) -> tuple[int, int]:
    """Chips for a game of about so many rounds, and the games played, `within` so many in all."""
    rules, games, played = experiment.rules, 0, 0
    fewest, chips = rules.stake_total, rules.chips_for(experiment.size)
    longest = 2 * rounds + 1
    weighed = weights = 0.0
    while played < within:
        tried = rules.changed({"chips.start": chips, "game.rounds": longest})
        batch = max(1, within // (8 * rounds))
        sums = experiment.under(tried).play(games, games + batch)
        games, played = games + batch, played + sums.rounds + _SETTING_UP
        for length, n in sums.lengths.items():
            # A game far from the target says little about it.
            weight = n * min(length / rounds, rounds / length) ** 2
            weighed += weight * log(chips * (rounds / length) ** _CHIPS_FOR_LENGTH)
            weights += weight
        chips = min(max(round(exp(weighed / weights)), fewest), MOST_CHIPS_AT_START)
    return max(round_number(chips), fewest), games


def _measured(advice: ChipsAdvice, sums: Sums, tried: Experiment, capped: bool) -> ChipsAdvice:
    """`capped` if the last round tried is our own limit, and not the variant's."""
    rounds, minutes = (estimate(sums, each, tried) for each in (MedianRounds(), MedianMinutes()))
    cut_short = capped and rounds.high == tried.rules.game_rounds
    pace = tried.conditions.pace
    return replace(
        advice,
        median_rounds=replace(rounds, open_ended=cut_short),
        median_minutes=replace(minutes, open_ended=cut_short),
        lengths=sums.lengths,
        durations={pace.minutes(n * pace.grain): games for n, games in sums.durations.items()},
    )


def _stopped_by_a_limit(sums: Sums) -> int:
    return max(sums.metrics[metric.key][0] for metric in (RoundLimit, TimeLimit))


def _centred(split: Callable[[int], _Split], fewest: int) -> int:
    """Where as many games outlast the target as fall short of it, so that the median is on it."""
    chips = _least(lambda n: split(n).shorter <= split(n).longer, fewest)
    if split(chips).majority <= 0.5:
        return chips
    # The length jumps where the chips pay for one more stake, and rounding may have crossed a jump.
    beside = chips + _step(chips) if split(chips).shorter > 0.5 else chips - _step(chips - 1)
    beside = min(max(round_number(beside), fewest), MOST_CHIPS_AT_START)
    return min(chips, beside, key=lambda n: split(n).majority)


def _least(is_enough: Callable[[int], bool], fewest: int) -> int:
    """By doubling, then by bisection to within 2%."""
    low = high = fewest
    while not is_enough(high) and high < MOST_CHIPS_AT_START:
        low, high = high, min(2 * high, MOST_CHIPS_AT_START)
    while high - low > max(1, high // 50):
        middle = (low + high) // 2
        low, high = (low, middle) if is_enough(middle) else (middle, high)
    return max(round_number(high), fewest) if high > fewest else high


def round_number(chips: int) -> int:
    """Something that a host can count out."""
    step = _step(chips)
    return (chips + step // 2) // step * step


def _step(chips: int) -> int:
    return 1 if chips < 50 else 5 if chips < 500 else 10 ** (len(str(chips)) - 2)
