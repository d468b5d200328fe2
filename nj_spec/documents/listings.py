"""Plain listings: the resolved rules of a variant, and a replayed game."""

from collections.abc import Iterator, Mapping
from itertools import chain, groupby
from typing import TYPE_CHECKING, Any

from nj_spec.documents import narration
from nj_spec.documents.blocks import (
    Block,
    Document,
    Heading,
    Items,
    Line,
    Page,
    Paragraph,
    Row,
    Table,
    line,
    styled,
    wide_row,
    words,
)
from nj_spec.documents.phrases import rule_phrase
from nj_spec.documents.sheet import fingerprint_line, sources_line
from nj_spec.engine.events import Won
from nj_spec.files.variants.writing import yaml_value
from nj_spec.language import Language
from nj_spec.language.safety import inert
from nj_spec.rules.declarations import RULES
from nj_spec.rules.kinds import EntryTable
from nj_spec.rules.phrases import label
from nj_spec.rules.variant import Origin, Variant

if TYPE_CHECKING:
    from nj_spec.play.replaying import Replay, RoundResult, StepResult


def resolved_json(variant: Variant, language: Language) -> dict[str, Any]:
    def origin_json(origin: Origin) -> dict[str, Any]:
        reading = origin.reading and language.words(origin.reading)
        return {"origin": origin.kind, "file": origin.file, "reading": reading}

    def option_json(option: Variant) -> dict[str, Any]:
        changes = {key: option.rules.plain(key) for key in option.house_rules}
        return {"name": language.words(option.name), "changes": changes}

    rules = {}
    for key, rule in RULES.items():
        value = rule.kind.plain(variant.rules[key])
        rules[key] = {"value": value, **origin_json(variant.origin(key))}
        if value != variant.rules.plain(key):
            rules[key]["by_size"] = variant.rules.plain(key)
        if isinstance(rule.kind, EntryTable):
            entries = variant.rules[key]
            rules[key]["entries"] = {str(e): origin_json(variant.origin(key, e)) for e in entries}
    return {
        "name": language.words(variant.name),
        "description": variant.description and language.words(variant.description),
        "age": variant.age and language.words(variant.age),
        "duration": variant.duration and language.words(variant.duration),
        "options": [option_json(option) for option in variant.options],
        "fingerprint": variant.fingerprint,
        "sources": [{"title": language.words(s.title), "url": s.url} for s in variant.sources],
        "notes": [language.words(note) for note in variant.notes],
        "rules": rules,
    }


def resolved_rules(variant: Variant, language: Language) -> Document:
    head = [line(language, f"story.column.{key}") for key in ("rule", "value", "origin")]
    table = Table(head, list(_rule_rows(variant, language)), "words")
    footer = [*filter(None, [sources_line(variant, language)]), fingerprint_line(variant, language)]
    return _document(language, language.say("story.resolved"), variant, [table], footer)


def _rule_rows(variant: Variant, language: Language) -> Iterator[Row]:
    rules = variant.rules
    for phase, keys in groupby(RULES, lambda key: RULES[key].phase):
        yield wide_row(line(language, f"rules.phase.{phase}"), "heading")
        for key in keys:
            name = [words(key, "code"), words(label(language, key), "quiet")]
            value = [words(yaml_value(key, rules.whole(key)), "code")]
            value.append(words(rule_phrase(language, rules, key), "quiet"))
            origins = _origins(variant, key)
            yield Row([name, value, [_origin(language, o, origins) for o in origins]])
            readings = [words(language.words(o.reading), "emphasis") for o in origins if o.reading]
            if readings:
                yield Row([readings], "note")


def _origins(variant: Variant, key: str) -> dict[Origin, list[Any]]:
    """A rule's origins, each with the entries that it accounts for."""
    origins: dict[Origin, list[Any]] = {}
    for entry in variant.rules[key] if isinstance(RULES[key].kind, EntryTable) else ():
        origins.setdefault(variant.origin(key, entry), []).append(entry)
    origins.setdefault(variant.origin(key), [])
    return origins


def _origin(language: Language, origin: Origin, origins: Mapping[Origin, list[Any]]) -> Line:
    text = line(language, f"story.origin.{origin.kind}", file=origin.file)
    if len(origins) > 1 and origins[origin]:
        return (*text, *words(f" ({', '.join(map(str, origins[origin]))})"))
    return text


def replayed(replay: "Replay", language: Language, file: str = "") -> Document:
    say = language.say
    blocks = list(_steps(replay, 0, language))
    for number, round_ in enumerate(replay.rounds, 1):
        blocks.append(Heading(inert(say("story.round", n=number, dealer=round_.dealer))))
        blocks += _round(replay, number, language)
        blocks += _steps(replay, number, language)
    blocks += _verdict(replay, language)
    kicker = " · ".join(filter(None, (say("story.replay"), file)))
    return _document(language, kicker, replay.record.variant, blocks, [])


def _round(replay: "Replay", number: int, language: Language) -> Iterator[Block]:
    record, round_ = replay.record, replay.rounds[number - 1]
    events = round_.events
    won = next(at for at, event in enumerate(events) if isinstance(event, Won))
    if record.rounds[number - 1].outcome:
        before = narration.reckoning(language, record, events[:won])
    else:
        before = list(narration.runs(language, record.players, events))
    yield Items([words(sentence) for sentence in before])
    yield Paragraph(words(" ".join(narration.reckoning(language, record, events[won:]))))
    yield _totals(round_, language)


def _steps(replay: "Replay", after_round: int, language: Language) -> Iterator[Block]:
    if steps := [done for done in replay.steps if done.after_round == after_round]:
        told = (narration.step_sentences(language, replay.record.players, done) for done in steps)
        yield Paragraph(words(" ".join(chain.from_iterable(told))))
        yield _totals(steps[-1], language)


def _totals(result: "RoundResult | StepResult", language: Language) -> Paragraph:
    pots = [(language.card(card), pot) for card, pot in result.pots.items()]
    chips = narration.amounts(language, list(result.chips.items()))
    totals = line(language, "story.totals", chips=chips, pots=narration.amounts(language, pots))
    return Paragraph(styled(totals, "quiet"))


def _verdict(replay: "Replay", language: Language) -> Iterator[Block]:
    if replay.borrowed:
        amounts = narration.amounts(language, list(replay.borrowed.items()))
        yield Paragraph(line(language, "story.borrowed", amounts=amounts))
    if replay.unplayed:
        yield Paragraph(line(language, "story.sooner", n=replay.unplayed), "warning")
    for assumption in replay.assumptions:
        yield Paragraph(line(language, f"story.assumed.{assumption}"), "warning")
    record = replay.record
    scored = any(round_.outcome for round_ in record.rounds)
    kind = "other" if record.scored_under else "scored" if scored else "game"
    key, names = f"story.{kind}-{'won' if replay.over else 'open'}", replay.winners
    yield Paragraph(line(language, key, names=names, n=len(names)), "lead")


def _document(
    language: Language, kicker: str, variant: Variant, blocks: list[Block], footer: list[Line]
) -> Document:
    name = inert(language.words(variant.name))
    return Document(language.code, name, [Page("report", inert(kicker), name, [], blocks, footer)])
