"""The engine against release 2 and OpenSpiel, then a family's rules, cores, memory and commands.

    pip install ".[benchmark]" && python benchmarks/speed.py [PART…]

The games differ: OpenSpiel has no Nain Jaune, so it plays Crazy Eights, another shedding game.
"""

import json
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path
from statistics import median

from common import CHECKOUT, PROGRAM, Run, machine, print_table, timed

REPEATS = 5
GAMES = 400_000
RELEASE_2 = "0e31304"
SAME_LENGTH = "dujardin+chips.start=5000+game.rounds=5"
"""Nobody is ruined, so payments do not change how many cards are laid."""
PAYMENTS = {
    "a": {"when": "round-starts", "to": "kitty", "chips": 1},
    "b": {"when": "deals", "to": "7D", "chips": 2},
    "c": {"when": "lays", "cards": ["KH"], "after": ["QH"], "from": "opponents", "chips": 2},
    "d": {"when": "lays", "in_a_row": 4, "from": "opponents", "chips": 1},
    "e": {"when": "passes", "to": "kitty", "chips": 1},
    "f": {"when": "says-sans", "to": "dealer", "chips": 1},
    "g": {"when": "ends-run", "from": "opponents", "chips": 1},
    "h": {"when": "goes-out", "cards": ["7D"], "from": "opponents", "chips": "hand"},
    "i": {"when": "goes-out", "from": "kitty", "chips": "all"},
    "j": {"when": "grand-opera", "from": "opponents", "chips": 10},
    "k": {"when": "left-with", "cards": "board", "to": "box", "chips": 1},
    "l": {"when": "laid-nothing", "to": "winner", "chips": 5},
}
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

# Each is timed inside its process, so that start-up is not held against it.
OURS = """
import nj_spec, sys, time
variant = nj_spec.load(sys.argv[1])
nj_spec.simulate(variant, players=4, games=1, bots="lowest")
start = time.process_time()
[table] = nj_spec.simulate(variant, players=4, games=int(sys.argv[2]), bots="lowest").tables
print(table.cards_laid / (time.process_time() - start))
"""
OPEN_SPIEL = """
import pyspiel, time
game = pyspiel.load_game("crazy_eights", {"players": 4})
bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(4)]
seconds = moves = 0
for seed in range(20_000):
    start = time.process_time()
    state = game.new_initial_state()
    pyspiel.evaluate_bots(state, bots, seed)
    seconds += time.process_time() - start
    moves += sum(step.player >= 0 for step in state.full_history())
print(moves / seconds)
"""


def run(games: int, jobs: int = 1) -> Run:
    options = ["--players", "4", "--bot", "lowest", "--games", str(games), "--jobs", str(jobs)]
    return timed([*PROGRAM, "run", "dujardin", *options, "--json"])


def speed(games: int, variant: str = "dujardin", source: Path | None = None) -> float:
    """Moves for each second of CPU."""
    return float(timed([sys.executable, "-c", OURS, variant, str(games)], source=source).output)


def compare(head: str, speeds: Mapping[str, Callable[[], float]]) -> None:
    """With the first. They take turns, so that a busy spell of the machine weighs on all alike."""
    turns = [[measure() for measure in speeds.values()] for _ in range(REPEATS)]
    rows = []
    for at, name in enumerate(speeds):
        ratios = [turn[at] / turn[0] for turn in turns]
        spread = f" ({min(ratios):.2f} to {max(ratios):.2f})" if at else ""
        millions = median(turn[at] for turn in turns) / 1e6
        rows.append([name, f"{millions:.2f}", f"{median(ratios):.2f}×{spread}"])
    print_table([head, "Million moves a second", "Ratio"], rows)


def built(commit: str) -> Path:
    """That commit, compiled once and kept under build/."""
    target = CHECKOUT / "build" / f"{commit}-{sys.implementation.cache_tag}"
    if not target.exists():
        with tempfile.TemporaryDirectory() as folder:
            files = subprocess.check_output(["git", "archive", commit], cwd=CHECKOUT)
            subprocess.run(["tar", "x"], input=files, cwd=folder, check=True)
            install = ["install", "--quiet", "--no-deps", "--target", str(target), folder]
            subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    if "compiled" not in timed([*PROGRAM, "--version"], source=target).output:
        sys.exit(f"{commit} was not compiled: install a C compiler, and remove {target}")
    return target


