"""Random numbers that are the same on every platform, compiled or not."""

from typing import Final

from nj_spec.engine.masks import bit
from nj_spec.engine.native import i64

_LOW: Final[i64] = 0xFFFFFFFF
# Multiply-with-carry. This times 2**32, less one, is a safe prime, which gives a period near
# 2**62, and it is small enough for every product to fit 63 bits.
_MULTIPLIER: Final[i64] = 1967773755


def _scramble(word: i64) -> i64:
    word = ((word ^ (word >> 16)) * 0x21F0AAAD) & _LOW
    word = ((word ^ (word >> 15)) * 0x735A2D97) & _LOW
    return word ^ (word >> 15)


def derive(key: i64, number: i64) -> i64:
    """A 62-bit key for the `number`th thing under `key`, unrelated to its neighbours'."""
    low = _scramble(((key & _LOW) + _scramble(number & _LOW) + 0x9E3779B9) & _LOW)
    high = _scramble(((key >> 32) + low) & _LOW)
    return ((high >> 2) << 32) | _scramble(low ^ (key >> 32) ^ (high >> 7))


def _next(state: i64) -> i64:
    return _MULTIPLIER * (state & _LOW) + (state >> 32)


def _below(state: i64, bound: i64) -> i64:
    return (((state ^ (state >> 32)) & _LOW) * bound) >> 32


class Stream:
    def __init__(self, key: i64) -> None:
        self._state: i64 = key | 1

    def restart(self, key: i64) -> None:
        self._state = key | 1

    def below(self, bound: i64) -> i64:
        """A number from 0 to `bound` - 1, for a bound under 2**31."""
        self._state = _next(self._state)
        return _below(self._state, bound)


class _Place:
    """A place in the pack. Once compiled, an attribute is far cheaper than an item of a list."""

    def __init__(self, card: i64, below: "_Place | None") -> None:
        self.first: Final = bit(card)
        self.card = self.first
        self.below = self if below is None else below


class Pack:
    """Deals at random. A key gives the same order of cards, whatever the size of the hands."""

    def __init__(self, cards: i64) -> None:
        self._cards: Final = cards
        self._state: i64 = 1
        self._places: Final = [_Place(0, None)]
        for card in range(1, cards):
            self._places.append(_Place(card, self._places[card - 1]))
        self._left: i64 = cards

    def shuffle(self, key: i64) -> None:
        self._state = key | 1
        for at in range(self._left):
            self._places[at].card = self._places[at].first
        self._left = self._cards

    def draw(self, size: i64) -> i64:
        """The top card fills each gap, and its own place is put straight for the next shuffle."""
        state, places, left = self._state, self._places, self._left
        self._left = end = left - size
        top = places[left - 1]
        hand: i64 = 0
        while left > end:
            state = _next(state)
            place = places[_below(state, left)]
            hand |= place.card
            place.card = top.card
            top.card = top.first
            top = top.below
            left -= 1
        self._state = state
        return hand
