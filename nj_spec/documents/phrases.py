"""How a rule stands in one variant, and how that differs from another."""

from collections.abc import Sequence
from typing import Any

from nj_spec.documents.blocks import Line, words
from nj_spec.language import Language
from nj_spec.rules.declarations import RULES
from nj_spec.rules.kinds import EntryTable
from nj_spec.rules.phrases import label, value_phrase
from nj_spec.rules.resolved import Rules


def rule_phrase(language: Language, rules: Rules, key: str, entries: Sequence[Any] = ()) -> str:
    value = rules.whole(key)
    if value is rules.chips_by_size and value:
        entries = [size for size in value if size in rules.players]
    phrase = value_phrase(language, key, value, entries)
    if key == "board.stakes" and rules.board_multiplier > 1:
        return language.say(
            "rules.board.stakes.is.multiplied", text=phrase, n=rules.board_multiplier
        )
    return phrase


def changed_entries(key: str, rules: Rules, base: Rules) -> list[Any]:
    kind = RULES[key].kind
    keys = kind.keys if isinstance(kind, EntryTable) else ()
    return [entry for entry in keys if rules[key].get(entry) != base[key].get(entry)]


def change_line(language: Language, key: str, rules: Rules, base: Rules) -> Line:
    """The rule's label, and how it stands in `rules` as opposed to `base`."""
    text = rule_phrase(language, rules, key, changed_entries(key, rules, base))
    name = language.say("words.labelled", label=label(language, key), text="")
    return (*words(name, "emphasis"), *words(text))
