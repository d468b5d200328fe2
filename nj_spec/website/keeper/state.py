"""Where a game stands, and what its rules still need to be told of the round being entered."""

from dataclasses import replace
from functools import cached_property

from nj_spec.cards import in_order
from nj_spec.engine.chronicle import Chronicle
from nj_spec.engine.events import Event
from nj_spec.engine.ledger import Ledger
from nj_spec.game.replay import RoundResult, StepResult, result_of
from nj_spec.game.scored.outcomes import (
    Fault,
    can_be_theirs,
    faults,
    most_cards_left,
    open_and_claim,
    opera_obstacle,
    prices,
)
from nj_spec.game.scored.scorebook import Entries, Scorebook
from nj_spec.game.turn import seats_in
from nj_spec.rules.payments import Payment
from nj_spec.website.keeper.stored import At


class State:
    """For a book whose players are named. During a correction, it stands before that round."""

    def __init__(self, book: Scorebook) -> None:
        self.book, self.rules, self.names = book, book.variant.rules, book.names
        self.table, self.obstacle = book.table()
        self.ledger = self.table.ledger
        self.entries = len(self.table.log)
        """How many of the book's hold."""
        self.playing = list(seats_in(self.ledger.staying()))
        self.awaited, self.gone = seats_in(self.ledger.awaited), seats_in(self.ledger.gone)
        self.ruined = seats_in(self.ledger.ruined | self.ledger.eliminated)
        self.draft = book.draft.among(self.playing)
        self.outcome = self.draft.outcome
        if self.ledger.dealer_is_open and self.draft.dealer is not None:
            self.ledger.name_dealer(self.draft.dealer)
        self.correcting = book.correcting is not None
        self.over = not self.correcting and self.table.over
        self.number = self.ledger.rounds + 1

    def result(self, entry: int) -> RoundResult | StepResult:
        return result_of(self.table, entry)

    def is_round(self, entry: int) -> bool:
        return self.table.log[entry].step is None

    @property
    def left_out(self) -> Entries:
        """Those that no longer hold, then those that were cut off."""
        return self.book.entries[self.entries :] + self.book.set_aside

    @property
    def on_table(self) -> Ledger:
        """The chips as they lie now."""
        return self.ledger if self.over or self.obstacle or self.lacks_dealer else self.under_way

    def final_chips(self) -> dict[int, int]:
        """Best first, with each share of what is left."""
        chips, shares = self.ledger.chips(), self.table.leftover()
        return {seat: chips[seat] + shares.get(seat, 0) for seat in self.table.ranking()}

    def fair_start(self) -> int:
        """For a latecomer: what the others have, on average."""
        chips = [self.ledger.accounts[seat].chips for seat in self.playing or [0]]
        return max(self.ledger.least_to_play(), round(sum(chips) / len(chips)))

    @cached_property
    def under_way(self) -> Ledger:
        """With the round's stakes and claims so far."""
        ledger = self.ledger.copy()
        open_and_claim(ledger, self.outcome)
        return ledger

    def last_payment(self) -> list[Event]:
        """What the last one noted has moved. One that closes the round has yet to."""
        ledger, chronicle = self.ledger.copy(), Chronicle()
        open_and_claim(ledger, replace(self.outcome, payments=self.outcome.payments[:-1]))
        ledger.tell(chronicle)
        ledger.note(*self.outcome.payments[-1])
        return chronicle.events

    def may_owe(self, payment: Payment, seat: int) -> bool:
        """Whether it can be noted for this player, once more."""
        outcome = self.outcome
        if self.draft.winner is None:
            # Whoever is noted as going out is the winner to come, and else anyone may be.
            going_out = [each.note for each in self.rules.noted_payments if each.when == "goes-out"]
            hoping = [seat] * (payment.when == "goes-out")
            winners = [s for key, s in outcome.payments if key in going_out] + hoping
            outcome = replace(outcome, winner=next(iter(winners), outcome.winner))
        twice = payment.stage == "closing" and (payment.note, seat) in outcome.payments
        return not twice and can_be_theirs(payment, outcome, seat)

    @property
    def lacks_dealer(self) -> bool:
        return self.ledger.dealer_is_open and self.draft.dealer is None

    @property
    def may_be_opera(self) -> bool:
        known = self.draft.winner is not None
        return known and not opera_obstacle(self.ledger, self.outcome, self.names)

    @property
    def losers(self) -> list[int]:
        return [seat for seat in self.playing if seat != self.draft.winner]

    def next_question(self) -> At | None:
        """None once the round is whole."""
        if self.lacks_dealer:
            return {"screen": "dealer"}
        if self.draft.winner is None:
            return {"screen": "winner"}
        missing = (seat for seat in self.losers if seat not in self.draft.left)
        return next(({"screen": "hand", "seat": seat} for seat in missing), None)

    def faults(self) -> list[Fault]:
        return faults(self.ledger, self.outcome, self.names)

    @cached_property
    def prices(self) -> dict[str, int]:
        return prices(self.ledger.ruleset, self.outcome.grand_opera)

    @cached_property
    def unit_price(self) -> int | None:
        """What every card off the board costs, if they all cost the same."""
        found = {price for card, price in self.prices.items() if card not in self.rules.stakes}
        return found.pop() if len(found) == 1 else None

    def forms(self) -> tuple[str, str]:
        """The ways to enter a hand, the quickest first."""
        if self.unit_price is not None:
            return "count", "cards"
        # Nobody adds up a hand that may hide a card with a price of its own.
        odd = set(self.rules.scoring_overrides) - set(self.rules.stakes)
        return ("cards", "total") if odd else ("total", "cards")

    def free_cards(self, seat: int) -> list[str]:
        """Those that nothing places elsewhere than in this hand."""
        taken = self.outcome.known_cards() - set(self.outcome.cards_of(seat))
        return [card for card in self.rules.pack if card not in taken]

    def holdable(self, seat: int, form: str) -> list[str]:
        """The cards to ask about, when a hand is not given by its cards."""
        sought, free = self.rules.cards_sought(self.outcome.grand_opera), self.free_cards(seat)
        return [
            card
            for card in self._nameable
            if card in free
            and (card in sought or (form == "count" and self.prices[card] != self.unit_price))
        ]

    @cached_property
    def _nameable(self) -> list[str]:
        """The cards that can be noted beside a hand's number."""
        sought = in_order(self.rules.cards_sought(self.outcome.grand_opera))
        return list(dict.fromkeys((*self.rules.stakes, *sought)))

    def held_by(self, seat: int) -> tuple[str, ...]:
        return in_order(card for card in self.outcome.cards_of(seat) if card in self._nameable)

    def counts(self, seat: int) -> dict[int, int]:
        """Each number of cards that a hand can have, with what it is then worth."""
        held, most = self.held_by(seat), most_cards_left(self.ledger, self.outcome, seat)
        untouched = self.outcome.grand_opera and self.ledger.ruleset.opera_alone
        sure, unit = sum(self.prices[card] for card in held), self.unit_price or 0
        fewest = most if untouched else max(1, len(held))
        return {n: sure + (n - len(held)) * unit for n in range(fewest, most + 1)}

    def count(self, seat: int) -> int | None:
        """How many cards the hand has, if that is known."""
        hand = self.draft.left.get(seat)
        if isinstance(hand, tuple):
            return len(hand)
        counts = self.counts(seat).items() if self.unit_price else ()
        return next((count for count, worth in counts if worth == hand), None)

    def worth(self, at: At) -> int:
        """Of what has been entered so far on a hand's screen."""
        if at["form"] == "cards":
            return sum(self.prices.get(card, 0) for card in at["cards"])
        return sum(int(term or 0) for term in at["digits"].split("+"))

    def scale_changes(self, grand_opera: bool) -> bool:
        return prices(self.ledger.ruleset, grand_opera) != self.prices
