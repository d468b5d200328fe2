"""Reads the keys that are about a variant, as opposed to its rules."""

import re
from collections.abc import Iterator
from dataclasses import replace

from nj_spec.files.variants.bundled import bundled_id, bundled_named
from nj_spec.files.variants.layers.layer import Layer
from nj_spec.files.variants.layers.slips import KEEP
from nj_spec.files.variants.layers.texts import listed_texts, read_source, read_words
from nj_spec.files.yaml import limits
from nj_spec.files.yaml.keys import (
    INSTEAD,
    OTHERS,
    PAYMENTS,
    TEXTS,
    known_key,
    plain_key,
    rules_under,
    shown_key,
)
from nj_spec.files.yaml.nodes import (
    Items,
    Node,
    Pairs,
    Scalar,
    is_blank,
    items_of,
    pairs_of,
    says_nothing,
)
from nj_spec.files.yaml.reader import Reader
from nj_spec.files.yaml.spelling import fold, plain
from nj_spec.files.yaml.vocabulary import folded, means_none
from nj_spec.language import Phrase
from nj_spec.problems import Place
from nj_spec.rules.declarations import RULES, SECTIONS
from nj_spec.rules.kinds import NONE


class AboutReader(Reader):
    def __init__(self, file: str) -> None:
        super().__init__()
        self.layer = Layer(file, problems=self.problems)
        self._texts: dict[str, dict[str, Place]] = {"readings": {}, INSTEAD: {}}

    def read_about(self, name: str, key: Scalar, node: Node) -> None:
        layer = self.layer
        if name in (*TEXTS, "extends") and is_blank(node):
            self._no_value(key, name, name)
        elif name in TEXTS:
            setattr(layer, name, read_words(self, node, name))
        elif name == "notes":
            notes = (read_words(self, item, name) for item in listed_texts(self, node))
            layer.notes = [note for note in notes if note and note.fr.strip()]
        elif name == "sources":
            sources = (read_source(self, item) for item in listed_texts(self, node))
            layer.sources = [source for source in sources if source]
        elif name == "readings" and not says_nothing(node):
            for rule, value in self._by_rule(node, name, "why"):
                if text := read_words(self, value, rule):
                    layer.readings[rule] = text
        elif name == INSTEAD and not says_nothing(node):
            for rule, value in self._by_rule(node, name, "custom"):
                layer.places[name, rule] = value.place
                if is_none(value):
                    layer.instead[rule] = None
                elif text := read_words(self, value, rule):
                    layer.instead[rule] = text
        elif name == "extends":
            self._read_parents(node)
        elif name == "confirms":
            self._read_confirmed(node)
        elif name == "options":
            self._read_options(node)

    def check_readings(self) -> None:
        """Once the rules are read."""
        for name, place in self._texts["readings"].items():
            if name not in self.layer.values and name not in self.layer.doubtful:
                self.error("reading-without-rule", place, key=name)

    def read_others(self, table: str, key: Scalar, node: Node) -> None:
        layer, setting = self.layer, (table, OTHERS)
        word = node.text if isinstance(node, Scalar) else ""
        fate = NONE if means_none(word) else KEEP if fold(word) in folded("keep") else ""
        if table in layer.others:
            self.twice(key.place, key.text, layer.places[setting])
        elif not fate:
            self.error("bad-others", across(key.place, node.place))
            layer.doubtful.add(table)
        layer.others[table] = fate
        layer.places.setdefault(setting, across(key.place, node.place))
        layer.places.setdefault((table, None), key.place)

    def _no_value(self, key: Scalar, name: str, wanted: str) -> None:
        self.error("no-value", key.place, key=name, expected=Phrase(f"problems.expected.{wanted}"))

    def _read_parents(self, node: Node) -> None:
        for item in items_of(node):
            if isinstance(item, Scalar) and plain(item.text):
                self.layer.parents += _several_ids(item)
            else:
                self.wrong_shape(item, "extends", "extends: [dujardin, value-scoring]")
                self.layer.doubtful.update(RULES)

    def _read_options(self, node: Node) -> None:
        for item in items_of(node):
            if isinstance(item, Items) or is_blank(item):
                self.wrong_shape(item, "options", "options: [value-scoring, {game.rounds: 8}]")
            else:
                self.layer.options += _several_ids(item) if isinstance(item, Scalar) else [item]
        if extra := self.layer.options[limits.OPTIONS :]:
            self.error("too-many-options", extra[0].place, most=limits.OPTIONS)
            self.layer.options.clear()

    def _read_confirmed(self, node: Node) -> None:
        for item in items_of(node):
            if not isinstance(item, Scalar):
                self.wrong_shape(item, "confirms", "confirms: [play.king, claim.when]")
                continue
            for word in item.text.split(","):
                if (name := known_key(word)) and name in RULES:
                    self.layer.confirms.append(name)
                else:
                    self.unknown_key(Scalar(item.place, word.strip()), RULES)

    def _by_rule(
        self, node: Node, owner: str, wanted: str, section: str = ""
    ) -> Iterator[tuple[str, Node]]:
        """Texts by whole rule, which may be nested in its section."""
        pairs, seen = pairs_of(node), self._texts[owner]
        if pairs is None:
            self.wrong_shape(node, owner, f"{owner}: {{deal.first_dealer: …}}")
        for key, value in pairs or []:
            name = known_key(key.text, section)
            if name == PAYMENTS and any(
                known_key(k.text, "scoring") for k, _ in pairs_of(value) or ()
            ):
                name = "scoring"  # which it also names
            if name in SECTIONS and isinstance(value, Pairs):
                yield from self._by_rule(value, owner, wanted, str(name))
            elif owner == INSTEAD and not section and plain_key(key.text) == OTHERS:
                self.read_others(owner, key, value)
            elif owner == INSTEAD and name not in RULES and (rules := _near(key.text, section)):
                keys = list(map(shown_key, rules))
                self.error("instead-of-what", key.place, word=key.text, keys=keys)
            elif name is None or name not in RULES:
                self.unknown_key(key, (owner != INSTEAD and self.layer.values) or RULES)
            elif name in seen:
                self.twice(key.place, key.text, seen[name])
            elif is_blank(value) and not (owner == INSTEAD and is_none(value)):
                self._no_value(key, name, wanted)
            else:
                seen[name] = key.place
                yield name, value


def is_none(node: Node) -> bool:
    """Whether it removes an entry."""
    return isinstance(node, Scalar) and (node.null or means_none(node.text))


def across(key: Place, value: Place) -> Place:
    """From a key to the end of its value, when they share a line."""
    if key.line != value.line or not key.column or not value.column:
        return key
    return replace(key, length=value.column + value.length - key.column)


def _near(text: str, section: str) -> list[str]:
    """The whole rules for a key that names a section, or one entry of a table."""
    table = known_key(text.rpartition(".")[0], section)
    name = known_key(text, section) or (table if table in RULES else None)
    return rules_under(name) if name else []


def _several_ids(item: Scalar) -> list[Scalar]:
    """`dujardin, hocs` without brackets, or on two lines without dashes, has one meaning."""
    for separator, known in ((r"[,+\s]+", bundled_id), (r"[,+]", bundled_named)):
        words = re.split(separator, item.text)
        if all(map(known, words)):
            return [replace(item, text=word) for word in words]
    return [item]
