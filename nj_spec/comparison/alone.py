"""Each difference played alone on the first variant: how much it changes, beside how often."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, Literal

from nj_spec.comparison.differences import Difference, differ
from nj_spec.comparison.measurement import Measurement, planned
from nj_spec.comparison.paired import play_apart
from nj_spec.comparison.payments import PaymentDifference
from nj_spec.engine.ledger import MOST_CHIPS
from nj_spec.rows import Row, estimate_rows
from nj_spec.rules import checks
from nj_spec.rules.declarations import RULES
from nj_spec.rules.idle_payments import idle_payments
from nj_spec.rules.kinds import USUAL
from nj_spec.rules.own_payments import OwnPayment
from nj_spec.rules.resolved import Rules
from nj_spec.rules.sizes import check_size, usual_size
from nj_spec.simulation import intervals
from nj_spec.simulation.experiment import Conditions, Experiment, check_effort
from nj_spec.simulation.intervals import Estimate
from nj_spec.simulation.workers import Progress, play_all

USUAL_GAMES = 2000
USUAL_ROUNDS = 10_000
SLIGHT = 0.2
LARGE = 0.3
"""Shares of the chips that change hands, or of the games that get another winner."""

Verdict = Literal["large", "middling", "unsure", "slight", "none"]
_VERDICTS: tuple[Verdict, ...] = ("large", "middling", "unsure", "slight", "none")
_FIGURES = ("changed_rounds", "chips_moved", "share_moved", "changed_winner")


@dataclass(frozen=True, repr=False)
class Impact:
    """What one change does to the first variant's games."""

    measurement: Measurement
    changed_rounds: Estimate
    chips_moved: Estimate
    """In a round, from the same position: the chips that end up somewhere else."""
    share_moved: Estimate
    """The same, as a share of the chips that change hands in the first variant's rounds."""
    changed_winner: Estimate
    """The share of whole games, on the same deals, that do not have the same winners."""

    def __repr__(self) -> str:
        return f"<Impact: {self.verdict}>"

    @property
    def verdict(self) -> Verdict:
        """By the intervals, so that few games give `unsure` and not a guess."""
        both = (self.share_moved, self.changed_winner)
        low, high = max(each.low for each in both), max(each.high for each in both)
        if not high:
            return "none"
        if low >= LARGE:
            return "large"
        if high < SLIGHT and not self.share_moved.open_ended:
            return "slight"
        # So narrow an interval lies between the two lines, or about one of them.
        narrow = high - low < LARGE - SLIGHT and not self.share_moved.open_ended
        return "middling" if narrow else "unsure"

    @property
    def weight(self) -> float:
        """Chips count up to all of them, so that huge sums do not drown who wins."""
        return min(self.share_moved.value, 1) + self.changed_winner.value

    def as_json(self) -> dict[str, Any]:
        measured = self.measurement.as_json()
        figures = {name: getattr(self, name).as_json() for name in _FIGURES}
        kept = {key: measured[key] for key in ("games", "unfinished", "metrics")}
        return {**figures, "verdict": self.verdict, **kept}

    def rows(self) -> list[Row]:
        figures = {name: getattr(self, name) for name in _FIGURES}
        figures |= {name: each.difference for name, each in self.measurement.effects.items()}
        return estimate_rows(self.measurement.players or 0, figures)


@dataclass(frozen=True, repr=False)
class Change:
    """The first variant, with one rule or one payment as another variant has it."""

    rule: str
    variant: int
    """The position of the first variant that plays it that way."""
    rules: Rules
    payment: PaymentDifference | None = None
    impact: Impact | None = None
    """None for table manners, and where the result is no valid variant for this table."""

    def __repr__(self) -> str:
        return f"<Change of {self.rule}: {self.impact.verdict if self.impact else 'not played'}>"

    @property
    def needs(self) -> list[str]:
        """The other rules, of which one must change too for the result to be valid."""
        keys = (key for error in checks.errors(self.rules) for key in checks.CONFLICTS[error.code])
        return [key for key in dict.fromkeys(keys) if key != self.rule]

    @property
    def is_valid(self) -> bool:
        return not any(checks.errors(self.rules))


@dataclass(frozen=True, repr=False)
class Ranking:
    """Every difference tried alone."""

    conditions: Conditions
    players: int
    changes: tuple[Change, ...]
    """The weightiest first, and those that were not played last."""

    def __repr__(self) -> str:
        return f"<Ranking: {self.players} players, {len(self.changes)} changes>"

    def of(self, rule: str, payment: PaymentDifference | None = None) -> list[Change]:
        """One for each other way of playing it."""
        return [each for each in self.changes if (each.rule, each.payment) == (rule, payment)]

    def as_json(self) -> dict[str, Any]:
        order = list(dict.fromkeys(each.rule for each in self.changes if each.impact))
        return {**self.conditions.as_json(), "players": self.players, "ranking": order}

    def alone_json(self, rule: str, payment: PaymentDifference | None = None) -> Any:
        """The weightiest way, with the others if several variants differ from the first."""
        changes = self.of(rule, payment)
        ways = [{"variant": c.variant, **c.impact.as_json()} for c in changes if c.impact]
        return ways[0] | ({"others": ways[1:]} if ways[1:] else {}) if ways else None


