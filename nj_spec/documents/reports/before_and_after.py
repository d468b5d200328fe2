"""A candidate beside the game that it started from: the wishes, then the side effects."""

from collections.abc import Iterator, Sequence
from math import hypot
from typing import NamedTuple

from nj_spec.documents.blocks import (
    Block,
    Charts,
    Line,
    Row,
    Table,
    line,
    styled,
    wide_row,
    words,
)
from nj_spec.documents.reports.charts import differences_chart, minutes_chart
from nj_spec.documents.reports.figures import doubts, figure, with_interval
from nj_spec.language import Language
from nj_spec.language.catalogue import NO_BREAK
from nj_spec.rules.resolved import Rules
from nj_spec.rules.sizes import usual_size
from nj_spec.simulation.intervals import Estimate
from nj_spec.simulation.metrics.base import Metric
from nj_spec.simulation.metrics.labels import metric_label, payment_titles
from nj_spec.simulation.metrics.length import MinutesPerGame
from nj_spec.simulation.simulation import TableReport
from nj_spec.tuning.results import Candidate, SideEffect, Tuning
from nj_spec.tuning.wishes import VERDICTS, Wish

_BRIEF_WISH_ROWS = 9
_BRIEF_SIDE_EFFECTS = 4


class _Figure(NamedTuple):
    name: str
    metric: Metric
    players: int
    before: Estimate | None
    after: Estimate | None
    wish: Wish | None = None


def wish_label(wish: Wish, rules: Rules, language: Language) -> str:
    return metric_label(language, wish.metric, payment_titles(language, rules), wish.name)


def range_words(wish: Wish, language: Language) -> str:
    def number(bound: float | None) -> str:
        if wish.metric.is_share:
            return language.say("report.percent", n=100.0 * (bound or 0))
        return language.words(bound)

    shape = "to" if wish.low is None else "from" if wish.high is None else "between"
    shape = "exactly" if wish.low == wish.high else shape
    return language.say(f"tune.range.{shape}", low=number(wish.low), high=number(wish.high))


def told_figure(estimate: Estimate | None, metric: Metric, language: Language) -> str:
    if estimate is None:
        return language.say("tune.no-figure")
    return with_interval(language, estimate, share=metric.is_share)


def by_topic(candidate: Candidate) -> list[SideEffect]:
    """The largest of those that tell the same thing."""
    largest: dict[str, SideEffect] = {}
    for effect in candidate.side_effects:
        largest.setdefault(effect.declared.topic, effect)
    return list(largest.values())


def before_and_after(
    tuning: Tuning, candidate: Candidate, language: Language, *, details: bool
) -> Iterator[Block]:
    wished = list(_wished(tuning, candidate, language, details=details))
    effects = (
        sorted(candidate.side_effects, key=lambda e: (e.metric, e.players))
        if details
        else by_topic(candidate)
    )
    titles = payment_titles(language, tuning.variant.rules)
    moved = [
        _Figure(
            metric_label(language, e.declared, titles), e.declared, e.players, e.before, e.after
        )
        for e in effects
    ]
    length = _length(tuning, candidate, language, details=details)
    if any(each.metric.topic == MinutesPerGame.about for each in moved) and not details:
        length = []
    shown = moved if details else moved[:_BRIEF_SIDE_EFFECTS]
    rows = _rows([*wished, *length], candidate, language, details=details)
    if moved:
        rows += [wide_row(line(language, "tune.side-effects"), "heading")]
        rows += _rows(shown, candidate, language, details=details)
    if others := [_direction(each, language) for each in moved[len(shown) :]]:
        rows.append(
            wide_row(
                line(language, "tune.also", effects=language.say("words.separator").join(others)),
                "note",
            )
        )
    columns = ("measure", "players", "before", "after")
    yield Table([line(language, f"report.column.{key}") for key in columns], rows, "figures")
    figures = [*wished, *length, *shown]
    unsure = [f.metric for f in figures if any(e and e.open_ended for e in (f.before, f.after))]
    cut_short = any(table.unfinished for table in (*tuning.before, *candidate.tables))
    yield from doubts(
        language, unsure, [tuning.variant.rules, candidate.variant.rules], cut_short=cut_short
    )
    if candidate is tuning.candidates[0]:
        yield from _charts(tuning, [*wished, *length, *moved], language)


def _at(tables: Sequence[TableReport], size: int, name: str) -> Estimate | None:
    return next((table.metrics.get(name) for table in tables if table.players == size), None)


