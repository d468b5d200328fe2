"""Our compiled and interpreted engine beside OpenSpiel, then cores, memory, start-up and `diff`.

    pip install ".[benchmark]" && python benchmarks/speed.py

The games differ: OpenSpiel has no Nain Jaune, so it plays Crazy Eights, another shedding game.
"""

import json
import sys
import sysconfig
from statistics import median

from common import PROGRAM, Run, machine, print_table, timed

REPEATS = 5
GAMES = 400_000
HOUSE_RULES = [
    "hocs",
    "same-suit",
    "skip-rank",
    "run-bonus",
    "opera-double",
    "light-penalty",
    "dealer-stakes",
    "high-stakes",
    "round-the-corner",
    "last-standing",
]

# Timed inside its process, so that neither start-up nor the counting of moves is held against it.
OPEN_SPIEL = """
import pyspiel, time
game = pyspiel.load_game("crazy_eights", {"players": 4})
bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(4)]
seconds = moves = 0
for seed in range(20_000):
    start = time.perf_counter()
    state = game.new_initial_state()
    pyspiel.evaluate_bots(state, bots, seed)
    seconds += time.perf_counter() - start
    moves += sum(step.player >= 0 for step in state.full_history())
print(moves / seconds)
"""


def run(games: int, jobs: int = 1, *, interpreted: bool = False) -> Run:
    options = ["--players", "4", "--bot", "lowest", "--games", str(games), "--jobs", str(jobs)]
    return timed([*PROGRAM, "run", "dujardin", *options, "--json"], interpreted=interpreted)


def moves_a_second(result: Run) -> float:
    return float(json.loads(result.output)["tables"][0]["cards_laid"] / result.seconds)


def engines() -> None:
    # Interleaved, so that a busy spell of the machine weighs on all alike.
    rounds = [
        (
            float(timed([sys.executable, "-c", OPEN_SPIEL]).output),
            moves_a_second(run(10_000, interpreted=True)),
            moves_a_second(run(GAMES)),
            moves_a_second(run(GAMES, 2)),
        )
        for _ in range(REPEATS)
    ]
    speeds = [median(column) for column in zip(*rounds, strict=True)]
    names = [
        "OpenSpiel, Crazy Eights",
        "nj-spec, interpreted",
        "nj-spec, compiled",
        "nj-spec, compiled, 2 cores",
    ]
    rows = [
        [name, f"{s / 1e6:.2f}", f"{s / speeds[0]:.2f}×"]
        for name, s in zip(names, speeds, strict=True)
    ]
    print_table(["Engine", "Million moves a second", "Against OpenSpiel"], rows)
    print(f"Two cores against one: {speeds[3] / speeds[2]:.2f}×\n")


def memory() -> None:
    rows = []
    for jobs in (1, 2):
        few, many = (run(games, jobs).megabytes for games in (GAMES // 2, 5 * GAMES))
        rows.append([str(jobs), f"{few:.0f} MB", f"{many:.0f} MB", f"{many / few:.2f}×"])
    print_table(["Jobs", f"{GAMES // 2:,} games", f"{5 * GAMES:,} games", "Ratio"], rows)


def start_up() -> None:
    program = f"{sysconfig.get_path('scripts')}/nj-spec"
    commands = {
        'python -c "import typer, yaml, jsonschema, jinja2"': [
            sys.executable,
            "-c",
            "import typer, yaml, jsonschema, jinja2",
        ],
        **{
            f"nj-spec {line}": [program, *line.split()]
            for line in (
                "render dujardin",
                "render dujardin -o a.pdf",
                "run dujardin",
                "diff dujardin classic --examples",
                "diff dujardin classic --measure",
            )
        },
    }
    rounds = [[timed(command).seconds for command in commands.values()] for _ in range(5 * REPEATS)]
    times = [median(column) for column in zip(*rounds, strict=True)]
    rows = [
        [f"`{name}`", f"{t:.2f}", f"{t / times[0]:.2f}×"]
        for name, t in zip(commands, times, strict=True)
    ]
    print_table(["Command", "Seconds", "Against the imports"], rows)


def comparisons() -> None:
    """Whole games and house rules alike, so that each added variant brings differences."""
    names = [f"{game}+{rule}" for rule in HOUSE_RULES for game in ("dujardin", "classic")]
    counts = (2, 5, 10, 20)
    commands = [
        [*PROGRAM, "diff", *names[:count], *options]
        for count in counts
        for options in (["-o", "a.pdf"], ["--examples"])
    ]
    rounds = [[timed(command).seconds for command in commands] for _ in range(REPEATS)]
    times = [median(column) for column in zip(*rounds, strict=True)]
    rows = [
        [str(count), f"{count / 2:.1f}×", f"{pdf / times[0]:.1f}×", f"{examples / times[1]:.1f}×"]
        for count, pdf, examples in zip(counts, times[::2], times[1::2], strict=True)
    ]
    print_table(["Variants", "Against two", "Time for a PDF", "Time with `--examples`"], rows)


if __name__ == "__main__":
    if "compiled" not in timed([*PROGRAM, "--version"]).output:
        sys.exit('Install the compiled engine first: pip install ".[benchmark]"')
    print(f"{machine()}. The two programs play different games.\n")
    engines()
    memory()
    start_up()
    comparisons()
