"""A game's log is a list of entries: rounds, played or scored, and the steps between them."""

from collections.abc import Sequence
from typing import Final

from nj_spec.cards import cards_in
from nj_spec.engine.chronicle import Chronicle
from nj_spec.engine.events import Laid, Passed, PublicEvent, Won
from nj_spec.engine.ledger import Ledger
from nj_spec.files.records.record import Move, Outcome, RecordedRound, Step


class Entry:
    def __init__(
        self,
        before: Ledger,
        chronicle: Chronicle,
        outcome: Outcome | None = None,
        step: Step | None = None,
    ) -> None:
        """A played round has neither an `outcome` nor a `step`."""
        self.before: Final = before
        self.chronicle: Final = chronicle
        self.outcome: Final = outcome
        self.step: Final = step
        self.dealer = before.dealer
        self.dealt: Sequence[int] = ()
        """By seat, as masks. Few rounds are ever asked for their cards' names."""

    def with_chronicle(self, chronicle: Chronicle) -> "Entry":
        copy = Entry(self.before, chronicle, self.outcome, self.step)
        copy.dealer, copy.dealt = self.dealer, self.dealt
        return copy

    @property
    def history(self) -> list[PublicEvent]:
        return self.chronicle.history

    @property
    def won(self) -> Won:
        return next(event for event in reversed(self.history) if isinstance(event, Won))

    @property
    def hands(self) -> dict[int, tuple[str, ...]]:
        return {seat: cards_in(cards) for seat, cards in enumerate(self.dealt) if cards}

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(
            Move(event.card, event.announced) if isinstance(event, Laid) else Move(None)
            for event in self.chronicle.events
            if isinstance(event, Laid | Passed)
        )

    def left(self, seat: int) -> tuple[str, ...]:
        laid = {move.card for move in self.moves}
        return tuple(card for card in cards_in(self.dealt[seat]) if card not in laid)

    def recorded(self) -> RecordedRound:
        """A record names the dealer only where the rules do not tell."""
        dealer = self.dealer if self.before.dealer_is_open else None
        return RecordedRound(self.hands, self.moves, dealer=dealer, outcome=self.outcome)
