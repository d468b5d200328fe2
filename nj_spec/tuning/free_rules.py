"""Reads which rules may vary, and over which values."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from nj_spec.files.variants.expression import value_node
from nj_spec.files.variants.layers.reader import read_layer
from nj_spec.files.yaml import limits
from nj_spec.files.yaml.keys import french_name, known_key, rules_under, short_name
from nj_spec.files.yaml.nodes import Node, Pairs, Scalar, from_data
from nj_spec.files.yaml.spelling import closest, fold
from nj_spec.language import Phrase
from nj_spec.problems import InputError, Place, Problem, brief, refusal
from nj_spec.rules.declarations import RULES, SECTIONS
from nj_spec.rules.kinds import NONE, EntryTable, Number
from nj_spec.rules.own_payments import CHIPS
from nj_spec.rules.payments import OWN
from nj_spec.rules.resolved import Rules
from nj_spec.tuning.settings import PLAYED, SIZES, USUAL, amounts, declared

Vary = str | Iterable[str] | Mapping[str, Any]
Choices = dict[str, list[Any] | None]
"""The values to try for each rule. None leaves them to the rule's declaration."""

_MOST_VALUES = 200
# A comma inside brackets parts nothing.
_VALUE = re.compile(r"(?:\{[^{}]*+\}|\[[^\[\]]*+\]|[^,])++")


def read_choices(vary: Vary | None, start: Rules) -> Choices:
    """In the order of the rules, so that the order of the words changes no result."""
    choices: Choices = {}
    for word, nodes in _asked(vary or (), start):
        keys = _payments_named(word, start) or _rules_named(word, start)
        if nodes is None:
            choices |= {key: None for key in keys if key not in choices}
        else:
            key = _only_rule(word, keys)
            values = [_value(key, node, start) for each in nodes for node in _spread(key, each)]
            choices[key] = [*(choices.get(key) or ()), *values]
    choices = choices or dict.fromkeys((*USUAL, *amounts(start)))
    return {key: choices[key] for key in (*PLAYED, *amounts(start)) if key in choices}


def _asked(vary: Vary, start: Rules) -> Iterable[tuple[str, list[Node] | None]]:
    if isinstance(vary, Mapping):
        for word, values in vary.items():
            yield str(word), None if values is None else _given(str(word), values)
        return
    for text in map(str, [vary] if isinstance(vary, str) else vary):
        # A title may hold any sign, and an amount holds no `=`.
        titled = _titles(text.rpartition("=")[0], start)
        names, equals, values = text.rpartition("=") if titled else text.partition("=")
        if _titles(text, start):
            yield text, None
        elif equals:
            yield names.strip(), _typed(text, len(text) - len(values))
        else:
            yield from ((name.strip(), None) for name in names.split(","))


def _given(word: str, values: Any) -> list[Node]:
    several = isinstance(values, Iterable) and not isinstance(values, str | Mapping)
    nodes = [from_data(v, "", limits.VARIANT_VALUES) for v in (values if several else [values])]
    if not 0 < len(nodes) <= _MOST_VALUES:
        raise refusal("values-to-try", word=brief(word), most=_MOST_VALUES)
    return nodes


def _typed(text: str, start: int) -> list[Node]:
    found = [each for each in _VALUE.finditer(text, start) if each[0].strip()]
    if not 0 < len(found) <= _MOST_VALUES:
        raise refusal("values-to-try", word=brief(text[: start - 1]), most=_MOST_VALUES)
    return [value_node("", f[0], Place("", None, f.start() + 1, len(f[0]), text)) for f in found]


def _titles(word: str, start: Rules) -> list[str]:
    """Of the payments meant by `TITLE`, `payments.TITLE` or `payments.TITLE.chips`."""
    rule, _, rest = word.partition(".")
    if word.strip() not in start.payments and known_key(word) in (*RULES, *SECTIONS):
        return []
    said = [word, *([rest, rest.rpartition(".")[0]] if known_key(rule) == OWN else [])]
    if exact := [title for title in start.payments if title in map(str.strip, said)]:
        return exact[:1]
    folded = set(map(fold, said)) - {""}
    return [
        title
        for title, own in start.payments.items()
        if not folded.isdisjoint(map(fold, (title, *(vars(own.name).values() if own.name else ()))))
    ]


