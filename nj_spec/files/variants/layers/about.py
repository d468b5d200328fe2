"""Reads the keys that are about a variant, as opposed to its rules."""

import re
from dataclasses import replace

from nj_spec.files.variants.bundled import bundled_id
from nj_spec.files.variants.layers.layer import Layer
from nj_spec.files.variants.layers.texts import listed_texts, read_source, read_words
from nj_spec.files.yaml import limits
from nj_spec.files.yaml.keys import TEXTS, known_key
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
from nj_spec.files.yaml.spelling import plain
from nj_spec.language import Phrase
from nj_spec.problems import Place
from nj_spec.rules.declarations import RULES, SECTIONS


class AboutReader(Reader):
    def __init__(self, file: str) -> None:
        super().__init__()
        self.layer = Layer(file, problems=self.problems)
        self._readings: dict[str, Place] = {}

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
            self._read_readings(node, "")
        elif name == "extends":
            self._read_parents(node)
        elif name == "confirms":
            self._read_confirmed(node)
        elif name == "options":
            self._read_options(node)

    def check_readings(self) -> None:
        """Once the rules are read."""
        for name, place in self._readings.items():
            if name not in self.layer.values and name not in self.layer.doubtful:
                self.error("reading-without-rule", place, key=name)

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

    def _read_readings(self, node: Node, section: str) -> None:
        pairs = pairs_of(node)
        if pairs is None:
            self.wrong_shape(node, "readings", "readings: {scoring.cards: …}")
        for key, value in pairs or []:
            name = known_key(key.text, section)
            if name in SECTIONS and isinstance(value, Pairs):
                self._read_readings(value, str(name))
            elif name is None or name not in RULES:
                self.unknown_key(key, self.layer.values or RULES)
            elif name in self._readings:
                self.twice(key.place, key.text, self._readings[name])
            elif is_blank(value):
                self._no_value(key, name, "why")
            elif text := read_words(self, value, name):
                self._readings[name] = key.place
                self.layer.readings[name] = text


def _several_ids(item: Scalar) -> list[Scalar]:
    """`dujardin, hocs` without brackets, or on two lines without dashes, has one meaning."""
    for separator in (r"[,+]", r"[,+\s]+"):
        words = re.split(separator, item.text)
        if all(map(bundled_id, words)):
            return [replace(item, text=word) for word in words]
    return [item]
