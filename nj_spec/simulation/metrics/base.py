"""What every metric is made of. They are declared in `play.py`, `length.py` and `house.py`."""

from typing import ClassVar, Final, Literal

from nj_spec.engine.faults import AmountError
from nj_spec.engine.native import i64
from nj_spec.engine.round import Round
from nj_spec.game.pace import Pace
from nj_spec.rules.declarations import RULES
from nj_spec.rules.resolved import Rules
from nj_spec.rules.rule import Occasion
from nj_spec.simulation.autoplay import Autoplay

WHOLE_WIN: Final = 27720
"""A win is counted in parts, which any number of tied players can share exactly."""
_SMALL: Final[i64] = 1 << 30
_MOST_TOTAL: Final[i64] = 1 << 62
"""A sum under this has room for the square of a small number, or for any amount of chips."""

Unit = Literal["share", "edge", "rounds", "minutes", "chips", "times", "events", "hourly", "flow"]
"""An edge is tallied as a share, and time in the ticks of a `Pace`: `estimates.py` converts them.

Events, by the game or hourly, may be rare, which calls for another interval than a mean's.
So may a flow: times or chips a round, which nothing bounds since the same chips can go round.
"""


class Metric:
    """A total over a count, such as wins over rounds, kept in exact integers.

    A subclass is its declaration, and an instance its tally over some games.
    """

    key: ClassVar[str] = ""
    """Its name, in JSON and under `report.metric`. `{}` stands for a seat's or a bot's number."""
    unit: ClassVar[Unit] = "share"
    parts: ClassVar[int] = 1
    """What one success adds to a share's total."""
    least: ClassVar[int] = 0
    """As tallied."""
    grows: ClassVar[bool] = False
    """It builds up as a game goes on, so games that were cut short understate it."""
    percentile: ClassVar[float] = 0.0
    """Set for a figure that is read from the games' lengths, and not tallied."""
    occasion: ClassVar[Occasion | None] = None
    """What it counts, if rules wait for that."""
    reported: ClassVar[Literal["always", "if-awaited", "apart"]] = "apart"
    """When a report's table of measures lists it."""
    compared: ClassVar[Literal["shown", "data-only", "no"]] = "no"
    """What `diff --measure` does with it."""
    watched: ClassVar[bool] = False
    """`tune` reports it as a side effect, if it moves and nothing was wished of its `topic`."""
    about: ClassVar[str] = ""
    """The same for metrics that tell one thing in several ways."""

    def __init__(self, index: i64 = 0) -> None:
        self.index: Final = index
        """Of the seat or the bot that it follows, from 0."""
        self.total: i64 = 0
        self.count: i64 = 0
        """Of the game under way."""
        self._totals: i64 = 0
        self._counts: i64 = 0
        self._total_squares: i64 = 0
        self._products: i64 = 0
        self._count_squares: i64 = 0
        self._large = [0] * 5
        """The same five sums, for the games whose figures could overflow a machine's integers."""

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        """Compiled, it cannot be pickled as it is. Its definition travels, and not its tally."""
        return type(self), (self.index,)

    @property
    def name(self) -> str:
        return self.key.format(self.index + 1)

    @property
    def topic(self) -> str:
        return self.about or self.name

    @property
    def is_share(self) -> bool:
        """Whether it reads as a percentage."""
        return self.unit in ("share", "edge")

    @property
    def is_whole(self) -> bool:
        """Whether only a whole number can be its value."""
        return bool(self.percentile) and self.unit == "rounds"

    def is_awaited(self, rules: Rules) -> bool:
        return any(rule.awaits(rules) is self.occasion for rule in RULES.values())

    def is_reported(self, rules: Rules) -> bool:
        return self.reported == "always" or (self.reported != "apart" and self.is_awaited(rules))

    def is_fixed(self, rules: Rules, pace: Pace) -> bool:
        """Whether the rules decide this figure, so that there is nothing to be unsure of."""
        return False

    def follows_pots(self, rules: Rules) -> bool:
        """Whether it has no bound where pots have none."""
        return self.unit == "chips"

    def after_round(self, round_: Round) -> None:
        pass

    def after_game(self, games: Autoplay) -> None:
        pass

    def close_game(self) -> None:
        """Rounds depend on one another, so the variance is taken between whole games."""
        total, count = self.total, self.count
        if 0 <= total | count < _SMALL and self._total_squares | self._count_squares < _MOST_TOTAL:
            self._totals += total
            self._counts += count
            self._total_squares += total * total
            self._products += total * count
            self._count_squares += count * count
        else:
            self._add_large(total, count)
        self.total, self.count = 0, 0

    def _add_large(self, total: int, count: int) -> None:
        large = self._large
        large[0] += total
        large[1] += count
        large[2] += total * total
        large[3] += total * count
        large[4] += count * count

    def add_chips(self, chips: i64) -> None:
        self.total += chips
        if self.total > _MOST_TOTAL:
            raise AmountError

    def sums(self) -> list[int]:
        squares = [self._total_squares, self._products, self._count_squares]
        small = [self._totals, self._counts, *squares]
        return [int(each) + large for each, large in zip(small, self._large, strict=True)]


class ShareOfRounds(Metric):
    def happened(self, round_: Round) -> bool:
        raise NotImplementedError

    def after_round(self, round_: Round) -> None:
        self.total += i64(self.happened(round_))
        self.count += 1


class OnlyByRule(ShareOfRounds):
    """Something that cannot happen unless a rule provides for it."""

    reported = "if-awaited"

    def is_fixed(self, rules: Rules, pace: Pace) -> bool:
        return not self.is_awaited(rules)
