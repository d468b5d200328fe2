"""Reads a family's own payments."""

from typing import Any

from nj_spec.files.variants.layers.texts import read_words
from nj_spec.files.variants.layers.values import card_list
from nj_spec.files.yaml.cards import read_card
from nj_spec.files.yaml.nodes import Node, Scalar, quote
from nj_spec.files.yaml.reader import Reader
from nj_spec.rules.own_payments import BOARD, FIELDS, OwnPayment

_EXAMPLE = "{when: says-sans, to: kitty, chips: 1}"


def read_payment(reader: Reader, title: Scalar, node: Node) -> dict[str, Any] | None:
    """In its canonical spelling. None once the reader has been told what is wrong."""
    before = reader.errors
    found = reader.fields(node, title.text, FIELDS, f"{title.text}: {_EXAMPLE}")
    for key in ("when", "chips"):
        if key not in found and reader.errors == before:
            reader.error("missing-key", title.place, key=key)
    written = {key: _value(reader, key, value) for key, value in found.items()}
    if reader.errors == before:
        for key, cause in OwnPayment.of(written).faults():
            reader.error("bad-payment", found.get(key, title).place, key=key, cause=cause)
    return OwnPayment.of(written).plain() if reader.errors == before else None


def _value(reader: Reader, key: str, node: Node) -> Any:
    if key == "name":
        return read_words(reader, node, key)
    if key in ("cards", "after"):
        return BOARD if (key, quote(node)) == ("cards", BOARD) else card_list(reader, node, key)
    if key in ("chips", "in_a_row"):
        return reader.number(node, "chips")
    return read_card(quote(node)) or quote(node)
