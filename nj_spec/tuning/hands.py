"""One plan at one table, with the size of hand that suits that table best.

A card more or less can triple the Grand Opéras. Judged with hands made for other rules, a good
change would look like a bad one. So, like the chips, the hands are fitted to each plan.
"""

from collections.abc import Callable, Iterator, Sequence
from math import fsum

from nj_spec.tuning.chips import CAUTION, ChipsFit
from nj_spec.tuning.scale import gap
from nj_spec.tuning.trials import Order

_PRICE_OF_A_CARD = 0.015
"""Of two hands that do about as well, a table gets the one nearer to its usual hand."""


class HandsFit:
    def __init__(
        self, fit: Callable[[int, int], ChipsFit], options: Sequence[int], usual: int, chips: int
    ) -> None:
        """`fit` takes a size of hand and the chips to try first."""
        self.cards = usual
        self._fit = fit
        self._options = sorted(options, key=lambda cards: abs(cards - usual))
        self._usual = usual
        self._chips = chips
        self._fits: dict[int, ChipsFit] = {}
        self._stages: dict[int, int] = {}
        self._guided = False
        self._walks_from = 0

    def begin_with(self, cards: int, walks_from: int) -> None:
        """From that stage on, it walks from this size to the best. Unguided, it tries them all."""
        self.cards, self._guided, self._walks_from = cards, True, walks_from

    @property
    def best(self) -> ChipsFit:
        return self._with(self.cards)

    def best_with(self, luck: float) -> ChipsFit:
        """Had each figure been so many standard errors better."""
        level = [
            cards for cards, stage in self._stages.items() if stage == self._stages[self.cards]
        ]
        return self._fits[min(level, key=lambda cards: self._gap(cards, luck))]

    def _with(self, cards: int) -> ChipsFit:
        if cards not in self._fits:
            chips = self.best.chips if self._fits else self._chips
            self._fits[cards], self._stages[cards] = self._fit(cards, chips), -1
        return self._fits[cards]

    def settle(self, stage: int) -> Iterator[list[Order]]:
        """Yields what must be played before it goes on."""
        yield from self._climb(self.cards, stage)
        while stage >= self._walks_from and (rival := self._next_rival(stage)):
            yield from self._climb(rival, self._stages.get(rival, -1) + 1)
            if self._stages[rival] == stage and self._standing(rival) < self._standing(self.cards):
                self.cards = rival
        self._guided = True

    def _climb(self, cards: int, stage: int) -> Iterator[list[Order]]:
        yield from self._with(cards).settle(stage)
        self._stages[cards] = stage

    def _next_rival(self, stage: int) -> int | None:
        """One that is behind on games, and that more games might yet put ahead."""
        near = [n for n in self._options if abs(n - self.cards) == 1 or not self._guided]
        if self.best.verdict == "met":
            near = [cards for cards in near if self._price(cards) < self._price(self.cards)]
        for cards in [*near, self._usual] if stage else near:
            reached = self._stages.get(cards, -1)
            if reached < 0 or (
                reached < stage and self._gap(cards, CAUTION) < self._gap(self.cards)
            ):
                return cards
        return None

    def _standing(self, cards: int) -> tuple[bool, float]:
        met = self._fits[cards].verdict == "met"
        return not met, self._price(cards) if met else self._gap(cards)

    def _gap(self, cards: int, luck: float = 0) -> float:
        return fsum(map(gap, self._fits[cards].misses(luck))) + self._price(cards)

    def _price(self, cards: int) -> float:
        return _PRICE_OF_A_CARD * abs(cards - self._usual)
