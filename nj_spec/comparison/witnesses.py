"""Finds a short game that comes out differently because of one rule."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, Literal, NamedTuple

from nj_spec.cards import KITTY
from nj_spec.comparison.differences import borrowed
from nj_spec.comparison.payments import PaymentDifference
from nj_spec.comparison.trial_games import TrialGames
from nj_spec.engine.events import Blocked, Event, Laid, Paid, Passed, Ruined, RunEnded, Transfer
from nj_spec.files.records.record import Record
from nj_spec.game.replay import Replay, replay_of
from nj_spec.problems import InputError, Problem
from nj_spec.rules import checks
from nj_spec.rules.declarations import RULES
from nj_spec.rules.payments import OWN
from nj_spec.rules.resolved import Rules
from nj_spec.rules.rule import Occasion, Rule
from nj_spec.rules.variant import Variant

Outcome = Replay | Problem

# In rounds played: once there is something to show, and while there is nothing.
_PATIENCE = 400
_LAST_RESORT = 2500
_ENOUGH_FINDS = 12
_IN_VAIN = 30
"""Finds in a row with no fewer flaws, after which those are taken to come with the two variants."""
_LENGTHS: dict[type, int] = {Laid: 1, Passed: 1, Blocked: 2, RunEnded: 2, Ruined: 8}


@dataclass(frozen=True, repr=False)
class Witness:
    """The result of a search for one rule between two variants."""

    rule: str
    sides: tuple[Variant, Variant]
    status: Literal["found", "moot", "none-found"]
    reason: str | None = None
    """Why it is moot."""
    record: Record | None = None
    """Legal under its own variant, which is one of the sides."""
    outcomes: tuple[Outcome, ...] = ()
    """For each side: the replay, or the reason why it refuses the record."""
    isolated: bool = False
    """Other differences touch this deal too, so one outcome comes not from its side but from the
    record's own variant with just this rule, or this payment, changed."""
    payment: PaymentDifference | None = None
    """The one that it is about, between its two sides."""
    parts: "tuple[Witness, ...]" = ()
    """Under `payments`, one for each that differs. This one repeats the first that was found."""
    changed: Rules | None = None
    """The record's own rules, with just this rule or this payment changed."""

    def __repr__(self) -> str:
        return f"<Witness for {self.rule}: {self.status}>"

    @property
    def each(self) -> "tuple[Witness, ...]":
        return self.parts or (self,)

    @property
    def home(self) -> int:
        """The side under which the record was played."""
        return int(self.record is not None and self.record.variant is self.sides[1])


class _Flaws(NamedTuple):
    """What makes a find harder to follow, the worst first."""

    occasion_unseen: bool
    isolated: bool
    other_side_shows_nothing: bool
    unplayable_alone: bool
    refusal_comes_late: bool
    same_chips: bool
    unusual_table: bool
    needless_shortage: bool
    needless_opera: bool
    earlier_rounds: bool


class _Find(NamedTuple):
    flaws: _Flaws
    length: int
    witness: Witness


def find_witnesses(
    payments: Sequence[PaymentDifference], variants: Sequence[Variant], seed: int = 1
) -> Witness:
    parts = []
    for payment in payments:
        pair = payment.between([variant.rules for variant in variants])
        one, other = (variants[at] for at in pair)
        found = find_witness(OWN, one, other, seed, payment.among(pair))
        parts.append(replace(found, payment=payment.among(pair)))
    return replace(next((each for each in parts if each.record), parts[0]), parts=tuple(parts))


def find_witness(
    key: str, one: Variant, other: Variant, seed: int = 1, payment: PaymentDifference | None = None
) -> Witness:
    rule, sides = RULES[key], (one, other)
    timed = rule.occasion is Occasion.TIME_LIMIT
    if reason := "clock" if timed else rule.moot_between(one.rules, other.rules):
        return Witness(key, sides, "moot", reason)
    luck = Random(f"{seed} {key}")
    searches = [
        _Search(rule, sides, home, luck, payment)
        for home in (0, 1)
        if not payment or payment.titles[home]
        if not rule.why_moot(sides[home].rules, sides[1 - home].rules.whole(key))
    ]
    searches = [search for search in searches if search.games.setups]
    finds: list[_Find] = []
    effort = 0
    while searches and effort < (_PATIENCE if finds else _LAST_RESORT):
        search = luck.choice(searches)
        effort += search.games.setups[0].rounds
        if find := search.attempt():
            finds.append(find)
            if _is_enough([each.flaws for each in finds]):
                break
    if not finds:
        return Witness(key, sides, "none-found")
    return min(finds, key=lambda find: (find.flaws, find.length)).witness


def _is_enough(flaws: Sequence[_Flaws]) -> bool:
    best = min(flaws)
    if any(best):
        return len(flaws) - flaws.index(best) > _IN_VAIN
    return flaws.count(best) >= _ENOUGH_FINDS


def outcome_of(record: Record, rules: Rules) -> Outcome:
    try:
        return replay_of(replace(record, variant=record.variant.with_rules(rules)))
    except InputError as error:
        return error.problems[0]


