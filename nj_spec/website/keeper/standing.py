"""A line of the list of everyone's chips."""

from collections.abc import Iterable
from typing import NamedTuple

from nj_spec.documents.narration import amounts
from nj_spec.language import Language


class Standing(NamedTuple):
    name: str
    chips: int
    note: str = ""
    change: int | None = None
    out: bool = False
    account: str = ""
    """What the change is made of."""
    seat: int | None = None
    won: bool = False


def scores(language: Language, rows: Iterable[Standing]) -> str:
    """On one line, for the list of games."""
    return amounts(language, [(row.name, row.chips) for row in rows])
