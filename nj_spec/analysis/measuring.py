"""How much two variants differ, measured on the same deals."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from nj_spec.analysis import estimates
from nj_spec.analysis.differences import moot_between
from nj_spec.analysis.estimates import Estimate
from nj_spec.analysis.metrics import estimate, parts
from nj_spec.analysis.paired import play_pairs, play_shadowed
from nj_spec.analysis.requests import MOST_GAMES, check_range, check_size, usual_size
from nj_spec.analysis.series import Conditions, Series
from nj_spec.analysis.tally import Sums
from nj_spec.analysis.workers import Job, Progress, play_all
from nj_spec.rules.declarations import Rules
from nj_spec.rules.reach import why_moot

COMPARED = (
    "rounds_per_game",
    "early_ruin_rate",
    "opener_win_rate",
    "seat_1_game_win_rate",
    "grand_opera_rate",
    "pot_size",
    "carry_over",
    "lead_changes",
)
USUAL_GAMES = 4000
USUAL_ROUNDS = 20_000


@dataclass(frozen=True)
class Effect:
    one: Estimate
    other: Estimate
    difference: Estimate
    """The second variant's figure less the first's."""

    @property
    def detectable(self) -> bool:
        return self.difference.excludes(0)

    def as_json(self) -> dict[str, Any]:
        values = [self.one.as_json(), self.other.as_json()]
        return {**self.difference.as_json(), "values": values, "detectable": self.detectable}


@dataclass(frozen=True)
class Measurement:
    """One variant against another. With no table size in common, `players` is None."""

    conditions: Conditions
    players: int | None
    games: int
    unfinished: tuple[int, int]
    effects: Mapping[str, Effect]
    changed_rounds: Mapping[str, Estimate]
    """For each differing rule, the share of rounds that it changes; the largest first."""

    def as_json(self) -> dict[str, Any]:
        return {
            **self.conditions.as_json(),
            "players": self.players,
            "games": self.games,
            "unfinished": list(self.unfinished),
            "metrics": {name: effect.as_json() for name, effect in self.effects.items()},
            "changed_rounds": {key: e.as_json() for key, e in self.changed_rounds.items()},
        }


@dataclass(frozen=True)
class _Pairs:
    one: Series
    other: Series

    def play(self, first: int, last: int) -> Sums:
        return play_pairs(self.one.tally(), self.other.tally(), first, last)


@dataclass(frozen=True)
class _Shadowed(_Pairs):
    def play(self, first: int, last: int) -> Sums:
        return play_shadowed(self.one.match(), self.other.match(), first, last)


def measure(
    one: Rules,
    other: Rules,
    conditions: Conditions,
    *,
    size: int | None = None,
    games: int | None = None,
    jobs: int = 1,
    progress: Progress | None = None,
) -> Measurement:
    check_range("games", games, 1, MOST_GAMES)
    check_range("jobs", jobs, 1, 1024)
    shared = [players for players in one.players if players in other.players]
    if not shared:
        return Measurement(conditions, None, 0, (0, 0), {}, {})
    size = usual_size(shared) if size is None else size
    check_size(one, size)
    check_size(other, size)
    a, b = Series(one, size, conditions), Series(other, size, conditions)
    games = games or min(series.games_within(USUAL_ROUNDS, USUAL_GAMES) for series in (a, b))
    keys = one.differences(other)
    live = [key for key in keys if _can_matter(key, one, other, size)]
    work: list[Job] = [_Pairs(a, b), *(_one_rule(key, a, b) for key in live)]
    paired, *shadowed = play_all([(job, games) for job in work], jobs, progress)

    changed = dict.fromkeys(keys, Estimate.exactly(0.0))
    changed |= {
        k: estimates.share(s["changed"], games) for k, s in zip(live, shadowed, strict=True)
    }
    ranked = sorted(changed, key=lambda key: (-changed[key].value, -changed[key].high))
    sides = [{name[2:]: v for name, v in paired.items() if name[:2] == p} for p in ("a:", "b:")]
    effects = {}
    for metric in (m for m in COMPARED if sides[0][m][1] and sides[1][m][1]):
        sums = sides[0][metric], sides[1][metric], paired[f"ab:{metric}"]
        gap = estimates.difference(*sums, games, parts(metric))
        both = estimate(sides[0], metric, one), estimate(sides[1], metric, other)
        # Rules that play alike, or that fix a figure on both sides, leave no room for doubt.
        certain = (not live and not gap.value) or all(side.low == side.high for side in both)
        effects[metric] = Effect(*both, Estimate.exactly(gap.value) if certain else gap)
    unfinished = sides[0]["unfinished_rate"][0], sides[1]["unfinished_rate"][0]
    return Measurement(
        conditions, size, games, unfinished, effects, {k: changed[k] for k in ranked}
    )


def _can_matter(key: str, one: Rules, other: Rules, size: int) -> bool:
    if key == "deal.cards" and "eliminates" not in (one.game_ruin, other.game_ruin):
        return one.deal_cards[size] != other.deal_cards[size]
    return key != "players" and not moot_between(key, one, other)


def _one_rule(key: str, a: Series, b: Series) -> _Shadowed:
    """In the first variant's games, or in the second's if the rule can act only there."""
    unreached = key == "deal.cards" and a.rules.game_ruin != "eliminates"
    if unreached or why_moot(a.rules, key, b.rules[key]):
        a, b = b, a
    return _Shadowed(a, a.under(a.rules.changed({key: b.rules[key]})))
