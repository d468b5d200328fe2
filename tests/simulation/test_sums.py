"""A metric's sums are exact, though most of them are kept in a machine's integers."""

import pytest

from nj_spec.engine.faults import AmountError
from nj_spec.simulation.metrics.base import Metric


def test_sums_are_exact_past_63_bits():
    games = [(3, 1), (-7, 2), (10**15, 4), *[(2**30 - 1, 2**30 - 2)] * 20, (5, 5)]
    metric = Metric()
    for metric.total, metric.count in games:
        metric.close_game()
    terms = [(total, n, total * total, total * n, n * n) for total, n in games]
    assert metric.sums() == [sum(column) for column in zip(*terms, strict=True)]


def test_one_games_chips_cannot_wrap_around():
    metric = Metric()
    metric.total = 2**62
    with pytest.raises(AmountError):
        metric.add_chips(10**15)
