"""Reads a value in the words that nj-spec prints for it, by turning its phrases into patterns."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from nj_spec.cards import JOKERS
from nj_spec.files.yaml.keys import OTHERS
from nj_spec.files.yaml.nodes import Node, Pairs, Scalar
from nj_spec.files.yaml.spelling import plain, unaccented
from nj_spec.files.yaml.vocabulary import forms
from nj_spec.language import LANGUAGES
from nj_spec.language.catalogue import entries
from nj_spec.rules.kinds import NONE
from nj_spec.rules.rule import Rule

_BLANK = re.compile(r"\{(\w+)(?::([^{}]*))?\}")
_LONGEST = 2000
_LONGEST_BLANK = {"n": 40, "entry": 40}


@cache
def labels(key: str, code: str) -> dict[str, str]:
    """A rule's phrases, by the value or the form that each stands for."""
    stem = f"{key}.is."
    said = entries(code, "rules").items()
    return {name.removeprefix(stem): _even(text) for name, text in said if name.startswith(stem)}


def as_printed(rule: Rule, node: Scalar) -> Node | None:
    """What a file would say in its place. None if this is no phrase of the rule's."""
    if len(node.text) > _LONGEST:
        return None
    readings = (_read(rule, node, code) for code in LANGUAGES)
    return next((each for each in readings if each is not None), None)


def _even(text: str) -> str:
    return unaccented(plain(text.replace("~", " "))).replace("’", "'")


def _read(rule: Rule, node: Scalar, code: str) -> Node | None:
    def scalar(words: str) -> Scalar:
        return replace(node, text=words)

    phrases = labels(rule.key, code)
    text = _even(node.text).rstrip(" .*°")  # a mark of its origin may follow
    if code == "en":  # where a comma among digits can only be for thousands
        text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text)
    if found := _match(phrases.get("multiplied"), text):
        text = found["text"]
    for value, phrase in phrases.items():
        if not _BLANK.search(phrase) and forms(phrase)[1] == forms(text)[1]:
            whole = [(scalar(OTHERS), scalar(NONE))]
            return Pairs(node.place, [*whole]) if rule.kind.merges else scalar(_value(rule, value))
    if rows := list(_entries(phrases, text)):
        return Pairs(node.place, [(scalar(entry), scalar(n)) for entry, n in rows])
    if not rule.kind.merges and (found := _match(phrases.get("value"), text)):
        both = _even(entries(code, "words")["both-jokers"])
        return scalar(found[1].replace(both, " ".join(JOKERS)))
    return None


def _value(rule: Rule, name: str) -> str:
    """A value's second phrase has a name that goes on from its own: `after-king-or-stop`."""
    values = (each for each in map(str, rule.kind.choices) if f"{name}-".startswith(f"{each}-"))
    return max(values, key=len, default=name)


def _entries(phrases: dict[str, str], text: str) -> Iterator[tuple[str, str]]:
    """All of a table's, or none."""
    parts = re.split(r" ?[,;] | et | and ", text)
    found = [_match(phrases.get("absent"), p) or _match(phrases.get("entry"), p) for p in parts]
    for each in filter(None, found if all(found) else ()):
        yield each["entry"], each.groupdict().get("n", NONE)


def _match(phrase: str | None, text: str) -> re.Match[str] | None:
    return _pattern(phrase).fullmatch(text) if phrase else None


@cache
def _pattern(phrase: str) -> re.Pattern[str]:
    pattern, end = "", 0
    for blank in _BLANK.finditer(phrase):
        name, form = blank[1], blank[2] or ""
        words = f"(?P<{name}>.{{1,{_LONGEST_BLANK.get(name, _LONGEST)}}}?)"
        pattern += re.escape(phrase[end : blank.start()])
        pattern += f"(?P={name})" if f"<{name}>" in pattern else words
        pattern += f" ?(?:{'|'.join(map(re.escape, form.split('|')))})" * ("|" in form)
        end = blank.end()
    return re.compile(pattern + re.escape(phrase[end:]))
