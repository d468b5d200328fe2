"""Finds a short game that comes out differently because of one rule."""

from dataclasses import dataclass, replace
from random import Random
from typing import Any, Literal, NamedTuple

from nj_spec.comparison.trial_games import TrialGames
from nj_spec.engine.events import Blocked, Event, Laid, Paid, Passed, Ruined, RunEnded
from nj_spec.files.records.record import Record
from nj_spec.game.replay import Replay, replay_of
from nj_spec.problems import InputError, Problem
from nj_spec.rules import checks
from nj_spec.rules.declarations import RULES
from nj_spec.rules.resolved import Rules
from nj_spec.rules.rule import Occasion, Rule
from nj_spec.rules.variant import Variant

Outcome = Replay | Problem

# In rounds played: once there is something to show, and while there is nothing.
_PATIENCE = 400
_LAST_RESORT = 2500
_ENOUGH_FINDS = 12
_LENGTHS: dict[type, int] = {Laid: 1, Passed: 1, Blocked: 2, RunEnded: 2, Ruined: 8}


@dataclass(frozen=True)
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
    record's own variant with just this rule changed."""

    @property
    def home(self) -> int:
        """The side under which the record was played."""
        return int(self.record is not None and self.record.variant is self.sides[1])


class _Flaws(NamedTuple):
    """What makes a find harder to follow, the worst first."""

    isolated: bool
    other_side_shows_nothing: bool
    unplayable_alone: bool
    refusal_comes_late: bool
    same_chips: bool
    unusual_table: bool
    needless_shortage: bool
    needless_opera: bool


class _Find(NamedTuple):
    flaws: _Flaws
    length: int
    witness: Witness


def find_witness(key: str, one: Variant, other: Variant, seed: int = 1) -> Witness:
    rule, sides = RULES[key], (one, other)
    timed = rule.occasion is Occasion.TIME_LIMIT
    if reason := "clock" if timed else rule.moot_between(one.rules, other.rules):
        return Witness(key, sides, "moot", reason)
    luck = Random(f"{seed} {key}")
    searches = [
        _Search(rule, sides, home, luck)
        for home in (0, 1)
        if not rule.why_moot(sides[home].rules, sides[1 - home].rules.whole(key))
    ]
    searches = [search for search in searches if search.games.setups]
    finds: list[_Find] = []
    effort = 0
    while searches and effort < (_PATIENCE if finds else _LAST_RESORT):
        search = luck.choice(searches)
        effort += search.games.setups[0].rounds
        finds += filter(None, [search.attempt()])
        if sum(not any(find.flaws) for find in finds) >= _ENOUGH_FINDS:
            break
    if not finds:
        return Witness(key, sides, "none-found")
    return min(finds, key=lambda find: (find.flaws, find.length)).witness


def outcome_of(record: Record, rules: Rules) -> Outcome:
    try:
        return replay_of(replace(record, variant=record.variant.with_rules(rules)))
    except InputError as error:
        return error.problems[0]


def events_shown(played: Replay, other: Outcome) -> tuple[Event, ...]:
    """The last round's, up to the move that the other side refuses."""
    if isinstance(other, Replay):
        return played.rounds[-1].events
    events = played.rounds[(other.round or 1) - 1].events
    moves = [at for at, event in enumerate(events) if isinstance(event, Laid | Passed)]
    return events[: moves[min(other.move, len(moves)) - 1] + 1] if other.move else ()


def _summary(outcome: Outcome) -> Any:
    return outcome.as_json() if isinstance(outcome, Replay) else (outcome.round, outcome.move)


class _Search:
    """Plays games under one side's rules, then replays them with the rule as the other has it."""

    def __init__(self, rule: Rule, sides: tuple[Variant, Variant], home: int, luck: Random) -> None:
        self._rule, self._sides, self._home = rule, sides, home
        self._rules, self._away = sides[home].rules, sides[1 - home].rules
        self.games = TrialGames(rule, sides[home], self._away, luck)
        self._reverted = self._away.changed({rule.key: self._rules.whole(rule.key)})
        self._unplayable = any(checks.errors(self.games.changed))
        self._inseparable = self._unplayable or any(checks.errors(self._reverted))

    def attempt(self) -> _Find | None:
        record = self.games.play()
        if record is None:
            return None
        here, changed = replay_of(record), outcome_of(record, self.games.changed)
        if _summary(here) == _summary(changed):
            return None
        there = outcome_of(record, self._away)
        isolated = _summary(there) != _summary(changed) or not self._explains(record, there)
        events, ordinary = events_shown(here, changed), self.games.setups[0]
        flaws = _Flaws(
            isolated,
            isolated and (isinstance(there, Problem) or _summary(there) == _summary(here)),
            isolated and self._unplayable,
            isinstance(changed, Problem) and _parted_earlier(events, changed),
            isinstance(changed, Replay) and _standing(here) == _standing(changed),
            len(record.players) != ordinary.size,
            not ordinary.poor and any(map(_is_shortage, _last_events(here, changed))),
            self._rule.phase != "grand_opera" and here.rounds[-1].grand_opera,
        )
        length = sum(_LENGTHS.get(type(event), 0) for event in events) + 3 * len(record.pots)
        length += 2 * len(str(max(record.chips.values(), default="")))
        shown = (here, changed if isolated else there)
        outcomes = shown[::-1] if self._home else shown
        witness = Witness(self._rule.key, self._sides, "found", None, record, outcomes, isolated)
        return _Find(flaws, length, witness)

    def _explains(self, record: Record, there: Outcome) -> bool:
        """Whether the other side's outcome needs this rule, or would be the same without it."""
        return self._inseparable or _summary(outcome_of(record, self._reverted)) != _summary(there)


def _standing(outcome: Replay) -> tuple[Any, ...]:
    return outcome.rounds[-1].chips, outcome.over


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
