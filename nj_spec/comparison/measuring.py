"""How much two variants differ, measured on the same deals."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from nj_spec.comparison.differences import moot_between
from nj_spec.comparison.paired import play_pairs, play_shadowed
from nj_spec.problems import check_range
from nj_spec.rules.declarations import Rules
from nj_spec.rules.reach import why_moot
from nj_spec.rules.sizes import check_size, usual_size
from nj_spec.simulation import estimates
from nj_spec.simulation.estimates import Estimate
from nj_spec.simulation.experiment import MOST_GAMES, Conditions, Experiment
from nj_spec.simulation.metrics import ceiling, estimate, parts
from nj_spec.simulation.tally import Sums
from nj_spec.simulation.workers import Job, Progress, play_all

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
        return self.difference.excludes(0) and not self.difference.open_ended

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
    one: Experiment
    other: Experiment

    def play(self, first: int, last: int) -> Sums:
        return play_pairs(self.one.tally(), self.other.tally(), first, last)


@dataclass(frozen=True)
class _Shadowed:
    """One rule, swapped in each variant's games in turn, so that their order does not matter."""

    key: str
    one: Experiment
    other: Experiment

    def play(self, first: int, last: int) -> Sums:
        sides = [(self.one, self.other.rules[self.key]), (self.other, self.one.rules[self.key])]
        acting = [
            (experiment, value) for experiment, value in sides if self._acts(experiment, value)
        ]
        pairs = [
            (
                experiment.autoplay(),
                experiment.under(experiment.rules.changed({self.key: value})).autoplay(),
            )
            for experiment, value in acting or sides
        ]
        return play_shadowed(pairs, first, last)

    def _acts(self, experiment: Experiment, value: Any) -> bool:
        rules = experiment.rules
        if self.key == "deal.cards" and rules.game_ruin != "eliminates":
            return bool(rules.deal_cards[experiment.size] != value[experiment.size])
        if self.key == "chips.start":
            return rules.game_ruin != "credit"
        return not why_moot(rules, self.key, value)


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
    a, b = Experiment(one, size, conditions), Experiment(other, size, conditions)
    games = games or min(
        experiment.games_within(USUAL_ROUNDS, USUAL_GAMES) for experiment in (a, b)
    )
    keys = one.differences(other)
    live = [key for key in keys if _can_matter(key, one, other, size)]
    work: list[Job] = [_Pairs(a, b), *(_Shadowed(key, a, b) for key in live)]
    paired, *shadowed = play_all([(job, games) for job in work], jobs, progress)

    changed = dict.fromkeys(keys, Estimate.exactly(0.0))
    changed |= {
        k: estimates.share(s["changed"], games) for k, s in zip(live, shadowed, strict=True)
    }
    ranked = sorted(changed, key=lambda key: (-changed[key].value, -changed[key].high))
    sides = [{name[2:]: v for name, v in paired.items() if name[:2] == p} for p in ("a:", "b:")]
    effects = {
        metric: _effect(metric, sides, paired[f"ab:{metric}"], (a, b), alike=not live)
        for metric in COMPARED
        if all(side[metric][1] for side in sides)
    }
    unfinished = sides[0]["unfinished_rate"][0], sides[1]["unfinished_rate"][0]
    return Measurement(
        conditions, size, games, unfinished, effects, {k: changed[k] for k in ranked}
    )


def _effect(
    metric: str,
    sides: list[Sums],
    products: list[int],
    experiment: tuple[Experiment, Experiment],
    *,
    alike: bool,
) -> Effect:
    one, other = (
        estimate(sums, metric, each) for sums, each in zip(sides, experiment, strict=True)
    )
    games = sides[0]["games"][0]
    gap = estimates.difference(sides[0][metric], sides[1][metric], products, games, parts(metric))
    # Rules that play alike, or that fix a figure on both sides, leave no room for doubt.
    if (alike and not gap.value) or (one.low == one.high and other.low == other.high):
        return Effect(one, other, Estimate.exactly(gap.value))
    widest = max(ceiling(metric, each) for each in experiment)
    gap = replace(gap.within(-widest, widest), open_ended=one.open_ended or other.open_ended)
    return Effect(one, other, gap)


def _can_matter(key: str, one: Rules, other: Rules, size: int) -> bool:
    if key == "deal.cards" and "eliminates" not in (one.game_ruin, other.game_ruin):
        return one.deal_cards[size] != other.deal_cards[size]
    return key != "players" and not moot_between(key, one, other)
