"""An unknown key may be a family's own rule. This finds where it belongs, with a line to copy."""

import re

from nj_spec.files.variants.writer import yaml_text
from nj_spec.files.yaml.keys import french_name
from nj_spec.files.yaml.nodes import Node, Scalar, quote
from nj_spec.files.yaml.vocabulary import meanings, read_flag
from nj_spec.language import Phrase, Text
from nj_spec.problems import brief
from nj_spec.rules.own_payments import CHIPS

_LONGEST_COPIED = 200
_USUAL_CHIPS = 5


def custom_named(key: str) -> str | None:
    """The sort of custom that one of the key's words names."""
    words = [key, *re.findall(r"[^\W_]+", key[:100])]
    return next((sort for word in words for sort in meanings("custom", word)), None)


def custom_line(key: Scalar, node: Node, sort: str | None) -> Phrase:
    """With no `sort`, a number is taken for a payment, and words for a note."""
    text = node.text if isinstance(node, Scalar) else quote(node)
    number = re.match(r"[0-9]{1,5}\b", text)
    chips = int(number[0]) if number and CHIPS.accepts(int(number[0])) else _USUAL_CHIPS
    note = key.text if read_flag(text) or not text else f"{key.text} : {text}"
    blanks = {
        "title": yaml_text(brief(key.text)),
        "chips": str(chips),
        "note": Text(_copied(note), _copied(note.replace(" : ", ": ", 1))),
    }
    return Phrase(f"problems.custom.{sort or ('bonus' if number else 'words')}", blanks)


def instead_line(rule: str, text: str) -> Phrase:
    blanks = {"key": Text(french_name(rule), rule), "text": _copied(text)}
    return Phrase("problems.custom.instead", blanks)


def _copied(text: str) -> str:
    return yaml_text(text if len(text) <= _LONGEST_COPIED else "…")
