"""A line of the list of everyone's chips."""

from typing import NamedTuple


class Standing(NamedTuple):
    name: str
    chips: int
    note: str = ""
    change: int | None = None
    out: bool = False
