"""The public functions. `nj_spec` re-exports them, with the types that they take and return."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, cast, overload

from nj_spec.comparison.agreement import Agreement
from nj_spec.comparison.alone import Change as Change, Impact as Impact, Ranking as Ranking
from nj_spec.comparison.comparison import (
    Comparison,
    compare,
    with_measurements,
    with_ranking,
    with_witnesses,
)
from nj_spec.comparison.differences import Difference as Difference
from nj_spec.comparison.measurement import Effect as Effect, Measurement as Measurement
from nj_spec.comparison.nearest import Nearest, Resemblance as Resemblance, nearest as nearest_games
from nj_spec.comparison.witnesses import Witness as Witness
from nj_spec.documents.diff.page import comparison_document
from nj_spec.documents.event.kit import Part, kit
from nj_spec.documents.questions.agreement import settled
from nj_spec.documents.reports.nearest import nearest_document
from nj_spec.documents.reports.replay import replayed
from nj_spec.documents.reports.simulation import report
from nj_spec.documents.reports.tuning import tuning_report
from nj_spec.engine import events as events
from nj_spec.engine.faults import AmountError as AmountError, IllegalMoveError as IllegalMoveError
from nj_spec.files.records.reader import RecordSource, read_record
from nj_spec.files.variants import loader
from nj_spec.files.variants.bundled import bundled_ids
from nj_spec.files.variants.layers.schema import variant_schema
from nj_spec.files.variants.loader import VariantSource
from nj_spec.game.game import Game as Game
from nj_spec.game.opponents import bot as bot
from nj_spec.game.replay import (
    Replay,
    RoundResult as RoundResult,
    StepResult as StepResult,
    replay_of,
)
from nj_spec.game.turn import Turn as Turn, UserBot
from nj_spec.language import Text as Text, speak
from nj_spec.output.formats import Format, produce
from nj_spec.output.typesetting import Font, Layout, Paper, size_asked
from nj_spec.problems import InputError as InputError, Place as Place, Problem, refusal
from nj_spec.rules import Origin as Origin, Rules as Rules, Source as Source, Variant
from nj_spec.rules.plain_numbers import takes_numpy
from nj_spec.simulation import simulation
from nj_spec.simulation.advice import ChipsAdvice as ChipsAdvice
from nj_spec.simulation.experiment import Conditions
from nj_spec.simulation.intervals import Estimate as Estimate
from nj_spec.simulation.ladder import Ladder as Ladder, Rung as Rung
from nj_spec.simulation.simulation import Simulation, TableReport as TableReport
from nj_spec.simulation.workers import Progress, WorkerError as WorkerError
from nj_spec.tuning import tuner
from nj_spec.tuning.free_rules import Vary
from nj_spec.tuning.results import Candidate as Candidate, SideEffect as SideEffect, Tuning
from nj_spec.tuning.wish_parser import Want

Printable = VariantSource | Comparison | Nearest | Simulation | Tuning | Replay
Bots = str | UserBot | Sequence[str | UserBot]


def bundled() -> tuple[str, ...]:
    """The ids of the variants that come with nj-spec."""
    return bundled_ids()


def schema(lang: str = "en") -> dict[str, Any]:
    """The JSON Schema of variant files."""
    return variant_schema(lang)


def load(source: VariantSource) -> Variant:
    """Resolve a bundled id, a path, a `+` expression or a mapping. Raises `InputError`."""
    return loader.load(source)


def validate(source: VariantSource) -> tuple[Problem, ...]:
    """Every error and warning, without raising."""
    return loader.check(source).problems


@overload
def render(
    subject: Printable,
    *,
    format: Literal["txt", "md", "html"] = ...,
    lang: str = ...,
    players: int | None = ...,
    parts: Part | Sequence[Part] = ...,
    tables: Sequence[int] = ...,
    people: int | None = ...,
    title: str | None = ...,
    paper: Paper = ...,
    large: bool = ...,
    details: bool = ...,
    games: int | None = ...,
    size: float | None = ...,
    font: Font = ...,
    low_ink: bool = ...,
    progress: Progress | None = ...,
) -> str: ...
@overload
def render(
    subject: Printable,
    *,
    format: Literal["pdf"],
    lang: str = ...,
    players: int | None = ...,
    parts: Part | Sequence[Part] = ...,
    tables: Sequence[int] = ...,
    people: int | None = ...,
    title: str | None = ...,
    paper: Paper = ...,
    large: bool = ...,
    details: bool = ...,
    games: int | None = ...,
    size: float | None = ...,
    font: Font = ...,
    low_ink: bool = ...,
    progress: Progress | None = ...,
) -> bytes: ...
@takes_numpy
def render(
    subject: Printable,
    *,
    format: Format = "txt",
    lang: str = "en",
    players: int | None = None,
    parts: Part | Sequence[Part] = (),
    tables: Sequence[int] = (),
    people: int | None = None,
    title: str | None = None,
    paper: Paper = "a4",
    large: bool = False,
    details: bool = False,
    games: int | None = None,
    size: float | None = None,
    font: Font = "serif",
    low_ink: bool = False,
    progress: Progress | None = None,
) -> str | bytes:
    """A variant's rule sheet, or the result of `diff`, `nearest`, `simulate`, `tune` or `replay`.

    `players`, `parts`, `tables`, `people`, `games` and `title` apply to a variant. `details` gives
    every figure of a measurement.
    """
    language, layout = speak(lang), Layout(paper, size_asked(size, large), font, low_ink)
    if isinstance(subject, Comparison):
        document = comparison_document(subject, language, details=details)
    elif isinstance(subject, Nearest):
        document = nearest_document(subject, language)
    elif isinstance(subject, Simulation):
        document = report(subject, language, details=details)
    elif isinstance(subject, Tuning):
        document = tuning_report(subject, language, details=details)
    elif isinstance(subject, Replay):
        document = replayed(subject, language)
    else:
        variant = load(subject)
        document = kit(
            variant,
            language,
            parts=parts,
            players=players,
            tables=tables,
            people=people,
            games=games,
            title=title,
        )

    def warn(problem: Problem) -> None:
        warnings.warn(problem.message(lang), stacklevel=6)

    return produce(document, format, layout, warn, progress)


@takes_numpy
def diff(
    one: VariantSource,
    other: VariantSource,
    /,
    *more: VariantSource,
    witnesses: bool = False,
    measure: bool = False,
    each: bool = False,
    players: int | None = None,
    games: int | None = None,
    seed: int = Conditions.seed,
    bots: Bots = Conditions.bots,
    forget: float = Conditions.forget,
    minutes_per_round: float | None = None,
    jobs: int = 1,
    progress: Progress | None = None,
) -> Comparison:
    """The rules on which variants differ. The arguments from `players` on say how to play.

    `measure` plays the first variant against each other one, and `each` tries every difference
    alone on the first.
    """
    comparison = compare([load(source) for source in (one, other, *more)])
    if witnesses:
        comparison = with_witnesses(comparison, seed, None if measure or each else progress)
    if not (measure or each):
        return comparison
    conditions = Conditions(seed, _lineup(bots), forget, minutes_per_round)
    if measure:
        comparison = with_measurements(comparison, conditions, players, games, jobs, progress)
    if each:
        comparison = with_ranking(comparison, conditions, players, games, jobs, progress)
    return comparison


def nearest(variant: VariantSource) -> Nearest:
    """The whole games, from the nearest to what the variant's files set."""
    return nearest_games(load(variant))


