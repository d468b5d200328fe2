"""Whole games at each table size, and what they show."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import repeat
from typing import Any, Literal

from nj_spec.engine.seats import ROUND_CAP
from nj_spec.files.variants.writer import yaml_value
from nj_spec.problems import brief, check_range, refusal
from nj_spec.rows import Row, Tabular, estimate_rows
from nj_spec.rules.resolved import Rules
from nj_spec.rules.sizes import check_size, usual_size
from nj_spec.rules.variant import Variant
from nj_spec.simulation.advice import ChipsAdvice, TargetUnit, find_chips
from nj_spec.simulation.experiment import Conditions, Experiment, check_effort
from nj_spec.simulation.intervals import Estimate
from nj_spec.simulation.ladder import Ladder, climb
from nj_spec.simulation.metrics.base import Metric
from nj_spec.simulation.metrics.estimates import estimate, has_estimate, never_in_play
from nj_spec.simulation.metrics.house import counted_payments
from nj_spec.simulation.metrics.play import EARLY, BotGameWins
from nj_spec.simulation.metrics.sums import Sums
from nj_spec.simulation.workers import Progress, play_all

USUAL_GAMES = 1000
USUAL_ROUNDS = 5000
MOST_SKILL_GAMES = 2000
LONG_GAME = 100
MOST_MINUTES = 1000
SKILL = "skill_game_win_rate"
"""What `FIRST_BOT` is called when it is measured under `Conditions.of_skill`."""
FIRST_BOT = BotGameWins(0, [])


@dataclass(frozen=True, repr=False)
class TableReport(Tabular):
    players: int
    games: int
    unfinished: int
    rounds: int
    cards_laid: int
    metrics: Mapping[str, Estimate]
    lengths: Mapping[int, int]
    """How many games lasted each number of rounds."""
    never_in_play: tuple[str, ...]
    skill_games: int = 0
    advice: ChipsAdvice | None = None
    ladder: Ladder | None = None

    def __repr__(self) -> str:
        minutes = self.metrics["minutes_per_game"].value
        played = f"{self.players} players, {self.games} games of {minutes:.1f} minutes"
        return f"<TableReport: {played}, {len(self.metrics)} metrics>"

    def rows(self) -> list[Row]:
        """Every metric, then the figures of the advice and of the ladder, if there are any."""
        figures = dict(self.metrics)
        if self.advice and self.advice.chips:
            figures["advice.chips"] = Estimate.exactly(self.advice.chips)
        for rung in (*self.ladder.rungs, self.ladder.overall) if self.ladder else ():
            for name in ("game_win_rate", "gain", "chips_per_round"):
                figures[f"ladder.{rung.bot}.among.{rung.among}.{name}"] = getattr(rung, name)
        return estimate_rows(self.players, figures)

    @property
    def flag(self) -> Literal["too-short", "too-long"] | None:
        """A game that ruin ends almost at once, or that hardly ever ends."""
        median = self.metrics["median_rounds"].value
        agreed = self.metrics["round_limit_rate"].value + self.metrics["time_limit_rate"].value
        if 20 * self.unfinished > self.games or (median > LONG_GAME and agreed < 0.5):
            return "too-long"
        return "too-short" if median <= EARLY and agreed < 0.5 else None

    def as_json(self) -> dict[str, Any]:
        return {
            **vars(self),
            "metrics": {name: value.as_json() for name, value in self.metrics.items()},
            "lengths": {str(length): games for length, games in self.lengths.items()},
            "never_in_play": list(self.never_in_play),
            "advice": self.advice and self.advice.as_json(),
            "ladder": self.ladder and self.ladder.as_json(),
            "flag": self.flag,
        }


@dataclass(frozen=True, repr=False)
class Simulation(Tabular):
    """What `simulate` returns. It exists only if every move was legal and nothing was lost."""

    variant: Variant
    conditions: Conditions
    tables: tuple[TableReport, ...]

    def __repr__(self) -> str:
        sizes, games = [t.players for t in self.tables], sum(t.games for t in self.tables)
        return f"<Simulation of {brief(self.variant.name.en)!r}: players {sizes}, {games} games>"

    def rows(self) -> list[Row]:
        return [row for table in self.tables for row in table.rows()]

    @property
    def usual_table(self) -> TableReport:
        return next(table for table in self.tables if table.players == self.usual_size)

    @property
    def usual_size(self) -> int:
        """Of those that were played."""
        return usual_size([table.players for table in self.tables])

    def experiment(self, size: int) -> Experiment:
        return Experiment(self.variant.rules, size, self.conditions)

    @property
    def advised_chips(self) -> dict[int, int]:
        """By table size, where some amount gives the length wanted."""
        advised = ((table.players, table.advice) for table in self.tables)
        return {n: each.chips for n, each in advised if each and each.chips and not each.obstacle}

    @property
    def advice_line(self) -> str | None:
        """For the variant's file. Every size needs an amount, so the others keep their own."""
        rules, advised = self.variant.rules, self.advised_chips
        if not advised:
            return None
        chips = {size: advised.get(size, rules.chips_for(size)) for size in rules.players}
        value = chips if len(chips) > 1 else chips[rules.players[0]]
        return f"chips.start: {yaml_value('chips.start', value)}"

    def as_json(self) -> dict[str, Any]:
        return {
            "fingerprint": self.variant.fingerprint,
            **self.conditions.as_json(),
            "tables": [table.as_json() for table in self.tables],
            "advice_line": self.advice_line,
        } | payments_json(self.variant.rules)


