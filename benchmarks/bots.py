"""What `search` costs, how fast Python steps a game, and how often `search` and `strong` win.

    pip install ".[benchmark]" && python benchmarks/bots.py [cost] [stepping] [wins]

The wins are the same on any machine, and take about half an hour of CPU.
"""

import sys
from collections.abc import Callable
from statistics import median
from time import process_time

from common import PROGRAM, machine, print_table, timed

import nj_spec
from nj_spec.documents.reports.figures import with_interval
from nj_spec.engine import is_compiled
from nj_spec.language import speak
from nj_spec.simulation.workers import all_cores

REPEATS = 15
TABLES = [
    ("dujardin", "lowest", 100_000),
    ("dujardin", "strong", 15_000),
    ("skip-rank", "lowest", 15_000),
    ("run-bonus", "lowest", 3_000),
    ("hocs", "lowest", 3_000),
    ("same-suit", "lowest", 3_000),
    ("mistigri", "lowest", 3_000),
    ("dujardin+deal.jokers=2", "lowest", 3_000),
]


def cost() -> None:
    def seconds(bots: str, games: int) -> float:
        options = ["--players", "4", "--bot", bots, "--games", str(games), "--jobs", "1"]
        return timed([*PROGRAM, "run", "dujardin", *options, "--json"]).cpu_seconds

    pairs = [(seconds("lowest", 1_000_000), seconds("search,lowest", 500)) for _ in range(3)]
    times = [median(column) for column in zip(*pairs, strict=True)]
    names = ["1,000,000 games of `lowest`", "500 games of one `search` among three `lowest`"]
    rows = [
        [name, f"{t:.1f}", f"{t / times[0]:.2f}×"] for name, t in zip(names, times, strict=True)
    ]
    print_table(["Run", "Seconds", "Ratio"], rows)


def crazy_eights() -> int:
    import pyspiel

    game, steps = pyspiel.load_game("crazy_eights", {"players": 4}), 0
    for _ in range(500):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(state.legal_actions()[0])
            steps += 1
    return steps


def stepped() -> int:
    variant, steps = nj_spec.load("dujardin"), 0
    for seed in range(500):
        game = nj_spec.Game(variant, players=4, seed=seed)
        while not game.over:
            game.play(game.turn.moves[0])
            steps += 1
    return steps


def simulated(bot: Callable[[nj_spec.Turn], str]) -> int:
    [table] = nj_spec.simulate("dujardin", players=4, games=1000, bots=bot).tables
    return table.cards_laid


def pot_first(turn: nj_spec.Turn) -> str:
    return next((move for move in turn.moves if move in turn.pots), turn.moves[0])


def stepping() -> None:
    loops = {
        "OpenSpiel, `apply_action(legal_actions()[0])`": crazy_eights,
        "`game.play(game.turn.moves[0])`": stepped,
        "`simulate`, with a bot that reads `moves`": lambda: simulated(lambda turn: turn.moves[0]),
        "`simulate`, with a bot that also reads `pots`": lambda: simulated(pot_first),
    }

    def rate(loop: Callable[[], int]) -> float:
        start = process_time()
        return loop() / (process_time() - start)

    turns = [[rate(loop) for loop in loops.values()] for _ in range(REPEATS)]
    rows = []
    for at, name in enumerate(loops):
        ratios = [turn[at] / turn[0] for turn in turns]
        spread = f" ({min(ratios):.2f} to {max(ratios):.2f})" if at else ""
        thousands = median(turn[at] for turn in turns) / 1000
        rows.append([name, f"{thousands:.0f}", f"{median(ratios):.2f}×{spread}"])
    print_table(["Loop", "Thousand steps a second", "Against OpenSpiel"], rows)


def wins() -> None:
    rows = []
    for variant, others, games in TABLES:
        cells = [f"`{variant}`", f"`{others}`", f"{games:,}"]
        for bot in ("search", "strong"):
            [table] = nj_spec.simulate(
                variant, players=4, games=games, bots=[bot, others], jobs=all_cores()
            ).tables
            won = table.metrics.get("bot_1_game_win_rate")
            cells.append(with_interval(speak("en"), won, share=True) if won else "")
        rows.append(cells)
    print_table(["Variant", "Among three", "Games", "`search` wins", "`strong` wins"], rows)


if __name__ == "__main__":
    if not is_compiled():
        sys.exit('Install the compiled engine first: pip install ".[benchmark]"')
    print(f"{machine()}.\n")
    parts = {part.__name__: part for part in (cost, stepping, wins)}
    for name in sys.argv[1:] or parts:
        parts[name]()
