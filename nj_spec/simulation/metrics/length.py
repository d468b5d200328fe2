"""The metrics of how long a game lasts, and of what ends it. `base.py` explains the fields."""

from nj_spec.engine.native import i64
from nj_spec.game.pace import Pace
from nj_spec.rules.resolved import Rules
from nj_spec.rules.rule import Occasion
from nj_spec.simulation.autoplay import Autoplay
from nj_spec.simulation.metrics.base import Metric


class RoundsPerGame(Metric):
    key = "rounds_per_game"
    about = "length"
    watched = True
    unit = "rounds"
    least = 1
    grows = True
    reported = "always"
    compared = "shown"

    def is_fixed(self, rules: Rules, pace: Pace) -> bool:
        return rules.on_credit and (pace.is_steady or not rules.game_minutes)

    def after_game(self, games: Autoplay) -> None:
        self.total, self.count = games.ledger.rounds, 1


class MedianRounds(Metric):
    key = "median_rounds"
    about = "length"
    unit = "rounds"
    percentile = 0.5
    reported = "always"


class LongRounds(MedianRounds):
    key = "p90_rounds"
    percentile = 0.9


class MinutesPerGame(Metric):
    key = "minutes_per_game"
    about = "length"
    watched = True
    unit = "minutes"
    least = 1
    grows = True
    reported = "always"
    compared = "shown"

    def is_fixed(self, rules: Rules, pace: Pace) -> bool:
        return rules.on_credit and pace.is_steady

    def after_game(self, games: Autoplay) -> None:
        self.total, self.count = games.ledger.elapsed, 1


class MedianMinutes(Metric):
    key = "median_minutes"
    about = "length"
    unit = "minutes"
    percentile = 0.5
    reported = "always"


class LongMinutes(MedianMinutes):
    key = "p90_minutes"
    percentile = 0.9


class MinutesPerRound(Metric):
    key = "minutes_per_round"
    unit = "minutes"
    least = 1
    reported = "always"
    compared = "data-only"

    def is_fixed(self, rules: Rules, pace: Pace) -> bool:
        return pace.is_steady

    def after_game(self, games: Autoplay) -> None:
        self.total, self.count = games.ledger.elapsed, games.ledger.rounds


class Unfinished(Metric):
    key = "unfinished_rate"
    watched = True

    def is_fixed(self, rules: Rules, pace: Pace) -> bool:
        return rules.round_limit(rules.players[0]) is not None

    def after_game(self, games: Autoplay) -> None:
        self.total, self.count = i64(not games.ledger.over), 1


class RoundLimit(Metric):
    key = "round_limit_rate"
    occasion = Occasion.ROUND_LIMIT

    def is_fixed(self, rules: Rules, pace: Pace) -> bool:
        return not self.is_awaited(rules)

    def after_game(self, games: Autoplay) -> None:
        self.total, self.count = i64(games.ledger.rounds == games.ledger.round_limit), 1


class TimeLimit(RoundLimit):
    key = "time_limit_rate"
    occasion = Occasion.TIME_LIMIT

    def after_game(self, games: Autoplay) -> None:
        self.total, self.count = i64(games.ledger.out_of_time()), 1
