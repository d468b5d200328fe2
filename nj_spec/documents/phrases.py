"""A rule's value in a few words: the same ones in comparisons, questions and the reference."""

from collections.abc import Mapping, Sequence
from typing import Any

from nj_spec.documents.blocks import Line, words
from nj_spec.language import Language
from nj_spec.rules.declarations import RULES, Rules
from nj_spec.rules.kinds import NONE, CardList, EntryTable, Number, TableSizes


def label(language: Language, key: str) -> str:
    return language.say(f"rules.{key}.label")


def sizes_phrase(language: Language, sizes: Sequence[int]) -> str:
    if len(sizes) > 2 and len(sizes) == sizes[-1] - sizes[0] + 1:
        return language.say("words.range", low=sizes[0], high=sizes[-1])
    return language.join(sizes, "or")


def value_phrase(language: Language, key: str, value: Any, entries: Sequence[Any] = ()) -> str:
    """For a table, `entries` limits the phrase to those."""
    kind, stem = RULES[key].kind, f"rules.{key}.is."
    if isinstance(value, Mapping):
        in_order = sorted(value, key=value.__getitem__) if key == "board.stakes" else value
        parts = [
            language.say(
                stem + ("entry" if entry in value else "absent"), entry=entry, n=value.get(entry)
            )
            for entry in entries or in_order
        ]
        return ", ".join(parts) or language.say(stem + NONE)
    if isinstance(kind, TableSizes):
        return language.say(stem + "value", sizes=sizes_phrase(language, value))
    if value is None or value == ():
        return language.say(stem + NONE)
    if isinstance(kind, CardList):
        return language.say(stem + "value", cards=value)
    if isinstance(kind, Number) and not language.has(stem + str(value)):
        return language.say(stem + "value", n=value)
    return language.say(stem + str(value).lower())


def rule_phrase(language: Language, rules: Rules, key: str, entries: Sequence[Any] = ()) -> str:
    phrase = value_phrase(language, key, rules.whole(key), entries)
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
