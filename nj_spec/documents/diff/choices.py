"""What to agree on: each rule and custom that differs, with a box to tick for each way."""

from collections.abc import Iterator
from itertools import groupby

from nj_spec.comparison.comparison import Comparison
from nj_spec.comparison.differences import Difference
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
from nj_spec.language import Language, Phrase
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
    return groupby(comparison.differences, lambda found: f"rules.phase.{RULES[found.rule].phase}")


def _title(difference: Difference, language: Language) -> list[Line]:
    verdict = line(language, "diff.disagree" if difference.disagree else "diff.silence")
    return [words(label(language, difference.rule), "strong"), styled(verdict, "quiet")]


def _way(difference: Difference, variant: Variant, language: Language) -> Line:
    phrase = rule_phrase(language, variant.rules, difference.rule, difference.entries)
    return words(capitalised(phrase))


def _remark(comparison: Comparison, difference: Difference, language: Language) -> Line:
    witness = comparison.witnesses.get(difference.rule)
    if reason := witness.reason if witness else difference.moot:
        return line(language, "diff.moot", reason=Phrase(f"words.moot.{reason}"))
    return line(language, "diff.none-found") if witness and not witness.record else ()


def _mark(kind: str) -> Line:
    return words(MARKS[kind], "mark") if kind in MARKS else ()


def _rule_rows(comparison: Comparison, language: Language) -> Iterator[Row]:
    marked = marks_used(comparison)
    for phase, differences in _by_phase(comparison):
        yield wide_row(line(language, phase), "heading")
        for difference in differences:
            cells = [_title(difference, language)]
            for variant, origin in zip(comparison.variants, difference.origins, strict=True):
                way = _way(difference, variant, language)
                if marked or origin.kind not in MARKS:
                    cells.append([way + _mark(origin.kind)])
                else:
                    cells.append(
                        [way, styled(line(language, f"diff.origin.{origin.kind}"), "quiet")]
                    )
            yield Row(cells, key=difference.rule)
            if remark := _remark(comparison, difference, language):
                yield wide_row(remark, "note")


def _custom_rows(comparison: Comparison, language: Language) -> Iterator[Row]:
    for number, notes in enumerate(comparison.customs):
        if not number:
            yield wide_row(line(language, "diff.customs"), "heading")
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
            players: dict[Line, list[Line]] = {}
            for variant, name, origin in zip(
                comparison.variants, names, difference.origins, strict=True
            ):
                players.setdefault(_way(difference, variant, language), []).append(
                    name + _mark(origin.kind)
                )
            most = max(players, key=lambda way: len(players[way]))
            if len(players[most]) > _MOST_NAMED:
                others = line(language, "diff.all-others", n=len(players.pop(most)))
                players[most] = [styled(others, "quiet")]
            yield Items([_kept_by(way, some) for way, some in players.items()], "options")
    if customs := comparison.keepers():
        yield Heading(language.say("diff.customs"))
        kept = [
            (words(language.words(note)), [names[at] for at in some])
            for note, some in customs.items()
        ]
        yield Items([_kept_by(*each) for each in kept], "options")


def _kept_by(way: Line, names: list[Line]) -> Line:
    return joined([way, joined(names, " · ")], " — ")
