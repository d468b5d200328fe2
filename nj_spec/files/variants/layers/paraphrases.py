"""Finds the value that a short phrase names: `le joueur le plus jeune`.

Every word must be accounted for. One that is unknown, or that denies, leaves the phrase unread.
"""

from collections.abc import Iterable
from functools import cache

from nj_spec.files.variants.layers.printed import labels
from nj_spec.files.yaml.keys import names_of
from nj_spec.files.yaml.vocabulary import spellings, stems
from nj_spec.language import LANGUAGES
from nj_spec.language.catalogue import entries
from nj_spec.rules.declarations import RULES
from nj_spec.rules.rule import Rule

Words = tuple[str, ...]
_LONGEST = 200


def values_in(rule: Rule, text: str) -> list[str]:
    """One value, several if the phrase could mean any of them, or none."""
    if not rule.kind.choices or len(text) > _LONGEST:
        return []
    words, wordings = _words(text), _wordings(rule.key)
    spans = [
        (value, set(found))
        for value, known in wordings.items()
        for wording in known
        if (found := _span(wording, words))
    ]
    # "after the dealer" does not also name the dealer.
    spans = [(value, span) for value, span in spans if not any(span < s for _, s in spans)]
    named = list(dict.fromkeys(value for value, _ in spans))
    if len(named) > 1:
        return named
    for value, span in spans:
        if {word for at, word in enumerate(words) if at not in span} <= _harmless(rule.key, value):
            return [value]
    return [value for value, known in wordings.items() if any(_is_part(words, w) for w in known)]


def _words(text: str) -> Words:
    return tuple(word for word in stems(text) if word not in _listed("fillers"))


@cache
def _listed(entry: str) -> frozenset[str]:
    return frozenset(word for each in spellings(entry) for word in stems(each))


def _span(part: Words, whole: Words) -> range:
    starts = (at for at in range(len(whole)) if whole[at : at + len(part)] == part)
    return next((range(at, at + len(part)) for at in starts), range(0))


def _is_part(words: Words, wording: Words) -> bool:
    """A label cut short, with nothing left out that would turn its meaning."""
    span = _span(words, wording)
    left_out = {word for at, word in enumerate(wording) if at not in span}
    return len(span) > 1 and not left_out & _listed("denials")


@cache
def _wordings(key: str) -> dict[str, list[Words]]:
    values = [str(value).lower() for value in RULES[key].kind.choices]
    return {
        value: [
            _words(each)
            for each in (
                value,
                *spellings(f"rule.{key}.is.{value}"),
                *(labels(key, code)[value] for code in LANGUAGES),
            )
        ]
        for value in values
    }


@cache
def _harmless(key: str, value: str) -> set[str]:
    """The value's own words, and those that name the rule and no other value."""

    def among(wordings: Iterable[Words]) -> set[str]:
        return {word for wording in wordings for word in wording}

    def said(entry: str) -> set[str]:
        return among(_words(entries(code, "rules")[f"{key}.{entry}"]) for code in LANGUAGES)

    about = among(map(_words, names_of(key))) | said("question")
    others = among(w for each, known in _wordings(key).items() if each != value for w in known)
    words = among(_wordings(key)[value]) | said("label") | (about - others)
    return {word for word in words - _listed("denials") if not word.isdigit()}
