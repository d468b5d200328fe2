"""A YAML document as scalars, lists and mappings that know their place. Every scalar is text."""

from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Number
from typing import Any

from nj_spec.files.yaml import limits
from nj_spec.problems import Place, brief, refusal
from nj_spec.rules.plain_numbers import plain_numbers


@dataclass(frozen=True, slots=True)
class Scalar:
    place: Place
    text: str
    null: bool = False
    """An explicit `null`, `~` or None. It is still text where text is wanted."""
    style: str | None = None
    """In a file: the quote or the `|` that opens it, or "" for bare words."""
    typed: str = ""
    """As the file has it, with its quotes and line breaks."""
    comment: str = ""
    """A comment that follows it on its line, or that stands where its next line would."""
    exact: bool = False
    """A program's number, whose point can only be a decimal point."""


@dataclass(frozen=True, slots=True)
class Items:
    place: Place
    items: list["Node"]


@dataclass(frozen=True, slots=True)
class Pairs:
    """Keeps every pair, so that a key written twice can be reported."""

    place: Place
    pairs: list[tuple[Scalar, "Node"]]


Node = Scalar | Items | Pairs


def is_blank(node: Node) -> bool:
    return isinstance(node, Scalar) and not node.text.strip()


def says_nothing(node: Node) -> bool:
    return is_blank(node) or (isinstance(node, Scalar) and node.null)


def pairs_of(node: Node) -> list[tuple[Scalar, Node]] | None:
    """A mapping's pairs, even if each was written after a dash. None for anything else."""
    if isinstance(node, Pairs):
        return node.pairs
    if isinstance(node, Items) and all(isinstance(item, Pairs) for item in node.items):
        return [pair for item in node.items for pair in pairs_of(item) or []]
    return None


def items_of(node: Node) -> list[Node]:
    """A list's items; one value stands for a list of one."""
    if isinstance(node, Items):
        return node.items
    return [] if says_nothing(node) else [node]


def quote(node: Node) -> str:
    if isinstance(node, Scalar):
        return brief(node.text)
    if isinstance(node, Items):
        return brief(f"[{', '.join(map(quote, node.items[:20]))}]")
    return brief(f"{{{', '.join(f'{k.text}: {quote(v)}' for k, v in node.pairs[:20])}}}")


def size_of(node: Node) -> int:
    if isinstance(node, Items):
        return 1 + sum(map(size_of, node.items))
    if isinstance(node, Pairs):
        return 1 + sum(1 + size_of(value) for _, value in node.pairs)
    return 1


def from_data(data: Any, file: str, most_values: int) -> Node:
    """Python data as nodes, so that a mapping is read exactly as a file is."""
    place, values = Place(file), 0

    def scalar(value: Any) -> Scalar:
        if isinstance(value, int) and abs(value) >= 10**limits.DIGITS:
            raise refusal("number-too-long", place, most=limits.DIGITS)
        text = (
            "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)
        )
        return Scalar(place, whole_characters(text), value is None, exact=isinstance(value, Number))

    def convert(value: Any, depth: int) -> Node:
        nonlocal values
        value = plain_numbers(value, 0)
        values += 1
        if depth > limits.NESTING:
            raise refusal("nested-too-deep", place, most=limits.NESTING)
        if values > most_values:
            raise refusal("too-many-values", place, most=most_values)
        if isinstance(value, Mapping):
            return Pairs(place, [(scalar(k), convert(v, depth + 1)) for k, v in value.items()])
        if isinstance(value, list | tuple | range):
            return Items(place, [convert(item, depth + 1) for item in value])
        return scalar(value)

    return convert(data, 1)


def whole_characters(text: str) -> str:
    """Join the surrogate pairs that JSON escapes leave; no output could hold a lone half."""
    if text.isascii():
        return text
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
