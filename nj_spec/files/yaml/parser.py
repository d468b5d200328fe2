"""From text to nodes, within the limits, with syntax errors in plain words."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from typing import Any

import yaml

from nj_spec.files.yaml import limits
from nj_spec.files.yaml.cards import read_card
from nj_spec.files.yaml.keys import known_key, plain_key
from nj_spec.files.yaml.nodes import Items, Node, Pairs, Scalar, items_of, whole_characters
from nj_spec.files.yaml.scanner import SPACES, ForgivingParser
from nj_spec.files.yaml.syntax_errors import comma_problem, syntax_problem
from nj_spec.problems import InputError, Place, Problem, brief, refusal

_INVISIBLE = "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
_INDENT = re.compile(f"[{SPACES}{_INVISIBLE}]*")
_PLAIN_TAGS = {f"tag:yaml.org,2002:{name}" for name in ("str", "int", "bool", "seq", "map")}
_COMMENT = re.compile(f"[{SPACES}]++#.*")
# Not a note or a rule that was put out of use.
_COMMENT_BELOW = re.compile(r" *+\n( ++)(#(?! *+(?:- |[\w.]++ ?:)).*)")
_MOST_RETRIES = 4


def tab_widths(text: str) -> tuple[int, ...]:
    """The widths that a tab may have had on the writer's screen. They matter only beside spaces."""
    mixed = re.search(r"(?m)^ *\t", text) and re.search(r"(?m)^\t* +[^\s#]", text)
    return (8, 4, 2) if mixed else (8,)


def parse(text: str, file: str, most_values: int, tab_width: int = 8) -> Node:
    if len(text) > limits.VARIANT_BYTES:
        _check_limits_quickly(text, file, most_values)
    return _Composer(text, file, most_values, tab_width).document()


def parse_around_errors(text: str, file: str, tab_width: int) -> tuple[Node | None, list[Problem]]:
    """Parse a variant, leaving out each top-level section that has a syntax error."""
    problems: list[Problem] = []
    lines = text.split("\n")
    for _ in range(_MOST_RETRIES):
        try:
            return parse("\n".join(lines), file, limits.VARIANT_VALUES, tab_width), problems
        except InputError as error:
            problem = error.problems[0]
            problems.append(problem)
            if not problem.code.startswith("syntax") or not _blank_section(lines, problem):
                break
    return None, problems


def _blank_section(lines: list[str], problem: Problem) -> bool:
    at = (problem.place and problem.place.line) or 1
    if problem.code == "syntax-signature":
        del lines[at - 1 :]
        return True
    starts = [number for number, line in enumerate(lines) if re.match(r"\w", line)]
    before = [number for number in starts if number < at]
    if not before:
        return False
    end = next((number for number in starts if number >= at), len(lines))
    lines[before[-1] : end] = [""] * (end - before[-1])
    return True


