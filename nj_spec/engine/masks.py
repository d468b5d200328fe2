"""Sets of cards as bit masks: four bits a rank, aces lowest, then the jokers."""

from typing import Final

from nj_spec.engine.native import i64

MOST_CARDS: Final[i64] = 54
ALL_CARDS: Final[i64] = 0x3FFFFFFFFFFFFF
SUITED: Final[i64] = 0xFFFFFFFFFFFFF
"""All but the jokers."""
_FIRSTS: Final[i64] = 0x11111111111111
"""The first card of each rank."""
KINGS: Final[i64] = 0xF000000000000
# The first 66 powers of two all leave different remainders by 67.
_BY_REMAINDER: Final = bytes(
    max(n * (pow(2, n, 67) == left) for n in range(66)) for left in range(67)
)


def bit(card: i64) -> i64:
    one: i64 = 1
    return one << card


def of_rank(rank: i64) -> i64:
    aces: i64 = 15
    return aces << (4 * rank)


def whole_rank(card: i64) -> i64:
    """From a set of one card, without the cost of asking which rank it is."""
    return ((card | card >> 1 | card >> 2 | card >> 3) & _FIRSTS) * 15


def lowest(cards: i64) -> i64:
    """The first card of a set that is not empty."""
    return _BY_REMAINDER[(cards & -cards) % 67]


def count(cards: i64) -> i64:
    pairs = cards - ((cards >> 1) & 0x55555555555555)
    ranks = (pairs & 0x33333333333333) + ((pairs >> 2) & 0x33333333333333)
    return ((ranks + (ranks >> 4)) & 0x0F0F0F0F0F0F0F) % 255


def rank_above(cards: i64) -> i64:
    """The same suits one rank up, with aces after kings."""
    return ((cards << 4) & SUITED) | (cards >> 48)
