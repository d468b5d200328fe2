"""Guesses at the hidden cards that fit all that one seat has seen.

Cards are swapped at random between the other hands and the talon, and a swap stands unless it
fits less well. That first mends an arbitrary deal, and then wanders evenly among those that fit.
"""

from typing import Final

from nj_spec.engine.chance import Stream
from nj_spec.engine.masks import count
from nj_spec.engine.native import i64
from nj_spec.engine.round import Round
from nj_spec.engine.view import View

_TALON: Final[i64] = -1
_PATIENCE: Final[i64] = 200
"""Shuffles. A deal that can be mended seldom takes ten."""


class _Holder:
    def __init__(self, seat: i64, cards: i64, barred: i64, opened: bool) -> None:
        self.seat: Final = seat
        self.cards = cards
        self.barred = barred
        self.opened: Final = opened


class _Place:
    def __init__(self, number: i64, holder: _Holder, card: i64) -> None:
        self.number: Final = number
        self.holder: Final = holder
        self.card = card


class Guess:
    """For the seat whose turn it is. `round` is the latest guess: copy it before playing on."""

    def __init__(self, view: View, chance: Stream) -> None:
        self.round: Final[Round] = view.sketch()
        self._chance: Final = chance
        self._holders: Final[list[_Holder]] = []
        self._places: Final[list[_Place]] = []
        for hand in self.round.hands:
            if hand.cards and hand.seat != view.seat():
                opened = hand.seat == self.round.opener
                holder = _Holder(hand.seat, hand.cards, hand.lacks | hand.denied, opened)
                self._holders.append(holder)
                self._make_room(holder)
        self._make_room(_Holder(_TALON, view.unseen() & ~self.round.in_hands(), 0, False))
        if not self._mend():
            # Not every "sans" can be true, so somebody has held a card back.
            for holder in self._holders:
                holder.barred = self.round.hands[holder.seat].lacks
            self._mend()

    def again(self) -> None:
        self._shuffle()
        for holder in self._holders:
            self.round.suppose(holder.seat, holder.cards)

    def _make_room(self, holder: _Holder) -> None:
        cards = holder.cards
        while cards:
            self._places.append(_Place(len(self._places), holder, cards & -cards))
            cards &= cards - 1

    def _mend(self) -> bool:
        for _attempt in range(_PATIENCE):
            self.again()
            misfits: i64 = 0
            for holder in self._holders:
                misfits += count(holder.cards & holder.barred) + self._opens_badly(holder, 0)
            if not misfits:
                return True
        return False

    def _shuffle(self) -> None:
        places, chance = self._places, self._chance
        for place in places:
            other = places[chance.below(place.number + 1)]
            if place.holder is not other.holder and self._harm(place, other) <= 0:
                both = place.card | other.card
                place.holder.cards ^= both
                other.holder.cards ^= both
                place.card ^= both
                other.card ^= both

    def _harm(self, one: _Place, other: _Place) -> i64:
        """How many more misfits there would be after swapping these."""
        return self._harm_to(one, other.card) + self._harm_to(other, one.card)

    def _harm_to(self, place: _Place, card: i64) -> i64:
        barred = place.holder.barred
        harm = i64(barred & card != 0) - i64(barred & place.card != 0)
        if place.holder.opened:
            holder = place.holder
            harm += self._opens_badly(holder, place.card | card) - self._opens_badly(holder, 0)
        return harm

    def _opens_badly(self, holder: _Holder, change: i64) -> i64:
        return i64(holder.opened and not self.round.could_have_opened(holder.cards ^ change))
