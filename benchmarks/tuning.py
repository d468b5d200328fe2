"""How far `tune` can be trusted, and what it saves. Run it with the compiled nj-spec installed.

    python benchmarks/tuning.py [listed] [narrow] [designer]

Each candidate that `tune` says meets its goal is played again in a long run, on another seed.
"""

import sys
import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations, product
from multiprocessing import Pool
from statistics import median
from typing import Any

from common import machine, print_table

import nj_spec

START = "dujardin"
LONG_RUN_SEED = 1_000_003
INF = float("inf")


@dataclass(frozen=True, eq=False)
class Goal:
    want: Mapping[str, tuple[float, float]]
    vary: Any
    players: Sequence[int]
    budget: int
    seeds: range
    long_run: int
    """Games at each table."""


GOALS = {
    # Few enough variants for a sweep, and many of them near an end of a range.
    "listed": Goal(
        {"minutes_per_game": (30, 40), "opener_edge": (-INF, 0.15), "early_ruin_rate": (0, 0.05)},
        {
            "chips.start": [40, 50, 70, 80, 90, 100, 120, 150],
            "play.opening": ["lowest", "longest-run"],
            "play.suits": ["followed"],
            "play.king": ["wrap"],
            "scoring.cards": ["value", "courts-ten"],
            "scoring.held_penalty": ["match-stake"],
        },
        players=[4],
        budget=400_000,
        seeds=range(1, 21),
        long_run=15_000,
    ),
    # A range hardly wider than the last measurement's interval, where flukes are likeliest.
    "narrow": Goal(
        {"minutes_per_game": (32, 37)},
        ["chips.start", "scoring.cards", "board.staked_by"],
        players=[5],
        budget=200_000,
        seeds=range(1, 41),
        long_run=15_000,
    ),
    "designer": Goal(
        {
            "minutes_per_game": (30, 40),
            "opener_edge": (-INF, 0.15),
            "grand_operas_per_game": (0.5, 1.5),
        },
        None,
        players=[4, 5, 6],
        budget=4_000_000,
        seeds=range(101, 121),  # none of them was used to work on the search
        long_run=15_000,
    ),
}


def figures(
    goal: Goal, variant: Any, games: int, seed: int
) -> list[tuple[nj_spec.Estimate, float, float]]:
    tables = nj_spec.simulate(variant, players=goal.players, games=games, seed=seed).tables
    return [(table.metrics[name], *ends) for table in tables for name, ends in goal.want.items()]


def is_met(found: list[tuple[nj_spec.Estimate, float, float]]) -> bool:
    return all(low <= each.low and each.high <= high for each, low, high in found)


def search(goal: Goal, seed: int) -> tuple[nj_spec.Tuning, float]:
    began = time.process_time()
    tuning = nj_spec.tune(
        START, goal.want, goal.vary, players=goal.players, budget=goal.budget, seed=seed
    )
    return tuning, time.process_time() - began


def long_run(goal: Goal, rules: nj_spec.Rules) -> str:
    found = figures(goal, nj_spec.Variant(nj_spec.Text.of(""), rules), goal.long_run, LONG_RUN_SEED)
    if any(each.high < low or each.low > high for each, low, high in found):
        return "bad"
    return "good" if is_met(found) else "on the edge"


def variants(goal: Goal, changes: int) -> Iterator[dict[str, Any]]:
    for keys in combinations(goal.vary, changes):
        for values in product(*(goal.vary[key] for key in keys)):
            variant = {"extends": START, **dict(zip(keys, values, strict=True))}
            if not nj_spec.validate(variant):
                yield variant


def compare_with_sweeps(goal: Goal, tunings: Sequence[nj_spec.Tuning]) -> None:
    """A sweep of equal precision gives each variant the games of `tune`'s last measurement."""
    each = int(median(tuning.candidates[0].tables[0].games for tuning in tunings))
    by_changes = [list(variants(goal, changes)) for changes in range(len(goal.vary) + 1)]
    fewest = next(
        changes
        for changes, some in enumerate(by_changes)
        if any(is_met(figures(goal, variant, each, LONG_RUN_SEED)) for variant in some)
    )
    ours = sorted(
        tuning.games + sum(t.games + t.skill_games for c in tuning.candidates for t in c.tables)
        for tuning in tunings
    )
    rows = [["`tune`, median and most", "", f"{median(ours):,.0f}; {ours[-1]:,}", ""]]
    sweeps = {
        "Plain sweep": by_changes,
        f"Sweep that stops at {fewest} changes": by_changes[: fewest + 1],
    }
    for name, swept in sweeps.items():
        count = sum(map(len, swept))
        games = count * each * len(goal.players)
        rows.append(
            [name, str(count), f"{games:,}", f"{median(ours) / games:.1%}; {ours[-1] / games:.1%}"]
        )
    print_table(
        ["Method", "Variants", f"Games ({each:,} a variant)", "Share that `tune` needs"], rows
    )
    firsts = [tuning.candidates[0] for tuning in tunings]
    simplest = sum(best.meets and len(best.changes) <= fewest for best in firsts)
    print(f"Met with at most the sweep's {fewest} changes: {simplest} of {len(firsts)} seeds.\n")


def measure(name: str, goal: Goal) -> None:
    with Pool() as pool:
        tunings, times = zip(*pool.map(partial(search, goal), goal.seeds, 1), strict=True)
        met = [each.variant.rules for tuning in tunings for each in tuning.candidates if each.meets]
        unique = list(dict.fromkeys(met))
        truth = dict(zip(unique, pool.map(partial(long_run, goal), unique, 1), strict=True))
    truths, seconds = [truth[rules] for rules in met], median(times)
    reached = sum(tuning.candidates[0].meets for tuning in tunings)
    verdicts = ("good", "on the edge", "bad")
    print_table(
        [
            "Goal",
            "Seeds that meet it",
            "Called met",
            *map(str.capitalize, verdicts),
            "CPU a search",
        ],
        [
            [
                name,
                f"{reached} of {len(goal.seeds)}",
                str(len(met)),
                *(str(truths.count(v)) for v in verdicts),
                f"{seconds:.1f} s",
            ]
        ],
    )
    firsts = Counter((", ".join(t.candidates[0].changes), t.candidates[0].verdict) for t in tunings)
    print_table(
        ["Rules changed by the first candidate", "Verdict", "Seeds"],
        [[*first, str(n)] for first, n in firsts.most_common()],
    )
    if isinstance(goal.vary, Mapping):
        compare_with_sweeps(goal, tunings)
    sys.stdout.flush()


if __name__ == "__main__":
    print(machine(), "\n")
    for asked in sys.argv[1:] or GOALS:
        measure(asked, GOALS[asked])
