"""What to agree on: each rule and custom that differs, with a box to tick for each way."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import add

from nj_spec.comparison.comparison import Comparison
from nj_spec.comparison.differences import Difference
from nj_spec.comparison.payments import PaymentDifference
from nj_spec.documents.blocks import (
    Block,
    Heading,
    Items,
    Line,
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
from nj_spec.documents.phrases import rule_phrase
from nj_spec.documents.sheet.clauses import MARKS
from nj_spec.documents.sheet.payments import payment_sentence
from nj_spec.language import Language, Phrase, Text
from nj_spec.rules.declarations import RULES
from nj_spec.rules.phrases import label
from nj_spec.rules.variant import Variant

_MOST_COLUMNS = 4
_MOST_NAMED = 4


def choices(comparison: Comparison, language: Language) -> Iterator[Block]:
    """A column for each variant while they fit a page, and then a list for each rule."""
    if len(comparison.variants) > _MOST_COLUMNS:
        yield from _lists(comparison, language)
        return
    names = [words(language.words(variant.name)) for variant in comparison.variants]
    head = [line(language, "diff.column.rule"), *names]
    yield Table(
        head, [*_rule_rows(comparison, language), *_custom_rows(comparison, language)], "choices"
    )


def marks_used(comparison: Comparison) -> set[str]:
    """With narrow columns, marks and a legend replace the notes on origins."""
    crowded = len(comparison.variants) > 2
    return {o.kind for found in comparison.differences for o in found.origins if crowded}


def _by_phase(comparison: Comparison) -> Iterator[tuple[str, Iterator[Difference]]]:
    return groupby(comparison.differences, _heading)


def _heading(found: Difference) -> str:
    return "diff.payments.heading" if found.payments else f"rules.phase.{RULES[found.rule].phase}"


def _title(difference: Difference, language: Language) -> list[Line]:
    verdict = line(language, "diff.disagree" if difference.disagree else "diff.silence")
    return [words(label(language, difference.rule), "strong"), styled(verdict, "quiet")]


def _way(difference: Difference, at: int, variant: Variant, language: Language) -> list[Line]:
    """A line for each payment that differs."""
    if difference.payments:
        told = [_payment(each, at, variant, language) for each in difference.payments]
        return [*filter(None, told)] or [line(language, "diff.payments.none", n=len(told))]
    phrase = rule_phrase(language, variant.rules, difference.rule, difference.entries)
    return [words(capitalised(phrase))]


def _payment(difference: PaymentDifference, at: int, variant: Variant, language: Language) -> Line:
    payments = difference.payments(at, variant.rules)
    if difference.is_order:
        titles = [language.say("words.quoted", text=payment.title) for payment in payments]
        return line(language, "diff.payments.order", titles=", ".join(titles))
    return joined(payment_sentence(language, each, rules=variant.rules) for each in payments)


def payment_name(
    language: Language, difference: PaymentDifference, variants: Sequence[Variant]
) -> str:
    if difference.is_order:
        return language.say("diff.payments.order-name")
    first, *_ = (p for at, v in enumerate(variants) for p in difference.payments(at, v.rules))
    return language.say("words.quoted", text=first.title)


def _custom_way(key: str, custom: Text | None, variant: Variant, language: Language) -> Line:
    rule = capitalised(rule_phrase(language, variant.rules, key))
    return words(language.words(custom) if custom else rule)


def _custom_title(key: str, language: Language) -> list[Line]:
    return [words(label(language, key), "strong"), styled(line(language, "diff.instead"), "quiet")]


def _remark(comparison: Comparison, difference: Difference, language: Language) -> Line:
    witness = comparison.witnesses.get(difference.rule)
    if reason := witness.reason if witness else difference.moot:
        key = "diff.moot" if witness else "diff.no-stake"
        # That manners change no game is worth saying only to whoever asked for a deal.
        told = witness or reason != "manners"
        return line(language, key, reason=Phrase(f"words.moot.{reason}")) if told else ()
    if witness and witness.record:
        missed = (each for each in witness.parts if not each.record)
        names = [payment_name(language, w.payment, w.sides) for w in missed if w.payment]
        return line(language, "diff.payments.none-found", names=names) if names else ()
    return line(language, "diff.none-found") if witness else ()


def _mark(kind: str) -> Line:
    return words(MARKS[kind], "mark") if kind in MARKS else ()


def _rule_rows(comparison: Comparison, language: Language) -> Iterator[Row]:
    marked = marks_used(comparison)
    for phase, differences in _by_phase(comparison):
        yield wide_row(line(language, phase), "heading")
        for difference in differences:
            cells = [_title(difference, language)]
            for at, origin in enumerate(difference.origins):
                *more, way = _way(difference, at, comparison.variants[at], language)
                if marked or origin.kind not in MARKS:
                    cells.append([*more, way + _mark(origin.kind)])
                else:
                    cells.append(
                        [*more, way, styled(line(language, f"diff.origin.{origin.kind}"), "quiet")]
                    )
            yield Row(cells, key=difference.rule)
            if remark := _remark(comparison, difference, language):
                yield wide_row(remark, "note")


def _custom_rows(comparison: Comparison, language: Language) -> Iterator[Row]:
    if comparison.custom_count:
        yield wide_row(line(language, "diff.customs"), "heading")
    for key, customs in comparison.instead.items():
        sides = zip(customs, comparison.variants, strict=True)
        ways = ([_custom_way(key, *side, language)] for side in sides)
        yield Row([_custom_title(key, language), *ways], key=f"instead.{key}")
    for number, notes in enumerate(comparison.customs):
        cells = [words(language.words(n)) if n else line(language, "diff.no-custom") for n in notes]
        title = styled(line(language, "diff.custom"), "strong")
        yield row(title, *cells)._replace(key=f"note.{number}")


def _lists(comparison: Comparison, language: Language) -> Iterator[Block]:
    names = [words(language.words(variant.name), "quiet") for variant in comparison.variants]
    for phase, differences in _by_phase(comparison):
        yield Heading(language.say(phase))
        for difference in differences:
            remark = _remark(comparison, difference, language)
            yield Paragraph(joined([joined(_title(difference, language), " · "), remark], ". "))
            ways = (
                joined(_way(difference, at, variant, language))
                for at, variant in enumerate(comparison.variants)
            )
            marks = (_mark(origin.kind) for origin in difference.origins)
            yield _options(ways, map(add, names, marks), language)
    if comparison.custom_count:
        yield Heading(language.say("diff.customs"))
    for key, texts in comparison.instead.items():
        yield Paragraph(joined(_custom_title(key, language), " · "))
        sides = zip(texts, comparison.variants, strict=True)
        yield _options((_custom_way(key, *side, language) for side in sides), names, language)
    if customs := comparison.keepers():
        kept = [
            (words(language.words(note)), [names[at] for at in some])
            for note, some in customs.items()
        ]
        yield Items([_kept_by(*each) for each in kept], "options")


def _options(ways: Iterable[Line], names: Iterable[Line], language: Language) -> Items:
    """Each way once, with the variants that play it."""
    players: dict[Line, list[Line]] = {}
    for way, name in zip(ways, names, strict=True):
        players.setdefault(way, []).append(name)
    most = max(players, key=lambda way: len(players[way]))
    if len(players[most]) > _MOST_NAMED:
        others = line(language, "diff.all-others", n=len(players.pop(most)))
        players[most] = [styled(others, "quiet")]
    return Items([_kept_by(way, some) for way, some in players.items()], "options")


def _kept_by(way: Line, names: list[Line]) -> Line:
    return joined([way, joined(names, " · ")], " — ")
