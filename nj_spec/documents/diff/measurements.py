"""How much variants differ, as measured on the same deals: in brief, or figure by figure."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nj_spec.comparison.comparison import Comparison
from nj_spec.comparison.measurement import Effect, Measurement, measured_metrics
from nj_spec.documents.blocks import (
    Block,
    Charts,
    Heading,
    Items,
    Line,
    Paragraph,
    Row,
    Table,
    joined,
    line,
    row,
    styled,
    wide_row,
    words,
)
from nj_spec.documents.diff.choices import payment_name
from nj_spec.documents.reports.charts import differences_chart, minutes_chart
from nj_spec.documents.reports.figures import conditions_text, doubts, figure, signed_figure
from nj_spec.language import Language
from nj_spec.language.safety import inert
from nj_spec.rules.phrases import label
from nj_spec.rules.variant import Variant
from nj_spec.simulation.intervals import Estimate
from nj_spec.simulation.metrics.base import Metric
from nj_spec.simulation.metrics.labels import metric_label
from nj_spec.simulation.metrics.length import MinutesPerGame

_BRIEF_ROWS = 8
_BRIEF_RULES = 6
"""These two are shared among the variants that are set against the first."""


class _Figure(NamedTuple):
    name: str
    metric: Metric
    effect: Effect

    @property
    def scale(self) -> float:
        return max(self.effect.one.value, self.effect.other.value)


class _Pair:
    def __init__(self, one: Variant, other: Variant, measurement: Measurement, language: Language):
        self.sides, self.measurement, self._language = (one, other), measurement, language
        self._titles = [payment_name(language, p.payment, self.sides) for p in measurement.payments]
        self.figures = [
            _Figure(metric_label(language, metric, self._titles), metric, effect)
            for metric in measured_metrics((one.rules, other.rules))
            if metric.compared == "shown" and (effect := measurement.effects.get(metric.name))
        ]

    def say(self, key: str, **blanks: object) -> Line:
        one, other = (side.name for side in self.sides)
        return line(self._language, f"diff.measure.{key}", one=one, other=other, **blanks)

    @property
    def title(self) -> str:
        one, other = (side.name for side in self.sides)
        return inert(self._language.say("diff.measure.title", one=one, other=other))

    @property
    def length(self) -> Effect:
        return self.measurement.effects[MinutesPerGame.key]

    def played(self) -> Line:
        return self.say("played", size=self.measurement.players, games=self.measurement.games)

    def warnings(self) -> Iterator[Paragraph]:
        if self.measurement.players is None:
            yield Paragraph(self.say("no-table"), "warning")
        if any(self.measurement.unfinished):
            a, b = self.measurement.unfinished
            yield Paragraph(self.say("unfinished", a=a, b=b), "warning")

    def ranking(self, *, quoted: bool) -> list[tuple[str, Estimate]]:
        """In a sentence, payments stand for their rule."""
        language, measurement = self._language, self.measurement
        form = "words.quoted" if quoted else "diff.as-it-is"
        shares = [
            (language.say(form, text=label(language, key)), share)
            for key, share in measurement.changed_rounds.items()
            if not (quoted and key == "payments")
        ]
        shares += zip(
            self._titles, (each.changed_rounds for each in measurement.payments), strict=True
        )
        return sorted(shares, key=lambda each: -each[1].value)

    def verdict(self, most_rules: int) -> Line:
        language, gap = self._language, self.length.difference
        if not any(share.high for _, share in self.ranking(quoted=False)):
            return self.say("verdict.alike")
        way = "longer" if gap.value > 0 else "shorter"
        way = way if self.length.detectable else "unknown" if gap.open_ended else "as-long"
        minutes = round(abs(gap.value), 1) if abs(gap.value) < 2 else round(abs(gap.value))
        shares = [
            language.say("diff.measure.share", name=name, share=figure(language, n, share=True)[0])
            for name, n in self.ranking(quoted=True)[:most_rules]
            if n.value
        ]
        causes = self.say("causes", rules=shares) if shares else self.say("no-cause")
        return joined([self.say(f"verdict.{way}", minutes=minutes or abs(gap.value)), causes])

    def headlines(self, most: int) -> list[_Figure]:
        """The length, then what has surely moved, the most first, and no two that say the same."""
        length = [each for each in self.figures if each.effect is self.length]
        moved = [each for each in self.figures if each.effect.detectable]
        moved.sort(key=lambda each: -abs(each.effect.difference.value) / each.scale)
        unsure = [each for each in self.figures if each.effect.difference.open_ended]
        by_topic: dict[str, _Figure] = {}
        for each in (*length, *moved, *unsure):
            by_topic.setdefault(each.metric.topic, each)
        return list(by_topic.values())[:most]


def _pairs(comparison: Comparison, language: Language) -> list[_Pair]:
    first, *others = comparison.variants
    measured = zip(others, comparison.measurements, strict=False)
    return [_Pair(first, other, measurement, language) for other, measurement in measured]


def how_measured(comparison: Comparison, language: Language) -> list[Line]:
    played = comparison.measurements[0] if comparison.measurements else comparison.ranking
    conditions = [played.conditions] if played else []
    return [
        joined([words(conditions_text(language, each)), line(language, "report.method")])
        for each in conditions
    ]


def in_brief(comparison: Comparison, language: Language) -> Iterator[Block]:
    pairs = _pairs(comparison, language)
    for pair in pairs:
        if pair.figures:
            yield Paragraph(pair.verdict(max(2, _BRIEF_RULES // len(pairs))), "lead")
        yield from pair.warnings()
    if not (pairs := [pair for pair in pairs if pair.figures]):
        return
    shown = [pair.headlines(max(2, _BRIEF_ROWS // len(pairs))) for pair in pairs]
    rows: list[Row] = []
    for pair, figures in zip(pairs, shown, strict=True):
        played = {"size": pair.measurement.players, "games": pair.measurement.games}
        rows.append(wide_row(pair.say("heading", **played), "heading"))
        rows += (_row(each, language) for each in figures)
    columns = (
        "report.column.measure",
        "report.column.before",
        "report.column.after",
        "diff.column.gap",
    )
    yield Table([line(language, key) for key in columns], rows, "figures")
    yield from _doubts(pairs, [each for figures in shown for each in figures], language)
    yield _lengths(pairs, language)
    for pair, figures in zip(pairs, shown, strict=True):
        yield from _differences(figures, language, pair.title if pairs[1:] else "")
    games = 4 * max(pair.measurement.games for pair in pairs)
    yield Items([line(language, f"diff.next.{key}", games=games) for key in ("games", "details")])


def in_detail(comparison: Comparison, language: Language) -> Iterator[Block]:
    for pair in _pairs(comparison, language):
        yield Heading(pair.title)
        if not pair.figures:
            yield from pair.warnings()
            continue
        yield Paragraph(pair.played())
        yield from pair.warnings()
        head = [line(language, "report.column.measure")]
        head += [words(language.words(variant.name)) for variant in pair.sides]
        rows = [_row(each, language) for each in pair.figures]
        yield Table([*head, line(language, "diff.column.gap")], rows, "figures")
        yield from _doubts([pair], pair.figures, language)
        if any(_is_in_doubt(each.effect) for each in pair.figures):
            yield Paragraph(pair.say("noise", games=4 * pair.measurement.games), "small")
        yield _lengths([pair], language)
        yield from _differences(pair.figures, language)
        if ranking := pair.ranking(quoted=False):
            yield Paragraph(pair.say("ranking"))
            columns = ("diff.column.rule", "diff.column.changed", "report.column.interval")
            rows = [row(name, *figure(language, share, share=True)) for name, share in ranking]
            yield Table([line(language, column) for column in columns], rows, "figures")


def _is_in_doubt(effect: Effect) -> bool:
    gap = effect.difference
    return not effect.detectable and not gap.open_ended and gap.low < gap.high


def _row(each: _Figure, language: Language) -> Row:
    effect, share = each.effect, each.metric.is_share
    verdict = [signed_figure(language, effect.difference, share=share)]
    if not effect.detectable and not effect.difference.open_ended:
        verdict.append(styled(line(language, "diff.measure.no-effect"), "quiet"))
    sides = (figure(language, side, share=share)[0] for side in (effect.one, effect.other))
    return Row([*row(each.name, *sides).cells, verdict])


def _doubts(pairs: Sequence[_Pair], figures: Sequence[_Figure], language: Language) -> list[Block]:
    unsure = [each.metric for each in figures if each.effect.difference.open_ended]
    sides = [side.rules for pair in pairs for side in pair.sides]
    cut_short = any(any(pair.measurement.unfinished) for pair in pairs)
    return doubts(language, unsure, sides, cut_short=cut_short)


def _lengths(pairs: Sequence[_Pair], language: Language) -> Charts:
    lengths = [(pairs[0].sides[0], pairs[0].length.one)]
    lengths += ((pair.sides[1], pair.length.other) for pair in pairs)
    named = ((language.words(variant.name), minutes) for variant, minutes in lengths)
    return Charts([minutes_chart(language, named, wide=True)])


def _differences(figures: Sequence[_Figure], language: Language, title: str = "") -> list[Charts]:
    gaps = ((each.name, each.metric, each.effect.difference, each.scale) for each in figures)
    return differences_chart(language, gaps, title)
