"""Watchers that keep what they are told, as events."""

from functools import lru_cache
from typing import Final

from nj_spec.cards import PACK, SUITS
from nj_spec.engine import events
from nj_spec.engine.events import Event, PublicEvent
from nj_spec.engine.masks import lowest
from nj_spec.engine.native import i64
from nj_spec.engine.watching import RunEnding, Watcher

# Making a frozen dataclass takes longer than a whole move, and the same few keep coming back.
_blocked: Final = lru_cache(None)(events.Blocked)
_run_ended: Final = lru_cache(None)(events.RunEnded)
_paid: Final = lru_cache(4096)(events.Paid)
_took: Final = lru_cache(4096)(events.Took)
_LAID: Final[dict[int, Event]] = {}
_SANS: Final[dict[int, PublicEvent]] = {}


class EventLog(Watcher):
    def __init__(self) -> None:
        self.wants_everything = True
        self.events: Final[list[Event]] = []

    def note(self, event: Event) -> None:
        self.events.append(event)

    def laid(self, seat: i64, card: i64, leads: bool, announced: bool) -> None:
        key = int(seat << 8 | card << 2 | i64(leads) << 1 | i64(announced))
        event = _LAID.get(key)
        if event is None:
            event = _LAID[key] = events.Laid(seat, PACK[card], leads, announced)
        self.note(event)

    def passed(self, seat: i64) -> None:
        self.events.append(events.Passed(seat))

    def blocked(self, rank: i64) -> None:
        self.note(_blocked(rank))

    def run_ended(self, seat: i64, cause: RunEnding) -> None:
        self.note(_run_ended(seat, cause))

    def took(self, seat: i64, box: i64, amount: i64, swept: bool) -> None:
        self.note(_took(seat, PACK[box], amount, swept))

    def forgot(self, seat: i64, box: i64, pot: i64, forfeits: bool) -> None:
        if forfeits:
            self.note(events.Forfeited(seat, PACK[box], pot))

    def paid_box(self, seat: i64, box: i64, amount: i64, due: i64, debt: str) -> None:
        self.note(_paid(seat, PACK[box], amount, due, debt))

    def paid_player(self, seat: i64, to: i64, amount: i64, due: i64, debt: str) -> None:
        self.note(_paid(seat, to, amount, due, debt))

    def won(self, seat: i64, grand_opera: bool) -> None:
        self.note(events.Won(seat, grand_opera))

    def ruined(self, seat: i64) -> None:
        self.note(events.Ruined(seat))


class Chronicle(EventLog):
    """Also keeps the `history` that the whole table sees, where a pass is one more "sans"."""

    def __init__(self) -> None:
        super().__init__()
        self.history: list[PublicEvent] = []
        """It only grows, so a length is enough to tell what it held at some moment."""

    def clear(self) -> None:
        self.events.clear()
        self.history = []

    def copy(self) -> "Chronicle":
        copy = Chronicle()
        copy.events.extend(self.events)
        copy.history.extend(self.history)
        return copy

    def note(self, event: Event) -> None:
        self.events.append(event)
        self.history.append(event)

    def denied(self, seat: i64, wanted: i64) -> None:
        key = int(wanted << 6 | seat)
        event = _SANS.get(key)
        if event is None:
            card = lowest(wanted)
            suit = None if wanted & (wanted - 1) else SUITS[card & 3]
            event = _SANS[key] = events.Sans(seat, card >> 2, suit)
        self.history.append(event)