def release() -> None:
    older = built(RELEASE_2)
    compare(
        "Engine",
        {"Release 2": lambda: speed(GAMES, source=older), "This one": lambda: speed(GAMES)},
    )


def open_spiel() -> None:
    speeds = {
        "OpenSpiel, Crazy Eights": lambda: float(timed([sys.executable, "-c", OPEN_SPIEL]).output),
        "nj-spec, compiled": lambda: speed(GAMES),
        "nj-spec, interpreted": lambda: speed(2000, source=CHECKOUT),
    }
    compare("Engine", speeds)


def family() -> None:
    paying = f"{SAME_LENGTH}+payments={json.dumps(PAYMENTS)}"
    speeds = {
        "None": lambda: speed(GAMES // 2, SAME_LENGTH),
        "Twelve payments": lambda: speed(GAMES // 2, paying),
        "Two jokers": lambda: speed(GAMES // 2, f"{SAME_LENGTH}+deal.jokers=2"),
    }
    compare("A family's rules", speeds)


def cores() -> None:
    def by_the_clock(jobs: int) -> float:
        result = run(4 * GAMES, jobs)
        return float(json.loads(result.output)["tables"][0]["cards_laid"] / result.seconds)

    compare("Cores", {"One": lambda: by_the_clock(1), "Two": lambda: by_the_clock(2)})


def memory() -> None:
    rows = []
    for jobs in (1, 2):
        few, many = (run(games, jobs).megabytes for games in (GAMES // 2, 5 * GAMES))
        rows.append([str(jobs), f"{few:.0f} MB", f"{many:.0f} MB", f"{many / few:.2f}×"])
    print_table(["Jobs", f"{GAMES // 2:,} games", f"{5 * GAMES:,} games", "Ratio"], rows)


def commands() -> None:
    program = f"{sysconfig.get_path('scripts')}/nj-spec"
    lines = {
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
    rounds = [[timed(command).seconds for command in lines.values()] for _ in range(2 * REPEATS)]
    times = [median(column) for column in zip(*rounds, strict=True)]
    rows = [
        [f"`{name}`", f"{t:.2f}", f"{t / times[0]:.2f}×"]
        for name, t in zip(lines, times, strict=True)
    ]
    print_table(["Command", "Seconds", "Against the imports"], rows)


def comparisons() -> None:
    """Whole games and house rules alike, so that each added variant brings differences."""
    names = [f"{game}+{rule}" for rule in HOUSE_RULES for game in ("dujardin", "classic")]
    counts = (2, 5, 10, 20)
    lines = [
        [*PROGRAM, "diff", *names[:count], *options]
        for count in counts
        for options in (["-o", "a.pdf"], ["--examples"])
    ]
    rounds = [[timed(command).seconds for command in lines] for _ in range(3)]
    times = [median(column) for column in zip(*rounds, strict=True)]
    rows = [
        [str(count), f"{count / 2:.1f}×", f"{pdf / times[0]:.1f}×", f"{examples / times[1]:.1f}×"]
        for count, pdf, examples in zip(counts, times[::2], times[1::2], strict=True)
    ]
    print_table(["Variants", "Against two", "Time for a PDF", "Time with `--examples`"], rows)


def examples() -> None:
    """The bundled pairs that were slowest in release 2, by the CPU time of the whole command."""
    pairs = (
        "classic run-bonus",
        "djeco opera-double",
        "classic djeco",
        "classic high-stakes",
        "last-standing vilac",
    )
    sources, rows = (built(RELEASE_2), None), []
    for pair in pairs:
        command = [*PROGRAM, "diff", *pair.split(), "--examples"]
        runs = [[timed(command, source=each).cpu_seconds for each in sources] for _ in range(3)]
        before, after = map(median, zip(*runs, strict=True))
        rows.append([f"`{pair}`", f"{before:.2f}", f"{after:.2f}", f"{before / after:.1f}×"])
    print_table(["`diff --examples`", "Release 2, seconds", "This one", "Faster by"], rows)


if __name__ == "__main__":
    if "compiled" not in timed([*PROGRAM, "--version"]).output:
        sys.exit('Install the compiled engine first: pip install ".[benchmark]"')
    print(f"{machine()}.\n")
    every = (release, open_spiel, family, cores, memory, commands, comparisons, examples)
    parts = {part.__name__: part for part in every}
    for name in sys.argv[1:] or parts:
        parts[name]()
