"""A tournament's PDF, in time and memory, and its seating beside one drawn by lot."""

import tempfile
from pathlib import Path
from random import Random
from statistics import mean

from common import PROGRAM, machine, print_table, timed
from pypdf import PdfReader

from nj_spec.documents.event.rotation import repeats, rotation
from nj_spec.documents.event.seating import split

EVENTS = [(80, 1), (800, 1), (80, 4), (800, 4), (800, 12)]
SEATINGS = [(9, 3), (16, 5), (23, 3), (23, 5), (40, 6), (80, 4), (80, 12), (800, 4), (800, 12)]
LOTS = 100


def printing(people, games):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "event.pdf"
        options = ["--people", str(people), "--games", str(games), "-o", str(file)]
        run = timed([*PROGRAM, "render", "dujardin", *options])
        pages, size = len(PdfReader(file).pages), file.stat().st_size / 2**20
    figures = (run.seconds, 1000 * run.seconds / pages, run.megabytes, size)
    return [str(people), str(games), str(pages), *(f"{figure:.1f}" for figure in figures)]


def by_lot(tables, games, random):
    for _ in range(games):
        drawn = iter(random.sample(range(sum(tables)), sum(tables)))
        yield [[next(drawn) for _ in range(size)] for size in tables]


def seating(people, games):
    tables, random = split(people, range(3, 9)), Random(1)
    lots = [repeats(list(by_lot(tables, games, random))) for _ in range(LOTS)]
    figures = (people, games, repeats(rotation(tables, games)), round(mean(lots), 1), min(lots))
    return list(map(str, figures))


def main():
    print(machine(), end="\n\n")
    head = ["People", "Games", "Pages", "Seconds", "ms a page", "Peak MB", "File MB"]
    print_table(head, [printing(*event) for event in EVENTS])
    head = ["People", "Games", "Repeated meetings", "By lot, mean", f"Best of {LOTS} lots"]
    print_table(head, [seating(*event) for event in SEATINGS])


if __name__ == "__main__":
    main()
