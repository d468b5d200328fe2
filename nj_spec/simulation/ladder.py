"""How much thinking pays: each bot against a table of the one below it, on the same deals."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import pairwise
from math import ceil
from typing import Any

from nj_spec.simulation import intervals
from nj_spec.simulation.experiment import Experiment
from nj_spec.simulation.intervals import Estimate
from nj_spec.simulation.metrics.base import WHOLE_WIN, Metric
from nj_spec.simulation.metrics.estimates import ceiling
from nj_spec.simulation.metrics.play import BotGameWins, FinalSpread
from nj_spec.simulation.workers import Progress, play_all

MINDLESS = "lowest"
BOTS = ("random", MINDLESS, "strong", "search:1000", "search:4000", "search:16000")
"""From the bottom up. A smaller search is no better than `lowest`, and a larger gains little."""
_MATCHES = (*((bot, below) for below, bot in pairwise(BOTS)), (BOTS[-1], MINDLESS))
USUAL_GAMES = 2000
USUAL_ROUNDS = 5000


@dataclass(frozen=True)
class Rung:
    """One `bot`, with `among` in every other seat."""

    bot: str
    among: str
    game_win_rate: Estimate
    gain: Estimate
    """The share of games won, less a fair share."""
    chips_per_round: Estimate
    """Its lead over the average opponent when the game ends, for each round played."""

    def as_json(self) -> dict[str, Any]:
        fields = vars(self).items()
        return {key: n.as_json() if isinstance(n, Estimate) else n for key, n in fields}


@dataclass(frozen=True)
class Ladder:
    deals: int
    """A deal is all the cards of one game. Each rung plays it once for each seat."""
    rungs: tuple[Rung, ...]
    overall: Rung
    """The top bot among mindless ones. Beating `random` takes no skill."""

    def as_json(self) -> dict[str, Any]:
        rungs = [rung.as_json() for rung in self.rungs]
        return {"deals": self.deals, "rungs": rungs, "overall": self.overall.as_json()}


@dataclass(frozen=True)
class Match:
    """The first bot of an experiment takes each seat in turn, on every deal."""

    experiment: Experiment

    @classmethod
    def between(cls, bot: str, among: str, table: Experiment) -> "Match":
        conditions = replace(table.conditions, bots=(bot, among))
        return cls(replace(table, conditions=conditions, purpose="ladder"))

    def play(self, first: int, last: int) -> dict[str, list[int]]:
        games, size = self.experiment.autoplay(), self.experiment.size
        wins, lead = BotGameWins(0, [0] + [1] * (size - 1)), Metric()
        for deal in range(first, last):
            for shift in range(size):
                games.start(deal, shift)
                while games.running():
                    games.play_round()
                wins.after_game(games)
                chips = {games.bot_at(each.seat): each.chips for each in games.ledger.accounts}
                lead.total += size * chips[0] - sum(chips.values())
                lead.count += (size - 1) * games.ledger.rounds
            # The games of one deal share their luck, so together they are one observation.
            wins.close_game()
            lead.close_game()
        return {"wins": wins.sums(), "lead": lead.sums()}

    def rung(self, sums: Mapping[str, list[int]], deals: int) -> Rung:
        rules, size = self.experiment.rules, self.experiment.size
        bot, among = map(str, self.experiment.conditions.bots)
        # Bots may seldom disagree, so imagine one game won and one lost, or one stake each way.
        wins = intervals.mean(sums["wins"], deals, unseen=2 * WHOLE_WIN**2).within(0, 1)
        lead = intervals.mean(sums["lead"], deals, unseen=2 * (size * rules.stake_total) ** 2)
        most = ceiling(FinalSpread(), self.experiment)
        lead = replace(lead.within(-most, most), open_ended=rules.pots_run_away)
        return Rung(bot, among, wins, wins.scaled(shift=-1 / size), lead)


@dataclass(frozen=True)
class _Climb:
    """All the matches deal by deal, so that progress is even."""

    matches: tuple[Match, ...]

    def play(self, first: int, last: int) -> list[dict[str, list[int]]]:
        return [match.play(first, last) for match in self.matches]


def climb(table: Experiment, games: int | None, jobs: int, progress: Progress | None) -> Ladder:
    """`games` is for each rung, and is rounded up to whole deals."""
    deals = ceil((games or table.games_within(USUAL_ROUNDS, USUAL_GAMES)) / table.size)
    matches = tuple(Match.between(bot, among, table) for bot, among in _MATCHES)
    each = table.size * len(matches)

    def in_games(played: int, total: int) -> None:
        if progress:
            progress(played * each, total * each)

    [sums] = play_all([(_Climb(matches), deals)], jobs, in_games)
    *rungs, overall = (match.rung(s, deals) for match, s in zip(matches, sums, strict=True))
    return Ladder(deals, tuple(rungs), overall)
