"""Checks on what is asked of a variant: a table size, a number of games."""

from collections.abc import Sequence
from typing import Any

from nj_spec.files.problems import InputError, refusal
from nj_spec.language import Phrase
from nj_spec.rules.declarations import Rules

MOST_GAMES = 1_000_000_000


def bad_option(option: str, value: Any, expected: Phrase) -> InputError:
    return refusal("bad-option", option=option, value=value, expected=expected)


def check_range(option: str, value: float | None, low: float, high: float) -> None:
    if value is not None and not low <= value <= high:
        expected = Phrase("problems.expected.between", {"low": low, "high": high})
        raise bad_option(option, value, expected)


def check_size(rules: Rules, size: int) -> None:
    if size not in rules.players:
        raise refusal("table-size", size=size, sizes=rules.players)


def usual_size(sizes: Sequence[int]) -> int:
    """Four players, or the nearest that there can be."""
    return min(sizes, key=lambda size: (abs(size - 4), -size))
