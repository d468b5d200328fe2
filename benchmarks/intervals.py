"""How often a 95% interval holds the value of a far longer run, over many seeds.

    python benchmarks/intervals.py

It takes a few minutes on the compiled engine.
"""

import os

from common import print_table

import nj_spec

SEEDS = 1000
LONG_RUN = 1_000_000
OPTIONS = {"players": 4, "bots": "lowest"}
METRICS = (
    "rounds_per_game",
    "median_rounds",
    "p90_rounds",
    "minutes_per_game",
    "median_minutes",
    "p90_minutes",
    "minutes_per_round",
    "early_ruin_rate",
    "lead_changes",
    "final_chip_spread",
    "opener_win_rate",
    "opener_edge",
    "seat_1_game_win_rate",
    "grand_opera_rate",
    "grand_operas_per_game",
    "grand_opera_game_rate",
    "grand_operas_per_hour",
    "grand_opera_held_rate",
    "pot_size",
    "carry_over",
    "short_payment_rate",
)
PAIRS = (("dujardin", "classic"), ("dujardin", "dujardin+opera-alone"))
SIZES = (100, 1000)

Figures = dict[str, nj_spec.Estimate]


def played(variants: tuple[str, ...], games: int, seed: int, jobs: int = 1) -> Figures:
    if len(variants) == 1:
        [table] = nj_spec.simulate(variants[0], games=games, seed=seed, jobs=jobs, **OPTIONS).tables
        return {name: table.metrics[name] for name in METRICS}
    comparison = nj_spec.diff(*variants, measure=True, games=games, seed=seed, jobs=jobs, **OPTIONS)
    return {name: effect.difference for name, effect in comparison.measurements[0].effects.items()}


def coverage(variants: tuple[str, ...], games: int, truth: Figures) -> dict[str, float]:
    seeds = SEEDS if len(variants) == 1 else SEEDS // 2
    runs = [played(variants, games, seed) for seed in range(1, seeds + 1)]
    return {
        name: sum(not run[name].excludes(truth[name].value) for run in runs) / seeds
        for name in truth
    }


if __name__ == "__main__":
    head, columns = ["Metric"], []
    for variants in (("dujardin",), *PAIRS):
        truth = played(variants, LONG_RUN, 0, os.cpu_count() or 1)
        for games in SIZES:
            head.append(f"{'diff' if variants[1:] else 'run'} `{variants[-1]}`, {games:,} games")
            columns.append(coverage(variants, games, truth))
    rows = [[f"`{m}`", *(f"{c[m]:.1%}" if m in c else "" for c in columns)] for m in METRICS]
    print_table(head, rows)
