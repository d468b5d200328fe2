"""What the skill ladder says of variants with more or fewer choices, and how far to trust it.

    python benchmarks/skill.py [ladders | coverage]

Each takes a few minutes on the compiled engine.
"""

import os
import sys

from common import print_table

import nj_spec
from nj_spec.documents.reports.figures import figure
from nj_spec.language import speak
from nj_spec.simulation.experiment import Conditions, Experiment
from nj_spec.simulation.ladder import Match
from nj_spec.simulation.workers import play_all

JOBS = os.cpu_count() or 1
VARIANTS = {
    "Holding back allowed": "play.holding_back=allowed",
    "`dujardin`": "dujardin",
    "Few choices": "skip-rank+round-the-corner+play.opening=lowest",
}
COVERED = ("dujardin", "same-suit+next-held+play.opening=lowest")
SEEDS = 500
LONG_RUN = 50_000
DEALS = (25, 100)


def ladders() -> None:
    columns = []
    for variant in VARIANTS.values():
        ladder = nj_spec.simulate(variant, players=4, skill=True, jobs=JOBS).tables[0].ladder
        rungs = (*ladder.rungs, ladder.overall)
        columns.append([figure(speak("en"), r.gain, share=True, signed=True) for r in rungs])
    rows = [
        [f"`{rung.bot}`", f"`{rung.among}`", *("{} ({})".format(*cell) for cell in cells)]
        for rung, *cells in zip(rungs, *columns, strict=True)
    ]
    print_table(["Bot", "Among", *VARIANTS], rows)


def strong_among_lowest(variant: str, deals: int, seed: int, jobs: int = 1) -> nj_spec.Rung:
    table = Experiment(nj_spec.load(variant).rules, 4, Conditions(seed))
    match = Match.between("strong", "lowest", table)
    return match.rung(play_all([(match, deals)], jobs)[0], deals)


def coverage() -> None:
    rows = []
    for variant in COVERED:
        truth = strong_among_lowest(variant, LONG_RUN, 0, JOBS)
        for deals in DEALS:
            runs = [strong_among_lowest(variant, deals, seed) for seed in range(1, SEEDS + 1)]
            held = (
                sum(not getattr(run, key).excludes(getattr(truth, key).value) for run in runs)
                for key in ("gain", "chips_per_round")
            )
            rows.append([f"`{variant}`", str(deals), *(f"{n / SEEDS:.1%}" for n in held)])
    print_table(["Variant", "Deals", "`gain`", "`chips_per_round`"], rows)


if __name__ == "__main__":
    for part in sys.argv[1:] or ("ladders", "coverage"):
        {"ladders": ladders, "coverage": coverage}[part]()
