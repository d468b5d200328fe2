"""The comparison of variants: what to agree on before dealing, and how much it matters."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import NamedTuple

from nj_spec.comparison.comparing import Comparison
from nj_spec.comparison.differences import Difference
from nj_spec.comparison.measuring import Measurement
from nj_spec.documents.blocks import (
    Bar,
    Block,
    Chart,
    Charts,
    Document,
    Heading,
    Line,
    Page,
    Paragraph,
    Row,
    Table,
    capitalised,
    joined,
    line,
    row,
    styled,
    wide_row,
    words,
)
from nj_spec.documents.clauses import MARKS, legend
from nj_spec.documents.figures import conditions_text, figure
from nj_spec.documents.phrases import label, rule_phrase
from nj_spec.documents.report import metric_label
from nj_spec.documents.testimony import moot_line, testimony
from nj_spec.language import Language
from nj_spec.language.safety import inert
from nj_spec.rules.declarations import RULES
from nj_spec.rules.variant import Variant
from nj_spec.simulation.metrics import compared_metrics


class Saved(NamedTuple):
    """A witness's file, and the two variants under which to replay it."""

    path: str
    one: str
    other: str


def comparison_document(
    comparison: Comparison, language: Language, saved: Mapping[str, Saved] | None = None
) -> Document:
    """`saved` is by rule."""
    variants, found = comparison.variants, comparison.differences
    names = [language.words(variant.name) for variant in variants]
    blocks: list[Block] = []
    if found:
        disputes = sum(difference.disagree for difference in found)
        counts = {"n": len(found), "disputes": disputes, "silences": len(found) - disputes}
        key = "all-disputes" if disputes == len(found) else "mixed" if disputes else "all-silences"
        blocks.append(Paragraph(line(language, f"diff.count.{key}", **counts), "lead"))
        head = [line(language, "diff.column.rule"), *map(words, names)]
        blocks.append(Table(head, list(_rows(comparison, language)), "choices"))
    else:
        blocks.append(Paragraph(line(language, "diff.same"), "lead"))
    blocks += _examples(comparison, language, saved or {})
    for other, measurement in zip(variants[1:], comparison.measurements, strict=False):
        blocks += _measured(variants[0], other, measurement, language)
    codes = [f"{name} {variant.fingerprint}" for name, variant in zip(names, variants, strict=True)]
    footer = [line(language, "report.method")] * bool(comparison.measurements)
    kinds = {origin.kind for difference in found for origin in difference.origins}
    if _is_crowded(variants) and (marks := legend(language, kinds)):
        footer.insert(0, marks)
    footer.append(line(language, "diff.fingerprints", codes=" · ".join(codes)))
    title, opening = language.say("diff.title"), [Paragraph(words(" · ".join(names)), "small")]
    page = Page("comparison", language.say("words.game"), title, opening, blocks, footer)
    return Document(language.code, inert(f"{title} · {' · '.join(names)}"), [page])


def _is_crowded(variants: tuple[Variant, ...]) -> bool:
    """With narrow columns, marks and a legend replace the notes on origins."""
    return len(variants) > 2


def _rows(comparison: Comparison, language: Language) -> Iterator[Row]:
    for phase, differences in groupby(comparison.differences, lambda d: RULES[d.rule].phase):
        yield wide_row(line(language, f"rules.phase.{phase}"), "heading")
        for difference in differences:
            yield _row(difference, comparison.variants, language)
            notes: list[Line] = []
            witness = comparison.witnesses.get(difference.rule)
            if reason := witness.reason if witness else difference.moot:
                notes.append(moot_line(language, reason))
            elif witness and not witness.record:
                notes.append(line(language, "diff.none-found"))
            if notes:
                yield Row([notes], "note")


def _row(difference: Difference, variants: tuple[Variant, ...], language: Language) -> Row:
    key = difference.rule
    verdict = line(language, "diff.disagree" if difference.disagree else "diff.silence")
    cells = [[words(label(language, key), "strong"), styled(verdict, "quiet")]]
    for variant, origin in zip(variants, difference.origins, strict=True):
        cell = [words(capitalised(rule_phrase(language, variant.rules, key, difference.entries)))]
        if origin.kind != "stated" and _is_crowded(variants):
            cell[0] += words(MARKS[origin.kind], "mark")
        elif origin.kind != "stated":
            cell.append(styled(line(language, f"diff.origin.{origin.kind}"), "quiet"))
        cells.append(cell)
    return Row(cells, key=key)


def _examples(
    comparison: Comparison, language: Language, saved: Mapping[str, Saved]
) -> Iterator[Block]:
    for key, witness in comparison.witnesses.items():
        if witness.record:
            yield Heading(language.say("diff.example", label=label(language, key)))
            yield from testimony(witness, language)
        if key in saved:
            yield Paragraph(line(language, "diff.saved", **saved[key]._asdict()))


def _measured(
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
    conditions = conditions_text(language, measurement.conditions, one.rules, other.rules)
    yield Paragraph(joined([played, words(conditions)]))
    if any(measurement.unfinished):
        a, b = measurement.unfinished
        yield Paragraph(line(language, "diff.measure.unfinished", a=a, b=b, **names), "warning")
    yield from _effects(one, other, measurement, language)
    if measurement.changed_rounds:
        yield Paragraph(line(language, "diff.measure.ranking"))
        columns = ("diff.column.rule", "diff.column.changed", "report.column.interval")
        rows = [
            row(label(language, key), *figure(language, share, share=True))
            for key, share in measurement.changed_rounds.items()
        ]
        yield Table([line(language, column) for column in columns], rows, "figures")


def _effects(
    one: Variant, other: Variant, measurement: Measurement, language: Language
) -> Iterator[Block]:
    rows, bars = [], []
    for metric in compared_metrics():
        effect = measurement.effects.get(metric.name)
        if effect is None or metric.compared != "shown":
            continue
        share, gap, name = metric.is_share, effect.difference, metric_label(language, metric.name)
        value, interval = figure(language, gap, share=share, signed=True)
        verdict = [words(f"{value} ({interval})", "strong" if effect.detectable else "")]
        if not effect.detectable and not gap.open_ended:
            verdict.append(styled(line(language, "diff.measure.no-effect"), "quiet"))
        sides = (figure(language, side, share=share)[0] for side in (effect.one, effect.other))
        rows.append(Row([*row(name, *sides).cells, verdict]))
        if (scale := max(effect.one.value, effect.other.value)) and not gap.open_ended:
            bars.append(Bar(name, gap.value / scale, gap.low / scale, gap.high / scale, value))
    head = [line(language, "report.column.measure")]
    head += [words(language.words(variant.name)) for variant in (one, other)]
    yield Table([*head, line(language, "diff.column.gap")], rows, "figures")
    if bars:
        zero = Bar(language.say("diff.measure.zero"), 0)
        yield Charts([Chart("differences", language.say("diff.measure.chart"), bars, zero)])
