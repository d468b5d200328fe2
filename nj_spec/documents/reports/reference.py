"""The rule reference, from the rules' declarations."""

from collections.abc import Iterator
from itertools import groupby

from nj_spec.documents.blocks import (
    Block,
    Document,
    Heading,
    Items,
    Line,
    Page,
    Paragraph,
    capitalised,
    joined,
    line,
    words,
)
from nj_spec.files.variants.layers.payments import WORDS, entry_of
from nj_spec.files.variants.layers.values import expected, named_values
from nj_spec.files.variants.writer import yaml_value
from nj_spec.files.yaml.keys import OTHERS, PAYMENTS, RECORD, TOP_LEVEL
from nj_spec.files.yaml.vocabulary import spellings
from nj_spec.language import Language
from nj_spec.rules.declarations import RULES, SECTIONS
from nj_spec.rules.kinds import EntryTable
from nj_spec.rules.own_payments import FIELDS
from nj_spec.rules.phrases import label, value_phrase
from nj_spec.rules.rule import Rule


def reference(language: Language) -> Document:
    blocks: list[Block] = [Paragraph(line(language, "rules.reference.intro", n=len(RULES)))]
    blocks.append(Paragraph(line(language, "reference.spellings")))
    for phase, rules in groupby(RULES.values(), lambda rule: rule.phase):
        blocks.append(Heading(language.say(f"rules.phase.{phase}")))
        for rule in rules:
            name = [words(label(language, rule.key), "strong"), words(rule.key, "code")]
            about = [joined(name, " · "), line(language, f"rules.{rule.key}.help")]
            manners = line(language, "rules.reference.manners") if rule.manners else ()
            names = _also(language, _written(language, f"rule.{rule.key}.name"))
            blocks.append(Paragraph(joined([joined(about, " — "), manners, names])))
            blocks.append(Items(list(_values(rule, language))))
    blocks += [Heading(language.say("reference.other-keys")), Items(list(_other_keys(language)))]
    title = language.say("rules.reference.title")
    page = Page("report", language.say("words.game"), title, [], blocks)
    return Document(language.code, title, [page])


def _values(rule: Rule, language: Language) -> Iterator[Line]:
    for value in rule.kind.choices or (rule.default,):
        key = "rules.reference.default" if value == rule.default else "rules.reference.value"
        meaning = value_phrase(language, rule.key, value)
        text = line(language, key, value=yaml_value(rule.key, value), meaning=meaning)
        others = _value_spellings(rule, value, language) if rule.kind.choices else []
        yield joined([text, _also(language, others)], ". ")
    if not rule.kind.choices:
        yield _with_code(capitalised(language.words(expected(rule.kind))))
    if isinstance(rule.kind, EntryTable):
        yield line(language, "rules.reference.entries", **vars(rule.kind.entry))
    if rule.key == PAYMENTS:
        yield from _payment_fields(language)


def _payment_fields(language: Language) -> Iterator[Line]:
    for key in FIELDS:
        names = [*_written(language, f"key.{key}"), *_written(language, f"field.{key}")]
        about = joined([words(key, "code"), line(language, f"schema.payment.{key}")], " — ")
        yield joined([about, _also(language, [name for name in names if name != key])])
        # `to` takes the same words as `from`.
        for word in WORDS[key][1] if key in WORDS and key != "to" else ():
            meaning = line(language, f"reference.{entry_of(key, word)}")
            about = joined([words(f"{key}: {word}", "code"), meaning], " — ")
            yield joined([about, _also(language, _written(language, entry_of(key, word)))])


def _value_spellings(rule: Rule, value: object, language: Language) -> list[str]:
    if isinstance(value, bool):
        return _written(language, "yes" if value else "no")
    listed = _written(language, f"rule.{rule.key}.is.{value}")
    return [word for word in listed if named_values(rule, word) == [value]]


def _other_keys(language: Language) -> Iterator[Line]:
    for key in dict.fromkeys(
        (*SECTIONS, *TOP_LEVEL, OTHERS, "title", "url", *RECORD, "hands", "moves")
    ):
        if names := [name for name in _written(language, f"key.{key}") if name != key]:
            yield joined([words(key, "code"), _also(language, names)], " — ")


def _written(language: Language, entry: str) -> list[str]:
    """In the reader's language, then in French: the canonical spellings are English already."""
    return list(dict.fromkeys(spellings(entry, [language.code, "fr"])))


def _also(language: Language, names: list[str]) -> Line:
    listed = ", ".join(f"`{name}`" for name in names)
    return _with_code(language.say("reference.also", words=listed)) if names else ()


def _with_code(text: str) -> Line:
    parts = enumerate(text.split("`"))
    return tuple(span for at, part in parts for span in words(part, "code" if at % 2 else ""))
