"""Who sits where in each game of a tournament, so that few people meet twice."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, count
from random import Random

MOST_GAMES = 12
_SWAPS_WEIGHED = 250_000
"""The search ends after so much work and not after some time, so that its result never varies."""
_DARING = 0.1
_PRICE = (0, *range(4, 4 + MOST_GAMES))
"""Of seating together two people who meet so many other times: a third meeting is the worse."""

Seating = list[list[int]]
"""For one game, the players of each table in the order of their seats. They count from 0."""


def rotation(tables: Sequence[int], games: int) -> list[Seating]:
    """In the first game, people fill the tables in the order of their numbers."""
    plan = _Search(_staggered(tables, games)).best()
    number = {player: n for n, player in enumerate(p for table in plan[0] for p in table)}
    return [
        [
            [number[table[(seat + game) % len(table)]] for seat in range(len(table))]
            for table in each
        ]
        for game, each in enumerate(plan)
    ]


def repeats(plan: Sequence[Seating]) -> int:
    """The meetings of two people who have met already."""
    met = Counter(
        pair for each in plan for table in each for pair in combinations(sorted(table), 2)
    )
    return met.total() - len(met)


def _staggered(tables: Sequence[int], games: int) -> list[Seating]:
    """After each game, each seat moves on by its own number of tables. With many, that is enough.

    The seat that only the larger tables have stays where it is.
    """
    plan: list[Seating] = [[[] for _ in tables] for _ in range(games)]
    players = count()
    for seat in range(max(tables)):
        hosts = [at for at, size in enumerate(tables) if seat < size]
        for start, player in zip(range(len(hosts)), players, strict=False):
            for game, seating in enumerate(plan):
                seating[hosts[(start + game * (min(tables) - seat)) % len(hosts)]].append(player)
    return plan


class _Search:
    """Someone who meets an opponent again makes their best swap; now and then, even a bad one."""

    def __init__(self, plan: list[Seating]) -> None:
        self._plan, self._random = plan, Random(0)
        self._people = sum(map(len, plan[0]))
        self._met = [[0] * self._people for _ in range(self._people)]
        self._cost = 0
        for table in (table for seating in plan for table in seating):
            for seat, player in enumerate(table):
                self._meet(player, table[:seat], +1)

    def best(self) -> list[Seating]:
        lowest, best = self._cost, self._copy()
        steps = _SWAPS_WEIGHED // self._people if len(best[0]) > 1 else 0
        for _ in range(min(steps, 60 * len(best) * self._people)):
            if not lowest:
                break
            self._swap(*self._someone_to_move())
            if self._cost < lowest:
                lowest, best = self._cost, self._copy()
        return best

    def _copy(self) -> list[Seating]:
        return [[list(table) for table in seating] for seating in self._plan]

    def _meet(self, player: int, others: Sequence[int], change: int) -> None:
        for other in others:
            if other != player:
                before = self._met[player][other]
                self._cost += change * _PRICE[min(before, before + change)]
                self._met[player][other] = self._met[other][player] = before + change

    def _someone_to_move(self) -> tuple[Seating, list[int], int]:
        while True:
            seating = self._random.choice(self._plan)
            table = self._random.choice(seating)
            player = self._random.choice(table)
            if any(self._met[player][other] > 1 for other in table):
                return seating, table, player

    def _swap(self, seating: Seating, table: list[int], player: int) -> None:
        met, mine = self._met, self._met[player]
        stay = [each for each in table if each != player]
        relief = sum([_PRICE[mine[each] - 1] for each in stay])
        swaps = []
        for there in (each for each in seating if each is not table):
            joining = sum([_PRICE[mine[each]] for each in there]) - relief
            for other in there:
                theirs = met[other]
                change = joining - _PRICE[mine[other]]
                change += sum([_PRICE[theirs[each]] for each in stay])
                change -= sum([_PRICE[theirs[each] - 1] for each in there if each != other])
                swaps.append((change, self._random.random(), other, there))
        change, _, other, there = min(swaps)
        if change * self._random.random() > _DARING:
            return
        for leaver, comer, seats in ((player, other, table), (other, player, there)):
            self._meet(leaver, seats, -1)
            seats[seats.index(leaver)] = comer
            self._meet(comer, seats, +1)
