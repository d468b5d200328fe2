"""Every rule of a variant, with its value and its origin."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any

from nj_spec.documents.blocks import (
    Document,
    Line,
    Row,
    Table,
    line,
    wide_row,
    words,
)
from nj_spec.documents.phrases import rule_phrase
from nj_spec.documents.reports.listing import listing
from nj_spec.documents.sheet.page import fingerprint_line, sources_line
from nj_spec.files.variants.writer import payment_entries, yaml_value
from nj_spec.files.yaml.keys import PAYMENTS
from nj_spec.language import Language
from nj_spec.rules.declarations import RULES
from nj_spec.rules.phrases import label
from nj_spec.rules.resolved import Rules
from nj_spec.rules.variant import Origin, Variant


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
        if rule.kind.merges:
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
        "instead": {key: language.words(text) for key, text in variant.instead.items()},
        "rules": rules,
    }


def resolved_rules(variant: Variant, language: Language) -> Document:
    head = [line(language, f"story.column.{key}") for key in ("rule", "value", "origin")]
    table = Table(head, list(_rule_rows(variant, language)), "words")
    footer = [*filter(None, [sources_line(variant, language)]), fingerprint_line(variant, language)]
    return listing(language, language.say("story.resolved"), variant, [table], footer)


def _rule_rows(variant: Variant, language: Language) -> Iterator[Row]:
    rules = variant.rules
    for phase, keys in groupby(RULES, lambda key: RULES[key].phase):
        yield wide_row(line(language, f"rules.phase.{phase}"), "heading")
        for key in keys:
            name = [words(key, "code"), words(label(language, key), "quiet")]
            value = [words(text, "code") for text in _written(rules, key)]
            value.append(words(rule_phrase(language, rules, key), "quiet"))
            origins = _origins(variant, key)
            yield Row([name, value, [_origin(language, o, origins) for o in origins]])
            readings = [words(language.words(o.reading), "emphasis") for o in origins if o.reading]
            if readings:
                yield Row([readings], "note")
            if custom := variant.instead.get(key):
                yield Row([[line(language, "reference.instead", text=custom)]], "note")


def _written(rules: Rules, key: str) -> list[str]:
    """As in a file, where payments take a line each."""
    entries = payment_entries(rules.payments, {}) if key == PAYMENTS else []
    return [f"{title}: {each}" for title, each in entries] or [yaml_value(key, rules.whole(key))]


def _origins(variant: Variant, key: str) -> dict[Origin, list[Any]]:
    """A rule's origins, each with the entries that it accounts for."""
    origins: dict[Origin, list[Any]] = {}
    for entry in variant.rules[key] if RULES[key].kind.merges else ():
        origins.setdefault(variant.origin(key, entry), []).append(entry)
    origins.setdefault(variant.origin(key), [])
    return origins


def _origin(language: Language, origin: Origin, origins: Mapping[Origin, list[Any]]) -> Line:
    text = line(language, f"story.origin.{origin.kind}", file=origin.file)
    if len(origins) > 1 and origins[origin]:
        return (*text, *words(f" ({', '.join(map(str, origins[origin]))})"))
    return text
