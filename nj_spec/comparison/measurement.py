"""How much two variants differ, measured on the same deals."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from nj_spec.comparison.differences import borrowed, differ
from nj_spec.comparison.paired import play_pairs, play_shadowed
from nj_spec.comparison.payments import PaymentDifference, payment_differences
from nj_spec.rows import Row, Tabular, estimate_rows, of_variant
from nj_spec.rules.declarations import RULES
from nj_spec.rules.payments import OWN
from nj_spec.rules.resolved import Rules
from nj_spec.rules.sizes import check_size, usual_size
from nj_spec.simulation import intervals
from nj_spec.simulation.experiment import Conditions, Experiment, check_effort
from nj_spec.simulation.intervals import Estimate
from nj_spec.simulation.metrics.base import Metric
from nj_spec.simulation.metrics.estimates import ceiling, estimate, has_estimate, scale
from nj_spec.simulation.metrics.house import awaited_metrics, counted_payments, payment_metrics
from nj_spec.simulation.metrics.play import compared_metrics
from nj_spec.simulation.metrics.sums import Sums
from nj_spec.simulation.metrics.tally import Tally
from nj_spec.simulation.workers import Job, Progress, play_all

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


@dataclass(frozen=True, repr=False)
class Measurement(Tabular):
    """One variant against another. With no table size in common, `players` is None."""

    conditions: Conditions
    players: int | None
    games: int
    unfinished: tuple[int, int]
    effects: Mapping[str, Effect]
    changed_rounds: Mapping[str, Estimate]
    """For each differing rule, the share of rounds that it changes; the largest first."""
    payments: tuple["PaymentEffect", ...] = ()
    """Those that differ, as they are numbered in the names of `effects`."""

    def __repr__(self) -> str:
        found = sum(effect.detectable for effect in self.effects.values())
        return (
            f"<Measurement: {self.players} players, {self.games} games, {found} effects detected>"
        )

    def rows(self, one: str = "one", other: str = "other") -> list[Row]:
        """Under these two names, then under that of their difference."""
        sides = {one: "one", other: "other", f"{other} − {one}": "difference"}
        figures = {
            name: {metric: getattr(effect, side) for metric, effect in self.effects.items()}
            for name, side in sides.items()
        }
        changed = dict(self.changed_rounds)
        changed |= {f"payment_{n}": each.changed_rounds for n, each in enumerate(self.payments, 1)}
        figures[list(sides)[-1]] |= {f"changed_rounds.{key}": n for key, n in changed.items()}
        return [
            row
            for name, estimates in figures.items()
            for row in of_variant(name, estimate_rows(self.players or 0, estimates))
        ]

    def as_json(self) -> dict[str, Any]:
        return {
            **self.conditions.as_json(),
            "players": self.players,
            "games": self.games,
            "unfinished": list(self.unfinished),
            "metrics": {name: effect.as_json() for name, effect in self.effects.items()},
            "changed_rounds": {key: e.as_json() for key, e in self.changed_rounds.items()},
        } | ({"payments": [each.as_json() for each in self.payments]} if self.payments else {})


@dataclass(frozen=True)
class PaymentEffect:
    payment: PaymentDifference
    changed_rounds: Estimate

    def as_json(self) -> dict[str, Any]:
        return {**self.payment.as_json(), "changed_rounds": self.changed_rounds.as_json()}


def measured_metrics(sides: Sequence[Rules], at: int = 0) -> list[Metric]:
    """As one of two sides counts them."""
    titles = [payment.note for payment in counted_payments(sides[at])]
    differing = (each.titles[at] for each in payment_differences(sides) if not each.is_order)
    tabs = [titles.index(title[0]) if title else -1 for title in differing]
    return compared_metrics() + awaited_metrics(*sides) + payment_metrics(tabs)


class _Paired(NamedTuple):
    one: Sums
    other: Sums
    products: dict[str, list[int]]


@dataclass(frozen=True)
class _Pairs:
    one: Experiment
    other: Experiment

    def play(self, first: int, last: int) -> _Paired:
        one, other = (
            Tally(each.autoplay(), measured_metrics((self.one.rules, self.other.rules), at))
            for at, each in enumerate((self.one, self.other))
        )
        products = play_pairs(one, other, first, last)
        return _Paired(one.sums(), other.sums(), products)


@dataclass(frozen=True)
class _Shadowed:
    """One rule, swapped in each variant's games in turn, so that their order does not matter."""

    swaps: Sequence[tuple[Experiment, Rules]]

    def play(self, first: int, last: int) -> list[int]:
        pairs = [(each.autoplay(), each.under(rules).autoplay()) for each, rules in self.swaps]
        return play_shadowed(pairs, first, last)


