"""Tidies a rule's value into its canonical spelling, and explains one that is refused.

A value with no certain meaning is passed on as it was written, for the schema to refuse.
"""

import re
from dataclasses import replace
from typing import Any

from nj_spec.files.variants.layers.customs import instead_line
from nj_spec.files.variants.layers.paraphrases import values_in
from nj_spec.files.variants.layers.printed import as_printed
from nj_spec.files.yaml.cards import read_card, read_several
from nj_spec.files.yaml.keys import PAYMENTS, rules_under, table_of
from nj_spec.files.yaml.nodes import Node, Pairs, Scalar, is_blank, items_of, quote
from nj_spec.files.yaml.numbers import read_sizes
from nj_spec.files.yaml.reader import Reader
from nj_spec.files.yaml.spelling import closest, fold
from nj_spec.files.yaml.vocabulary import (
    folded,
    forms,
    french,
    meanings,
    means_none,
    pattern,
    read_flag,
    shown,
    spellings,
)
from nj_spec.language import Phrase, Text, speak
from nj_spec.problems import Place, Problem
from nj_spec.rules.declarations import RULES
from nj_spec.rules.kinds import (
    NONE,
    USUAL,
    CardList,
    CardOrder,
    Choice,
    Denominations,
    EntryTable,
    Flag,
    Kind,
    Limit,
    Number,
    NumberBySize,
    TableSizes,
)
from nj_spec.rules.own_payments import PaymentTable
from nj_spec.rules.rule import Rule

_EXPECTED = {
    Flag: "flag",
    CardList: "cards",
    CardOrder: "layout",
    TableSizes: "sizes",
    PaymentTable: "payments",
}


def tidy(reader: Reader, rule: Rule, node: Node) -> Any:
    """None if the value is wrong and the reader has been told."""
    kind = rule.kind
    if isinstance(kind, CardList):
        return card_list(reader, node, rule.key)
    if isinstance(kind, CardOrder):
        usual = fold(quote(node)) == USUAL or named_values(rule, quote(node))
        return USUAL if usual else card_list(reader, node, rule.key, several=False)
    if isinstance(kind, Denominations):
        return _amounts(reader, node)
    if isinstance(kind, TableSizes):
        return _sizes(node)
    if not isinstance(node, Scalar):
        return quote(node)
    if isinstance(kind, Choice):
        return _choice(reader, rule, node)
    if isinstance(kind, Flag):
        flag = read_flag(node.text)
        return node.text if flag is None else flag
    return _number(reader, rule.key, kind, node) if isinstance(kind, Number) else node.text


def named_values(rule: Rule, text: str) -> list[str]:
    """The values that these words name: one, or several if they have several meanings."""
    options = rule.kind.options if isinstance(rule.kind, Choice) else ()
    if canonical := [option for option in options if fold(option) == fold(text)]:
        return canonical
    listed = meanings(f"rule.{rule.key}.is", text)
    if not options:
        return listed
    alike = (
        o for o in options if forms(o)[1] == forms(text)[1] or (o == NONE and means_none(text))
    )
    return [value for value in listed if value in options] or list(alike)


def reworded(rule: Rule, node: Node) -> Node:
    """A value that is given as we print it, or in a phrase, put in a file's usual words."""
    if not isinstance(node, Scalar) or rule.key == PAYMENTS:
        return node
    if (fits(rule, node.text) and "," not in node.text) or named_values(rule, node.text):
        return node
    if printed := as_printed(rule, node):
        return printed
    found = values_in(rule, node.text)
    return replace(node, text=found[0]) if len(found) == 1 else node


def _choice(reader: Reader, rule: Rule, node: Scalar) -> str | None:
    if len(named := named_values(rule, node.text)) == 1:
        return named[0]
    if len(found := named or values_in(rule, node.text)) < 2:
        return node.text
    options = [
        Phrase(
            "problems.hint.meaning",
            {"value": shown_value(rule.key, v), "meaning": Phrase(f"rules.{rule.key}.is.{v}")},
        )
        for v in found
    ]
    label = Phrase(f"rules.{rule.key}.label")
    reader.error("ambiguous-value", node.place, label=label, word=quote(node), options=options)
    return None


def _number(reader: Reader, key: str, kind: Number, node: Scalar) -> Any:
    text = node.text
    if text.isdigit():
        return reader.number(node, kind.unit)
    if isinstance(kind, Limit) and (
        node.null or means_none(text) or fold(text) in folded("no-limit")
    ):
        return NONE
    if means_none(text) and (kind.low == 0 or kind.unit == "times"):
        return kind.low  # no bonus is 0, and no multiplier is 1
    named = named_values(RULES[key], text)
    return int(named[0]) if named else reader.number(node, kind.unit)


def tidy_entry(reader: Reader, kind: EntryTable, node: Node) -> Any:
    if isinstance(node, Scalar) and (node.null or means_none(node.text)):
        return NONE
    return reader.number(node, kind.entry.unit)


def fits(rule: Rule, text: str) -> bool:
    """Whether the rule would take this value."""
    if rule.kind.merges:
        return text.startswith("{")
    if isinstance(rule.kind, CardList | CardOrder | Denominations):
        return text.startswith("[")
    value = tidy(Reader(), rule, Scalar(Place(""), text))
    return value is not None and rule.kind.accepts(value)


