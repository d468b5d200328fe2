"""How the engine tells what happens. The rules never depend on who is watching."""

from typing import Final, Literal

from nj_spec.engine.native import i64

RunEnding = Literal["king", "stop", "blocked"]


class Watcher:
    """Takes no notice. Calls are far cheaper than events, so simulations override a few."""

    def __init__(self) -> None:
        self.wants_everything = False
        """Cards laid, payments and each "sans" are so many that they are told only on request."""

    def laid(self, seat: i64, card: i64, leads: bool, announced: bool) -> None:
        pass

    def passed(self, seat: i64) -> None:
        pass

    def denied(self, seat: i64, wanted: i64) -> None:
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


class Both(Watcher):
    def __init__(self, one: Watcher, other: Watcher) -> None:
        self.wants_everything = one.wants_everything or other.wants_everything
        self._one: Final = one
        self._other: Final = other

    def laid(self, seat: i64, card: i64, leads: bool, announced: bool) -> None:
        self._one.laid(seat, card, leads, announced)
        self._other.laid(seat, card, leads, announced)

    def passed(self, seat: i64) -> None:
        self._one.passed(seat)
        self._other.passed(seat)

    def denied(self, seat: i64, wanted: i64) -> None:
        self._one.denied(seat, wanted)
        self._other.denied(seat, wanted)

    def blocked(self, rank: i64) -> None:
        self._one.blocked(rank)
        self._other.blocked(rank)

    def run_ended(self, seat: i64, cause: RunEnding) -> None:
        self._one.run_ended(seat, cause)
        self._other.run_ended(seat, cause)

    def took(self, seat: i64, box: i64, amount: i64, swept: bool) -> None:
        self._one.took(seat, box, amount, swept)
        self._other.took(seat, box, amount, swept)

    def forgot(self, seat: i64, box: i64, pot: i64, forfeits: bool) -> None:
        self._one.forgot(seat, box, pot, forfeits)
        self._other.forgot(seat, box, pot, forfeits)

    def paid_box(self, seat: i64, box: i64, amount: i64, due: i64, debt: str) -> None:
        self._one.paid_box(seat, box, amount, due, debt)
        self._other.paid_box(seat, box, amount, due, debt)

    def paid_player(self, seat: i64, to: i64, amount: i64, due: i64, debt: str) -> None:
        self._one.paid_player(seat, to, amount, due, debt)
        self._other.paid_player(seat, to, amount, due, debt)

    def won(self, seat: i64, grand_opera: bool) -> None:
        self._one.won(seat, grand_opera)
        self._other.won(seat, grand_opera)

    def ruined(self, seat: i64) -> None:
        self._one.ruined(seat)
        self._other.ruined(seat)