def events_shown(played: Replay, other: Outcome, away: Rules) -> tuple[Event, ...]:
    """The last round's, up to the move that the other side refuses."""
    if isinstance(other, Replay):
        return played.rounds[-1].events
    events = played.rounds[(other.round or 1) - 1].events
    lacking = set(played.record.variant.rules.pack) - set(away.pack)
    moves = [at for at, event in enumerate(events) if isinstance(event, Laid | Passed)]
    if other.move:
        return events[: moves[min(other.move, len(moves)) - 1] + 1]
    # A deal may be refused for a card that the other pack lacks: then show what that card does.
    return next((events[: at + 1] for at in moves if _stands_in(events[at], lacking)), ())


def _stands_in(event: Event, cards: Collection[str]) -> bool:
    return isinstance(event, Laid) and event.card in cards and event.stands_for is not None


def _summary(outcome: Outcome) -> Any:
    if isinstance(outcome, Problem):
        return outcome.round, outcome.move
    summary = outcome.as_json()
    # An empty kitty is as good as none, and so is a share of nothing.
    for round_ in summary["rounds"]:
        round_["pots"] = {KITTY: 0, **round_["pots"]}
    return summary | {"leftover": _shares(outcome)}


def _shares(outcome: Replay) -> dict[str, int]:
    return {name: chips for name, chips in (outcome.leftover or {}).items() if chips}


class _Search:
    """Plays games under one side's rules, then replays them with the rule as the other has it."""

    def __init__(
        self,
        rule: Rule,
        sides: tuple[Variant, Variant],
        home: int,
        luck: Random,
        payment: PaymentDifference | None,
    ) -> None:
        self._rule, self._sides, self._home = rule, sides, home
        self._rules, self._away = sides[home].rules, sides[1 - home].rules
        self._sought = payment.payments(home, self._rules) if payment else []
        self.games = TrialGames(rule, sides[home], self._away, luck, self._sought)
        self._changed = self.games.changed
        """With only that rule, or that one payment, as the other side has it."""
        if payment:
            theirs = payment.given_way([side.rules for side in sides], home)
            self._changed = borrowed(self._rules, OWN, theirs, self._away)
        self._reverted = self._away.changed({rule.key: self._rules.whole(rule.key)})
        self._is_all = self._changed == self._away
        self._unplayable = any(checks.errors(self._changed))
        self._inseparable = self._unplayable or any(checks.errors(self._reverted))

    def attempt(self) -> _Find | None:
        record = self.games.play()
        if record is None:
            return None
        here, changed = replay_of(record), outcome_of(record, self._changed)
        if _summary(here) == _summary(changed) or not self._shows_payment(here):
            return None
        there = changed if self._is_all else outcome_of(record, self._away)
        isolated = _summary(there) != _summary(changed) or not self._explains(record, there)
        events, ordinary = events_shown(here, changed, self._changed), self.games.setups[0]
        flaws = _Flaws(
            self._rule.occasion is Occasion.WILD_CARD
            and not any(_stands_in(event, self._rules.wild_cards) for event in events),
            isolated,
            isolated and (isinstance(there, Problem) or _summary(there) == _summary(here)),
            isolated and self._unplayable,
            isinstance(changed, Problem) and _parted_earlier(events, changed),
            isinstance(changed, Replay) and _standing(here) == _standing(changed),
            len(record.players) != ordinary.size,
            not ordinary.poor and any(map(_is_shortage, _last_events(here, changed))),
            here.rounds[-1].grand_opera and not self.games.is_about_operas,
            len(record.rounds) > ordinary.rounds,
        )
        length = sum(_LENGTHS.get(type(event), 0) for event in events) + 3 * len(record.pots)
        length += sum(isinstance(e, Transfer) and e.debt.startswith(OWN) for e in events)
        length += 2 * len(str(max(record.chips.values(), default="")))
        shown = (here, changed if isolated else there)
        outcomes = shown[::-1] if self._home else shown
        witness = Witness(self._rule.key, self._sides, "found", None, record, outcomes, isolated)
        return _Find(flaws, length, replace(witness, changed=self._changed))

    def _shows_payment(self, here: Replay) -> bool:
        """Whether the payment sought, if any, falls in the round that is told."""
        debts = {event.debt for event in here.rounds[-1].events if isinstance(event, Transfer)}
        return not self._sought or any(payment.key in debts for payment in self._sought)

    def _explains(self, record: Record, there: Outcome) -> bool:
        """Whether the other side's outcome needs this rule, or would be the same without it."""
        if self._is_all:
            return True
        return self._inseparable or _summary(outcome_of(record, self._reverted)) != _summary(there)


def _standing(outcome: Replay) -> tuple[Any, ...]:
    return outcome.rounds[-1].chips, outcome.over, _shares(outcome)


def _last_events(*outcomes: Outcome) -> list[Event]:
    """None for a refused game, whose chips are not told."""
    replays = [outcome for outcome in outcomes if isinstance(outcome, Replay)]
    whole = len(replays) == len(outcomes)
    return [event for each in replays if whole for event in each.rounds[-1].events]


def _is_shortage(event: Event) -> bool:
    return isinstance(event, Ruined) or (isinstance(event, Paid) and event.amount < event.due)


def _parted_earlier(events: tuple[Event, ...], refusal: Problem) -> bool:
    """Whether the two sides already read the cards before the refused one in different ways."""
    ours = [event for event in events[:-1] if isinstance(event, Laid | Passed)]
    theirs = [e for e in refusal.blanks.get("events", ()) if isinstance(e, Laid | Passed)]
    return ours != theirs
