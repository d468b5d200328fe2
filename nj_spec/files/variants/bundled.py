"""The variants that come with nj-spec."""

import re
from functools import cache
from pathlib import Path

import yaml

from nj_spec.files.yaml.spelling import fold
from nj_spec.files.yaml.vocabulary import spellings, stems
from nj_spec.shipped import shipped

GAMES = ("dujardin", "classic", "mistigri", "vaison", "vilac", "djeco")
"""Whole games. Every other bundled variant is a house rule."""


@cache
def bundled_ids() -> tuple[str, ...]:
    """Whole games first, then house rules in alphabetical order."""
    ids = {path.stem for path in shipped("variants").glob("*.yaml")}
    return (*GAMES, *sorted(ids - set(GAMES)))


def bundled_id(word: str) -> str | None:
    return next((id_ for id_ in bundled_ids() if fold(id_) == fold(word)), None)


def bundled_named(text: str) -> str | None:
    """By its id, or by its name in either language: `Règle Dujardin`, `la règle de Dujardin`."""
    if re.search(r"(?i)[/\\]|\.ya?ml$", text):
        return None
    return bundled_id(text) or _ids_by_name().get(_name_words(text))


def _name_words(name: str) -> tuple[str, ...]:
    around = {word for each in spellings("variant") for word in stems(each)}
    return tuple(word for word in stems(name) if word not in around)


@cache
def _ids_by_name() -> dict[tuple[str, ...], str]:
    ids: dict[tuple[str, ...], str] = {}
    for id_ in bundled_ids():
        # Only that entry: parsing every file would take a tenth of a second.
        text = bundled_path(id_).read_text(encoding="utf-8")
        [entry] = re.findall(r"(?m)^name:.*(?:\n .*)*", text)
        ids |= {_name_words(name): id_ for name in (id_, *yaml.safe_load(entry)["name"].values())}
    return ids


def bundled_path(id_: str) -> Path:
    return shipped("variants") / f"{id_}.yaml"
