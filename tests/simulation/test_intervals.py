"""The intervals are honest. benchmarks/intervals.py measures the same on far more seeds."""

from collections import Counter
from functools import reduce
from random import Random

import pytest

import nj_spec
from nj_spec.simulation import intervals
from nj_spec.simulation.experiment import Conditions, Experiment
from nj_spec.simulation.metrics.estimates import estimate, has_estimate
from nj_spec.simulation.metrics.sums import added

SEEDS = 200
# 95% of 200, less two and a half standard deviations.
ENOUGH = 182


def all_estimates(sums, experiment):
    metrics = (metric for metric in experiment.metrics() if has_estimate(sums, metric))
    return {metric.name: estimate(sums, metric, experiment) for metric in metrics}


def sums(games):
    """From each game's (total, count)."""
    terms = [(x, n, x * x, x * n, n * n) for x, n in games]
    return [sum(column) for column in zip(*terms, strict=True)]


def paired(a, b):
    pairs = list(zip(a, b, strict=True))
    products = [sum(x * y for x, y in pairs), sum(a), sum(b), len(a)]
    return intervals.difference(sums((x, 1) for x in a), sums((y, 1) for y in b), products, len(a))


def test_intervals_from_real_games_cover_the_long_run():
    # Short hands, for speed. The long run is all the seeds together.
    rules = nj_spec.load("dujardin+deal.cards={4: 5}+chips.start=90").rules
    experiments = [Experiment(rules, 4, Conditions(seed, ("lowest",))) for seed in range(SEEDS)]
    results = [series.play(0, 50) for series in experiments]
    found = [all_estimates(*each) for each in zip(results, experiments, strict=True)]
    long_run = all_estimates(reduce(added, results), experiments[0])
    for metric in (
        "rounds_per_game",
        "opener_win_rate",
        "grand_opera_rate",
        "early_ruin_rate",
        "pot_size",
        "seat_2_game_win_rate",
        "minutes_per_game",
        "final_chip_spread",
        "opener_edge",
        "grand_operas_per_game",
        "grand_operas_per_hour",
        "grand_opera_game_rate",
    ):
        covered = sum(not each[metric].excludes(long_run[metric].value) for each in found)
        assert ENOUGH <= covered < SEEDS, metric


@pytest.mark.parametrize("expected_events", [0.2, 1, 3, 10])
def test_rare_events_are_covered(expected_events):
    luck, chance, covered = Random(1), expected_events / 500, 0
    for _ in range(SEEDS):
        games = [(sum(luck.random() < chance for _ in range(5)), 5) for _ in range(100)]
        covered += not intervals.share(sums(games), 100).excludes(chance)
    assert covered >= ENOUGH


@pytest.mark.parametrize("bunch", [1, 3])
@pytest.mark.parametrize("expected_events", [0.2, 1, 2.5, 10])
def test_rare_counts_are_covered(expected_events, bunch):
    """One game in four has `bunch` times the chances of the others."""
    luck, chances = Random(1), [5 * bunch, 5, 5, 5] * 15
    chance, covered = expected_events / sum(chances), 0
    for _ in range(SEEDS):
        games = [(sum(luck.random() < chance for _ in range(n)), 1) for n in chances]
        covered += not intervals.events(sums(games), 60).excludes(expected_events / 60)
    assert covered >= ENOUGH


def test_events_that_come_together_count_as_fewer():
    apart, together = (
        intervals.events(sums([(n, 1)] * (200 // n) + [(0, 1)] * (5000 - 200 // n)), 5000)
        for n in (1, 4)
    )
    assert apart.value == together.value
    assert together.high - together.low == pytest.approx(2 * (apart.high - apart.low), rel=0.05)


def test_rounds_that_go_together_count_as_one():
    together = intervals.share(sums([(10, 10), (0, 10)] * 50), 100)
    assert together.high - together.low == pytest.approx(2 * 0.098, abs=0.005)


def test_a_paired_difference_is_covered_and_tighter_than_unpaired():
    luck, covered = Random(2), 0
    for _ in range(SEEDS):
        a = [luck.randrange(20) for _ in range(60)]
        b = [x + (luck.random() < 0.1) for x in a]
        gap = paired(a, b)
        covered += not gap.excludes(0.1)
        alone = intervals.mean(sums((x, 1) for x in a), 60)
        assert gap.high - gap.low < (alone.high - alone.low) / 4
    assert covered >= ENOUGH


def test_a_rare_and_large_difference_is_covered():
    luck, covered = Random(4), 0
    for _ in range(SEEDS):
        a = [luck.randrange(200) for _ in range(100)]
        b = [x + 40 * (luck.random() < 0.005) for x in a]
        gap = paired(a, b)
        covered += not gap.excludes(0.2)
    assert covered >= ENOUGH


def test_the_median_is_covered():
    luck = Random(3)
    samples = (Counter(luck.randint(1, 999) for _ in range(80)) for _ in range(SEEDS))
    assert ENOUGH <= sum(not intervals.quantile(s, 0.5).excludes(500) for s in samples) < SEEDS


@pytest.mark.parametrize(
    ("games", "point"), [(2, 12.706), (7, 2.447), (11, 2.228), (31, 2.042), (10**6, 1.960)]
)
def test_students_points(games, point):
    assert intervals.student(games) == pytest.approx(point, abs=0.002)
