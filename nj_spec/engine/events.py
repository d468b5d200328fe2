"""What happens in a round, told to whoever listens. Players are seat numbers, from 0."""

from dataclasses import dataclass
from typing import Literal

Cause = Literal["king", "stop", "blocked", "joker"]


class _MayBeWild:
    stands_for: int | None = None
    """For a wild card laid in place of the one wanted, that rank (0 for the ace).

    It is no field of `Laid`, since programs unpack those.
    """


@dataclass(frozen=True)
class Laid(_MayBeWild):
    __match_args__ = ("seat", "card", "leads", "announced", "stands_for")

    seat: int
    card: str
    leads: bool
    announced: bool

    @classmethod
    def wild(cls, seat: int, card: str, announced: bool, rank: int) -> "Laid":
        event = cls(seat, card, False, announced)
        vars(event).update(stands_for=rank)
        return event


@dataclass(frozen=True)
class Passed:
    """A player declined a card that they could have laid."""

    seat: int


@dataclass(frozen=True)
class Sans:
    """A player was asked for a rank (0 for the ace) and did not lay it, held or not."""

    seat: int
    rank: int
    suit: str | None
    """Only where a run stays in its suit."""


@dataclass(frozen=True)
class Blocked:
    """Nobody laid the wanted rank (0 for the ace)."""

    rank: int


@dataclass(frozen=True)
class RunEnded:
    seat: int
    cause: Cause


@dataclass(frozen=True)
class Took:
    """A player emptied a box, with its card or by a Grand Opéra's sweep."""

    seat: int
    box: str
    amount: int
    swept: bool

    @property
    def payer(self) -> str:
        return self.box

    @property
    def payee(self) -> int:
        return self.seat

    @property
    def due(self) -> int:
        return self.amount

    @property
    def debt(self) -> str:
        return "sweep" if self.swept else "took"


@dataclass(frozen=True)
class Forfeited:
    """A claim was not announced, and its pot stays on the board."""

    seat: int
    box: str
    pot: int


@dataclass(frozen=True)
class Paid:
    """Chips went to a pot (its card, or "kitty") or to a seat. `amount` may be under `due`."""

    seat: int
    to: str | int
    amount: int
    due: int
    debt: str
    """The key of its payment, such as "stake", "hand" or "held"; or "forfeit"."""

    @property
    def payer(self) -> int:
        return self.seat

    @property
    def payee(self) -> str | int:
        return self.to


@dataclass(frozen=True)
class Drawn:
    """Chips left a box or the kitty, for another reason than a claim or a sweep."""

    box: str
    to: str | int
    amount: int
    due: int
    debt: str

    @property
    def payer(self) -> str:
        return self.box

    @property
    def payee(self) -> str | int:
        return self.to


@dataclass(frozen=True)
class Won:
    seat: int
    grand_opera: bool


@dataclass(frozen=True)
class Ruined:
    seat: int


Transfer = Paid | Took | Drawn
"""Chips move. Each has a `payer`, a `payee`, an `amount`, what was `due`, and a `debt`."""
Event = Laid | Passed | Blocked | RunEnded | Transfer | Forfeited | Won | Ruined
PublicEvent = Event | Sans
"""What a history holds. There, a `Sans` stands in place of each `Passed`."""


def transfer(payer: str | int, payee: str | int, amount: int, due: int, debt: str) -> Transfer:
    if isinstance(payer, int):
        return Paid(payer, payee, amount, due, debt)
    if isinstance(payee, int) and debt in ("took", "sweep"):
        return Took(payee, payer, amount, debt == "sweep")
    return Drawn(payer, payee, amount, due, debt)
