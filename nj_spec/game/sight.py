"""What a seat sees at one moment, kept as a few numbers and put into words on demand.

Most programs read two or three fields of a `Turn`, and making them all takes longer than a move.
"""

from typing import Any, Final

from nj_spec.cards import CARDS, KITTY, cards_in
from nj_spec.engine.chronicle import Chronicle
from nj_spec.engine.masks import count, lowest
from nj_spec.engine.native import i64, mypyc_attr
from nj_spec.engine.round import Round
from nj_spec.files.records.record import PASS

_CARDS: Final[list[Any]] = list(CARDS)
_OF_ONE_RANK: Final[list[Any]] = [
    cards_in(suits << first) for first in range(0, len(CARDS), 4) for suits in range(16)
]
_set: Final[Any] = object.__setattr__


def names_of(cards: i64) -> object:
    if not cards:
        return ()
    first = lowest(cards) & ~3
    if cards >> first < 16:
        return _OF_ONE_RANK[first << 2 | cards >> first]
    names: list[Any] = [None] * int(count(cards))
    for at in range(i64(len(names))):
        names[at] = _CARDS[lowest(cards)]
        cards &= cards - 1
    return tuple(names)


class Backdrop:
    """What several turns in a row have in common, until a chip moves."""

    def __init__(self, round_: Round, chronicle: Chronicle, dealt: object) -> None:
        ledger = round_.ledger
        self.ruleset: Final = round_.ruleset
        self.dealt: Final[Any] = dealt
        self.chips: Final = [account.chips for account in ledger.accounts]
        self.pots: Final = [box.chips for box in ledger.boxes]
        self.kitty: Final = ledger.kitty.chips
        self.round: Final = ledger.rounds if round_.over else ledger.rounds + 1
        self.dealer: Final = round_.dealer
        self.chronicle: Final = chronicle
        self._changes: Final = chronicle.changes

    def fits(self, chronicle: Chronicle) -> bool:
        return chronicle is self.chronicle and chronicle.changes == self._changes


@mypyc_attr(allow_interpreted_subclasses=True)
class Sight:
    """The base of `Turn`. Each `_read` method gives the field that has the rest of its name."""

    _moves: object
    _backdrop: Backdrop
    _seat: i64
    _hand: i64
    _laid: i64
    _wanted: i64
    _top: i64
    _last_seat: i64
    _events: i64

    @property
    def moves(self) -> Any:
        return self._moves

    @moves.setter
    def moves(self, moves: Any) -> None:
        self._moves = moves

    def _read_rules(self) -> object:
        return self._backdrop.ruleset.rules

    def _read_seat(self) -> object:
        return self._seat

    def _read_hand(self) -> object:
        return names_of(self._hand)

    def _read_leads(self) -> object:
        return not self._wanted

    def _read_laid(self) -> object:
        return names_of(self._laid)

    def _read_last_card(self) -> object:
        return _CARDS[lowest(self._top)] if self._laid else None

    def _read_last_seat(self) -> object:
        return self._last_seat if self._laid else None

    def _read_hand_sizes(self) -> object:
        hands = enumerate(self._backdrop.dealt)
        return {seat: count(dealt & ~self._laid) for seat, dealt in hands if dealt}

    def _read_chips(self) -> object:
        return tuple(self._backdrop.chips)

    def _read_pots(self) -> object:
        backdrop = self._backdrop
        pots = {card: backdrop.pots[at] for at, (card, _) in enumerate(backdrop.ruleset.stakes)}
        return pots | {KITTY: backdrop.kitty} if backdrop.ruleset.has_kitty else pots

    def _read_round(self) -> object:
        return self._backdrop.round

    def _read_dealer(self) -> object:
        return self._backdrop.dealer

    def _read_wanted(self) -> object:
        return names_of(self._wanted)

    def _read_history(self) -> object:
        return tuple(self._backdrop.chronicle.history[: self._events])


def look(sight: Sight, round_: Round, seat: i64, backdrop: Backdrop) -> None:
    """Fills a new sight."""
    hand = round_.hands[seat].cards
    moves: Any = names_of(round_.legal & hand)
    sight._moves = (*moves, PASS) if round_.may_pass and moves else moves
    sight._backdrop = backdrop
    sight._seat, sight._hand, sight._laid = seat, hand, round_.laid
    sight._wanted, sight._top, sight._last_seat = round_.wanted, round_.top, round_.last.seat
    sight._events = len(backdrop.chronicle.history)


class OnDemand:
    """Stands in for a field until it is first read, and from then on the turn has its own."""

    def __init__(self, name: str) -> None:
        self._name: Final = name
        self._read: Final[Any] = getattr(Sight, f"_read_{name}")

    def __get__(self, turn: Any, owner: Any) -> Any:
        if turn is None:
            return self
        value = self._read(turn)
        _set(turn, self._name, value)
        return value
