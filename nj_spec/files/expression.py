"""The `+` syntax: `dujardin+value-scoring+game.rounds=8`."""

import re
from dataclasses import replace

from nj_spec.files import limits
from nj_spec.files.nodes import Items, Node, Pairs, Scalar
from nj_spec.files.parsing import parse
from nj_spec.files.problems import InputError, Place

# A plus inside brackets or quotes, or the sign of a number, joins nothing.
_PART = re.compile(r"""(?:\{[^{}]*+\}|\[[^\[\]]*+\]|=\s*"[^"]*+"|=\s*\+(?=\d)|[^+])*+""")


def split_parts(expression: str) -> list[Scalar]:
    parts, start = [], 0
    while start <= len(expression) and len(parts) <= limits.FILES:
        found = _PART.match(expression, start)
        text = found[0] if found else ""
        column = start + len(text) - len(text.lstrip()) + 1
        place = Place("", None, column, max(1, len(text.strip())), expression)
        parts.append(Scalar(place, text.strip()))
        start += len(text) + 1
    return parts


def assignment(part: Scalar, within: Place | None) -> Node:
    """`rule=value` as the one-line file that it stands for."""
    key, _, value = part.text.partition("=")
    key_place = within or replace(part.place, length=len(key))
    value_place = within or part.place
    try:
        # The key stands in as `name` or `x`, so that the value is read as under the real one.
        stand_in = key.strip() if key.strip() in ("name", "description", "notes") else "x"
        root = parse(f"{stand_in}: {' '.join(value.splitlines())}", "", limits.VARIANT_VALUES)
    except InputError as error:
        raise InputError(replace(p, place=value_place) for p in error.problems) from None
    node = root.pairs[0][1] if isinstance(root, Pairs) else root
    return Pairs(value_place, [(Scalar(key_place, key.strip()), _placed(node, value_place))])


def _placed(node: Node, place: Place) -> Node:
    if isinstance(node, Items):
        return Items(place, [_placed(item, place) for item in node.items])
    if isinstance(node, Pairs):
        return Pairs(place, [(replace(k, place=place), _placed(v, place)) for k, v in node.pairs])
    return replace(node, place=place)