@takes_numpy
def agree(
    *variants: VariantSource,
    take: Mapping[str, int] | None = None,
    rest: int | None = None,
    name: str | None = None,
) -> Variant:
    """One variant from several. `take` and `rest` say whose way it is, counting from 1.

    Raises `InputError` if a difference is left open, or if two choices clash.
    """
    if len(variants) < 2:
        raise refusal("one-party")
    agreement = Agreement([load(source) for source in variants])
    choices = agreement.taken(list((take or {}).items()), rest)
    result = settled(agreement, choices, name, speak("en"))
    for problem in result.problems:
        warnings.warn(problem.message(), stacklevel=3)
    return cast(Variant, result.variant)


@takes_numpy
def simulate(
    variant: VariantSource,
    *,
    players: int | Iterable[int] = (),
    games: int | None = None,
    seed: int = Conditions.seed,
    bots: Bots = Conditions.bots,
    forget: float = Conditions.forget,
    minutes_per_round: float | None = None,
    target_rounds: int | None = None,
    target_minutes: int | None = None,
    skill: bool = False,
    jobs: int = 1,
    progress: Progress | None = None,
) -> Simulation:
    """Play whole games with bots, by default at every table size that the variant allows."""
    return simulation.simulate(
        load(variant),
        Conditions(seed, _lineup(bots), forget, minutes_per_round),
        sizes=_sizes(players),
        games=games,
        extras=simulation.Extras(target_rounds, target_minutes, skill),
        jobs=jobs,
        progress=progress,
    )


@takes_numpy
def tune(
    variant: VariantSource,
    want: Want,
    vary: Vary | None = None,
    *,
    players: int | Iterable[int] = (),
    budget: int = tuner.USUAL_BUDGET,
    games: int | None = None,
    seed: int = Conditions.seed,
    bots: Bots = Conditions.bots,
    forget: float = Conditions.forget,
    minutes_per_round: float | None = None,
    target_rounds: int | None = None,
    target_minutes: int | None = None,
    skill: bool = False,
    jobs: int = 1,
    progress: Progress | None = None,
) -> Tuning:
    """The fewest changes that bring each metric in `want` within its range, at every table.

    `target_rounds`, `target_minutes` and `skill` add to the first candidate's tables only.
    """
    return tuner.tune(
        load(variant),
        Conditions(seed, _lineup(bots), forget, minutes_per_round),
        want,
        vary,
        sizes=_sizes(players),
        budget=budget,
        games=games,
        extras=simulation.Extras(target_rounds, target_minutes, skill),
        jobs=jobs,
        progress=progress,
    )


def replay(record: RecordSource, *, variant: VariantSource | None = None) -> Replay:
    """Check a record, given as a path or a mapping. Raises `InputError` if it is illegal."""
    return replay_of(read_record(record, None if variant is None else load(variant)))


def _sizes(players: int | Iterable[int]) -> Iterable[int]:
    return players if isinstance(players, Iterable) and not isinstance(players, str) else [players]


@takes_numpy
def environment(
    variant: VariantSource,
    players: int = 4,
    *,
    reward: Literal["chips", "win"] = "chips",
    render_mode: Literal["ansi", "human"] | None = None,
) -> Any:
    """A PettingZoo AEC environment. It needs the extra `nj-spec[pettingzoo]`."""
    try:
        from nj_spec.game.learning.environment import environment
    except ModuleNotFoundError as error:
        fix = 'install nj-spec with its extra `pettingzoo`, as in `pip install ".[pettingzoo]"`'
        raise ModuleNotFoundError(f"{error}: {fix}", name=error.name) from None
    return environment(load(variant), players, reward, render_mode)


def _lineup(bots: Bots) -> tuple[str | UserBot, ...]:
    return (bots,) if isinstance(bots, str) or callable(bots) else tuple(bots)
