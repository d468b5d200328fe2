"""The players, the boxes, and every way in which chips move between them."""

from typing import Final

from nj_spec.cards import PACK
from nj_spec.engine.events import Debt, Event, Paid, Took
from nj_spec.engine.faults import AmountError
from nj_spec.engine.masks import bit
from nj_spec.engine.native import i64
from nj_spec.engine.ruleset import Ruleset

MOST_CHIPS: Final[i64] = 1_000_000_000_000_000

# Things that a round can see happen, as bits of `Table.seen`.
SAW_BLOCK: Final[i64] = 1
SAW_KING: Final[i64] = 2
SAW_STOP: Final[i64] = 4
SAW_PASS: Final[i64] = 8
SAW_BONUS: Final[i64] = 16
SAW_FORGOTTEN: Final[i64] = 32
SAW_HELD: Final[i64] = 64
SAW_OVERRIDE: Final[i64] = 128
SAW_SHORT: Final[i64] = 256


class Player:
    def __init__(self, seat: i64) -> None:
        self.seat: Final = seat
        self.chips: i64 = 0
        self.hand: i64 = 0
        self.short = False
        """Could not pay something in full during this round."""


class Box:
    def __init__(self, card: i64, stake: i64) -> None:
        self.card: Final = card
        self.mask: Final = bit(card)
        self.stake: Final = stake
        self.pot: i64 = 0
        self.pot_before_penalty: i64 = 0


class Table:
    def __init__(self, ruleset: Ruleset, size: i64) -> None:
        self.ruleset: Final = ruleset
        self.seats: Final = [Player(seat) for seat in range(size)]
        self.players = self.seats
        """Those still in the game, in playing order."""
        self.boxes: Final = [Box(card, stake) for card, stake in ruleset.stakes]
        self.events: list[Event] | None = None
        """Set to a list to listen."""
        self.seen: i64 = 0
        self.pots_taken: i64 = 0
        self.chips_taken: i64 = 0

    def box_of(self, card: i64) -> Box:
        for box in self.boxes:
            if box.card == card:
                return box
        raise KeyError(PACK[card])

    def on_board(self) -> i64:
        total: i64 = 0
        for box in self.boxes:
            total += box.pot
        return total

    def all_chips(self) -> i64:
        total = self.on_board()
        for player in self.seats:
            total += player.chips
        return total

    def put_stakes(self, dealer: Player) -> None:
        for player in self.players:
            if player is dealer or not self.ruleset.dealer_stakes:
                for box in self.boxes:
                    self.pay_box(player, box, box.stake, "stake")

    def pay_box(self, payer: Player, box: Box, due: i64, debt: Debt) -> None:
        paid = self._collect(payer, due)
        box.pot = _bounded(box.pot + paid)
        if self.events is not None:
            self.events.append(Paid(payer.seat, PACK[box.card], paid, due, debt))

    def pay_player(self, payer: Player, payee: Player, due: i64, debt: Debt) -> None:
        paid = self._collect(payer, due)
        payee.chips = _bounded(payee.chips + paid)
        if self.events is not None:
            self.events.append(Paid(payer.seat, payee.seat, paid, due, debt))

    def take(self, player: Player, box: Box, amount: i64, swept: bool) -> None:
        box.pot -= amount
        player.chips = _bounded(player.chips + amount)
        self.pots_taken += 1
        self.chips_taken += amount
        if self.events is not None:
            self.events.append(Took(player.seat, PACK[box.card], amount, swept))

    def _collect(self, payer: Player, due: i64) -> i64:
        if due > payer.chips and not self.ruleset.on_credit:
            due = payer.chips
            payer.short = True
            self.seen |= SAW_SHORT
        payer.chips = _bounded(payer.chips - due)
        return due


def _bounded(amount: i64) -> i64:
    if amount > MOST_CHIPS or amount < -MOST_CHIPS:
        raise AmountError
    return amount
