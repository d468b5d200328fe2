"""Has bots play games, and feeds each round and each game to the metrics."""

from typing import Final

from nj_spec.engine.native import i64
from nj_spec.simulation.autoplay import Autoplay
from nj_spec.simulation.metrics.base import Metric, ShareOfRounds
from nj_spec.simulation.metrics.sums import Sums


class _Counted:
    """Compiled, taking a subclass from a list costs a slow type check, and taking this does not."""

    def __init__(self, metric: Metric) -> None:
        self.metric: Final = metric


class _Share:
    """Their `after_round` is known beforehand, which spares a look-up each."""

    def __init__(self, metric: ShareOfRounds) -> None:
        self.metric: Final = metric


class Tally:
    def __init__(self, games: Autoplay, metrics: list[Metric]) -> None:
        self.metrics: Final = metrics
        self._counted: Final = [_Counted(metric) for metric in metrics if not metric.percentile]
        self._shares: Final = [_Share(each) for each in metrics if isinstance(each, ShareOfRounds)]
        others = [each for each in self._counted if not isinstance(each.metric, ShareOfRounds)]
        self._by_round: Final = _with_their_own("after_round", others)
        self._by_game: Final = _with_their_own("after_game", self._counted)
        self._games: Final = games
        self._lengths: Final[dict[int, int]] = {}
        self._durations: Final[dict[int, int]] = {}
        self._grain: Final[i64] = games.pace.grain
        self._unfinished: i64 = 0
        self._cards_laid: i64 = 0

    def play(self, first: i64, last: i64) -> None:
        for number in range(first, last):
            self.play_game(number)
            self.close_game()

    def play_game(self, number: i64) -> None:
        games, round_ = self._games, self._games.round
        games.start(number)
        while games.running():
            games.play_round()
            for share in self._shares:
                share.metric.after_round(round_)
            for each in self._by_round:
                each.metric.after_round(round_)
        for each in self._by_game:
            each.metric.after_game(games)
        rounds = int(games.ledger.rounds)
        self._lengths[rounds] = self._lengths.get(rounds, 0) + 1
        grains = int((games.ledger.elapsed + self._grain - 1) // self._grain)
        self._durations[grains] = self._durations.get(grains, 0) + 1
        self._cards_laid += games.cards_laid
        self._unfinished += 0 if games.ledger.over else 1

    def close_game(self) -> None:
        for each in self._counted:
            each.metric.close_game()

    def sums(self) -> Sums:
        lengths, durations = dict(self._lengths), dict(self._durations)
        games, rounds = sum(lengths.values()), sum(n * lengths[n] for n in lengths)
        metrics = {metric.name: metric.sums() for metric in self.metrics}
        return Sums(games, rounds, self._unfinished, self._cards_laid, lengths, durations, metrics)


def _with_their_own(method: str, counted: list[_Counted]) -> list[_Counted]:
    """Calling the others, to do nothing, would slow every game."""
    idle = getattr(Metric, method)
    return [each for each in counted if getattr(type(each.metric), method) is not idle]