def _wished(
    tuning: Tuning, candidate: Candidate, language: Language, *, details: bool
) -> Iterator[_Figure]:
    """In brief, the tables where a wish fares worst, then the most usual ones."""
    for wish in tuning.wishes:
        verdicts, usual = candidate.verdicts[wish.name], usual_size(wish.sizes)
        ranked = sorted((-VERDICTS.index(v), abs(n - usual), n) for n, v in verdicts.items())
        # A wish that is not met takes a second line at each table, to say how.
        room = _BRIEF_WISH_ROWS // len(tuning.wishes) // (1 if candidate.meets else 2)
        most = len(ranked) if details else max(1, room)
        for size in sorted(size for *_, size in ranked[:most]):
            sides = (_at(tables, size, wish.name) for tables in (tuning.before, candidate.tables))
            name = wish_label(wish, tuning.variant.rules, language)
            yield _Figure(name, wish.metric, size, next(sides), next(sides), wish)


def _length(
    tuning: Tuning, candidate: Candidate, language: Language, *, details: bool
) -> list[_Figure]:
    """Many a wish can be met by a game of three rounds, or of ten hours, and that must show."""
    length, sizes = MinutesPerGame(), [table.players for table in candidate.tables]
    name = metric_label(language, length)
    return [
        _Figure(
            name,
            length,
            n,
            _at(tuning.before, n, length.name),
            _at(candidate.tables, n, length.name),
        )
        for n in (sizes if details else [usual_size(sizes)])
        if all(wish.name != length.name for wish in tuning.wishes)
    ]


def _rows(
    figures: Sequence[_Figure], candidate: Candidate, language: Language, *, details: bool
) -> list[Row]:
    """The tables of one metric are the lines of one row."""
    rows = []
    for name in dict.fromkeys(each.name for each in figures):
        same = [each for each in figures if each.name == name]
        label = [words(name)]
        if wish := same[0].wish:
            label.append(line(language, "tune.wished", range=range_words(wish, language)))
        lines = [
            cells for each in same for cells in _lines(each, candidate, language, details=details)
        ]
        rows.append(Row([label, *map(list, zip(*lines, strict=True))]))
    return rows


def _lines(
    each: _Figure, candidate: Candidate, language: Language, *, details: bool
) -> Iterator[list[Line]]:
    told = [told_figure(side, each.metric, language) for side in (each.before, each.after)]
    if each.before and not (details or each.before.open_ended):
        told[0] = figure(language, each.before, share=each.metric.is_share)[0]
    yield [words(text.replace(" ", NO_BREAK)) for text in (str(each.players), *told)]
    if each.wish and (verdict := candidate.verdicts[each.wish.name][each.players]) != "met":
        mark: str = verdict
        if verdict == "missed" and each.after:
            mark = "high" if each.after.low > each.wish.ceiling else "low"
        yield [
            words(NO_BREAK),
            words(NO_BREAK),
            styled(line(language, f"tune.mark.{mark}"), "strong"),
        ]


def _direction(each: _Figure, language: Language) -> str:
    rises = each.before and each.after and each.after.value > each.before.value
    return language.say(f"tune.{'rises' if rises else 'falls'}", label=each.name)


def _charts(tuning: Tuning, figures: Sequence[_Figure], language: Language) -> Iterator[Block]:
    best, key = tuning.candidates[0], MinutesPerGame.key
    lengths = [
        (language.say(f"tune.chart.{side}", size=table.players), minutes)
        for table in best.tables
        for side, tables in (("before", tuning.before), ("after", best.tables))
        if (minutes := _at(tables, table.players, key))
    ]
    yield Charts([minutes_chart(language, lengths, wide=True)])
    gaps = [
        (
            language.say("tune.chart.at", label=each.name, size=each.players),
            each.metric,
            _difference(each.before, each.after),
            max(abs(each.before.value), abs(each.after.value)),
        )
        for each in figures
        if each.before and each.after and best.changes
    ]
    yield from differences_chart(language, gaps)


def _difference(before: Estimate, after: Estimate) -> Estimate:
    """As if their deals were unrelated, by Newcombe's method, which errs on the wide side here."""
    gap = after.value - before.value
    low = gap - hypot(after.value - after.low, before.high - before.value)
    high = gap + hypot(after.high - after.value, before.value - before.low)
    return Estimate(gap, low, high, before.open_ended or after.open_ended)
