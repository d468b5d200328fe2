"""What the readers of variants and records share: keys, numbers, cards and a list of problems."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from nj_spec.files.yaml import limits
from nj_spec.files.yaml.cards import card_problem, read_card, split_cards
from nj_spec.files.yaml.keys import field_named, suggest_key
from nj_spec.files.yaml.nodes import Node, Scalar, items_of, pairs_of, quote
from nj_spec.files.yaml.numbers import AmbiguousNumberError, could_be_decimal, read_number
from nj_spec.files.yaml.spelling import closest, fold
from nj_spec.language import Phrase
from nj_spec.problems import InputError, Place, Problem, brief, refusal

FORMAT = 1


class Reader:
    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self.context: dict[str, Any] = {}
        """The rule, or the round and move, being read: every problem carries it."""

    @property
    def errors(self) -> int:
        return sum(problem.severity == "error" for problem in self.problems)

    def add(self, problem: Problem) -> None:
        if self.errors >= limits.PROBLEMS:
            raise InputError([*self.problems, Problem("too-many-problems")])
        self.problems.append(replace(problem, **self.context))

    def error(self, code: str, place: Place, hint: Phrase | None = None, **blanks: Any) -> None:
        self.add(Problem(code, place, blanks, hint=hint))

    def warn(self, code: str, place: Place, **blanks: Any) -> None:
        """However many there are, warnings never get a file refused."""
        if len(self.problems) < limits.PROBLEMS:
            self.problems.append(Problem(code, place, blanks, "warning", **self.context))

    def twice(self, place: Place, word: str, first: Place, hint: Phrase | None = None) -> None:
        key = "problems.note.first-line" if first.line else "problems.note.first"
        note = Phrase(key, {"line": str(first.line)})
        self.add(Problem("written-twice", place, {"word": brief(word)}, hint=hint, notes=(note,)))

    def wrong_shape(self, node: Node, key: str, example: str) -> None:
        self.error("wrong-shape", node.place, key=key, value=quote(node), example=example)

    def fields(self, node: Node, owner: str, known: Iterable[str], example: str) -> dict[str, Node]:
        """A mapping with fixed keys, each written once."""
        names = tuple(known)
        found: dict[str, tuple[Scalar, Node]] = {}
        pairs = pairs_of(node)
        if pairs is None:
            self.wrong_shape(node, owner, example)
        for key, value in pairs or []:
            name = field_named(key.text, names)
            if name is None:
                self.unknown_key(key, names)
            elif name in found:
                listed = Phrase("problems.hint.dash") if owner in ("rounds", "sources") else None
                self.twice(key.place, key.text, found[name][0].place, listed)
            else:
                found[name] = key, value
        return {name: value for name, (_, value) in found.items()}

    def unknown_key(self, key: Scalar, known: Iterable[str]) -> None:
        hint = suggest_key(key.text, known)
        if " " in key.text and "words" in hint.blanks:
            hint = Phrase("problems.hint.quotes", hint.blanks)
        self.error("unknown-key", key.place, hint, word=brief(key.text))

    def number(self, node: Node, unit: str = "") -> int | str | None:
        """The number; else the text, for the caller to refuse; None once reported."""
        if not isinstance(node, Scalar):
            return quote(node)
        if sum(char.isdigit() for char in node.text[:1000]) > limits.DIGITS:
            self.error("number-too-long", node.place, most=limits.DIGITS)
            return None
        if node.exact and not re.fullmatch(r"-?\d+(?:\.0*)?", node.text):
            return node.text
        try:
            number = read_number(node.text, unit)
        except AmbiguousNumberError as error:
            small = str(error).lstrip("+")[:-4]
            self.error("ambiguous-number", node.place, word=node.text, small=small)
            return None
        if number is not None and could_be_decimal(node.text) and number >= 1000:
            self.warn("comma-or-thousands", node.place, word=node.text, number=str(number))
        return node.text if number is None else number

    def card(self, text: str, place: Place) -> str | None:
        card = read_card(text)
        if card is None:
            self.add(card_problem(text, place))
        return card

    def spellings(self, node: Node, owner: str) -> Iterator[tuple[str, Place]]:
        """Each card or move of a list, or of a row of words."""
        for item in items_of(node):
            if not isinstance(item, Scalar):
                self.wrong_shape(item, owner, f"{owner}: 10D JC QS")
                continue
            if len(item.text) > limits.ROW_OF_CARDS:
                self.error("row-too-long", item.place, most=limits.ROW_OF_CARDS)
                continue
            for text, offset in split_cards(item.text):
                yield text, _inside(item, text, offset)

    def check_format(self, root: Node) -> None:
        """Raises for a newer format, whose other keys could mean anything."""
        for key, node in pairs_of(root) or []:
            if fold(key.text) == "format":
                number = self.number(node)
                if isinstance(number, int) and number > FORMAT:
                    raise refusal("newer-format", node.place, format=str(number), known=FORMAT)
                if number not in (FORMAT, None):
                    self.wrong_shape(node, "format", f"format: {FORMAT}")


def suggest(word: str, known: Iterable[str]) -> Phrase:
    """The word that was probably meant, or else all those that work."""
    names = list(known)
    if meant := closest(word, names):
        return Phrase("problems.hint.meant", {"word": meant})
    return Phrase("problems.hint.known", {"words": ", ".join(names)})


def _inside(scalar: Scalar, text: str, offset: int) -> Place:
    place = scalar.place
    start = (place.column or 1) - 1 + offset
    for column in (start, start + 1):  # the second allows for an opening quote
        if place.excerpt and place.excerpt.startswith(text, column):
            return Place(place.file, place.line, column + 1, len(text), place.excerpt)
    return place
