"""How often `tune` finds an answer that is known to exist. Run it with the compiled nj-spec.

    python benchmarks/planted.py

Each goal is drawn around the figures of a variant one or two random changes away from the start.
`tune` is told only the goal, and may vary every rule.
"""

import random
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from multiprocessing import Pool
from typing import Any

from common import machine, print_table

import nj_spec
from nj_spec.rules import RULES
from nj_spec.tuning.settings import USUAL

START = "dujardin"
BUDGET = 400_000
SEEDS = range(1000, 1100)  # none of them was used to work on the search
METRICS = [
    "minutes_per_game",
    "rounds_per_game",
    "minutes_per_round",
    "grand_operas_per_game",
    "grand_opera_rate",
    "seat_1_round_win_rate",
    "early_ruin_rate",
    "pot_size",
    "carry_over",
    "held_card_rate",
    "final_chip_spread",
    "lead_changes",
]
GAMES = 4000


@dataclass(frozen=True)
class Goal:
    seed: int
    players: int
    want: Mapping[str, tuple[float, float]]
    answer: Mapping[str, Any]


def answers(draw: random.Random) -> Iterator[dict[str, Any]]:
    start = nj_spec.load(START).rules
    values = {key: RULES[key].worth_trying(start) for key in USUAL}
    values["chips.start"] = [30, 40, 90, 120, 180, 250]
    keys = [key for key in USUAL if values[key]] + ["chips.start"] * 4
    while True:
        drawn = {key: draw.choice(values[key]) for key in draw.sample(keys, draw.choice([1, 2]))}
        rules = start.changed(drawn)
        answer = {key: rules.plain(key) for key in rules.differences(start)}
        if answer and not nj_spec.validate({"extends": START, **answer}):
            yield answer


def figures(changes: Mapping[str, Any], players: int, games: int) -> Mapping[str, nj_spec.Estimate]:
    variant = {"extends": START, **changes}
    return nj_spec.simulate(variant, players=players, games=games, seed=7).tables[0].metrics


def plant(seed: int) -> Goal:
    """Two or three wishes, each within 8% of the answer's figure. The start misses the first."""
    draw = random.Random(seed)
    players = draw.randint(3, 8)
    usual = figures({}, players, GAMES)
    for answer in answers(draw):
        if figures(answer, players, 5)["rounds_per_game"].value > 60:
            continue
        seen = figures(answer, players, GAMES)
        ranges = {
            name: (0.92 * found.value, 1.08 * found.value)
            for name in draw.sample(METRICS, len(METRICS))
            if (found := seen.get(name)) and found.high - found.low < 0.06 * found.value
            if not name.endswith("_rate") or 1.08 * found.value < 1
        }
        for name, (low, high) in ranges.items():
            if usual[name].high < low or usual[name].low > high:
                others = [other for other in reversed(ranges) if other != name]
                wished = [name, *others[: draw.randint(1, 2)]]
                return Goal(seed, players, {each: ranges[each] for each in wished}, answer)
    raise AssertionError("answers never end")


def attempt(goal: Goal) -> nj_spec.Candidate:
    tuning = nj_spec.tune(START, goal.want, players=goal.players, budget=BUDGET, seed=goal.seed)
    return tuning.candidates[0]


def main() -> None:
    with Pool() as pool:
        goals = pool.map(plant, SEEDS, 1)
        results = list(zip(goals, pool.map(attempt, goals, 1), strict=True))
    rows = []
    for changes in (1, 2):
        firsts = [first for goal, first in results if len(goal.answer) == changes]
        met = [first for first in firsts if first.meets]
        as_few = [first for first in met if len(first.changes) <= changes]
        rows.append([str(changes), *(str(len(each)) for each in (firsts, met, as_few))])
    print_table(["Changes in the known answer", "Goals", "Met", "Met with no more changes"], rows)


if __name__ == "__main__":
    print(machine(), "\n")
    main()