def rule_for_value(section: str, text: str) -> str | None:
    """The rule meant by a value given straight to a section: `chips: 100`, `donne: à droite`.

    Any section's rules may take a number or a yes, so those are for its first rule only.
    """
    first, *others = (RULES[key] for key in rules_under(section))
    if named_values(first, text) or fits(first, text):
        return first.key
    general = read_flag(text) is not None or means_none(text)
    named = [rule.key for rule in others if not general and named_values(rule, text)]
    if len(named) == 1:
        return named[0]
    node = Scalar(Place(""), text)
    phrased = [rule.key for rule in (first, *others) if reworded(rule, node) is not node]
    if len(phrased) == 1 and not (named or general):
        return phrased[0]
    return first.key if isinstance(first.kind, Number) and not named else None


def has_no_value(kind: Kind, node: Node) -> bool:
    if isinstance(node, Scalar) and node.null:
        return not isinstance(kind, Limit | CardList)
    return is_blank(node)


def _sizes(node: Node) -> Any:
    parts = [read_sizes(item.text) if isinstance(item, Scalar) else None for item in items_of(node)]
    if None in parts:
        return {}
    return sorted({size for part in parts for size in part or []})


def _amounts(reader: Reader, node: Node) -> Any:
    items = items_of(node)
    if isinstance(node, Scalar):
        row = re.sub(rf"\b{pattern('and')}\b|[,;]", ",", node.text[:200])
        words = row.split(",") if "," in row else row.split()
        items = [replace(node, text=word.strip()) for word in words if word.strip()]
    amounts = [reader.number(item, "chips") for item in items]
    return None if None in amounts else amounts


def card_list(reader: Reader, node: Node, key: str, *, several: bool = True) -> Any:
    """With `several`, plurals are spelt out, and `JOKER` waits for the pack to be known."""
    if isinstance(node, Pairs):
        return {}
    if isinstance(node, Scalar) and means_none(node.text):
        return []
    before = reader.errors
    cards: dict[str, Place] = {}
    plurals: list[str] = []
    for text, place in reader.spellings(node, key):
        if several and not read_card(text) and (named := read_several(text)):
            plurals += named
            continue
        card = reader.card(text, place)
        if card in cards:
            reader.twice(place, text, cards[card])
        elif card:
            cards[card] = place
    return list(dict.fromkeys([*cards, *plurals])) if reader.errors == before else None


def shown_value(key: str, value: str) -> Text:
    return shown(french(f"rule.{key}.is.{value}", value), value)


def expected(kind: Kind, key: str = "") -> Phrase:
    """The values that work. With the rule's key, French readers get the French words too."""
    if isinstance(kind, Choice):
        options = [shown_value(key, option) for option in kind.options]
        return Phrase("problems.expected.choice", {"options": options})
    if isinstance(kind, Number):
        key = {Limit: "limit", NumberBySize: "by-size"}.get(type(kind), "number")
        return Phrase(f"problems.expected.{key}", {"low": kind.low, "high": kind.high})
    if isinstance(kind, EntryTable):
        return Phrase(f"problems.expected.{'cards-table' if kind.by_card else 'sizes-table'}")
    if isinstance(kind, Denominations):
        return Phrase("problems.expected.amounts", {"most": kind.most, "high": kind.amount.high})
    return Phrase(f"problems.expected.{_EXPECTED[type(kind)]}")


def expected_entry(kind: Kind, table: EntryTable) -> Phrase:
    """Only a table that merges has entries to remove."""
    return (
        Phrase("problems.expected.entry", vars(table.entry))
        if kind is table
        else expected(table.entry)
    )


def value_problem(rule: Rule, node: Node, *, entry: bool) -> Problem:
    kind, hint = rule.kind, None
    table = table_of(rule.key)
    wanted = expected_entry(kind, table) if entry and table else expected(kind, rule.key)
    if isinstance(kind, Choice) and (meant := _meant(rule, kind, quote(node))):
        word = shown_value(rule.key, meant)
        hint = Phrase("problems.hint.meant-among", {"word": word, "expected": wanted})
    advice = f"problems.advice.{rule.key}"
    notes: tuple[Phrase, ...] = (Phrase(advice),) if speak("en").has(advice) else ()
    if isinstance(kind, Choice) and isinstance(node, Scalar) and " " in node.text:
        notes += (instead_line(rule.key, node.text),)
    if rule.key == "deal.jokers" and read_flag(quote(node)):
        hint = Phrase("problems.custom.joker")
    label = Phrase(f"rules.{rule.key}.label")
    blanks = {"key": rule.key, "label": label, "value": quote(node), "expected": wanted}
    return Problem("bad-value", node.place, blanks, hint=hint, notes=notes, rule=rule.key)


def _meant(rule: Rule, kind: Choice, text: str) -> str | None:
    words = [word for o in kind.options for word in (o, *spellings(f"rule.{rule.key}.is.{o}"))]
    # Phrases that share "le plus" are close, and may be opposites: a slip is closer still.
    slip = closest(text, words, 0.85) if " " in text else closest(text, words)
    found = named_values(rule, slip or closest(text, kind.options, 0.6) or "")
    return found[0] if len(found) == 1 else None
