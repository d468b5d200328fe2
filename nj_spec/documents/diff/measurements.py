"""How much two variants differ, as measured on the same deals."""

from collections.abc import Iterator

from nj_spec.comparison.measurement import Measurement, measured_metrics
from nj_spec.documents.blocks import (
    Bar,
    Block,
    Chart,
    Charts,
    Heading,
    Paragraph,
    Row,
    Table,
    joined,
    line,
    row,
    styled,
    words,
)
from nj_spec.documents.diff.choices import payment_name
from nj_spec.documents.reports.figures import conditions_text, figure, signed_figure
from nj_spec.documents.reports.metrics import metric_label
from nj_spec.language import Language
from nj_spec.language.safety import inert
from nj_spec.rules.phrases import label
from nj_spec.rules.variant import Variant


def measured(
    one: Variant, other: Variant, measurement: Measurement, language: Language
) -> Iterator[Block]:
    names = {"one": one.name, "other": other.name}
    yield Heading(inert(language.say("diff.measure.title", **names)))
    if measurement.players is None:
        yield Paragraph(line(language, "diff.measure.no-table", **names), "warning")
        return
    played = line(
        language, "diff.measure.played", size=measurement.players, games=measurement.games
    )
    conditions = conditions_text(language, measurement.conditions)
    yield Paragraph(joined([played, words(conditions)]))
    if any(measurement.unfinished):
        a, b = measurement.unfinished
        yield Paragraph(line(language, "diff.measure.unfinished", a=a, b=b, **names), "warning")
    yield from _effects(one, other, measurement, language)
    if measurement.changed_rounds:
        yield Paragraph(line(language, "diff.measure.ranking"))
        columns = ("diff.column.rule", "diff.column.changed", "report.column.interval")
        shares = [(label(language, key), n) for key, n in measurement.changed_rounds.items()]
        shares += (
            (payment_name(language, each.payment, (one, other)), each.changed_rounds)
            for each in measurement.payments
        )
        shares.sort(key=lambda each: -each[1].value)
        rows = [row(name, *figure(language, share, share=True)) for name, share in shares]
        yield Table([line(language, column) for column in columns], rows, "figures")


def _effects(
    one: Variant, other: Variant, measurement: Measurement, language: Language
) -> Iterator[Block]:
    rows, bars = [], []
    titles = [payment_name(language, each.payment, (one, other)) for each in measurement.payments]
    for metric in measured_metrics((one.rules, other.rules)):
        effect = measurement.effects.get(metric.name)
        if effect is None or metric.compared != "shown":
            continue
        share, gap, name = (
            metric.is_share,
            effect.difference,
            metric_label(language, metric, titles),
        )
        verdict = [signed_figure(language, gap, share=share)]
        if not effect.detectable and not gap.open_ended:
            verdict.append(styled(line(language, "diff.measure.no-effect"), "quiet"))
        sides = (figure(language, side, share=share)[0] for side in (effect.one, effect.other))
        rows.append(Row([*row(name, *sides).cells, verdict]))
        if (scale := max(effect.one.value, effect.other.value)) and not gap.open_ended:
            value, _ = figure(language, gap, share=share, signed=True)
            bars.append(Bar(name, gap.value / scale, gap.low / scale, gap.high / scale, value))
    head = [line(language, "report.column.measure")]
    head += [words(language.words(variant.name)) for variant in (one, other)]
    yield Table([*head, line(language, "diff.column.gap")], rows, "figures")
    if bars:
        zero = Bar(language.say("diff.measure.zero"), 0)
        yield Charts([Chart("differences", language.say("diff.measure.chart"), bars, zero)])
