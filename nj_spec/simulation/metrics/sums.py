"""What some games add up to. Batches can be added in any order, with the same result."""

from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")


class Sums(NamedTuple):
    games: int
    rounds: int
    unfinished: int
    cards_laid: int
    lengths: dict[int, int]
    """How many games lasted each number of rounds."""
    durations: dict[int, int]
    """The same for time, in the grains of their `Pace`."""
    metrics: dict[str, list[int]]
    """`Metric.sums`, by name."""


def added(one: T, other: T) -> T:
    """Adds integers, wherever they stand in lists, mappings and named tuples of one shape."""
    a: Any = one
    b: Any = other
    total: Any
    if isinstance(a, dict):
        total = a | {key: added(a[key], value) if key in a else value for key, value in b.items()}
    elif isinstance(a, list):
        total = list(map(added, a, b))
    elif isinstance(a, tuple):
        total = type(one)(*map(added, a, b))
    else:
        total = a + b
    result: T = total
    return result
