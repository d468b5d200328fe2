"""The comparison of variants: what to agree on before dealing, and how much it matters."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from nj_spec.comparison.comparison import Comparison
from nj_spec.documents.blocks import (
    Block,
    Document,
    Heading,
    Line,
    Page,
    Paragraph,
    joined,
    line,
    words,
)
from nj_spec.documents.diff.choices import choices, marks_used, payment_name
from nj_spec.documents.diff.examples import example_blocks
from nj_spec.documents.diff.measurements import how_measured, in_brief, in_detail
from nj_spec.documents.diff.ranking import ranked
from nj_spec.documents.reports.listing import left_out
from nj_spec.documents.sheet.clauses import legend
from nj_spec.language import Language
from nj_spec.language.safety import inert
from nj_spec.rules.phrases import label


class Saved(NamedTuple):
    """A witness's file, and the two variants under which to replay it."""

    path: str
    one: str
    other: str


def comparison_document(
    comparison: Comparison,
    language: Language,
    saved: Mapping[str, Saved] | None = None,
    *,
    details: bool = False,
) -> Document:
    """`saved` is by `Comparison.examples`' names."""
    variants = comparison.variants
    names = [language.words(variant.name) for variant in variants]
    # A measurement is its own answer, unless examples were asked for too.
    blocks: list[Block] = [*ranked(comparison, language)]
    measured = bool(comparison.measurements or blocks)
    only_figures = measured and not (details or comparison.witnesses)
    blocks += [] if only_figures else [Paragraph(_lead(comparison, language), "lead")]
    if (comparison.differences or comparison.custom_count) and not only_figures:
        blocks += choices(comparison, language)
    played = measured or comparison.examples
    customs = left_out(language, *variants) if played else []
    blocks += [] if only_figures else customs
    blocks += _examples(comparison, language, saved or {})
    blocks += (in_detail if details else in_brief)(comparison, language)
    blocks += customs if only_figures else []
    codes = [f"{name} {variant.fingerprint}" for name, variant in zip(names, variants, strict=True)]
    footer = [
        () if only_figures else legend(language, marks_used(comparison)),
        *how_measured(comparison, language),
        line(language, "diff.fingerprints", codes=" · ".join(codes)),
    ]
    title, opening = language.say("diff.title"), [Paragraph(words(" · ".join(names)), "small")]
    if only_figures:
        title, opening = language.say("diff.measure.page"), opening * bool(comparison.ranking)
    kicker = language.say("words.game")
    page = Page("comparison", kicker, title, opening, blocks, [*filter(None, footer)])
    return Document(language.code, inert(f"{title} · {' · '.join(names)}"), [page])


def _lead(comparison: Comparison, language: Language) -> Line:
    found, customs = comparison.differences, comparison.custom_count
    if not found:
        return line(language, "diff.same-but-customs" if customs else "diff.same", n=customs)
    disputes = sum(difference.disagree for difference in found)
    counts = {"n": len(found), "disputes": disputes, "silences": len(found) - disputes}
    key = "all-disputes" if disputes == len(found) else "mixed" if disputes else "all-silences"
    more = line(language, "diff.count.customs", n=customs) if customs else ()
    return joined(
        [line(language, f"diff.count.{key}", **counts), more, line(language, "diff.choose")]
    )


def _examples(
    comparison: Comparison, language: Language, saved: Mapping[str, Saved]
) -> Iterator[Block]:
    for key, witness in comparison.examples.items():
        subject = label(language, witness.rule)
        if witness.payment:
            subject = payment_name(language, witness.payment, witness.sides)
        yield Heading(inert(language.say("diff.example", label=subject)))
        yield from example_blocks(witness, language)
        if key in saved:
            yield Paragraph(line(language, "diff.saved", **saved[key]._asdict()))
