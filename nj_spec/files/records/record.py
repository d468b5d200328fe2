"""What a record holds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from nj_spec.language import example_names
from nj_spec.problems import Place, Problem
from nj_spec.rules.variant import Variant

PASS = "pass"
FATES = ("took", "forgot", "held")
"""What a scored round can say of a board card."""
MOST_PEOPLE = 40
"""In one game, all told. The ledger keeps sets of seats as the bits of one number."""

Hand = tuple[str, ...] | int
"""Its cards, or what they are worth."""
StepKind = Literal["join", "leave", "rebuy", "forfeit"]


@dataclass(frozen=True, slots=True)
class Move:
    card: str | None
    """None for a pass."""
    announced: bool = True
    place: Place | None = field(default=None, compare=False)

    def __str__(self) -> str:
        return PASS if self.card is None else self.card + "?" * (not self.announced)


@dataclass(frozen=True)
class Outcome:
    """How a round came out. Players are seats."""

    winner: int
    left: Mapping[int, Hand]
    took: Mapping[str, int] = field(default_factory=dict)
    forgot: Mapping[str, int] = field(default_factory=dict)
    held: Mapping[str, int] = field(default_factory=dict)
    runs: Mapping[int, int] = field(default_factory=dict)
    grand_opera: bool = False
    payments: tuple[tuple[str, int], ...] = ()
    """Those that a table must note: each one's key and player, in the order in which they fell."""

    def cards_of(self, seat: int) -> tuple[str, ...]:
        """Those known to be left in a hand."""
        hand = self.left.get(seat, 0)
        held = tuple(card for card, holder in self.held.items() if holder == seat)
        return held if isinstance(hand, int) else hand

    def known_to_have_laid(self) -> list[int]:
        enders = (seat for seat, runs in self.runs.items() if runs)
        return [*self.took.values(), *self.forgot.values(), *enders]

    def known_cards(self) -> set[str]:
        in_hands = (card for seat in self.left for card in self.cards_of(seat))
        return {*self.took, *self.forgot, *self.held, *in_hands}


@dataclass(frozen=True)
class Step:
    """What a table agrees on between two rounds."""

    kind: StepKind
    seat: int
    chips: int | None = None
    to: tuple[int, ...] = ()
    box: str | None = None
    """A forfeit goes to each of some players, or to a box."""
    place: Place | None = field(default=None, compare=False)


@dataclass(frozen=True)
class RecordedRound:
    hands: Mapping[int, tuple[str, ...]]
    """By seat."""
    moves: tuple[Move, ...]
    places: Mapping[Any, Place] = field(default_factory=dict, compare=False)
    """Of each seat's hand, and of "hands", "moves" and "dealer"; or of a scored round's entries."""
    dealer: int | None = None
    """Its seat, if the round names one."""
    outcome: Outcome | None = None
    """A scored round has this, and neither hands nor moves."""


@dataclass(frozen=True)
class Record:
    variant: Variant
    players: tuple[str, ...]
    """In playing order, with those who join later."""
    dealer: int
    rounds: tuple[RecordedRound, ...]
    chips: Mapping[int, int] = field(default_factory=dict)
    pots: Mapping[str, int] = field(default_factory=dict)
    ended: bool = False
    places: Mapping[Any, Place] = field(default_factory=dict, compare=False)
    """Of "players", of each seat's chips and of each pot."""
    warnings: tuple[Problem, ...] = field(default=(), compare=False)
    steps: Mapping[int, tuple[Step, ...]] = field(default_factory=dict)
    """By how many rounds come before them."""
    newcomers: frozenset[int] = frozenset()
    """The seats that are empty until someone joins."""
    scored_under: Variant | None = None
    """Its own variant, if it has scored rounds and is read under other rules."""

    @classmethod
    def start(cls, variant: Variant, size: int) -> "Record":
        """With no round yet, and example names. The last seat deals."""
        return cls(variant, example_names(size), size - 1, ())

    @property
    def starters(self) -> list[int]:
        return [seat for seat in range(len(self.players)) if seat not in self.newcomers]
