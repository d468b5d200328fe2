"""A seat's view in plain terms, for people's own bots and programs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from nj_spec.cards import cards_in
from nj_spec.engine.events import PublicEvent
from nj_spec.engine.round import Round
from nj_spec.files.records import record
from nj_spec.game.sight import OnDemand, Sight
from nj_spec.rules.resolved import Rules


@dataclass(frozen=True)
class Turn(Sight):
    """All that one player can see. Seats count from 0, and cards are like `7D`."""

    rules: Rules
    seat: int
    hand: tuple[str, ...]
    moves: tuple[str, ...] = field()
    """The legal cards, lowest first, then "pass" if allowed. None out of turn."""
    leads: bool
    """Whether the move starts a run."""
    laid: tuple[str, ...]
    """The cards laid so far in this round, lowest first."""
    last_card: str | None
    last_seat: int | None
    """The card laid last and who laid it; None before the round's first card."""
    hand_sizes: Mapping[int, int]
    """For each seat still in the game."""
    chips: tuple[int, ...]
    pots: Mapping[str, int]
    round: int = 1
    dealer: int = 0
    wanted: tuple[str, ...] = ()
    """The cards that would continue the run, whoever holds them."""
    history: tuple[PublicEvent, ...] = ()
    """What the whole table has seen and heard in this round, from the stakes on."""

    @property
    def __dict__(self) -> dict[str, Any]:  # type: ignore[override]
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), tuple(vars(self).values())

    def __setstate__(self, state: dict[str, Any]) -> None:
        """For the pickles of earlier releases."""
        Turn.__init__(self, **state)


def _set(turn: Turn, name: str, value: object, _refuse: Any = Turn.__setattr__) -> None:
    """Its fields are frozen, and its `Sight` is not."""
    (object.__setattr__ if name.startswith("_") else _refuse)(turn, name, value)


Turn.__setattr__ = _set  # type: ignore[assignment, method-assign]
for _field in fields(Turn):
    if _field.name != "moves":
        setattr(Turn, _field.name, OnDemand(_field.name))


UserBot = Callable[[Turn], str]


def legal_moves(round_: Round) -> tuple[str, ...]:
    return cards_in(round_.legal) + (record.PASS,) * round_.may_pass


def seats_in(seats: int) -> tuple[int, ...]:
    return tuple(seat for seat in range(seats.bit_length()) if seats >> seat & 1)
