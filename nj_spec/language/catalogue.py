"""Looks sentences up and fills them in.

The key `sheet.goal` is the entry `goal` of `<language>/sheet.toml`. In a sentence:

    {n}              a number, a text or a phrase
    {n:chip|chips}   "3 chips"; {n:|is|are} gives the word alone
    {c:card}         "Q♠"; {c:the-card} "the Q♠"; {c:name} and {c:the} are the same in words
    {r:rank}         "queen", from a rank's number
    {xs:and}         "a, b and c"; also {xs:or}; {xs:cards} for cards, {xs:row} without commas
    {x:de}           "de Bruno", "d’Anne"
    **bold**, `code` and {{braces}}

What fills a blank is never read for markup, and only right-to-left text is retouched (`apart`).
"""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from nj_spec.cards import JOKERS, KITTY, SYMBOLS, rank_of, suit_of
from nj_spec.language.safety import apart

LANGUAGES = ("fr", "en")
NO_BREAK = "\u00a0"
THIN_NO_BREAK = "\u202f"

_NAMES = "Anne Bruno Chloé David Emma Félix Gaëlle Hugo Inès Jules Karim Léa"
_TOKEN = re.compile(r"(\{\{|\}\}|\*\*|`|\{\w+(?::[^{}]*)?\})")


@dataclass(frozen=True)
class Text:
    """A user's words, in both languages (often the same)."""

    fr: str
    en: str

    @classmethod
    def of(cls, words: str) -> "Text":
        return cls(words, words)

    def get(self, language: str) -> str:
        return self.fr if language == "fr" else self.en


@dataclass(frozen=True)
class Phrase:
    """A sentence whose language is not chosen yet."""

    key: str
    blanks: Mapping[str, Any] = field(default_factory=dict)


class Language:
    def __init__(self, code: str) -> None:
        self.code = code

    def has(self, key: str) -> bool:
        topic, _, name = key.partition(".")
        return name in entries(self.code, topic)

    def say(self, key: str, /, **blanks: Any) -> str:
        """The sentence as plain text, with code between backquotes."""
        text, quoted = "", False
        for words, style in self.pieces(key, **blanks):
            text += "`" * (quoted != (style == "code")) + words
            quoted = style == "code"
        return text + "`" * quoted

    def pieces(self, key: str, /, **blanks: Any) -> Iterator[tuple[str, str]]:
        """The sentence as (words, style) pairs; a style is "", "strong" or "code"."""
        topic, _, name = key.partition(".")
        style = ""
        for token in _TOKEN.split(entries(self.code, topic)[name]):
            if token in ("**", "`"):
                style = "" if style else "code" if token == "`" else "strong"
            elif token in ("{{", "}}"):
                yield token[0], style
            elif token.startswith("{"):
                blank, _, form = token[1:-1].partition(":")
                value = blanks[blank]
                as_typed = style == "code" and not isinstance(value, Text)
                yield str(value) if as_typed else self._fill(value, form), style
            elif token:
                yield token if style == "code" else _typeset(self.code, token), style

    def words(self, value: Any) -> str:
        if isinstance(value, Phrase):
            return self.say(value.key, **value.blanks)
        if isinstance(value, Text):
            return value.get(self.code)
        if isinstance(value, float):
            return self.number(value, 4).rstrip("0").rstrip(".,")
        return self.number(value) if isinstance(value, int) else str(value)

    def number(self, value: float, decimals: int = 0, *, signed: bool = False) -> str:
        text = f"{value:{'+' if signed else ''},.{decimals}f}"
        if not text.strip("+-0.,"):
            text = text.lstrip("+-")
        if self.code == "fr":
            text = text.replace(",", THIN_NO_BREAK).replace(".", ",")
        return text.replace("-", "−")

    def percent(self, share: float, decimals: int = 0) -> str:
        return (
            self.number(100 * share, decimals) + (THIN_NO_BREAK if self.code == "fr" else "") + "%"
        )

    def join(self, items: Iterable[Any], link: str = "and") -> str:
        words = [apart(self.words(item)) for item in items]
        if len(words) < 2:
            return "".join(words)
        return f"{', '.join(words[:-1])} {self.say('words.' + link)} {words[-1]}"

    def index(self, card: str) -> str:
        """What the card's corner shows: D for a French queen."""
        return self.say("words.indices").split()[rank_of(card)]

    def card(self, card: str) -> str:
        if card in JOKERS or card == KITTY:
            return self.card_name(card)
        return self.index(card) + SYMBOLS[suit_of(card)]

    def rank(self, rank: int) -> str:
        return self.say("words.ranks").split()[rank]

    def card_name(self, card: str) -> str:
        if card in JOKERS or card == KITTY:
            return self.say("words.kitty" if card == KITTY else "words.joker")
        suit = self.say(f"words.suit.{suit_of(card)}")
        return self.say("words.card", rank=self.rank(rank_of(card)), suit=suit)

    def _card_list(self, cards: Iterable[str]) -> list[str]:
        """The jokers have one name, which would read as a slip if it came twice."""
        names, joker = list(map(self.card, cards)), self.say("words.joker")
        if names.count(joker) < len(JOKERS):
            return names
        return [*(name for name in names if name != joker), self.say("words.both-jokers")]

    def _fill(self, value: Any, form: str) -> str:
        match form:
            case "":
                return apart(self.words(value))
            case "and" | "or":
                return self.join(value, form)
            case "card":
                return self.card(value)
            case "cards":
                return self.join(self._card_list(value))
            case "name":
                return self.card_name(value)
            case "row":
                return " ".join(map(self.card, value))
            case "rank":
                return self.rank(value)
            case "the" | "the-card":
                rank = None if value == KITTY else rank_of(value)
                article = {0: "ace", 11: "queen", None: "queen"}.get(rank, "other")
                card = self.card_name(value) if form == "the" else self.card(value)
                return self.say(f"words.the.{article}", card=card)
            case "de":
                words = self.words(value)
                return ("d’" if words.lower().startswith(tuple("aàâeéèêiîoôu")) else "de ") + apart(
                    words
                )
        *alone, one, many = form.split("|")
        singular = abs(value) < 2 if self.code == "fr" else abs(value) == 1
        word = _typeset(self.code, one if singular else many)
        return word if alone else self.number(value) + NO_BREAK + word


@cache
def _typeset(language: str, text: str) -> str:
    """Catalogues are typed with plain spaces and apostrophes; print wants better."""
    text = text.replace("'", "’").replace("~", NO_BREAK)
    if language == "fr":
        text = re.sub(r" (?=[;!?%])", THIN_NO_BREAK, text)
        text = re.sub(r" (?=[:»])|(?<=«) ", NO_BREAK, text)
    return text


def speak(code: str) -> Language:
    if code not in LANGUAGES:
        raise ValueError(f"unknown language {code!r}: use 'fr' or 'en'")
    return Language(code)


@cache
def entries(language: str, topic: str) -> dict[str, str]:
    """A large topic is a folder of files."""
    stem = Path(__file__).parent / language / topic
    paths = sorted(stem.glob("*.toml")) if stem.is_dir() else [stem.with_suffix(".toml")]
    tables = (tomllib.loads(path.read_text(encoding="utf-8")) for path in paths)
    return {key: text for table in tables for key, text in _flatten(table)}


def _flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def example_names(size: int) -> tuple[str, ...]:
    """Players for example games; the same in every language."""
    return tuple(_NAMES.split()[:size])
