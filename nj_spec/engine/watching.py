"""How the engine tells what happens. The rules never depend on who is watching."""

from typing import Final, Literal

from nj_spec.cards import PACK
from nj_spec.engine import events
from nj_spec.engine.native import i64

RunEnding = Literal["king", "stop", "blocked"]


class Watcher:
    """Takes no notice. Calls are far cheaper than events, so simulations override a few."""

    def __init__(self) -> None:
        self.wants_everything = False
        """Cards laid and payments are so many that they are told only on request."""

    def laid(self, seat: i64, card: i64, leads: bool, announced: bool) -> None:
        pass

    def passed(self, seat: i64) -> None:
        pass

    def blocked(self, rank: i64) -> None:
        pass

    def run_ended(self, seat: i64, cause: RunEnding) -> None:
        pass

    def took(self, seat: i64, box: i64, amount: i64, swept: bool) -> None:
        pass

    def forgot(self, seat: i64, box: i64, pot: i64, forfeits: bool) -> None:
        pass

    def paid_box(self, seat: i64, box: i64, amount: i64, due: i64, debt: str) -> None:
        pass

    def paid_player(self, seat: i64, to: i64, amount: i64, due: i64, debt: str) -> None:
        pass

    def won(self, seat: i64, grand_opera: bool) -> None:
        pass

    def ruined(self, seat: i64) -> None:
        pass


class EventLog(Watcher):
    def __init__(self) -> None:
        self.wants_everything = True
        self.events: Final[list[events.Event]] = []

    def laid(self, seat: i64, card: i64, leads: bool, announced: bool) -> None:
        self.events.append(events.Laid(seat, PACK[card], leads, announced))

    def passed(self, seat: i64) -> None:
        self.events.append(events.Passed(seat))

    def blocked(self, rank: i64) -> None:
        self.events.append(events.Blocked(rank))

    def run_ended(self, seat: i64, cause: RunEnding) -> None:
        self.events.append(events.RunEnded(seat, cause))

    def took(self, seat: i64, box: i64, amount: i64, swept: bool) -> None:
        self.events.append(events.Took(seat, PACK[box], amount, swept))

    def forgot(self, seat: i64, box: i64, pot: i64, forfeits: bool) -> None:
        if forfeits:
            self.events.append(events.Forfeited(seat, PACK[box], pot))

    def paid_box(self, seat: i64, box: i64, amount: i64, due: i64, debt: str) -> None:
        self.events.append(events.Paid(seat, PACK[box], amount, due, debt))

    def paid_player(self, seat: i64, to: i64, amount: i64, due: i64, debt: str) -> None:
        self.events.append(events.Paid(seat, to, amount, due, debt))

    def won(self, seat: i64, grand_opera: bool) -> None:
        self.events.append(events.Won(seat, grand_opera))

    def ruined(self, seat: i64) -> None:
        self.events.append(events.Ruined(seat))