def rank(
    sides: Sequence[Rules],
    differences: Sequence[Difference],
    conditions: Conditions,
    *,
    size: int | None = None,
    games: int | None = None,
    jobs: int = 1,
    progress: Progress | None = None,
) -> Ranking:
    check_effort(games, jobs)
    first = sides[0]
    shared = [n for n in first.players if all(n in each.players for each in sides)]
    size = check_size(first, usual_size(shared or first.players) if size is None else size)
    home = Experiment(first, size, conditions)
    changes = [each for found in differences for each in _changes(found, sides)]
    played = [
        each
        for each in changes
        if not RULES[each.rule].manners and each.is_valid and size in each.rules.players
    ]
    # A rule's only payment is the whole rule, and is played once.
    plans = {rules: _Plan(home, rules, games) for rules in dict.fromkeys(c.rules for c in played)}
    results = iter(play_all([job for plan in plans.values() for job in plan.work], jobs, progress))
    impacts = {
        rules: plan.impact([*islice(results, len(plan.work))]) for rules, plan in plans.items()
    }
    changes = [replace(c, impact=impacts[c.rules]) if c in played else c for c in changes]
    return Ranking(conditions, size, tuple(sorted(changes, key=_place)))


def _place(change: Change) -> tuple[int, float]:
    impact = change.impact
    return (_VERDICTS.index(impact.verdict), -impact.weight) if impact else (len(_VERDICTS), 0)


def _changes(found: Difference, sides: Sequence[Rules]) -> Iterator[Change]:
    first, key = sides[0], found.rule
    for payment in (None, *found.payments):
        ways: list[Rules] = []
        for at, other in enumerate(sides):
            value = _payments(payment.among((0, at)), first, other) if payment else other.whole(key)
            rules = first.changed({key: value})
            if rules.board_stakes.keys() != first.board_stakes.keys():
                rules = rules.changed({"board.layout": USUAL})  # as in a file
            if all(differ(key, rules, each) for each in (first, *ways)):
                ways.append(rules)
                yield Change(key, at, rules, payment)


def _payments(payment: PaymentDifference, first: Rules, other: Rules) -> dict[str, OwnPayment]:
    ours, theirs = payment.titles
    if ours or not theirs:
        return payment.given_way((first, other), 0)
    title = theirs[0]
    while title in first.payments:
        title += " "
    return {**first.payments, title: other.payments[theirs[0]]}


def stands_alone(change: Change, sides: Sequence[Rules]) -> bool:
    """Whether a payment means something without the others, as one from the kitty may not."""
    idle = {*idle_payments(sides[0]), *idle_payments(sides[change.variant])}
    return not change.is_valid or idle_payments(change.rules).keys() <= idle


@dataclass(frozen=True)
class _Apart:
    one: Experiment
    other: Experiment

    def play(self, first: int, last: int) -> list[list[int]]:
        return play_apart(self.one.autoplay(), self.other.autoplay(), first, last)


class _Plan:
    """The games to play for one change, and what to make of them."""

    def __init__(self, home: Experiment, rules: Rules, games: int | None) -> None:
        self._sides = home, home.under(rules)
        self._games = games or min(s.games_within(USUAL_ROUNDS, USUAL_GAMES) for s in self._sides)
        self.work, self._measurement = planned(*self._sides, self._games)
        self._alike = plays_alike(home.rules, rules, home.size)
        self.work += [] if self._alike else [(_Apart(*self._sides), self._games)]

    def impact(self, results: list[Any]) -> Impact:
        if self._alike:
            return Impact(self._measurement(results), *[Estimate.exactly(0.0)] * len(_FIGURES))
        measurement, games = self._measurement(results[:-1]), self._games
        by_round, by_chip, winners = results[-1]
        runs_away = any(side.rules.pots_run_away for side in self._sides)
        chips, share = (
            replace(intervals.mean(sums, games).within(0, int(MOST_CHIPS)), open_ended=runs_away)
            for sums in (by_round, by_chip)
        )
        changed, *_ = measurement.changed_rounds.values()
        return Impact(measurement, changed, chips, share, intervals.share(winners, games))


def why_idle(first: Rules, rules: Rules) -> str | None:
    """Why the change has nothing to act on, under `words.moot`, if that is certain."""
    changed = (key for key in rules.differences(first) if not RULES[key].manners)
    return next((RULES[key].why_moot(first, rules.whole(key)) for key in changed), None)


def plays_alike(first: Rules, rules: Rules, size: int) -> bool:
    return bool(why_idle(first, rules)) or first.at(size) == rules.at(size)
