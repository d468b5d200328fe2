"""Builds deals in which rare things happen, by writing the story first and dealing to fit it.

One player, the hero, lays a whole hand with few interruptions. The story is only a guess at what
the rules allow: the engine plays the deal afterwards, and has the last word.
"""

from collections.abc import Collection
from dataclasses import dataclass
from random import Random

from nj_spec.cards import KING, PACK, rank_of, suit_of
from nj_spec.rules.declarations import Rules


@dataclass(frozen=True)
class Staged:
    hands: list[list[str]]
    """From the opener round the table."""
    story: list[str]


class Stager:
    def __init__(self, rules: Rules, size: int, featured: Collection[str], luck: Random) -> None:
        self._rules, self._size, self._featured, self._luck = rules, size, featured, luck
        self._hand_size = rules.deal_cards[size]
        self._talon_room = len(PACK) - size * self._hand_size
        self._free = dict.fromkeys(PACK)
        self._hands: list[list[str]] = [[] for _ in range(size)]
        self._barred: list[set[str]] = [set() for _ in range(size)]
        self._story: list[str] = []
        self._hero = luck.choice((0, 0, 1))
        self._interruptions = luck.choice((0, 0, 1, 2)) / self._hand_size
        self._blocks = luck.choice((0, 0, 1, 2)) / self._hand_size
        self._fondness = luck.choice((0.0, 0.5, 1.0))

    def stage(self) -> Staged:
        low_start = self._luck.random() < 0.3
        turn: tuple[int, list[str]] = (0, list(PACK[:4] if low_start else PACK))
        while all(len(hand) < self._hand_size for hand in self._hands):
            card = self._give(*turn)
            if card is None:
                break
            turn = self._next_turn(turn[0], card)
        self._fill_hands()
        return Staged(self._hands, self._story)

    def _give(self, seat: int, cards: list[str]) -> str | None:
        options = [card for card in cards if card in self._free and card not in self._barred[seat]]
        featured = [card for card in options if card in self._featured]
        plain = [card for card in options if card not in self._featured]
        if not options:
            return None
        fond = self._luck.random() < self._fondness
        card = self._luck.choice((featured if fond else plain) or options)
        del self._free[card]
        self._hands[seat].append(card)
        self._story.append(card)
        return card

    def _next_turn(self, seat: int, card: str) -> tuple[int, list[str]]:
        rules, rank = self._rules, rank_of(card)
        while card not in rules.play_stops and (rank != KING or rules.play_king == "wrap"):
            rank = (rank + 1) % 13
            wanted = [
                other
                for other in PACK[4 * rank : 4 * rank + 4]
                if other in self._free
                and (rules.play_suits == "ignored" or suit_of(other) == suit_of(card))
            ]
            if wanted and not (self._luck.random() < self._blocks and self._bury(wanted)):
                return self._hand_over(seat, wanted), wanted
            if rules.play_blocked != "skip-rank" or rank == rank_of(card):
                break
        return seat, list(PACK)

    def _hand_over(self, seat: int, wanted: list[str]) -> int:
        """Who lays the wanted card. Those asked before them must not hold it."""
        taker = self._hero
        if seat == self._hero and self._luck.random() < self._interruptions:
            taker = (seat + 1) % self._size
        while seat != taker:
            self._barred[seat].update(wanted)
            seat = (seat + 1) % self._size
        return taker

    def _bury(self, cards: list[str]) -> bool:
        if len(cards) > self._talon_room:
            return False
        self._talon_room -= len(cards)
        for card in cards:
            del self._free[card]
        return True

    def _fill_hands(self) -> None:
        # With the featured cards out of the way, other differences have less chance to interfere.
        if self._luck.random() < 0.5:
            spare = [card for card in self._free if card in self._featured]
            self._luck.shuffle(spare)
            self._bury(spare[self._luck.choice((0, 0, 1)) :][: self._talon_room])
        cards = list(self._free)
        self._luck.shuffle(cards)
        for seat in sorted(range(self._size), key=lambda seat: -len(self._barred[seat])):
            cards.sort(key=lambda card: card in self._barred[seat])
            missing = self._hand_size - len(self._hands[seat])
            self._hands[seat] += cards[:missing]
            del cards[:missing]
