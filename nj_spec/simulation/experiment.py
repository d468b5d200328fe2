"""An experiment: who plays, under which rules, from which seed."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil
from typing import Any

from nj_spec.bots.roster import built_in
from nj_spec.engine.dealing import seed_key
from nj_spec.files.records.record import Record
from nj_spec.game.pace import ESTIMATED, ORDINARY_ROUND, Pace
from nj_spec.game.table import Table
from nj_spec.game.turn import UserBot
from nj_spec.problems import check_range, refusal
from nj_spec.rules.resolved import Rules
from nj_spec.rules.variant import USUAL_GAME
from nj_spec.simulation.autoplay import CERTAINTY, Autoplay, UsersBot
from nj_spec.simulation.metrics.base import Metric
from nj_spec.simulation.metrics.house import house_metrics
from nj_spec.simulation.metrics.length import MinutesPerRound
from nj_spec.simulation.metrics.play import metrics_for
from nj_spec.simulation.metrics.sums import Sums
from nj_spec.simulation.metrics.tally import Tally
from nj_spec.simulation.workers import play_all

MOST_GAMES = 1_000_000_000
_PILOT_GAMES = 20
_PILOT_ROUNDS = 100


def check_effort(games: int | None, jobs: int) -> None:
    check_range("games", games, 1, MOST_GAMES)
    check_range("jobs", jobs, 1, 1024)


@dataclass(frozen=True)
class Conditions:
    """How simulated games are played."""

    seed: int = 1
    bots: tuple[str | UserBot, ...] = ("strong",)
    """One a seat; the last fills the seats that are left."""
    forget: float = 0.05
    fixed_minutes: float | None = None
    """The length of every round, or None to estimate each from its cards and players."""

    def __post_init__(self) -> None:
        check_range("forget", self.forget, 0, 1)
        check_range("minutes_per_round", self.fixed_minutes, 0.1, 1440)
        for bot in self.bots or ("",):
            if not callable(bot):
                built_in(bot)

    @property
    def teams(self) -> list[str | UserBot]:
        return [bot for at, bot in enumerate(self.bots) if bot not in self.bots[:at]]

    @property
    def team_names(self) -> list[str]:
        return [
            bot if isinstance(bot, str) else getattr(bot, "__name__", type(bot).__name__)
            for bot in self.teams
        ]

    @property
    def of_skill(self) -> "Conditions":
        """One good player among aimless ones."""
        return replace(self, bots=("strong", "random"))

    @property
    def pace(self) -> Pace:
        return ESTIMATED if self.fixed_minutes is None else Pace.steady(self.fixed_minutes)

    @property
    def minutes_per_round(self) -> float:
        """An ordinary round's length."""
        return self.fixed_minutes or ORDINARY_ROUND

    def as_json(self) -> dict[str, Any]:
        return {
            "seed": self.seed,
            "bots": [self.team_names[self.teams.index(bot)] for bot in self.bots],
            "forget": self.forget,
            "minutes_per_round": self.minutes_per_round,
            "minutes_estimated": self.fixed_minutes is None,
        }


@dataclass(frozen=True)
class Experiment:
    rules: Rules
    size: int
    conditions: Conditions
    purpose: str = "games"
    """Experiments with different purposes get different deals."""

    def __post_init__(self) -> None:
        if len(self.conditions.bots) > self.size:
            raise refusal("too-many-bots", bots=len(self.conditions.bots), size=self.size)

    @property
    def key(self) -> int:
        return seed_key(self.conditions.seed, self.size, self.purpose)

    @property
    def lineup(self) -> list[str | UserBot]:
        bots = self.conditions.bots
        return [*bots, *[bots[-1]] * (self.size - len(bots))]

    @property
    def limits(self) -> list[int]:
        """The most rounds that each agreed limit allows. Unsteady rounds reach a time sooner."""
        pace = self.conditions.pace
        in_time = ceil(pace.ticks(self.rules.game_minutes or 0) / pace.shortest_round)
        both = (self.rules.round_limit(self.size), in_time)
        return [limit for limit in both if limit]

    def under(self, rules: Rules) -> "Experiment":
        """The same deals under other rules."""
        return replace(self, rules=rules)

    def autoplay(self, *, logs: bool = False) -> Autoplay:
        start = Record.start(USUAL_GAME.with_rules(self.rules), self.size)
        pace = self.conditions.pace
        table = Table(start, self.key, pace.clock(self.rules))
        bots = [built_in(b) if isinstance(b, str) else UsersBot(b, table) for b in self.lineup]
        forget = round(self.conditions.forget * CERTAINTY)
        return Autoplay(table, bots, forget, pace, logs or any(map(callable, self.lineup)))

    def metrics(self) -> list[Metric]:
        teams = [self.conditions.teams.index(bot) for bot in self.lineup]
        return metrics_for(teams) + house_metrics(self.rules)

    def play(self, first: int, last: int) -> Sums:
        tally = Tally(self.autoplay(), self.metrics())
        tally.play(first, last)
        return tally.sums()

    @cached_property
    def usual_round(self) -> float:
        """In minutes, at a full table."""
        pace = self.conditions.pace
        if pace.is_steady:
            return pace.minutes(pace.per_round)
        first_round = self._pilot().under(self.rules.changed({"game.rounds": 1}))
        [sums] = play_all([(first_round, _PILOT_ROUNDS)])
        ticks, rounds = sums.metrics[MinutesPerRound.key][:2]
        return pace.minutes(ticks / rounds)

    def rounds_in(self, minutes: float) -> int:
        return max(1, round(minutes / self.usual_round))

    def usual_limit(self) -> int | None:
        """The round in which an agreed limit usually ends a game that nothing else has ended."""
        minutes = self.rules.game_minutes
        in_time = minutes and ceil(round(minutes / self.usual_round, 9))
        return min(filter(None, (self.rules.round_limit(self.size), in_time)), default=None)

    def _pilot(self) -> "Experiment":
        return replace(self, conditions=replace(self.conditions, bots=("lowest",)), purpose="pilot")

    def games_within(self, rounds: int, most: int, fewest: int = 20) -> int:
        """How many games make about this many rounds, judged from a few played by `lowest`."""
        for games in (1, _PILOT_GAMES):
            length = play_all([(self._pilot(), games)])[0].rounds / games
            if length > 100:
                break
        return max(fewest, min(most, int(rounds / length) // 10 * 10))
