"""The `+` syntax: `dujardin+value-scoring+game.rounds=8`."""

import re
from dataclasses import replace

from nj_spec.files.yaml import limits
from nj_spec.files.yaml.keys import INSTEAD, PAYMENTS, TEXTS, key_for_scanner
from nj_spec.files.yaml.nodes import Items, Node, Pairs, Scalar
from nj_spec.files.yaml.parser import parse
from nj_spec.problems import InputError, Place, refusal

_BRACES = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}"  # payments, one of them, its name
# A plus inside brackets or quotes, or the sign of a number, joins nothing.
_PART = re.compile(rf"""(?:{_BRACES}|\[[^\[\]]*+\]|=\s*"[^"]*+"|=\s*\+(?=\d)|[^+])*+""")


def split_parts(expression: str) -> list[Scalar]:
    parts: list[Scalar] = []
    start = 0
    while start <= len(expression):
        found = _PART.match(expression, start)
        text = found[0] if found else ""
        column = start + len(text) - len(text.lstrip()) + 1
        place = Place("", None, column, max(1, len(text.strip())), expression)
        if len(parts) == limits.FILES:
            raise refusal("too-many-files", place, most=limits.FILES)
        parts.append(Scalar(place, text.strip()))
        start += len(text) + 1
    return parts


def assignment(part: Scalar, within: Place | None) -> Node:
    """`rule=value` as the one-line file that it stands for."""
    key, _, value = part.text.partition("=")
    place = within or part.place
    name = Scalar(within or replace(part.place, length=len(key)), key.strip())
    return Pairs(place, [(name, value_node(name.text, value, place))])


def value_node(key: str, value: str, place: Place) -> Node:
    """A value given outside a file, read as in one. Every part of it points at `place`."""
    # Only keys that take free text or titles change how a value is read.
    stand_in = key_for_scanner(key)
    stand_in = stand_in if stand_in in (*TEXTS, "notes", INSTEAD, PAYMENTS) else "x"
    try:
        root = parse(f"{stand_in}: {' '.join(value.splitlines())}", "", limits.VARIANT_VALUES)
    except InputError as error:
        raise InputError(replace(problem, place=place) for problem in error.problems) from None
    return _placed(root.pairs[0][1] if isinstance(root, Pairs) else root, place)


def _placed(node: Node, place: Place) -> Node:
    if isinstance(node, Items):
        return Items(place, [_placed(item, place) for item in node.items])
    if isinstance(node, Pairs):
        return Pairs(place, [(replace(k, place=place), _placed(v, place)) for k, v in node.pairs])
    return replace(node, place=place)
