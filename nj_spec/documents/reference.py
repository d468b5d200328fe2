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
from nj_spec.documents.phrases import label, value_phrase
from nj_spec.files.variants.values import expected
from nj_spec.files.variants.writing import yaml_value
from nj_spec.language import Language
from nj_spec.rules.declarations import RULES, Rule
from nj_spec.rules.kinds import EntryTable


def reference(language: Language) -> Document:
    blocks: list[Block] = [Paragraph(line(language, "rules.reference.intro", n=len(RULES)))]
    for phase, rules in groupby(RULES.values(), lambda rule: rule.phase):
        blocks.append(Heading(language.say(f"rules.phase.{phase}")))
        for rule in rules:
            name = [words(label(language, rule.key), "strong"), words(rule.key, "code")]
            about = [joined(name, " · "), line(language, f"rules.{rule.key}.help")]
            manners = line(language, "rules.reference.manners") if rule.manners else ()
            blocks.append(Paragraph(joined([joined(about, " — "), manners])))
            blocks.append(Items(list(_values(rule, language))))
    title = language.say("rules.reference.title")
    page = Page("report", language.say("words.game"), title, [], blocks)
    return Document(language.code, title, [page])


def _values(rule: Rule, language: Language) -> Iterator[Line]:
    for value in rule.kind.choices or (rule.default,):
        key = "rules.reference.default" if value == rule.default else "rules.reference.value"
        meaning = value_phrase(language, rule.key, value)
        yield line(language, key, value=yaml_value(rule.key, value), meaning=meaning)
    if not rule.kind.choices:
        yield _with_code(capitalised(language.words(expected(rule.kind))))
    if isinstance(rule.kind, EntryTable):
        yield line(language, "rules.reference.entries", **vars(rule.kind.entry))


def _with_code(text: str) -> Line:
    parts = enumerate(text.split("`"))
    return tuple(span for at, part in parts for span in words(part, "code" if at % 2 else ""))
