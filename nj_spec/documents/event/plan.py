"""An event once it is settled: its tables, its games, and when they stop."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from nj_spec.documents.event.rotation import MOST_GAMES, Seating, rotation
from nj_spec.documents.event.seating import BEST_SIZE, MOST_PEOPLE, split
from nj_spec.problems import check_range
from nj_spec.rules.resolved import Rules
from nj_spec.rules.sizes import check_size
from nj_spec.rules.variant import Variant
from nj_spec.simulation.experiment import Conditions, Experiment
from nj_spec.simulation.length import length_of, roughly

_MARGIN = 1.25
"""Over the median length, so that most games end by themselves."""
_SHORTEST, _LONGEST = 10, 60


class Expected(NamedTuple):
    rounds: int
    minutes: int
    at_least: bool
    """The games went on for longer than they were followed."""
    to_its_limit: bool


@dataclass(frozen=True)
class Plan:
    variant: Variant
    tables: Sequence[int]
    seatings: Sequence[Seating]
    """One for each game of a tournament. None for tables that each play on their own."""
    lengths: Mapping[int, Expected]
    """By table size."""

    @property
    def games(self) -> range:
        return range(1, len(self.seatings) + 1)

    @property
    def minutes(self) -> int:
        """When every table stops. A game that is played to its last round is given the time."""
        allowed = (
            _MARGIN * each.minutes if each.to_its_limit else min(_MARGIN * each.minutes, _LONGEST)
            for each in self.lengths.values()
        )
        return self.variant.rules.game_minutes or max(_SHORTEST, 5 * ceil(max(allowed) / 5))


def planned(
    variant: Variant,
    tables: Sequence[int],
    people: int | None,
    players: int | None,
    games: int | None,
) -> Plan:
    rules = variant.rules
    check_range("games", games, 1, MOST_GAMES)
    if people is not None:
        aim = BEST_SIZE if players is None else check_size(rules, players)
        tables, games = split(people, rules.players, aim), games or 1
    tables = [check_size(rules, size) for size in tables]
    if games:
        check_range("people", sum(tables), 2, MOST_PEOPLE)
    lengths = {size: _expected(rules, size) for size in tables}
    return Plan(variant, tables, rotation(tables, games) if games else [], lengths)


@lru_cache(maxsize=32)
def _expected(rules: Rules, size: int) -> Expected:
    experiment = Experiment(rules, size, Conditions())
    if rules.on_credit and (limit := experiment.usual_limit()):
        return Expected(limit, roughly(limit * experiment.usual_round), False, True)
    length = length_of(experiment)
    rounds, ending = int(length.median.value), length.ending
    return Expected(rounds, length.rough_minutes, ending == "unseen", ending == "rounds")
