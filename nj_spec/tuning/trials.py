"""Plays the search's games, within its budget, and never the same ones twice.

Work is counted in rounds and cut up in a fixed way, so no clock and no core count has a say.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from nj_spec.engine.faults import AmountError
from nj_spec.engine.seats import ROUND_CAP
from nj_spec.rules.resolved import Rules
from nj_spec.simulation.experiment import Conditions, Experiment
from nj_spec.simulation.intervals import Estimate
from nj_spec.simulation.metrics.estimates import estimate, has_estimate
from nj_spec.simulation.metrics.play import Ruin
from nj_spec.simulation.metrics.sums import Sums, added
from nj_spec.simulation.metrics.tally import Tally
from nj_spec.simulation.simulation import FIRST_BOT, SKILL
from nj_spec.simulation.workers import Pool
from nj_spec.tuning.scale import UNKNOWN, Reading, reading
from nj_spec.tuning.wishes import Wish

_FIRST_STAGE = 300
_LARGEST_BLOCK = 4000
_GAMES_APART = 1 << 16
"""Each block has game numbers of its own, so that it need not know where the last one stopped."""


class OverBudgetError(Exception):
    """The next games might not fit in the budget."""


@dataclass(eq=False)
class Trial:
    """Some rules at one table, and what their games have shown so far, wish by wish."""

    experiment: Experiment
    stage: int = -1
    sums: list[Sums] = field(default_factory=list)
    estimates: list[Estimate | None] = field(default_factory=list)
    readings: list[Reading] = field(default_factory=list)
    overflowed: bool = False

    @property
    def games(self) -> int:
        return self.sums[0].games if self.sums else 0

    @property
    def rounds(self) -> int:
        return self.sums[0].rounds if self.sums else 0

    @property
    def ruin_rate(self) -> float:
        return self.sums[0].metrics[Ruin.key][0] / self.games

    @property
    def is_endless(self) -> bool:
        return bool(self.sums) and 20 * self.sums[0].unfinished > self.games


Order = tuple[Trial, int]
"""A trial, and the stage to bring it up to."""


class Block(NamedTuple):
    """Whole games until so many rounds are played. Blocks of one number have the same deals."""

    rules: Rules
    size: int
    number: int
    rounds: int


class Played(NamedTuple):
    rounds: int
    sums: list[Sums] | None
    """None if the pots overflowed."""


def _experiment(conditions: Conditions, rules: Rules, size: int) -> Experiment:
    # `run` never meets these deals, so its own are left fresh for the last measurement.
    return Experiment(rules, size, conditions, "tuning")


def _play_block(conditions: Conditions, names: frozenset[str], block: Block) -> Played:
    wanted = [(conditions, names | {Ruin.key})]
    if SKILL in names:
        wanted.append((conditions.of_skill, frozenset([FIRST_BOT.name])))
    tables = []
    for each, kept in wanted:
        experiment = _experiment(each, block.rules, block.size)
        games = experiment.autoplay()
        tables.append((games, Tally(games, [m for m in experiment.metrics() if m.name in kept])))
    rounds, number = 0, block.number * _GAMES_APART
    while rounds < block.rounds:
        for games, tally in tables:
            try:
                tally.play(number, number + 1)
            except AmountError:
                return Played(rounds + games.ledger.rounds, None)
            rounds += games.ledger.rounds
        number += 1
    return Played(rounds, [tally.sums() for _, tally in tables])


def pool_for(conditions: Conditions, wishes: Sequence[Wish], jobs: int) -> Pool[Block, Played]:
    return Pool(partial(_play_block, conditions, frozenset(wish.name for wish in wishes)), jobs)


class TrialRunner:
    """A trial goes through stages, each with about four times the rounds of the one before."""

    def __init__(
        self,
        conditions: Conditions,
        wishes: Sequence[Wish],
        pool: Pool[Block, Played],
        most_rounds: int,
        progress: Callable[[int], None],
    ) -> None:
        """`most_rounds` is for one trial, at the top stage."""
        self._conditions = conditions
        self.spent = 0
        self.games = 0
        self.limit = 0
        """What `spent` may reach."""
        self.stages = [min(_FIRST_STAGE, most_rounds // 4)]
        while 8 * self.stages[-1] <= most_rounds:
            self.stages.append(4 * self.stages[-1])
        self.stages.append(most_rounds)
        self.top = len(self.stages) - 1
        self._wishes = wishes
        self._pool = pool
        self._progress = progress
        self._trials: dict[Rules, Trial] = {}
        self._blocks: list[tuple[int, int]] = []
        for stage, (below, rounds) in enumerate(zip([0, *self.stages], self.stages, strict=False)):
            count = -((below - rounds) // _LARGEST_BLOCK)
            self._blocks += [(stage, (rounds - below) // count)] * count

    def wishes_at(self, size: int) -> list[Wish]:
        return [wish for wish in self._wishes if size in wish.sizes]

    def trial(self, rules: Rules) -> Trial:
        """For rules narrowed to one table size."""
        if rules not in self._trials:
            self._trials[rules] = Trial(_experiment(self._conditions, rules, rules.players[0]))
        return self._trials[rules]

    def play(self, orders: Iterable[Order]) -> None:
        """Raises `OverBudgetError`, perhaps with some trials brought up."""
        stages: dict[Trial, int] = {}
        for trial, stage in orders:
            stages[trial] = max(stage, stages.get(trial, stage))
        waiting = [
            trial for trial in stages if trial.stage < stages[trial] and not trial.overflowed
        ]
        while waiting:
            room, blocks = self.limit - self.spent, {}
            for trial in waiting:
                needed = self._blocks_for(trial, stages[trial])
                # The last game of a block is played out, however long it is.
                longest = trial.experiment.rules.round_limit(trial.experiment.size) or ROUND_CAP
                longest *= 1 + any(wish.name == SKILL for wish in self._wishes)
                room -= sum(block.rounds + longest for block in needed)
                if room < 0:
                    break
                blocks[trial] = needed
            if not blocks:
                raise OverBudgetError
            played = iter(self._pool.do([b for each in blocks.values() for b in each], self._count))
            for trial, needed in blocks.items():
                self._record(trial, stages[trial], [next(played) for _ in needed])
            waiting = waiting[len(blocks) :]

    def _blocks_for(self, trial: Trial, stage: int) -> list[Block]:
        return [
            Block(trial.experiment.rules, trial.experiment.size, number, rounds)
            for number, (its_stage, rounds) in enumerate(self._blocks)
            if trial.stage < its_stage <= stage
        ]

    def _count(self, played: Played) -> None:
        self.spent += played.rounds
        self.games += sum(sums.games for sums in played.sums or ())
        self._progress(self.spent)

    def _record(self, trial: Trial, stage: int, played: list[Played]) -> None:
        trial.stage = stage
        for each in played:
            if each.sums is None:
                trial.overflowed = True
            else:
                trial.sums = added(trial.sums, each.sums) if trial.sums else each.sums
        wishes = self.wishes_at(trial.experiment.size)
        trial.estimates = [_estimate(trial, wish) for wish in wishes]
        trial.readings = [
            reading(wish, found) if found else UNKNOWN
            for wish, found in zip(wishes, trial.estimates, strict=True)
        ]


def _estimate(trial: Trial, wish: Wish) -> Estimate | None:
    if trial.overflowed or not has_estimate(sums := trial.sums[wish.name == SKILL], wish.metric):
        return None
    return estimate(sums, wish.metric, trial.experiment)
