"""Deals in which rare things happen: one player, the hero, lays a whole hand with few breaks.

The engine plays a round in which every hand might hold every card. Each time it asks a player, the
rigger decides whether that player has the card, and so the hands take shape.
"""

from random import Random
from typing import NamedTuple

from nj_spec.cards import INDEX, cards_in, mask_of
from nj_spec.engine.ledger import Ledger
from nj_spec.engine.masks import count, of_rank
from nj_spec.engine.round import PASS, Round
from nj_spec.engine.ruleset import Ruleset, ruleset_of
from nj_spec.rules.resolved import Rules


class RiggedDeal(NamedTuple):
    hands: dict[int, tuple[str, ...]]
    story: list[str]
    """The cards meant to be laid, in order. The real round may yet refuse some."""


def undecided(rules: Rules) -> Ruleset:
    """The rules for hands that are not known yet: anyone may turn out to lack a card."""
    return ruleset_of(rules.changed({"play.holding_back": "allowed", "play.opening": "any"}))


class Rigger:
    def __init__(
        self, ruleset: Ruleset, real: Ledger, featured: int, luck: Random, last: int = 0
    ) -> None:
        """`ruleset` is `undecided`, and `featured` holds the cards that some rule singles out.

        If there are cards in `last`, the hero tries to go out on one of them.
        """
        self._featured, self._luck, self._last = featured, luck, last
        self._sizes = {account.seat: real.hand_size(account.seat) for account in real.playing}
        self._talon = count(ruleset.pack) - sum(self._sizes.values())
        self._held = dict.fromkeys(self._sizes, 0)
        self._story: list[str] = []
        ledger = Ledger(ruleset, len(real.accounts))
        ledger.take_over(real)
        self._round = round_ = Round(ledger)
        round_.deal([0] * len(self._sizes))
        for seat in self._sizes:
            round_.hands[seat].cards = ruleset.pack
        round_.legal = of_rank(0) if luck.random() < 0.3 else ruleset.pack
        self._hero = luck.choice((round_.opener, round_.opener, ledger.after(round_.opener)))
        self._interruptions = luck.choice((0, 0, 1, 2)) / self._sizes[self._hero]
        self._blocks = luck.choice((0, 0, 1, 2)) / self._sizes[self._hero]
        self._fondness = luck.choice((0.0, 0.5, 1.0))

    def deal(self, *, unbroken: bool = False) -> RiggedDeal:
        """`unbroken` lets no opponent in once the hero has begun, as any Grand Opéra needs."""
        self._interruptions *= not unbroken
        round_, asked, taker = self._round, (0, 0), None
        while count(round_.turn.cards) > 1 and all(map(self._room, self._sizes)):
            if asked != (round_.laid, round_.wanted):
                asked, taker = (round_.laid, round_.wanted), self._choose_taker()
            if round_.wanted and round_.turn.seat != taker and self._can_lack():
                round_.turn.cards &= ~round_.wanted
                round_.apply(PASS)
            else:
                self._lay()
        self._fill_hands()
        return RiggedDeal({seat: cards_in(held) for seat, held in self._held.items()}, self._story)

    def _room(self, seat: int) -> int:
        return self._sizes[seat] - self._held[seat].bit_count()

    def _choose_taker(self) -> int | None:
        if self._last and self._room(self._hero) == 1 and not self._round.wanted & self._last:
            return None
        if self._luck.random() < self._blocks:
            return None
        if self._round.last.seat == self._hero and self._luck.random() < self._interruptions:
            return self._round.ledger.after(self._hero)
        return self._hero

    def _can_lack(self) -> bool:
        """Whether the cards that no opponent of the hero may hold would still fit the talon."""
        round_, placeable = self._round, self._round.laid
        for hand in round_.hands:
            if hand.seat != self._hero:
                placeable |= hand.cards & ~round_.wanted if hand is round_.turn else hand.cards
        heros_own = round_.hands[self._hero].cards & round_.wanted != 0
        return count(round_.ruleset.pack ^ placeable) <= self._talon + heros_own

    def _lay(self) -> None:
        round_ = self._round
        liked = self._featured if self._luck.random() < self._fondness else ~self._featured
        if self._last:
            liked = self._last if self._room(round_.turn.seat) == 1 else ~self._last
        # Any hand might hold a wild card, so they would all be gone at once.
        plain = round_.legal & round_.wanted
        cards = plain if round_.legal != plain != 0 and self._luck.random() < 0.7 else round_.legal
        card = self._luck.choice(cards_in(cards & liked or cards))
        self._story.append(card)
        mask = 1 << INDEX[card]
        self._held[round_.turn.seat] |= mask
        for hand in round_.hands:
            if hand is not round_.turn:
                hand.cards &= ~mask
        round_.apply(INDEX[card])

    def _fill_hands(self) -> None:
        cards = list(cards_in(self._round.ruleset.pack ^ self._round.laid))
        self._luck.shuffle(cards)
        # With the featured cards out of the way, other differences have less chance to interfere.
        if self._luck.random() < 0.5:
            spare = [card for card in cards if self._featured >> INDEX[card] & 1]
            cards.sort(key=spare[self._luck.choice((0, 0, 1)) :].__contains__)
        possible = {seat: self._round.hands[seat].cards for seat in self._sizes}
        for seat in sorted(possible, key=lambda seat: count(possible[seat])):
            fitting = sorted(cards, key=lambda card: not possible[seat] >> INDEX[card] & 1)
            given = fitting[: self._room(seat)]
            self._held[seat] |= mask_of(given)
            cards = [card for card in cards if card not in given]
