"""What a seat sees at one moment, kept as a few numbers and put into words on demand.

Most programs read two or three fields of a `Turn`, and making them all takes longer than a move.
"""

from typing import Any, Final

from nj_spec.cards import CARDS, KITTY
from nj_spec.engine.chronicle import Chronicle
from nj_spec.engine.masks import count, lowest
from nj_spec.engine.native import i64
from nj_spec.engine.round import Round

_CARDS: Final[list[Any]] = list(CARDS)
_set: Final[Any] = object.__setattr__


def names_of(cards: i64) -> Any:
    names = []
    while cards:
        names.append(_CARDS[lowest(cards)])
        cards &= cards - 1
    return tuple(names)


class Sight:
    """Each method gives the field of `Turn` that has its name."""

    def __init__(self, round_: Round, seat: i64, chronicle: Chronicle) -> None:
        ledger = round_.ledger
        self._ruleset: Final = round_.ruleset
        self._seat: Final = seat
        self._hand: Final = round_.hands[seat].cards
        self._laid: Final = round_.laid
        self._wanted: Final = round_.wanted
        self._top: Final = round_.top
        self._last_seat: Final = round_.last.seat
        self._round: Final = ledger.rounds if round_.over else ledger.rounds + 1
        self._dealer: Final = round_.dealer
        self._history: Final = chronicle.history
        self._events: Final[i64] = len(chronicle.history)
        self._chips: Final = [account.chips for account in ledger.accounts]
        self._pots: Final = [box.chips for box in ledger.boxes]
        self._kitty: Final = ledger.kitty.chips
        # Five bits for each of at most twelve seats: its cards plus one, or 0 if it is out.
        sizes: i64 = 0
        for hand in round_.hands:
            if hand.dealt:
                sizes |= (count(hand.cards) + 1) << (5 * hand.seat)
        self._sizes: Final = sizes

    def rules(self) -> object:
        return self._ruleset.rules

    def seat(self) -> object:
        return self._seat

    def hand(self) -> object:
        return names_of(self._hand)

    def leads(self) -> object:
        return not self._wanted

    def laid(self) -> object:
        return names_of(self._laid)

    def last_card(self) -> object:
        return _CARDS[lowest(self._top)] if self._laid else None

    def last_seat(self) -> object:
        return self._last_seat if self._laid else None

    def hand_sizes(self) -> object:
        sizes = [self._sizes >> (5 * seat) & 31 for seat in range(len(self._chips))]
        return {seat: size - 1 for seat, size in enumerate(sizes) if size}

    def chips(self) -> object:
        return tuple(self._chips)

    def pots(self) -> object:
        pots = {card: self._pots[at] for at, (card, _) in enumerate(self._ruleset.stakes)}
        return pots | {KITTY: self._kitty} if self._ruleset.has_kitty else pots

    def round(self) -> object:
        return self._round

    def dealer(self) -> object:
        return self._dealer

    def wanted(self) -> object:
        return names_of(self._wanted)

    def history(self) -> object:
        return tuple(self._history[: self._events])


class OnDemand:
    """Stands in for a field until it is first read, and from then on the turn has its own."""

    def __init__(self, name: str) -> None:
        self._name: Final = name
        self._make: Final[Any] = getattr(Sight, name)

    def __get__(self, turn: Any, owner: Any) -> Any:
        if turn is None:
            return self
        value = self._make(turn._sight)
        _set(turn, self._name, value)
        return value
