"""The position that a program asks a game to start from, read as a record's would be."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from operator import index
from typing import Any, SupportsIndex

from nj_spec.cards import cards_in, mask_of
from nj_spec.engine.chance import Stream
from nj_spec.files.records.reader import read_record
from nj_spec.files.records.record import Record
from nj_spec.game.referee import open_table
from nj_spec.language import Phrase
from nj_spec.problems import bad_option, brief
from nj_spec.rules.plain_numbers import plain_numbers
from nj_spec.rules.variant import Variant

Cards = str | Iterable[str]
Hands = Iterable[Cards | None] | Mapping[int, Cards]
Chips = int | Iterable[int] | Mapping[int, int]
_SEAT_NAMES = tuple(f"seat {seat}" for seat in range(12))


def check_seat(option: str, seat: object, size: int) -> int:
    seat = plain_numbers(seat)
    if isinstance(seat, SupportsIndex) and not isinstance(seat, bool) and 0 <= index(seat) < size:
        return index(seat)
    raise bad_option(option, repr(seat), Phrase("problems.expected.seat", {"last": size - 1}))


def position(
    variant: Variant,
    size: int,
    chance: Stream,
    hands: Hands | None,
    dealer: int | None,
    chips: Chips | None,
    pots: Mapping[str, int] | None,
) -> Record:
    """If there are `hands`, the record has one round, with no move."""
    names = _SEAT_NAMES[:size]
    if hands is None and dealer is None and chips is None and pots is None:
        return Record(variant, names, size - 1, ())
    hands, chips, pots = map(plain_numbers, (hands, chips, pots))
    chosen = _by_seat("hands", hands, names)
    written = {
        "players": list(names),
        "dealer": names[-1 if dealer is None else check_seat("dealer", dealer, size)],
        "chips": _by_seat("chips", [chips] * size if isinstance(chips, int) else chips, names),
        "pots": {} if pots is None else pots,
        "rounds": [{"hands": chosen}],
    }
    record = read_record(written, variant)
    ledger, [first] = open_table(record).ledger, record.rounds
    if not chosen:
        return replace(record, rounds=())
    dealt = dict(first.hands)
    rest = list(
        cards_in(ledger.ruleset.pack & ~mask_of(card for hand in dealt.values() for card in hand))
    )
    for seat in range(size):
        if seat not in dealt:
            due = min(ledger.hand_size(seat), len(rest))
            dealt[seat] = tuple(rest.pop(chance.below(len(rest))) for _ in range(due))
    return replace(record, rounds=(replace(first, hands=dealt),))


def _by_seat(option: str, given: Any, names: tuple[str, ...]) -> dict[str, Any]:
    if not isinstance(given, Mapping | None):
        listed = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else []
        if len(listed) != len(names):
            expected = Phrase("problems.expected.by-seat", {"size": len(names)})
            raise bad_option(option, brief(repr(given)), expected)
        given = dict(enumerate(listed))
    return {
        names[check_seat(option, seat, len(names))]: _plain(value)
        for seat, value in (given or {}).items()
        if value is not None
    }


def _plain(value: Any) -> Any:
    if isinstance(value, Iterable) and not isinstance(value, str):
        return list(value)
    return value
