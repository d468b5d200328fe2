"""A rule and its value in a few words: the same ones in names, comparisons and questions."""

from collections.abc import Mapping, Sequence
from typing import Any

from nj_spec.language import Language
from nj_spec.rules.declarations import RULES
from nj_spec.rules.kinds import NONE, USUAL, CardList, CardOrder, Denominations, Number, TableSizes
from nj_spec.rules.own_payments import PaymentTable


def label(language: Language, key: str) -> str:
    return language.say(f"rules.{key}.label")


def sizes_phrase(language: Language, sizes: Sequence[int]) -> str:
    if len(sizes) > 2 and len(sizes) == sizes[-1] - sizes[0] + 1:
        return language.say("words.range", low=sizes[0], high=sizes[-1])
    return language.join(sizes, "or")


def value_phrase(language: Language, key: str, value: Any, entries: Sequence[Any] = ()) -> str:
    """For a table, `entries` limits the phrase to those."""
    kind, stem = RULES[key].kind, f"rules.{key}.is."
    if isinstance(kind, PaymentTable):
        titles = [each.name or title for title, each in value.items()]
        return language.say(stem + ("value" if titles else NONE), titles=titles)
    if isinstance(kind, Denominations | CardOrder) and value != USUAL:
        return language.say(stem + "value", amounts=value, cards=value)
    if isinstance(value, Mapping):
        parts = [
            language.say(
                stem + ("entry" if entry in value else "absent"), entry=entry, n=value.get(entry)
            )
            for entry in entries or kind.listed(value)
        ]
        # The two jokers have one name.
        return ", ".join(dict.fromkeys(parts)) or language.say(stem + NONE)
    if isinstance(kind, TableSizes):
        return language.say(stem + "value", sizes=sizes_phrase(language, value))
    if value is None or value == ():
        return language.say(stem + NONE)
    if isinstance(kind, CardList):
        return language.say(stem + "value", cards=value)
    if isinstance(kind, Number) and not language.has(stem + str(value)):
        return language.say(stem + "value", n=value)
    return language.say(stem + str(value).lower())
