"""Table sizes: the one to assume, and those to refuse."""

from collections.abc import Sequence

from nj_spec.problems import refusal
from nj_spec.rules.declarations import Rules


def check_size(rules: Rules, size: int) -> None:
    if size not in rules.players:
        raise refusal("table-size", size=size, sizes=rules.players)


def usual_size(sizes: Sequence[int]) -> int:
    """Four players, or the nearest that there can be."""
    return min(sizes, key=lambda size: (abs(size - 4), -size))
