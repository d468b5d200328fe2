"""Each player's chips, round after round, as the points of a line."""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import NamedTuple

WIDTH, HEIGHT = 320, 200
_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 10, 10, 26
_MOST_TICKS, _MOST_LEVELS = 8, 4


class Chart(NamedTuple):
    lines: dict[str, list[tuple[float, float]]]
    levels: list[tuple[float, int]]
    """Heights, each with the amount that it stands for."""
    ticks: list[tuple[float, int]]


def chart(chips: Sequence[Mapping[str, int]]) -> Chart:
    """From the chips at the start, then after each of one or more rounds."""
    amounts = [amount for each in chips for amount in each.values()]
    low, high, rounds = min(0, *amounts), max(1, *amounts), len(chips) - 1
    steps = (step * 10**power for power in count() for step in (1, 2, 5))
    step: int = next(step for step in steps if step * _MOST_LEVELS >= high - low)
    low, high = low - low % step, high + -high % step

    def x(round_: int) -> float:
        return round(_LEFT + (WIDTH - _LEFT - _RIGHT) * round_ / rounds, 1)

    def y(amount: int) -> float:
        return round(_TOP + (HEIGHT - _TOP - _BOTTOM) * (high - amount) / (high - low), 1)

    lines = {
        name: [(x(at), y(each[name])) for at, each in enumerate(chips) if name in each]
        for name in chips[-1]
    }
    levels = [(y(amount), amount) for amount in range(low, high + 1, step)]
    ticks = [(x(at), at) for at in range(0, rounds + 1, 1 + rounds // _MOST_TICKS)]
    return Chart(lines, levels, ticks)
