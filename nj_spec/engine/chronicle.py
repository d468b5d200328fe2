"""Keeps what happens in one round, as events."""

from functools import lru_cache
from typing import Any, Final, get_args

from nj_spec.cards import CARDS, RANKS, SUITS
from nj_spec.engine import events
from nj_spec.engine.events import Event, PublicEvent
from nj_spec.engine.masks import lowest
from nj_spec.engine.native import i64
from nj_spec.engine.purses import Purse
from nj_spec.engine.ruleset import Ruleset

_SEATS: Final = 12

# Making a frozen dataclass takes longer than a whole move, and the same few keep coming back.
_BLOCKED: Final[list[Event]] = [events.Blocked(rank) for rank in range(len(RANKS))]
_RUN_ENDED: Final[dict[str, list[Event]]] = {
    cause: [events.RunEnded(seat, cause) for seat in range(_SEATS)]
    for cause in get_args(events.Cause)
}
_transfer: Final[Any] = lru_cache(4096)(events.transfer)
# By seat, card and two flags.
_LAID: Final[list[Event | None]] = [None] * (_SEATS << 8)
_SANS: Final[list[PublicEvent | None]] = [None] * (_SEATS << 8)


def _staking(ruleset: Ruleset, seat: int, debt: str) -> list[Event]:
    return [events.Paid(seat, card, stake, stake, debt) for card, stake in ruleset.stakes]


_stakes: Final[Any] = lru_cache(256)(_staking)


class Chronicle:
    def __init__(self, keeps_balances: bool = False) -> None:
        self.events: Final[list[Event]] = []
        self.history: Final[list[PublicEvent]] = []
        """What the whole table sees, where a pass is one more "sans". It only grows, so a length
        is enough to tell what it held at some moment."""
        self.balances: Final[list[dict[Any, int]]] = []
        """If they are kept: what its payer and its payee hold after each transfer."""
        self.keeps_balances: Final = keeps_balances
        self.changes: i64 = 0
        """It grows at any event but those of card play."""

    def copy(self) -> "Chronicle":
        copy = Chronicle(self.keeps_balances)
        copy.events.extend(self.events)
        copy.history.extend(self.history)
        copy.balances.extend(self.balances)
        return copy

    def note(self, event: Event) -> None:
        self.changes += 1
        self._add(event)

    def _add(self, event: Event) -> None:
        self.events.append(event)
        self.history.append(event)

    def laid(self, seat: i64, card: i64, wanted: i64, announced: bool) -> None:
        """`card` is a set of one."""
        number, leads = lowest(card), not wanted
        if not leads and not card & wanted:
            self._add(events.Laid.wild(seat, CARDS[number], announced, lowest(wanted) >> 2))
            return
        key = seat << 8 | number << 2 | i64(leads) << 1 | i64(announced)
        event = _LAID[key]
        if event is None:
            event = _LAID[key] = events.Laid(seat, CARDS[number], leads, announced)
        self._add(event)

    def passed(self, seat: i64) -> None:
        self.events.append(events.Passed(seat))

    def denied(self, seat: i64, wanted: i64) -> None:
        card, any_suit = lowest(wanted), wanted & (wanted - 1) != 0
        key = seat << 8 | card << 2 | i64(any_suit)
        event = _SANS[key]
        if event is None:
            event = _SANS[key] = events.Sans(seat, card >> 2, None if any_suit else SUITS[card & 3])
        self.history.append(event)

    def blocked(self, rank: i64) -> None:
        self._add(_BLOCKED[rank])

    def run_ended(self, seat: i64, cause: str) -> None:
        self._add(_RUN_ENDED[cause][seat])

    def staked(self, ruleset: Ruleset, seat: i64, debt: str) -> None:
        """Every stake, in full."""
        for event in _stakes(ruleset, seat, debt):
            self.note(event)

    def moved(self, payer: Purse, payee: Purse, amount: i64, due: i64, debt: str) -> None:
        self.note(_transfer(payer.name, payee.name, amount, due, debt))
        if self.keeps_balances:
            self.balances.append({payer.name: payer.chips, payee.name: payee.chips})
