"""Keeps what happens in one round, as events."""

from functools import lru_cache
from typing import Any, Final

from nj_spec.cards import CARDS, SUITS
from nj_spec.engine import events
from nj_spec.engine.events import Event, PublicEvent
from nj_spec.engine.masks import lowest
from nj_spec.engine.native import i64
from nj_spec.engine.purses import Purse

# Making a frozen dataclass takes longer than a whole move, and the same few keep coming back.
_blocked: Final = lru_cache(None)(events.Blocked)
_run_ended: Final = lru_cache(None)(events.RunEnded)
_transfer: Final[Any] = lru_cache(4096)(events.transfer)
_LAID: Final[dict[int, Event]] = {}
_SANS: Final[dict[int, PublicEvent]] = {}


class Chronicle:
    def __init__(self, keeps_balances: bool = False) -> None:
        self.events: Final[list[Event]] = []
        self.history: Final[list[PublicEvent]] = []
        """What the whole table sees, where a pass is one more "sans". It only grows, so a length
        is enough to tell what it held at some moment."""
        self.balances: Final[list[dict[Any, int]]] = []
        """If they are kept: what its payer and its payee hold after each transfer."""
        self._keeps_balances: Final = keeps_balances

    def copy(self) -> "Chronicle":
        copy = Chronicle(self._keeps_balances)
        copy.events.extend(self.events)
        copy.history.extend(self.history)
        copy.balances.extend(self.balances)
        return copy

    def note(self, event: Event) -> None:
        self.events.append(event)
        self.history.append(event)

    def laid(self, seat: i64, card: i64, wanted: i64, announced: bool) -> None:
        """`card` is a set of one."""
        number, leads = lowest(card), not wanted
        if not leads and not card & wanted:
            self.note(events.Laid(seat, CARDS[number], False, announced, lowest(wanted) >> 2))
            return
        key = int(seat << 8 | number << 2 | i64(leads) << 1 | i64(announced))
        event = _LAID.get(key)
        if event is None:
            event = _LAID[key] = events.Laid(seat, CARDS[number], leads, announced)
        self.note(event)

    def passed(self, seat: i64) -> None:
        self.events.append(events.Passed(seat))

    def denied(self, seat: i64, wanted: i64) -> None:
        key = int(wanted << 6 | seat)
        event = _SANS.get(key)
        if event is None:
            card = lowest(wanted)
            suit = None if wanted & (wanted - 1) else SUITS[card & 3]
            event = _SANS[key] = events.Sans(seat, card >> 2, suit)
        self.history.append(event)

    def blocked(self, rank: i64) -> None:
        self.note(_blocked(rank))

    def run_ended(self, seat: i64, cause: str) -> None:
        self.note(_run_ended(seat, cause))

    def moved(self, payer: Purse, payee: Purse, amount: i64, due: i64, debt: str) -> None:
        self.note(_transfer(payer.name, payee.name, amount, due, debt))
        if self._keeps_balances:
            self.balances.append({payer.name: payer.chips, payee.name: payee.chips})
