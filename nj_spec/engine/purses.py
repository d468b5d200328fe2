"""Whatever holds chips: a player's account, or a box. Only the ledger changes them."""

from typing import Final

from nj_spec.cards import INDEX
from nj_spec.engine.masks import bit
from nj_spec.engine.native import i64

_INDEX: Final[dict[str, int]] = INDEX


class Purse:
    def __init__(self, name: object, may_owe: bool) -> None:
        self.name: Final = name
        """As events give it: a seat, a card, or "kitty"."""
        self.may_owe: Final = may_owe
        self.chips: i64 = 0
        self.short = False
        """Could not pay something in full during this round."""
        self.hand_cost: i64 = 0
        """What it owes the round's winner for its cards."""


class Account(Purse):
    def __init__(self, seat: i64, on_credit: bool) -> None:
        super().__init__(seat, on_credit)
        self.seat: Final = seat
        self.borrowed: i64 = 0
        """Taken after first sitting down. It does not count towards winning."""
        self.left: i64 = 0
        self.laid_nothing = False
        """The cards known to be left in a loser's hand, and whether that is all they were dealt."""
        self.noted: i64 = 0
        """The closing payments that a table has noted for this player, as bits."""


class Box(Purse):
    """The kitty is one too, with no card and no stake."""

    def __init__(self, name: str, stake: i64 = 0) -> None:
        super().__init__(name, False)
        self.card: Final[i64] = _INDEX.get(name, -1)
        self.mask: Final = bit(self.card) if self.card >= 0 else i64(0)
        self.stake: Final = stake
        self.unfined: i64 = 0
        """What it held before the losers paid."""
