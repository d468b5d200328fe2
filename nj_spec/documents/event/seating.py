"""Splits a crowd into tables, and ranks players who sat at tables of different sizes."""

from collections.abc import Sequence
from fractions import Fraction

from nj_spec.problems import check_range, refusal

MOST_PEOPLE = 800
BEST_SIZE = 4.5
"""Hands are long enough to make runs, and nobody waits long."""
TOP_POINTS = 60
"""It divides evenly among the places of every table up to seven."""


def split(people: int, sizes: Sequence[int], aim: float = BEST_SIZE) -> list[int]:
    """Tables of these sizes that seat everyone, as near to `aim` as can be, the largest first."""
    check_range("people", people, 2, MOST_PEOPLE)
    # For each crowd that can be seated: how far from the aim, and at which tables.
    best: dict[int, tuple[float, list[int]]] = {0: (0, [])}
    for crowd in range(1, people + max(sizes) + 1):
        ways = [
            (best[crowd - size][0] + size * (size - aim) ** 2, [*best[crowd - size][1], size])
            for size in sizes
            if crowd - size in best
        ]
        if ways:
            best[crowd] = min(ways, key=lambda way: (way[0], len(way[1])))
    if people not in best:
        fewer, more = max(n for n in best if n < people), min(n for n in best if n > people)
        near = [fewer, more] if fewer else [more]
        raise refusal("no-seating", people=people, sizes=list(sizes), near=near)
    return sorted(best[people][1], reverse=True)


def points(place: int, size: int) -> int:
    """By the share of opponents beaten, so that every table has the same best, worst and mean."""
    return round(Fraction(TOP_POINTS * (size - place), size - 1))
