"""Time and memory of reading grow no faster than the file, and a refusal comes quickly.

python benchmarks/reading.py
"""

import tempfile
import time
import tracemalloc
from collections.abc import Callable
from pathlib import Path

from common import PROGRAM, machine, print_table, timed

import nj_spec
from nj_spec.files.yaml import limits

RECORD = "variant: dujardin\nplayers: [A, B, C]\nrounds:\n"
ROUND = "- hands: {A: AS 2S, B: 3S 4S, C: 5S 6S}\n  moves: AS 2S\n"
LAUGHS = "".join(f"- &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(9))
PAST_A_LIMIT = {
    "1 MB variant": ("validate", "name: " + "x" * 1_000_000),
    "200,000 brackets": ("validate", "notes: " + "[" * 200_000),
    "80,000 values": ("validate", "notes: [" + "a, " * 80_000 + "]"),
    "Aliases to a billion values": ("validate", "notes:\n- &a0 [x, x, x]\n" + LAUGHS),
    "200,000 digits": ("validate", "chips.start: " + "9" * 200_000),
    "`extends` 1,000 deep": ("validate", "extends: 1.yaml"),
    "7 MB record, then brackets": (
        "replay",
        RECORD + ROUND.replace("AS", "AS " * 80) * 12_000 + "- " + "[" * 99,
    ),
    "A round of 2 million moves": ("replay", RECORD + ROUND.rstrip() + " 2D" * 2_000_000),
}
# Each repeats a piece, in a way that a careless scanner would read again and again.
SHAPES = {
    "One long note with no dash": ("notes:\n  ", "mot ", ""),
    "One long source": ("sources:\n- ", "mot ", ""),
    "Many notes with no dash": (
        "notes:\n",
        "  On coupe toujours à droite, et le perdant range.\n",
        "",
    ),
    "A note full of colons": ("notes:\n- ", "a: ", ""),
    "Notes that look like anchors": ("notes:\n", f"- &a {'x' * 50}\n", ""),
    "Guillemets never closed": ("notes: [", f"« {'x' * 50}, ", "]"),
    "A name full of apostrophes": ("name: '", "a'", ""),
    "A run of spaces": ("name: a", " ", "b"),
    "One long title": ("", "Mot ", "\nplayers: 4"),
}


def variant(folder: Path, scale: int) -> Path:
    """At scale 1, as large as the largest bundled file."""
    notes = "".join(
        f"  - Coutume {n} : le gagnant choisit le dessert et la musique.\n"
        for n in range(40 * scale)
    )
    path = folder / f"variant-{scale}.yaml"
    path.write_text(f"name: Chez Mamie\nchips: {{start: 100}}\nnotes:\n{notes}", encoding="utf-8")
    return path


def record(folder: Path, scale: int) -> Path:
    """At scale 1, a game of ten rounds."""
    game = nj_spec.Game(f"dujardin+game.ruin=credit+game.rounds={10 * scale}", players=4)
    while not game.over:
        game.play(game.turn.moves[0])
    game.save(folder / f"record-{scale}.yaml")
    return folder / f"record-{scale}.yaml"


def cost(read: Callable[[Path], object], path: Path) -> tuple[float, float, float]:
    """Bytes, the best of nine times, and the peak of Python's allocations."""
    times = []
    for _ in range(9):
        start = time.perf_counter()
        read(path)
        times.append(time.perf_counter() - start)
    tracemalloc.start()
    read(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return path.stat().st_size, min(times), peak


def growth(folder: Path) -> None:
    rows = []
    for name, make, read in (
        ("Variant", variant, nj_spec.load),
        ("Record", record, nj_spec.replay),
    ):
        usual, large = (cost(read, make(folder, scale)) for scale in (1, 10))
        rows.append([name, *(f"{b / a:.1f}×" for a, b in zip(usual, large, strict=True))])
    print_table(["At ten times the usual size", "Bytes", "Time", "Memory"], rows)


def shapes(folder: Path) -> None:
    rows, path = [], folder / "shape.yaml"
    for name, (start, piece, end) in SHAPES.items():
        times = []
        for size in (24_000, 240_000):
            path.write_text(start + piece * (size // len(piece.encode())) + end, encoding="utf-8")
            times.append(cost(nj_spec.load, path)[1])
        rows.append([name, f"{times[1]:.3f}", f"{times[1] / times[0]:.1f}×"])
    print_table(["Shape", "Seconds for 240 KB", "Against 24 KB"], rows)


def refusals(folder: Path) -> None:
    for number in range(1, 50 * limits.EXTENDS_DEPTH):
        (folder / f"{number}.yaml").write_text(f"extends: {number + 1}.yaml")
    rows = []
    for name, (command, text) in PAST_A_LIMIT.items():
        (folder / "0.yaml").write_text(text)
        result = timed([*PROGRAM, command, str(folder / "0.yaml")], status=1)
        code = result.output.partition("[")[2].partition("]")[0]
        rows.append([name, f"`{code}`", f"{result.seconds:.2f}", f"{result.megabytes:.0f}"])
    print_table(["Input", "Refused as", "Seconds", "MB"], rows)


if __name__ == "__main__":
    print(f"{machine()}.\n")
    with tempfile.TemporaryDirectory() as scratch:
        growth(Path(scratch))
        shapes(Path(scratch))
        refusals(Path(scratch))
