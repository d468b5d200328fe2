"""A `Payment`, compiled into the numbers that the ledger reads."""

from typing import Final

from nj_spec.cards import INDEX, mask_of
from nj_spec.engine.masks import bit
from nj_spec.engine.native import i64
from nj_spec.engine.purses import Box, Purse
from nj_spec.rules.payments import Payment

# A party is one of these, or else a board card.
PLAYER: Final[i64] = -1
BOX: Final[i64] = -2
WINNER: Final[i64] = -3
DEALER: Final[i64] = -4
KITTY: Final[i64] = -5
OPPONENTS: Final[i64] = -6
EVERYONE: Final[i64] = -7
_PARTIES: Final = ("player", "box", "winner", "dealer", "kitty", "opponents", "everyone")

# The moments that share a list with others. Any other is 0.
DEALS: Final[i64] = 1
GOES_OUT: Final[i64] = 2
LEFT_WITH: Final[i64] = 3
LAID_NOTHING: Final[i64] = 4
_MOMENTS: Final = ("deals", "goes-out", "left-with", "laid-nothing")

ANY_ROW: Final[i64] = -1

_STAKE: Final[i64] = 1
_HAND: Final[i64] = 2
_ALL: Final[i64] = 3
_POT: Final[i64] = 4
_UNFINED: Final[i64] = 5
_AMOUNTS: Final = ("stake", "hand", "all", "pot", "unfined")


class Due:
    def __init__(self, payment: Payment, number: i64, board: tuple[str, ...], tab: i64) -> None:
        self.tab: Final = tab
        """Its place among the ledger's tabs, or -1."""
        self.key: Final = payment.key
        self.mask: Final = bit(number)
        self.when: Final = _code(payment.when, _MOMENTS)
        self.closes: Final = payment.stage == "closing"
        self.payer: Final = _party(payment.payer)
        self.payee: Final = _party(payment.payee)
        self.is_shared: Final = min(self.payer, self.payee) <= OPPONENTS
        self.by_box: Final = BOX in (self.payer, self.payee) or payment.chips in ("pot", "stake")
        self.takes_pot: Final = self.payer == BOX and payment.cards == board and not payment.rule
        self.cards: Final[i64] = mask_of(payment.cards)
        self.in_board_order: Final = payment.cards == board
        self.is_stakes: Final = payment.key == "stake"
        self.after: Final[i64] = mask_of(payment.after)
        self.rows: Final = bit(payment.in_a_row) if payment.in_a_row else ANY_ROW
        """As bits, the places that a card may have among its player's cards in a row."""
        self.told_if_empty: Final = payment.told_if_empty
        self._amount: Final = _code(payment.chips, _AMOUNTS)
        self._times: Final[i64] = payment.chips if isinstance(payment.chips, int) else payment.times

    def amount(self, payer: Purse, box: Box) -> i64:
        if not self._amount:
            return self._times
        if self._amount == _HAND:
            return payer.hand_cost
        if self._amount == _ALL:
            return payer.chips
        if self._amount == _UNFINED:
            return box.unfined
        return self.for_box(box.chips, box.stake)

    def for_box(self, pot: i64, stake: i64) -> i64:
        """For an amount that depends on no more than this."""
        if self._amount == _STAKE:
            return self._times * stake
        return self._times * pot if self._amount == _POT else self._times


def _code(word: object, words: tuple[str, ...]) -> i64:
    return words.index(word) + 1 if word in words else 0


def _party(word: str) -> i64:
    return -_code(word, _PARTIES) or i64(INDEX[word])
