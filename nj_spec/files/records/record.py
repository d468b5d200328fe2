"""What a record holds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from nj_spec.problems import Place, Problem
from nj_spec.rules.variant import Variant

PASS = "pass"


@dataclass(frozen=True, slots=True)
class Move:
    card: str | None
    """None for a pass."""
    announced: bool = True
    place: Place | None = field(default=None, compare=False)

    def __str__(self) -> str:
        return PASS if self.card is None else self.card + "?" * (not self.announced)


@dataclass(frozen=True)
class RecordedRound:
    hands: Mapping[int, tuple[str, ...]]
    """By seat."""
    moves: tuple[Move, ...]
    places: Mapping[Any, Place] = field(default_factory=dict, compare=False)
    """Of each seat's hand, and of "hands", "moves" and "dealer"."""
    dealer: int | None = None
    """Its seat, if the round names one."""


@dataclass(frozen=True)
class Record:
    variant: Variant
    players: tuple[str, ...]
    dealer: int
    rounds: tuple[RecordedRound, ...]
    chips: Mapping[int, int] = field(default_factory=dict)
    pots: Mapping[str, int] = field(default_factory=dict)
    ended: bool = False
    places: Mapping[Any, Place] = field(default_factory=dict, compare=False)
    """Of "players", of each seat's chips and of each pot."""
    warnings: tuple[Problem, ...] = field(default=(), compare=False)
