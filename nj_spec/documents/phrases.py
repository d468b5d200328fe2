"""How a rule stands in one variant, and how that differs from another."""

from collections.abc import Mapping, Sequence
from typing import Any

from nj_spec.documents.blocks import Line, line, words
from nj_spec.language import Language
from nj_spec.rules.declarations import RULES
from nj_spec.rules.kinds import EntryTable, NumberBySize
from nj_spec.rules.phrases import label, value_phrase
from nj_spec.rules.resolved import Rules
from nj_spec.rules.variant import Variant


def rule_phrase(language: Language, rules: Rules, key: str, entries: Sequence[Any] = ()) -> str:
    rule, value = RULES[key], rules.whole(key)
    if isinstance(rule.kind, NumberBySize) and isinstance(value, Mapping):
        entries = [size for size in value if size in rules.players]
    if value == "after-king" and rules.stop_cards:
        value = "after-king-or-stop"
    phrase = value_phrase(language, key, value, entries)
    if rule.multiplied_by and (times := rules[rule.multiplied_by]) > 1:
        return language.say(f"rules.{key}.is.multiplied", text=phrase, n=times)
    return phrase


def changed_entries(key: str, rules: Rules, base: Rules) -> tuple[Any, ...]:
    kind = RULES[key].kind
    return kind.differing(rules[key], base[key]) if isinstance(kind, EntryTable) else ()


def change_line(language: Language, key: str, rules: Rules, base: Rules) -> Line:
    """The rule's label, and how it stands in `rules` as opposed to `base`."""
    text = rule_phrase(language, rules, key, changed_entries(key, rules, base))
    return labelled(language, key, text)


def labelled(language: Language, key: str, text: str) -> Line:
    name = language.say("words.labelled", label=label(language, key), text="")
    return (*words(name, "emphasis"), *words(text))


def customs_left_out(language: Language, *variants: Variant) -> Line:
    """For whatever plays or counts these. Nothing if they have neither notes nor `instead`."""
    customs = {text for each in variants for text in (*each.notes, *each.instead.values())}
    return line(language, "words.customs-left-out", n=len(customs)) if customs else ()
