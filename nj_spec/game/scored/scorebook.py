"""What a score keeper has been told of a game, fact by fact, and where that leaves the game.

Facts are plain lists, because they are stored: docs/score-keeper.md lists them. Undoing is reading
one fewer. A seat in a fact is a seat as the table then stood.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from nj_spec.cards import INDEX, PACK
from nj_spec.engine.ledger import MOST_CHIPS
from nj_spec.files.records.record import (
    FATES,
    MOST_PEOPLE,
    Hand,
    Outcome,
    Record,
    RecordedRound,
    Step,
)
from nj_spec.game.referee import Referee, open_table, take_step
from nj_spec.game.table import Table
from nj_spec.problems import InputError, Problem
from nj_spec.rules.variant import Variant

Fact = list[Any]
NOBODY = -1
_MINUTE = 60_000


@dataclass(frozen=True)
class Draft:
    """A round, as far as it has been entered."""

    dealer: int | None = None
    winner: int | None = None
    grand_opera: bool | None = None
    boxes: Mapping[str, tuple[str, int]] = field(default_factory=dict)
    """What became of each board card, and in whose hands."""
    left: Mapping[int, Hand] = field(default_factory=dict)
    runs: Mapping[int, int] = field(default_factory=dict)
    payments: tuple[tuple[str, int], ...] = ()

    @property
    def is_begun(self) -> bool:
        return replace(self, dealer=None) != Draft()

    @property
    def outcome(self) -> Outcome:
        took, forgot, held = (
            {card: seat for card, (what, seat) in self.boxes.items() if what == fate}
            for fate in FATES
        )
        winner = NOBODY if self.winner is None else self.winner
        opera = bool(self.grand_opera)
        return Outcome(winner, self.left, took, forgot, held, self.runs, opera, self.payments)

    def reseated(self, seats: Mapping[int, int]) -> "Draft":
        """What concerns a seat that is not in `seats` is dropped."""
        return Draft(
            None if self.dealer is None else seats.get(self.dealer),
            None if self.winner is None else seats.get(self.winner),
            self.grand_opera,
            {card: (fate, seats[s]) for card, (fate, s) in self.boxes.items() if s in seats},
            {seats[seat]: hand for seat, hand in self.left.items() if seat in seats},
            {seats[seat]: runs for seat, runs in self.runs.items() if seat in seats},
            tuple((key, seats[seat]) for key, seat in self.payments if seat in seats),
        )

    def among(self, playing: Collection[int]) -> "Draft":
        return self.reseated({seat: seat for seat in playing})

    def recorded(self) -> RecordedRound:
        return RecordedRound({}, (), dealer=self.dealer, outcome=self.outcome)


class Scorebook:
    def __init__(self, variant: Variant, facts: Iterable[Fact] = ()) -> None:
        self.variant = variant
        self.names: list[str] = []
        self.chips: dict[int, int] = {}
        self.newcomers: set[int] = set()
        self.first_dealer: int | None = None
        self.entries: list[Draft | Step] = []
        self.draft = Draft()
        self.correcting: int | None = None
        """The entry that the draft will replace."""
        self.ended = ""
        """"time" or "agreed", if it is not the rules that ended the game."""
        self.clock_started: int | None = None
        self._clock_spent = 0
        self._set_aside = Draft()
        for fact in facts:
            self.note(fact)

    def note(self, fact: Fact) -> None:
        """Raises ValueError or LookupError for what is not a fact of this game."""
        match fact:
            case ["start", list(names), list(chips)] if not self.names:
                self.names = _names(names)
                amounts = zip(range(len(names)), chips, strict=True)
                self.chips = {seat: _amount(n) for seat, n in amounts if n is not None}
            case ["names", list(names)] if len(names) == len(self.names):
                self.names = _names(names)
            case ["first", seat]:
                self.first_dealer = self._seat(seat)
            case ["seat", name, after]:
                self._add_seat(name, self._seat(after) + 1)
            case [
                "step",
                int(at),
                "join" | "leave" | "rebuy" | "forfeit" as kind,
                seat,
                n,
                to,
                box,
            ]:
                amount, payees = None if n is None else _amount(n), tuple(map(self._seat, to))
                self.entries.insert(at, Step(kind, self._seat(seat), amount, payees, _card(box)))
            case ["end", "time" | "agreed" | "" as why]:
                self.ended = why
            case ["clock", int(now)] if self.clock_started is None:
                self.clock_started = now
            case ["clock", int(now)]:
                self._clock_spent, self.clock_started = self._spent(now), None
            case ["settle" | "correct" | "cancel" | "remove" | "cut", *_]:
                self._rearrange(fact)
            case _:
                self.draft = self._amended(fact)

    def _rearrange(self, fact: Fact) -> None:
        match fact, self.correcting:
            case ["settle"], None:
                self.entries.append(self._whole_draft())
                self.draft = Draft()
            case ["settle"], int(at):
                self.entries[at] = self._whole_draft()
                self.draft, self.correcting = self._set_aside, None
            case ["cancel"], int():
                self.draft, self.correcting = self._set_aside, None
            case ["correct", int(at)], None if isinstance(entry := self.entries[at], Draft):
                self._set_aside, self.draft, self.correcting = self.draft, entry, at
            case ["remove", int(at)], None if isinstance(self.entries[at], Step):
                del self.entries[at]
            case ["cut", int(at)], None:
                del self.entries[at:]
                self.draft = Draft()
            case _:
                raise ValueError(fact)

    def _whole_draft(self) -> Draft:
        draft = self.draft
        if draft.winner is None:
            raise ValueError("a round needs a winner")
        return draft

    def _amended(self, fact: Fact) -> Draft:
        draft = self.draft
        match fact:
            case ["dealer", seat]:
                return replace(draft, dealer=self._seat(seat))
            case ["winner", seat]:
                return replace(draft, winner=self._seat(seat))
            case ["opera", bool() | None as made]:
                return replace(draft, grand_opera=made)
            case ["box", card, fate, seat] if card in self._cards_that_can_be(fate):
                what = (fate, self._seat(seat)) if fate in FATES else None
                return replace(draft, boxes=_with(draft.boxes, card, what))
            case ["hand", seat, list(cards)] if set(cards) <= set(self.variant.rules.pack):
                return replace(draft, left=_with(draft.left, self._seat(seat), tuple(cards)))
            case ["hand", seat, worth]:
                hand = None if worth is None else _amount(worth)
                return replace(draft, left=_with(draft.left, self._seat(seat), hand))
            case ["runs", seat, int(runs)] if 0 <= runs <= len(PACK):
                return replace(draft, runs=_with(draft.runs, self._seat(seat), runs or None))
            case ["payment", key, seat] if key in (
                p.note for p in self.variant.rules.noted_payments
            ):
                return replace(draft, payments=(*draft.payments, (key, self._seat(seat))))
            case ["no-payment", key, seat] if (key, seat) in draft.payments:
                at = max(at for at, note in enumerate(draft.payments) if note == (key, seat))
                return replace(draft, payments=draft.payments[:at] + draft.payments[at + 1 :])
            case ["among", list(playing)]:
                return draft.among([self._seat(seat) for seat in playing])
        raise ValueError(fact)

    def _cards_that_can_be(self, fate: Any) -> Collection[str]:
        rules = self.variant.rules
        return rules.stakes if fate in ("took", "forgot") else rules.pack

    def _seat(self, seat: Any) -> int:
        return range(len(self.names)).index(seat)

    def _add_seat(self, name: str, place: int) -> None:
        seats = {seat: seat + (seat >= place) for seat in range(len(self.names))}
        self.names = _names([*self.names[:place], name, *self.names[place:]])
        self.chips = {seats[seat]: chips for seat, chips in self.chips.items()}
        self.newcomers = {place, *(seats[seat] for seat in self.newcomers)}
        self.first_dealer = seats[self.first_dealer or 0]
        self.draft, self._set_aside = self.draft.reseated(seats), self._set_aside.reseated(seats)
        self.entries = [
            entry.reseated(seats)
            if isinstance(entry, Draft)
            else replace(entry, seat=seats[entry.seat], to=tuple(seats[to] for to in entry.to))
            for entry in self.entries
        ]

    def _spent(self, now: int) -> int:
        running = 0 if self.clock_started is None else max(0, now - self.clock_started)
        return self._clock_spent + running

    def time_left(self, now: int) -> int | None:
        """In milliseconds, as `now` is. None if the rules set no time."""
        minutes = self.variant.rules.game_minutes
        return max(0, minutes * _MINUTE - self._spent(now)) if minutes else None

    @property
    def start(self) -> Record:
        who = self.variant, tuple(self.names), self.first_dealer or 0
        return Record(*who, (), self.chips, newcomers=frozenset(self.newcomers))

    def table(self) -> tuple[Table, Problem | None]:
        """With the entries before the one being corrected, and why the next does not hold."""
        table = open_table(self.start)
        try:
            for entry in self.entries[: self.correcting]:
                if isinstance(entry, Draft):
                    Referee(table, entry.recorded()).follow()
                else:
                    take_step(table, entry)
        except InputError as error:
            return table, error.problems[0]
        finally:
            table.ledger.stop(self.ended if self.correcting is None else "")
        return table, None


def _with(entries: Mapping[Any, Any], key: Any, value: Any) -> dict[Any, Any]:
    """None removes the key."""
    return {k: v for k, v in {**entries, key: value}.items() if v is not None}


def _names(names: list[Any]) -> list[str]:
    if len(names) > MOST_PEOPLE or len({name for name in names if isinstance(name, str)}) < len(
        names
    ):
        raise ValueError(names)
    return list(names)


def _amount(chips: Any) -> int:
    return range(MOST_CHIPS + 1).index(chips if isinstance(chips, int) else -1)


def _card(card: Any) -> str | None:
    return None if card is None else PACK[INDEX[card]]
