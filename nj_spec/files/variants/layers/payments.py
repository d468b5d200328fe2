"""Reads a family's own payments, and says what makes one impossible."""

import re
from collections.abc import Sequence
from typing import Any

from nj_spec.cards import JOKERS, PACK
from nj_spec.files.variants.layers.jokers import spelt_out
from nj_spec.files.variants.layers.texts import read_words
from nj_spec.files.variants.layers.values import card_list, expected
from nj_spec.files.yaml import limits
from nj_spec.files.yaml.cards import card_problem, read_card
from nj_spec.files.yaml.keys import field_named, french_name
from nj_spec.files.yaml.nodes import Node, Scalar, is_blank, pairs_of, quote
from nj_spec.files.yaml.reader import Reader
from nj_spec.files.yaml.spelling import closest, fold, unaccented
from nj_spec.files.yaml.vocabulary import french, meanings, pattern, shown, spellings
from nj_spec.language import Phrase, Text
from nj_spec.problems import brief
from nj_spec.rules.own_payments import (
    AMOUNTS,
    BOARD,
    CHIPS,
    FIELDS,
    IN_A_ROW,
    PARTIES,
    WHEN,
    WITH_CARDS,
    OwnPayment,
)

WORDS: dict[str, tuple[str, Sequence[str]]] = {
    "when": ("when", tuple(WHEN)),
    "cards": ("cards", (BOARD,)),
    "from": ("party", PARTIES),
    "to": ("party", PARTIES),
    "chips": ("chips", AMOUNTS),
}
"""The fields that take words: the table of their spellings, and the canonical ones."""


def looks_like_payment(node: Node) -> bool:
    return any(field_named(key.text, FIELDS) for key, _ in pairs_of(node) or ())


def read_payment(reader: Reader, title: Scalar, node: Node) -> dict[str, Any] | None:
    """In its canonical spelling. None once the reader has been told what is wrong."""
    before = reader.errors
    about: dict[str, Any] = {"title": brief(title.text)}
    if is_blank(title) or len(title.text) > limits.TITLE:
        reader.error("payment-title", title.place, most=limits.TITLE)
        return None
    if pairs_of(node) is None:
        reader.error("payment-shape", title.place, **about)
        return None
    found = reader.fields(node, title.text, FIELDS, "")
    # An unknown key is probably the missing one, misspelt.
    if reader.errors == before:
        for key in (key for key in ("when", "chips") if key not in found):
            reader.error("payment-lacks", title.place, **about, **_about_field(key))
        if "from" not in found and "to" not in found:
            reader.error("payment-no-party", title.place, **about)
    written = {key: _value(reader, key, value, about) for key, value in found.items()}
    if reader.errors > before:
        return None
    payment = OwnPayment.of(spelt_out(written, JOKERS))
    for key, cause in payment.faults():
        if cause != "same-party" or reader.errors == before:
            at = found.get(key) or (cause == "same-party" and found["from"]) or title
            reader.error(f"payment-{cause}", at.place, **about, **_about_fault(payment, key))
    return written if reader.errors == before else None


def _value(reader: Reader, key: str, node: Node, about: dict[str, Any]) -> Any:
    text, before = node.text if isinstance(node, Scalar) else "", reader.errors
    if is_blank(node):
        reader.error("no-value", node.place, key=key, expected=expected_field(key))
        return None
    value = _word(key, text) or _other_value(reader, key, node, text)
    if not value and reader.errors == before:
        hint = None
        if meant := _meant(key, text):
            blanks = {"word": shown_word(key, meant), "expected": expected_field(key)}
            hint = Phrase("problems.hint.meant-in-payment", blanks)
        blanks = {"value": quote(node), **about, **_about_field(key)}
        reader.error("payment-value", node.place, hint, **blanks)
    return value


def _other_value(reader: Reader, key: str, node: Node, text: str) -> Any:
    if key == "name":
        return read_words(reader, node, key)
    if key in ("cards", "after"):
        return None if _word("cards", text) else card_list(reader, node, key)
    if key in ("chips", "in_a_row"):
        kind = CHIPS if key == "chips" else IN_A_ROW
        number = reader.number(node, kind.unit)
        return number if kind.accepts(number) else None
    return _box(reader, node, text) if key != "when" else None


def _box(reader: Reader, node: Node, text: str) -> str | None:
    """`7D`, or `la case du 7 de carreau`."""
    around = pattern("payment.box")
    card = text if read_card(text) else re.sub(rf"\b{around}\b", " ", unaccented(text[:80])).strip()
    if read_card(card) in PACK:
        return reader.card(card, node.place)
    if (problem := card_problem(text, node.place)).code == "ambiguous-card":
        reader.add(problem)
    return None


def _word(key: str, text: str) -> str | None:
    table, options = WORDS.get(key, ("", ()))
    canonical = [option for option in options if fold(option) == fold(text)]
    return next(iter(canonical or (meanings(f"payment.{table}", text) if table else ())), None)


def _meant(key: str, text: str) -> str | None:
    options = WORDS[key][1] if key in WORDS else ()
    words = {word: each for each in options for word in (*spellings(entry_of(key, each)), each)}
    return words.get(closest(text, words) or "")


def entry_of(key: str, word: str) -> str:
    """Where the catalogues list the spellings of a field's word."""
    return f"payment.{WORDS[key][0]}.{word}"


def shown_word(key: str, word: str) -> Text:
    return shown(french(entry_of(key, word), word), word)


def expected_field(key: str) -> Phrase:
    if key == "in_a_row":
        return expected(IN_A_ROW)
    options = [shown_word(key, word) for word in WORDS[key][1]] if key in WORDS else []
    name = WORDS[key][0] if key in WORDS else key
    return Phrase(f"problems.expected.payment.{name}", {"options": options, "high": CHIPS.high})


def _about_field(key: str) -> dict[str, Any]:
    return {"key": shown(french_name(key), key), "expected": expected_field(key)}


def _about_fault(payment: OwnPayment, key: str) -> dict[str, Any]:
    def moments(*stages: str) -> list[Text]:
        return [shown_word("when", when) for when, stage in WHEN.items() if stage in stages]

    in_french = french(entry_of("when", payment.when), payment.when)
    return _about_field(key) | {
        "when": Text(f"`{french_name('when')}: {in_french}`", f"`when: {payment.when}`"),
        "payer": shown_word("from", payment.payer),
        "closing": moments("closing"),
        "outside_play": moments("opening", "closing"),
        "with_cards": [shown_word("when", when) for when in WITH_CARDS],
    }