def _swaps(key: str, one: Experiment, other: Experiment) -> list[tuple[Experiment, Rules]]:
    """Each side whose games at this table may change with the other's value, and its rules then."""
    rule, size = RULES[key], one.size
    if rule.moot_between(one.rules, other.rules):
        return []
    swaps = [
        (side, borrowed(side.rules, key, lender.whole(key), lender))
        for side, lender in ((one, other.rules), (other, one.rules))
        if not rule.why_moot(side.rules, lender.whole(key))
    ]
    return [(side, rules) for side, rules in swaps if side.rules.at(size) != rules.at(size)]


def _payment_swaps(
    payment: PaymentDifference, sides: Sequence[Experiment]
) -> list[tuple[Experiment, Rules]]:
    """Only where it is made: alone in another game, it may have nothing to draw on."""
    both = [side.rules for side in sides]
    return [
        (side, borrowed(side.rules, OWN, payment.given_way(both, at), both[1 - at]))
        for at, side in enumerate(sides)
        if payment.titles[at]
    ]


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
    check_effort(games, jobs)
    shared = [players for players in one.players if players in other.players]
    if not shared:
        return Measurement(conditions, None, 0, (0, 0), {}, {})
    size = check_size(one, usual_size(shared) if size is None else size)
    check_size(other, size)
    sides = Experiment(one, size, conditions), Experiment(other, size, conditions)
    games = games or min(side.games_within(USUAL_ROUNDS, USUAL_GAMES) for side in sides)
    work, conclude = planned(*sides, games)
    return conclude(play_all(work, jobs, progress))


def planned(
    first: Experiment, second: Experiment, games: int
) -> tuple[list[tuple[Job[Any], int]], Callable[[Sequence[Any]], Measurement]]:
    """The games to play, and what makes a measurement of their results."""
    sides, one, other = (first, second), first.rules, second.rules
    keys = [key for key in RULES if differ(key, one, other)]
    payments = payment_differences((one, other))
    live = {key: swaps for key in keys if (swaps := _swaps(key, *sides))}
    work: list[Job[Any]] = [_Pairs(*sides), *map(_Shadowed, live.values())]
    work += (_Shadowed(_payment_swaps(payment, sides)) for payment in payments)

    def conclude(results: Sequence[Any]) -> Measurement:
        paired, *shadowed = results
        shares = [intervals.share(sums, games) for sums in shadowed]

        changed = dict.fromkeys(keys, Estimate.exactly(0.0))
        changed |= dict(zip(live, shares, strict=False))
        ranked = sorted(changed, key=lambda key: (-changed[key].value, -changed[key].high))
        effects = {
            ours.name: _effect((ours, theirs), paired, sides, alike=not live)
            for ours, theirs in zip(
                *(measured_metrics((one, other), at) for at in (0, 1)), strict=True
            )
            if has_estimate(paired.one, ours) and has_estimate(paired.other, theirs)
        }
        unfinished = paired.one.unfinished, paired.other.unfinished
        by_payment = tuple(map(PaymentEffect, payments, shares[len(live) :]))
        changed = {key: changed[key] for key in ranked}
        return Measurement(
            first.conditions, first.size, games, unfinished, effects, changed, by_payment
        )

    return [(job, games) for job in work], conclude


def _effect(
    metrics: tuple[Metric, Metric],
    paired: _Paired,
    sides: tuple[Experiment, Experiment],
    *,
    alike: bool,
) -> Effect:
    metric = metrics[0]
    one, other = map(estimate, (paired.one, paired.other), metrics, sides)
    ours, theirs = paired.one.metrics[metric.name], paired.other.metrics[metric.name]
    products = paired.products[metric.name]
    gap = intervals.difference(ours, theirs, products, paired.one.games, metric.parts)
    factor = scale(metric, sides[0])
    # Rules that play alike, or that fix a figure on both sides, leave no room for doubt.
    if (alike and not gap.value) or (one.low == one.high and other.low == other.high):
        return Effect(one, other, Estimate.exactly(gap.value).scaled(factor))
    widest = max(ceiling(metric, side) for side in sides)
    gap = replace(gap.within(-widest, widest), open_ended=one.open_ended or other.open_ended)
    return Effect(one, other, gap.scaled(factor))
