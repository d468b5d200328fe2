"""The variants that come with nj-spec."""

from functools import cache
from pathlib import Path

from nj_spec.files.yaml.spelling import fold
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


def bundled_path(id_: str) -> Path:
    return shipped("variants") / f"{id_}.yaml"
