"""The cards, by canonical name (`7D`), and sets of them as bit masks."""

from collections.abc import Iterable
from typing import Final

RANKS: Final = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS: Final = ("C", "D", "H", "S")
SYMBOLS: Final = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
KING: Final = 12
YELLOW_DWARF: Final = "7D"

# Sorted by rank, then suit: a card's index is also its bit in a mask.
PACK: Final = tuple(rank + suit for rank in RANKS for suit in SUITS)
JOKERS: Final = ("JOKER1", "JOKER2")
CARDS: Final = PACK + JOKERS
"""All that a variant may deal. `Rules.pack` is what one does."""
INDEX: Final = {card: index for index, card in enumerate(CARDS)}
KITTY: Final = "kitty"
"""The pot that has no card."""


def rank_of(card: str) -> int:
    """0 for an ace, up to 12 for a king, and 13 for a joker."""
    return INDEX[card] // 4


def suit_of(card: str) -> str:
    return "" if card in JOKERS else card[-1]


def in_order(cards: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(cards, key=INDEX.__getitem__))


def mask_of(cards: Iterable[str]) -> int:
    return sum({1 << INDEX[card] for card in cards})


def cards_in(mask: int) -> tuple[str, ...]:
    cards = []
    mask &= (1 << len(CARDS)) - 1
    while mask:
        first = mask & -mask
        cards.append(CARDS[first.bit_length() - 1])
        mask ^= first
    return tuple(cards)
