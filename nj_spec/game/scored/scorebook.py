"""What a score keeper has been told of a game, fact by fact, and where that leaves the game.

Facts are plain lists, because they are stored: docs/score-keeper.md lists them. Undoing is reading
one fewer. A seat in a fact is a seat as the table then stood.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from copy import copy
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


Entries = tuple[Draft | Step, ...]


class _Followed:
    """The table as some entries leave it, so that the next time only what differs is scored."""

    def __init__(self) -> None:
        self._table: Table | None = None
        self._entries: Entries = ()

    def table(self, start: Record, entries: Entries) -> tuple[Table, Problem | None]:
        if self._table is None or self._table.start != start:
            self._table, self._entries = open_table(start), ()
        table, obstacle, shared = self._table, None, common(self._entries, entries)
        if shared < len(table.log):
            table.undo(shared)
        try:
            for entry in entries[shared:]:
                if isinstance(entry, Draft):
                    Referee(table, entry.recorded()).follow()
                else:
                    take_step(table, entry)
        except InputError as error:
            obstacle = error.problems[0]
        self._entries = entries[: len(table.log)]
        return table.copy(), obstacle


def common(one: Sequence[Any], other: Sequence[Any]) -> int:
    """How many items they start with alike."""
    most = min(len(one), len(other))
    if one[:most] == other[:most]:
        return most
    return next(at for at in range(most) if one[at] != other[at])


class Scorebook:
    """What it holds is replaced and never changed, so a shallow copy is a book of its own."""

    def __init__(self, variant: Variant, facts: Iterable[Fact] = ()) -> None:
        self.variant = variant
        self.names: list[str] = []
        self.chips: dict[int, int] = {}
        self.newcomers: set[int] = set()
        self.first_dealer: int | None = None
        self.entries: Entries = ()
        self.set_aside: Entries = ()
        """Those that were cut off. They count for nothing until they are put back."""
        self.touched: int | None = None
        """The entry of the round that the last fact was about, if it was about one."""
        self.draft = Draft()
        self.correcting: int | None = None
        """The entry that the draft will replace."""
        self.ended = ""
        """"time" or "agreed", if it is not the rules that ended the game."""
        self.clock_started: int | None = None
        self._clock_spent = 0
        self._waiting = Draft()
        """The round under way, during a correction."""
        self._followed = _Followed()
        for fact in facts:
            self.note(fact)

    def after(self, facts: Iterable[Fact]) -> "Scorebook":
        book = copy(self)
        for fact in facts:
            book.note(fact)
        return book

    def note(self, fact: Fact) -> None:
        """Raises ValueError or LookupError for what is not a fact of this game."""
        entry = len(self.entries) if self.correcting is None else self.correcting
        touched, self.touched = self.touched, None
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
                step = Step(kind, self._seat(seat), amount, payees, _card(box))
                self.entries = (*self.entries[:at], step, *self.entries[at:])
            case ["end", "time" | "agreed" | "" as why]:
                # Time runs out with a round, and is undone with it.
                self.ended, self.touched = why, touched if why == "time" else None
            case ["clock", int(now)] if self.clock_started is None:
                self.clock_started = now
            case ["clock", int(now)]:
                self._clock_spent, self.clock_started = self._spent(now), None
            case ["remove" | "cut" | "put-back", *_]:
                self._rearrange(fact)
            case ["settle" | "correct" | "cancel", *_]:
                self._rearrange(fact)
                self.touched = entry if self.correcting is None else self.correcting
            case _:
                self.draft, self.touched = self._amended(fact), entry

    def _rearrange(self, fact: Fact) -> None:
        entries = self.entries
        match fact, self.correcting:
            case ["settle"], None:
                self.entries, self.draft = (*entries, self._whole_draft()), Draft()
            case ["settle"], int(at):
                self.entries = (*entries[:at], self._whole_draft(), *entries[at + 1 :])
                self.draft, self.correcting = self._waiting, None
            case ["cancel"], int():
                self.draft, self.correcting = self._waiting, None
            case ["correct", int(at)], None if at >= 0 and isinstance(entry := entries[at], Draft):
                self._waiting, self.draft, self.correcting = self.draft, entry, at
            case ["remove", int(at)], None if at >= 0 and isinstance(entries[at], Step):
                self.entries = entries[:at] + entries[at + 1 :]
            case ["cut", int(at)], None:
                self.entries, self.set_aside = entries[:at], entries[at:] + self.set_aside
                self.draft = Draft()
            case ["put-back"], None:
                self.entries, self.set_aside = entries + self.set_aside, ()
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
        self.draft, self._waiting = self.draft.reseated(seats), self._waiting.reseated(seats)
        self.entries, self.set_aside = (
            tuple(_reseated(entry, seats) for entry in each)
            for each in (self.entries, self.set_aside)
        )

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
        table, obstacle = self._followed.table(self.start, self.entries[: self.correcting])
        table.ledger.stop(self.ended if self.correcting is None else "")
        return table, obstacle

    def round_number(self, entry: int) -> int:
        return 1 + rounds_in(self.entries[:entry])


def rounds_in(entries: Entries) -> int:
    return sum(isinstance(entry, Draft) for entry in entries)


def _reseated(entry: Draft | Step, seats: Mapping[int, int]) -> Draft | Step:
    if isinstance(entry, Draft):
        return entry.reseated(seats)
    return replace(entry, seat=seats[entry.seat], to=tuple(seats[to] for to in entry.to))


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
