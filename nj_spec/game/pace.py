"""How long a round takes at a real table. docs/simulation.md gives the reasons for the figures."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from nj_spec.engine.seats import Clock
from nj_spec.rules.resolved import DEFAULTS, Rules


@dataclass(frozen=True)
class Pace:
    """Time is counted in whole ticks, so that its sums are exact."""

    tick: Fraction
    """In minutes."""
    per_round: int
    per_player: int = 0
    per_card: int = 0
    grain: int = 1
    """Percentiles count a game's ticks in steps of this many, rounded up."""

    @classmethod
    def steady(cls, minutes: float) -> "Pace":
        """Every round takes this long, and is one tick."""
        return cls(Fraction(str(minutes)), per_round=1)

    @property
    def is_steady(self) -> bool:
        return not self.per_player and not self.per_card

    def of_round(self, players: int, cards: int) -> int:
        return self.clock(DEFAULTS).of_round(players, cards)

    def clock(self, rules: Rules) -> Clock:
        limit = self.ticks(rules.game_minutes or 0)
        return Clock(limit, self.per_round, self.per_player, self.per_card)

    @property
    def shortest_round(self) -> int:
        return self.of_round(2, 1)

    def ticks(self, minutes: float) -> int:
        """The first tick at which so much time has passed."""
        return ceil(round(minutes / float(self.tick), 9))

    def minutes(self, ticks: float) -> float:
        return float(Fraction(ticks) * self.tick)


ESTIMATED = Pace(Fraction(1, 60), per_round=30, per_player=15, per_card=5, grain=60)
"""In seconds: to shuffle; for each player to stake, be dealt and settle; to lay a card."""
ORDINARY_ROUND = round(ESTIMATED.minutes(ESTIMATED.of_round(players=4, cards=38)), 1)
"""In minutes, under the usual rules."""
