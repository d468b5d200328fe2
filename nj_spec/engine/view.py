"""What the player whose turn it is can see. Bots get this, and never the round itself."""

from typing import Final

from nj_spec.engine.masks import ALL_CARDS, count
from nj_spec.engine.native import i64
from nj_spec.engine.round import Round


class View:
    def __init__(self, round_: Round) -> None:
        self._round: Final = round_
        self.ruleset: Final = round_.ruleset

    def hand(self) -> i64:
        return self._round.player.hand

    def legal(self) -> i64:
        return self._round.legal

    def wanted(self) -> i64:
        return self._round.wanted

    def may_pass(self) -> bool:
        return self._round.may_pass

    def laid_last(self) -> bool:
        return self._round.player is self._round.last_player

    def unseen(self) -> i64:
        """The cards in other hands or in the talon."""
        return ALL_CARDS ^ self._round.laid ^ self._round.player.hand

    def pot(self, card: i64) -> i64:
        return self._round.table.box_of(card).pot

    def stake(self, card: i64) -> i64:
        return self._round.table.box_of(card).stake

    def opponents(self) -> i64:
        return len(self._round.table.players) - 1

    def opponents_cards(self) -> i64:
        cards: i64 = 0
        for player in self._round.table.players:
            cards += count(player.hand)
        return cards - count(self.hand())

    def fewest_cards(self) -> i64:
        """The size of the shortest hand among the opponents."""
        fewest: i64 = 52
        for player in self._round.table.players:
            cards = count(player.hand)
            if player is not self._round.player and cards < fewest:
                fewest = cards
        return fewest