def _payments_named(word: str, start: Rules) -> list[str]:
    keys = [f"{OWN}.{title}" for title in _titles(word, start)]
    if fixed := [start.payment(key).title for key in keys if key not in amounts(start)]:
        raise refusal("amount-not-a-number", title=fixed[0])
    return keys


def _rules_named(word: str, start: Rules) -> list[str]:
    """A section stands for the rules in it that usually vary, and `payments` for their amounts."""
    key = known_key(word)
    if key not in RULES and key not in SECTIONS:
        raise InputError(
            [Problem("unknown-rule", None, {"word": brief(word)}, hint=_hint(word, start))]
        )
    if key in SIZES:
        raise refusal("players-do-not-vary")
    if key == OWN and not amounts(start):
        raise refusal("no-amount")
    if key == OWN or key in PLAYED:
        return list(amounts(start)) if key == OWN else [key]
    if not (keys := [each for each in rules_under(key or "") if each in USUAL]):
        raise refusal("rule-not-played", key=key)
    return keys


def _only_rule(word: str, keys: list[str]) -> str:
    if len(keys) > 1:
        hint = Phrase("problems.hint.known", {"words": ", ".join(keys)})
        raise InputError([Problem("unknown-rule", None, {"word": brief(word)}, hint=hint)])
    return keys[0]


def _hint(word: str, start: Rules) -> Phrase:
    names = {name: key for key in PLAYED for name in (french_name(key), short_name(key), key)}
    names |= {name: key for key in amounts(start) for name in (start.payment(key).note, key)}
    partly = [name for name in names if len(fold(word)) > 3 and fold(word) in fold(name)]
    if meant := closest(word, names) or closest(word, partly, cutoff=0):
        return Phrase("problems.hint.meant", {"word": meant if "." in meant else names[meant]})
    return Phrase("problems.hint.known", {"words": ", ".join((*PLAYED, *amounts(start)))})


def _spread(key: str, node: Node) -> list[Node]:
    """`6..10` is each number from 6 to 10."""
    if not isinstance(node, Scalar) or not isinstance(declared(key).kind, Number):
        return [node]
    if not (ends := re.fullmatch(r"([0-9]{1,9}) ?\.\. ?([0-9]{1,9})", node.text)):
        return [node]
    numbers = range(int(ends[1]), int(ends[2]) + 1)
    if not 0 < len(numbers) <= _MOST_VALUES:
        raise refusal("values-to-try", node.place, word=key, most=_MOST_VALUES)
    return [replace(node, text=str(number)) for number in numbers]


def _amount(key: str, node: Node) -> int:
    text = node.text.strip() if isinstance(node, Scalar) else ""
    if not re.fullmatch("[0-9]{1,9}", text) or not CHIPS.accepts(int(text)):
        raise refusal("bad-payment-amount", node.place, word=key, low=CHIPS.low, high=CHIPS.high)
    return int(text)


def _value(key: str, node: Node, start: Rules) -> Any:
    """Read as in a file that extends the start, so a table is merged into the start's."""
    if key not in RULES:
        return _amount(key, node)
    kind = RULES[key].kind
    layer = read_layer(Pairs(node.place, [(Scalar(node.place, key), node)]), "", with_schema=False)
    if errors := [problem for problem in layer.problems if problem.severity == "error"]:
        raise InputError(errors)
    value = layer.values[key]
    if isinstance(kind, EntryTable):
        merged = value if layer.others.get(key) == NONE else {**start[key], **value}
        value = {entry: number for entry, number in merged.items() if number != NONE}
    return kind.freeze(value)
