"""The spellings that the languages' catalogues accept.

Every caller tries the canonical spelling first, so that a bundled variant never waits for these.
"""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from nj_spec.files.yaml.spelling import fold, unaccented
from nj_spec.language import LANGUAGES, Text
from nj_spec.language.catalogue import entries

_TOPIC = "spellings"
_WORD = re.compile(r"[^\W_]+")


def spellings(entry: str, languages: Iterable[str] = LANGUAGES) -> list[str]:
    """As the catalogues write them. An entry that they lack has none."""
    listed = (entries(code, _TOPIC).get(entry, "") for code in languages)
    return [word.strip() for words in listed for word in words.split("|") if word]


def forms(text: str) -> tuple[str, str]:
    """What is compared: the text folded, then without its articles, feminines and plurals."""
    return fold(text), "".join(stems(text)) or fold(text)


def stems(text: str) -> tuple[str, ...]:
    return _stems(text[:200])


@lru_cache(maxsize=1024)
def _stems(text: str) -> tuple[str, ...]:
    words = (word for word in _WORD.findall(unaccented(text)) if word not in folded("articles"))
    return tuple(_ending().sub("", word) for word in words)


@cache
def _ending() -> re.Pattern[str]:
    return re.compile(rf"(?<=\w{{4}}){pattern('endings')}$")


@cache
def folded(*names: str) -> frozenset[str]:
    """The words of these entries, to look `fold(text)` up in."""
    return frozenset(fold(word) for entry in names for word in spellings(entry))


@cache
def pattern(*names: str) -> str:
    """The same as a regular expression, for text that is `unaccented`."""
    words = {unaccented(word) for entry in names for word in spellings(entry)}
    return f"(?:{'|'.join(map(re.escape, sorted(words, key=len, reverse=True))) or '(?!)'})"


def meanings(table: str, text: str) -> list[str]:
    """The entries of a table under which the text is listed: `meanings("key", "nom")`."""
    index = _index(table)
    return next((index[form] for form in forms(text) if form in index), [])


@cache
def _index(table: str) -> dict[str, list[str]]:
    index: dict[str, list[str]] = {}
    for entry in entries(LANGUAGES[0], _TOPIC):
        inside, _, name = entry.rpartition(".")
        if inside == table:
            for form in {form for word in spellings(entry) for form in forms(word)}:
                index.setdefault(form, []).append(name)
    return index


def french(entry: str, canonical: str) -> str:
    return next(iter(spellings(entry, ["fr"])), canonical)


def shown(in_french: str, canonical: str) -> Text:
    """For a message. French readers also get the canonical word, which the manual uses."""
    both = f"`{in_french}`" + f" (`{canonical}`)" * (fold(in_french) != fold(canonical))
    return Text(both, f"`{canonical}`")


def read_flag(text: str) -> bool | None:
    word = fold(text)
    if word in ("true", "false"):
        return word == "true"
    return True if word in folded("yes") else False if word in folded("no") else None


def means_none(text: str) -> bool:
    word = fold(text)
    return word == "none" or (word.isalpha() and word in folded("none"))
