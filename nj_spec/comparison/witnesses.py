"""Finds a short game that comes out differently because of one rule."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import Any, Literal

from nj_spec.cards import INDEX, cards_in, mask_of
from nj_spec.comparison.differences import moot_between
from nj_spec.comparison.rigged_deals import Stager
from nj_spec.engine.events import Blocked, Event, Laid, Passed, Ruined, RunEnded
from nj_spec.engine.faults import AmountError
from nj_spec.engine.game import Game
from nj_spec.files.records.record import Record, RecordedRound
from nj_spec.language import example_names
from nj_spec.play.recording import recorded_round
from nj_spec.play.replaying import Replay, replay, start_of
from nj_spec.problems import InputError, Problem
from nj_spec.rules import checks
from nj_spec.rules.declarations import Rules
from nj_spec.rules.reach import why_moot
from nj_spec.rules.variant import Variant

Outcome = Replay | Problem

# In rounds staged: once there is something to show, and while there is nothing.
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


def find_witness(key: str, one: Variant, other: Variant, seed: int = 1) -> Witness:
    sides = (one, other)
    reason = "clock" if key == "game.minutes" else moot_between(key, one.rules, other.rules)
    if reason:
        return Witness(key, sides, "moot", reason)
    luck = Random(f"{seed} {key}")
    searches = [
        _Search(key, sides, home, luck)
        for home in (0, 1)
        if not why_moot(sides[home].rules, key, sides[1 - home].rules[key])
    ]
    finds: list[tuple[tuple[int, ...], Witness]] = []
    effort, enough = 0, 1 if key == "game.rounds" else _ENOUGH_FINDS
    while effort < (_PATIENCE if finds else _LAST_RESORT):
        for search in searches:
            effort += search.rounds
            finds += search.attempt() if len(finds) < enough or enough > 1 else ()
        if sum(not witness.isolated for _, witness in finds) >= enough:
            break
    return min(finds, key=lambda find: find[0])[1] if finds else Witness(key, sides, "none-found")


def outcome_of(record: Record, rules: Rules) -> Outcome:
    try:
        return replay(replace(record, variant=record.variant.with_rules(rules)))
    except InputError as error:
        return error.problems[0]


def _summary(outcome: Outcome) -> Any:
    return outcome.as_json() if isinstance(outcome, Replay) else (outcome.round, outcome.move)


def _length(outcome: Outcome) -> int:
    """How long it takes to tell."""
    assert isinstance(outcome, Replay)
    events = outcome.rounds[-1].events
    return sum(_LENGTHS.get(type(event), 0) for event in events)


class _Search:
    """Stages games under one side's rules, then replays them with the rule as the other has it."""

    def __init__(self, key: str, sides: tuple[Variant, Variant], home: int, luck: Random) -> None:
        self._key, self._sides, self._home, self._luck = key, sides, home, luck
        rules, away = self._rules, self._away = sides[home].rules, sides[1 - home].rules
        self._changed = rules.changed({key: away[key]})
        self._reverted = away.changed({key: rules[key]})
        self._unplayable = any(checks.errors(self._changed))
        self._inseparable = self._unplayable or any(checks.errors(self._reverted))
        self._featured = {
            card
            for side in (rules, away)
            for card in (*side.board_stakes, *side.play_stops, *side.scoring_overrides)
        }
        self._tables = self._choose_tables()
        self.rounds = 1
        if key == "game.rounds":
            self.rounds = min(limit for limit in (rules[key], away[key]) if limit)
        elif key == "deal.cards":
            self.rounds = 2

    def _choose_tables(self) -> list[tuple[int, int]]:
        """Table sizes worth trying, each with the number of players to bring to ruin."""
        rules, away = self._rules, self._away
        if self._key == "players":
            return [(size, 0) for size in rules.players if size not in away.players]
        if self._key == "deal.cards":
            rows = [n for n in range(2, 13) if rules.deal_cards.get(n) != away.deal_cards.get(n)]
            falls = rules.game_ruin == "eliminates"
            tables = [(size, size - row) for size in rules.players for row in rows if row <= size]
            return [(size, poor) for size, poor in tables if not poor or falls]
        shared = [size for size in rules.players if size in away.players]
        alike = [size for size in shared if rules.deal_cards[size] == away.deal_cards[size]]
        # Mostly where both sides can replay the deal, but the rule may act only elsewhere.
        return [(size, self._key == "game.ruin") for size in (*alike * 8, *shared, *rules.players)]

    def attempt(self) -> Iterator[tuple[tuple[int, ...], Witness]]:
        """Yields a witness, if this try gives one, with a grade: the lower, the more telling."""
        record = self._stage() if self._tables else None
        if record is None:
            return
        here, changed = outcome_of(record, self._rules), outcome_of(record, self._changed)
        if _summary(here) == _summary(changed):
            return
        there = outcome_of(record, self._away)
        isolated = _summary(there) != _summary(changed) or not self._explains(record, there)
        shown = (here, changed if isolated else there)
        grade = (
            isolated,
            isolated and (isinstance(there, Problem) or _summary(there) == _summary(here)),
            isolated and self._unplayable,
            # A refusal is the best proof only for rules that permit or forbid.
            isinstance(changed, Problem),
            _length(here) + 3 * len(record.pots) + bool(record.chips),
        )
        outcomes = shown[::-1] if self._home else shown
        yield grade, Witness(self._key, self._sides, "found", None, record, outcomes, isolated)

    def _explains(self, record: Record, there: Outcome) -> bool:
        """Whether the other side's outcome needs this rule, or would be the same without it."""
        return self._inseparable or _summary(outcome_of(record, self._reverted)) != _summary(there)

    def _stage(self) -> Record | None:
        size, poor = self._luck.choice(self._tables)
        # The dealer is chosen so that the first player named opens.
        dealer = 0 if self._rules.play_opener == "dealer" else size - 1
        chips, pots = self._chips(size, poor), self._pots()
        record = Record(self._sides[self._home], example_names(size), dealer, (), chips, pots)
        game = start_of(record)
        rounds: list[RecordedRound] = []
        wanted = 1 if self._key == "deal.cards" and not poor else self.rounds
        try:
            while len(rounds) < wanted and not game.over:
                rounds.append(self._play_round(game))
        except AmountError:
            return None
        return replace(record, rounds=tuple(rounds))

    def _chips(self, size: int, poor: int) -> dict[int, int]:
        """Enough for everyone, so that ruin plays no part unless it is wanted."""
        rules, away = self._rules, self._away
        if self._key == "chips.start":
            return {}
        total = max(rules.stake_total, away.stake_total)
        plenty = 10 ** (len(str(8 * total * size)) + (6 if self.rounds > 3 else 0))
        as_dealt = rules.chips_start == away.chips_start and self._luck.random() < 0.7
        chips = {} if as_dealt and self.rounds == 1 else dict.fromkeys(range(size), plenty)
        return chips | dict.fromkeys(range(size - poor, size), rules.stake_total)

    def _pots(self) -> dict[str, int]:
        if self._luck.random() < 0.8:
            return {}
        stakes = self._rules.stakes
        return {card: 2 * stakes[card] for card in stakes if card in self._away.board_stakes}

    def _play_round(self, game: Game) -> RecordedRound:
        size, luck, round_ = len(game.table.players), self._luck, game.round
        staged = Stager(self._rules, size, self._featured, luck).stage()
        events: list[Event] = []
        game.table.events = events
        game.deal([mask_of(staged.hands[(at - game.opener()) % size]) for at in range(size)])
        forgets = self._key == "claim.forgotten"
        passes = 0.15 if self._key == "play.holding_back" or luck.random() < 0.1 else 0
        while not round_.over:
            legal = cards_in(round_.legal)
            told = next((card for card in staged.story if card in legal), None)
            if round_.may_pass and luck.random() < passes:
                round_.hold_back()
            else:
                card = told or luck.choice(legal)
                forgotten = forgets and card in self._rules.board_stakes
                forgets = forgets and not forgotten
                round_.lay(INDEX[card], not forgotten)
        game.close_round()
        return recorded_round(game, events)