def payments_json(rules: Rules) -> dict[str, Any]:
    """Which payment each number in a metric's name stands for."""
    keys = [payment.key for payment in counted_payments(rules)]
    return {"payments": keys} if keys else {}


@dataclass(frozen=True)
class Extras:
    """What a simulation adds only when asked, since each plays games of its own."""

    target_rounds: int | None = None
    target_minutes: int | None = None
    skill: bool = False

    def check(self, conditions: Conditions) -> None:
        if self.target_rounds is not None and self.target_minutes is not None:
            raise refusal("options-clash", one="target_rounds", other="target_minutes")
        check_range("target_rounds", self.target_rounds, 1, ROUND_CAP)
        within_the_cap = int(ROUND_CAP * conditions.minutes_per_round)
        check_range("target_minutes", self.target_minutes, 1, min(MOST_MINUTES, within_the_cap))

    def added_to(
        self,
        simulation: Simulation,
        named: Sequence[int],
        games: int | None,
        jobs: int,
        progress: Progress | None,
    ) -> Simulation:
        """A ladder takes a while, so only the table sizes that were `named` get one each."""
        ladders = (named or [simulation.usual_size]) if self.skill else []
        unit: TargetUnit = "rounds" if self.target_minutes is None else "minutes"
        tables = []
        for table in simulation.tables:
            experiment = simulation.experiment(table.players)
            advice = ladder = None
            if target := self.target_rounds or self.target_minutes:
                advice = find_chips(experiment, target, jobs, progress, unit)
            if table.players in ladders:
                ladder = climb(experiment, games, jobs, progress)
            tables.append(replace(table, advice=advice, ladder=ladder))
        return replace(simulation, tables=tuple(tables))


NO_EXTRAS = Extras()


def simulate(
    variant: Variant,
    conditions: Conditions,
    *,
    sizes: Iterable[int] = (),
    games: int | None = None,
    extras: Extras = NO_EXTRAS,
    skill_rate: bool = True,
    jobs: int = 1,
    progress: Progress | None = None,
) -> Simulation:
    """`skill_rate` takes games of its own, and only data shows it."""
    check_effort(games, jobs)
    extras.check(conditions)
    rules = variant.rules
    chosen = sorted({check_size(rules, size) for size in sizes})
    experiments = [Experiment(rules, size, conditions) for size in chosen or rules.players]
    work = [(s, games or s.games_within(USUAL_ROUNDS, USUAL_GAMES)) for s in experiments]
    skill_work = [
        (replace(each, conditions=conditions.of_skill, purpose="skill"), min(n, MOST_SKILL_GAMES))
        for each, n in work
        if skill_rate
    ]
    sums = play_all(work + skill_work, jobs, progress)
    tables = tuple(map(_table_report, experiments, sums, sums[len(work) :] or repeat(None)))
    return extras.added_to(Simulation(variant, conditions, tables), chosen, games, jobs, progress)


def reported_metrics(experiment: Experiment) -> dict[str, Metric]:
    metrics = {metric.name: metric for metric in experiment.metrics()}
    if len(experiment.conditions.teams) == 1:
        del metrics[FIRST_BOT.name]
    return metrics | {SKILL: FIRST_BOT}


def _table_report(experiment: Experiment, sums: Sums, skill: Sums | None) -> TableReport:
    metrics = {
        name: estimate(source, metric, experiment)
        for name, metric in reported_metrics(experiment).items()
        if (source := skill if name == SKILL else sums) and has_estimate(source, metric)
    }
    return TableReport(
        players=experiment.size,
        games=sums.games,
        unfinished=sums.unfinished,
        rounds=sums.rounds,
        cards_laid=sums.cards_laid,
        metrics=metrics,
        lengths=dict(sorted(sums.lengths.items())),
        never_in_play=never_in_play(sums, experiment),
        skill_games=skill.games if skill else 0,
    )