def _check_limits_quickly(text: str, file: str, most_values: int) -> None:
    """A long record takes seconds to parse, and a refusal should not wait for that."""
    start = Place(file, 1, 1)
    if sum(map(text.count, "\n,:[")) + text.count("- ") > most_values:
        raise refusal("too-many-values", start, most=most_values)
    text = re.sub(r"#.*", "", text)
    brackets = re.sub(r"[^\[\]{}]+", "", text)
    depth = max(accumulate(1 if char in "[{" else -1 for char in brackets), default=0)
    indents = {len(indent) for indent in re.findall(r"\n((?:[ \t]|[-?] )*+)", text)}
    if max(depth, len(indents) // 2) > limits.NESTING or "- " * limits.NESTING in text:
        raise refusal("nested-too-deep", start, most=limits.NESTING)
    if len(re.findall(r"\*\w", text)) > limits.ALIASES:
        raise refusal("too-many-aliases", start, most=limits.ALIASES)
    if re.search(rf": *\d{{{limits.DIGITS + 1}}}", text):
        raise refusal("number-too-long", start, most=limits.DIGITS)


class _Composer:
    def __init__(self, text: str, file: str, most_values: int, tab_width: int) -> None:
        self._file, self._most_values = file, most_values
        self._lines = text.split("\n")
        self._even = [_even_indent(line, tab_width) for line in self._lines]
        _unindent_stray_start(self._even)
        self._source = "\n".join(self._even)
        self._parser = ForgivingParser(self._source)
        self._anchors: dict[str, tuple[Node, int, int]] = {}
        self._values = self._aliases = self._deepest = 0

    def document(self) -> Node:
        try:
            documents = [node for node in self._documents() if not _is_empty(node)]
        except yaml.MarkedYAMLError as error:
            raise InputError([syntax_problem(error, self._even, self._place)]) from None
        except InputError:
            raise
        except (ValueError, OverflowError):  # an escape that names no character
            raise refusal("syntax-escape", self._place(self._parser.get_mark())) from None
        if len(documents) > 1:
            raise refusal("several-documents", documents[1].place)
        return documents[0] if documents else Scalar(Place(self._file, 1, 1), "")

    def _next(self) -> Any:
        return self._parser.get_event()  # type: ignore[no-untyped-call]

    def _documents(self) -> Iterator[Node]:
        self._next()
        while isinstance(self._next(), yaml.DocumentStartEvent):
            yield self._node(self._next(), 1)
            self._next()

    def _node(self, event: Any, depth: int) -> Node:
        place = self._place(event.start_mark, event.end_mark)
        if isinstance(event, yaml.AliasEvent):
            return self._alias(str(event.anchor), place, depth)
        if event.tag is not None and event.tag not in _PLAIN_TAGS:
            raise refusal("yaml-tag", place)
        before, deepest = self._values, self._deepest
        self._deepest = 0
        self._count(1, depth, place)
        self._anchors.pop(event.anchor, None)
        node = self._content(event, place, depth)
        if event.anchor:
            self._anchors[event.anchor] = (node, self._values - before, self._deepest - depth)
        self._deepest = max(deepest, self._deepest)
        return node

    def _content(self, event: Any, place: Place, depth: int) -> Node:
        if isinstance(event, yaml.ScalarEvent):
            return self._scalar(event, place)
        children = []
        while not isinstance(child := self._next(), yaml.CollectionEndEvent):
            children.append(self._node(child, depth + 1))
        if event.flow_style:
            place = self._place(event.start_mark, child.end_mark)
        if isinstance(event, yaml.SequenceStartEvent):
            return Items(place, children)
        pairs: list[tuple[Scalar, Node]] = []
        for key, value in zip(children[::2], children[1::2], strict=True):
            if not isinstance(key, Scalar):
                raise refusal("syntax", key.place)
            if event.flow_style and pairs and self._lacks_colon(key, value):
                raise InputError([comma_problem(pairs[-1][1], key)])
            pairs.append((key, value))
        return Pairs(place, _merged(pairs))

    def _scalar(self, event: Any, place: Place) -> Scalar:
        text, style, end = whole_characters(event.value), event.style or "", event.end_mark.index
        typed = self._source[event.start_mark.index : end]
        null = not style and text.lower() in ("null", "~")
        return Scalar(place, text, null, style, typed, self._comment(event))

    def _comment(self, event: Any) -> str:
        start, end = event.start_mark, event.end_mark.index
        if beside := _COMMENT.match(self._source, end):
            return beside[0]
        if not (below := _COMMENT_BELOW.match(self._source, end)):
            return ""
        # A text goes on to the right of its key or its dash, or else level with its start.
        before = self._even[start.line][: start.column]
        opener = before.lstrip(" -" if ":" in before else " ")
        return f" {below[2]}" if len(below[1]) >= len(before) - len(opener) + bool(opener) else ""

    def _lacks_colon(self, key: Scalar, value: Node) -> bool:
        bare = isinstance(value, Scalar) and not value.typed and not known_key(key.text)
        before = replace(value.place, column=(value.place.column or 2) - 1)
        return bare and not before.points_at(":")

    def _alias(self, anchor: str, place: Place, depth: int) -> Node:
        self._aliases += 1
        if self._aliases > limits.ALIASES:
            raise refusal("too-many-aliases", place, most=limits.ALIASES)
        if anchor not in self._anchors:
            raise refusal("bad-alias", place, name=brief(anchor))
        node, values, height = self._anchors[anchor]
        self._count(values + _length(node) // 100, depth + height, place)
        return node

    def _count(self, values: int, depth: int, place: Place) -> None:
        self._values += values
        self._deepest = max(self._deepest, depth)
        if depth > limits.NESTING:
            raise refusal("nested-too-deep", place, most=limits.NESTING)
        if self._values > self._most_values:
            raise refusal("too-many-values", place, most=self._most_values)

    def _place(self, start: Any, end: Any = None) -> Place:
        number = min(start.line, len(self._lines) - 1)
        line = self._lines[number]
        column = max(0, start.column - len(self._even[number]) + len(line))
        on_one_line = end is not None and end.line == start.line
        length = end.column - start.column if on_one_line else len(line) - column
        return Place(self._file, number + 1, column + 1, max(1, length), line)


def _even_indent(line: str, tab_width: int) -> str:
    indent = _INDENT.match(line)
    if not indent or not indent[0].strip(" "):
        return line
    spaces = "".join(c if c == "\t" else " " for c in indent[0] if c not in _INVISIBLE)
    return spaces.expandtabs(tab_width) + line[indent.end() :]


def _unindent_stray_start(lines: list[str]) -> None:
    """A space before the first key would put every later line in the wrong."""
    filled = [at for at, line in enumerate(lines) if line.strip() and line.lstrip()[0] != "#"]
    if filled and any(re.match(r"\w", lines[at]) for at in filled[1:]):
        lines[filled[0]] = lines[filled[0]].lstrip(" ")


def _merged(pairs: list[tuple[Scalar, Node]]) -> list[tuple[Scalar, Node]]:
    """YAML's merge key. A mapping's own keys win, and then those that were merged first."""

    def name(key: Scalar) -> str:
        return read_card(key.text) or plain_key(key.text) or key.text

    merges = [pair for pair in pairs if pair[0].typed == "<<" and _mappings(pair[1])]
    if not merges:
        return pairs
    own = [pair for pair in pairs if not any(pair is each for each in merges)]
    merged: dict[str, list[tuple[Scalar, Node]]] = {}
    for mapping in (each for _, value in merges for each in _mappings(value)):
        earlier = set(merged)
        for pair in mapping.pairs:
            if name(pair[0]) not in earlier:
                merged.setdefault(name(pair[0]), []).append(pair)
    ours: dict[str, list[tuple[Scalar, Node]]] = {}
    for pair in own:
        ours.setdefault(name(pair[0]), []).append(pair)
    return [pair for alike in (merged | ours).values() for pair in alike]


def _mappings(node: Node) -> list[Pairs]:
    mappings = [item for item in items_of(node) if isinstance(item, Pairs)]
    return mappings if len(mappings) == len(items_of(node)) else []


def _is_empty(node: Node) -> bool:
    return isinstance(node, Scalar) and not node.text


def _length(node: Node) -> int:
    """How much text an alias repeats."""
    if isinstance(node, Scalar):
        return len(node.text)
    return sum(map(_length, node.items if isinstance(node, Items) else (v for _, v in node.pairs)))
