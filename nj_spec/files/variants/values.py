"""Tidies a rule's value into its canonical spelling, and explains one that is refused.

A value with no certain meaning is passed on as it was written, for the schema to refuse.
"""

from typing import Any

from nj_spec.files.dialect.nodes import Node, Pairs, Scalar, is_blank, items_of, quote
from nj_spec.files.dialect.reader import Reader
from nj_spec.files.dialect.spelling import NO_LIMIT, NOTHING, closest, fold, read_flag, read_sizes
from nj_spec.language import Phrase
from nj_spec.problems import Place, Problem
from nj_spec.rules.declarations import Rule
from nj_spec.rules.kinds import (
    NONE,
    CardList,
    Choice,
    EntryTable,
    Flag,
    Kind,
    Limit,
    Number,
    TableSizes,
)

_OTHER_SPELLINGS = {
    NONE: NOTHING | {"false"},
    "allowed": {"yes", "oui", "true", "autorise", "autorisee", "permis", "permise"},
    "forbidden": {"no", "non", "false", "interdit", "interdite"},
    "value": {"valeur", "alavaleur"},
    "per-card": {"parcarte"},
    "dealer": {"donneur", "ledonneur"},
    "everyone": {"tous", "toutlemonde"},
    "clockwise": {"horaire", "senshoraire"},
    "counterclockwise": {"anticlockwise", "antihoraire", "sensantihoraire"},
}


def tidy(reader: Reader, kind: Kind, node: Node, key: str) -> Any:
    """None if the value is wrong and the reader has been told."""
    if isinstance(kind, CardList):
        return _cards(reader, node, key)
    if isinstance(kind, TableSizes):
        return _sizes(node)
    if not isinstance(node, Scalar):
        return quote(node)
    word = fold(node.text)
    if isinstance(kind, Choice):
        matches = (o for o in kind.options if word in {fold(o), *_OTHER_SPELLINGS.get(o, ())})
        return next(matches, node.text)
    if isinstance(kind, Flag):
        flag = read_flag(node.text)
        return node.text if flag is None else flag
    if isinstance(kind, Limit) and (node.null or word in NO_LIMIT):
        return NONE
    return reader.number(node, kind.unit) if isinstance(kind, Number) else node.text


def tidy_entry(reader: Reader, kind: EntryTable, node: Node) -> Any:
    if isinstance(node, Scalar) and (node.null or fold(node.text) in NOTHING):
        return NONE
    return reader.number(node, kind.entry.unit)


def has_no_value(kind: Kind, node: Node) -> bool:
    if isinstance(node, Scalar) and node.null:
        return not isinstance(kind, Limit | CardList)
    return is_blank(node)


def _sizes(node: Node) -> Any:
    parts = [read_sizes(item.text) if isinstance(item, Scalar) else None for item in items_of(node)]
    if None in parts:
        return {}
    return sorted({size for part in parts for size in part or []})


def _cards(reader: Reader, node: Node, key: str) -> Any:
    if isinstance(node, Pairs):
        return {}
    if isinstance(node, Scalar) and fold(node.text) in NOTHING:
        return []
    before = len(reader.problems)
    cards: dict[str, Place] = {}
    for text, place in reader.spellings(node, key):
        card = reader.card(text, place)
        if card in cards:
            reader.twice(place, text, cards[card])
        elif card:
            cards[card] = place
    return list(cards) if len(reader.problems) == before else None


def expected(kind: Kind) -> Phrase:
    """The values that work."""
    if isinstance(kind, Choice):
        return Phrase("problems.expected.choice", {"options": [f"`{o}`" for o in kind.options]})
    if isinstance(kind, Number):
        key = "limit" if isinstance(kind, Limit) else "number"
        return Phrase(f"problems.expected.{key}", {"low": kind.low, "high": kind.high})
    if isinstance(kind, EntryTable):
        return Phrase(f"problems.expected.{'cards-table' if kind.by_card else 'sizes-table'}")
    key = "flag" if isinstance(kind, Flag) else "cards" if isinstance(kind, CardList) else "sizes"
    return Phrase(f"problems.expected.{key}")


def value_problem(rule: Rule, node: Node, *, entry: bool) -> Problem:
    kind, hint = rule.kind, None
    if entry and isinstance(kind, EntryTable):
        wanted = Phrase("problems.expected.entry", {"low": kind.entry.low, "high": kind.entry.high})
    else:
        wanted = expected(kind)
    if isinstance(kind, Choice) and (meant := closest(quote(node), kind.options, cutoff=0.6)):
        hint = Phrase("problems.hint.meant-among", {"word": meant, "expected": wanted})
    label = Phrase(f"rules.{rule.key}.label")
    blanks = {"key": rule.key, "label": label, "value": quote(node), "expected": wanted}
    return Problem("bad-value", node.place, blanks, hint=hint, rule=rule.key)
