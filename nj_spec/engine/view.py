"""What one seat knows of a round. Bots get this, and never the round itself."""

from typing import Final

from nj_spec.engine.masks import ALL_CARDS, count
from nj_spec.engine.native import i64
from nj_spec.engine.round import Round


class View:
    """It follows the round as that goes on."""

    def __init__(self, round_: Round, seat: i64) -> None:
        self._round: Final = round_
        self._own: Final = round_.hands[seat]
        self.ruleset: Final = round_.ruleset

    def seat(self) -> i64:
        return self._own.seat

    def sketch(self) -> Round:
        """On this seat's turn, a copy of the round where the unseen cards lie in pack order."""
        sketch, unseen = self._round.copy(), self.unseen()
        for hand in self._round.hands:
            if hand is not self._own:
                rest = unseen
                for _card in range(count(hand.cards)):
                    rest &= rest - 1
                sketch.suppose(hand.seat, unseen ^ rest)
                unseen = rest
        return sketch

    def hand(self) -> i64:
        return self._own.cards

    def legal(self) -> i64:
        """None unless it is this seat's turn."""
        return self._round.legal & self._own.cards

    def may_pass(self) -> bool:
        return self._round.turn is self._own and self._round.may_pass

    def wanted(self) -> i64:
        return self._round.wanted

    def laid_last(self) -> bool:
        return self._own is self._round.last

    def unseen(self) -> i64:
        """The cards in other hands or in the talon."""
        return self.ruleset.pack ^ self._round.laid ^ self._own.cards

    def hand_size(self, seat: i64) -> i64:
        return count(self._round.hands[seat].cards)

    def denied(self, seat: i64) -> i64:
        """The cards to which that seat has said "sans". One who held back looks the same."""
        return self._round.hands[seat].denied

    def pot(self, card: i64) -> i64:
        return self._round.ledger.box_of(card).chips

    def stake(self, card: i64) -> i64:
        return self._round.ledger.box_of(card).stake

    def opponents(self) -> i64:
        return len(self._round.ledger.playing) - 1

    def opponents_cards(self) -> i64:
        return count(self._round.in_hands() ^ self._own.cards)

    def fewest_cards(self) -> i64:
        """The size of the shortest hand among the opponents."""
        fewest = count(ALL_CARDS)
        for account in self._round.ledger.playing:
            cards = self.hand_size(account.seat)
            if account.seat != self._own.seat and cards < fewest:
                fewest = cards
        return fewest
