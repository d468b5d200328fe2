"""Remakes the generated pages of this manual.

python docs/make.py rules
python docs/make.py bundled
python docs/make.py findings    (a few minutes on the compiled engine)

And the README's picture:

nj-spec render dujardin --lang fr -o regles.pdf
pdftoppm -png -r 100 -singlefile regles.pdf docs/dujardin
"""

import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import nj_spec
from nj_spec.documents.reports.catalogue import catalogue
from nj_spec.documents.reports.figures import figure, with_interval
from nj_spec.documents.reports.reference import reference
from nj_spec.files.variants.bundled import GAMES as WHOLE_GAMES
from nj_spec.language import speak
from nj_spec.output.markdown import block
from nj_spec.rules.phrases import sizes_phrase
from nj_spec.simulation.metrics.play import metrics_for

DOCS = Path(__file__).parent
ENGLISH = speak("en")
SHARES = {metric.name for metric in metrics_for([0]) if metric.is_share}
GAMES = 50_000
JOBS = os.cpu_count() or 1


def rules() -> Iterator[str]:
    [page] = reference(ENGLISH).pages
    yield f"# {page.title}"
    yield (
        "Made from the rules' declarations by `python docs/make.py rules`. "
        "[How a game is played](game.md) gives the order in which they act."
    )
    yield from map(block, page.blocks)


def bundled() -> Iterator[str]:
    [page] = catalogue(ENGLISH).pages
    yield "# The bundled variants"
    yield (
        "Made from the files in `variants/` by `python docs/make.py bundled`. A whole game holds "
        "all that its source says. A house rule changes a point or two: add it to a game, as in "
        "`classic+value-scoring`, or use it alone on the default rules. `nj-spec show ID` gives "
        "the source of each, and our reading wherever that source is unclear."
    )
    yield from map(block, page.blocks)


def _table(head: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (head, ["---"] * len(head), *rows))


def _cell(table: nj_spec.TableReport, metric: str) -> str:
    return with_interval(ENGLISH, table.metrics[metric], share=metric in SHARES)


def _game(name: str) -> Iterator[str]:
    metrics = ("median_rounds", "early_ruin_rate", "seat_1_round_win_rate", "grand_opera_rate")
    head = ["Players", "Median rounds", "Ruin by round 2", "Opener wins the round", "Grand Opéra"]
    tables = nj_spec.simulate(name, games=GAMES, target_rounds=8, jobs=JOBS).tables
    rows = [[str(t.players), *(_cell(t, m) for m in metrics), str(t.advice.chips)] for t in tables]
    favoured = [t.players for t in tables if t.metrics["seat_1_round_win_rate"].low > 1 / t.players]
    short = [t.players for t in tables if t.flag == "too-short"]
    findings = [f"Opening is an advantage with {sizes_phrase(ENGLISH, favoured)} players."] * bool(
        favoured
    )
    findings += [
        f"With {sizes_phrase(ENGLISH, short)} players the game ends almost at once."
    ] * bool(short)
    yield f"### `{name}`"
    yield " ".join(findings)
    yield _table([*head, "Chips for 8 rounds"], rows)


def _house_rules() -> str:
    rows = []
    for name in nj_spec.bundled()[len(WHOLE_GAMES) :]:
        [found] = nj_spec.diff(
            "dujardin", f"dujardin+{name}", measure=True, games=GAMES, jobs=JOBS
        ).measurements
        changed = next(iter(found.changed_rounds.values()))
        cells = [f"`{name}`", with_interval(ENGLISH, changed, share=True)]
        for metric in ("rounds_per_game", "seat_1_round_win_rate", "grand_opera_rate"):
            effect = found.effects[metric]
            gap = "{} ({})".format(
                *figure(ENGLISH, effect.difference, share=metric in SHARES, signed=True)
            )
            cells.append(gap if effect.detectable else "none detected")
        rows.append((-changed.value, cells))
    head = ["House rule", "Rounds changed", "Rounds a game", "Opener wins the round", "Grand Opéra"]
    return _table(head, [cells for _, cells in sorted(rows)])


def _bots() -> str:
    rows = []
    tables = [("dujardin", size) for size in (3, 4, 6, 8)]
    tables += [
        (name, 4)
        for name in (
            "classic",
            "mistigri",
            "value-scoring",
            "hocs",
            "same-suit",
            "skip-rank",
            "next-held",
            "one-card-each",
        )
    ]
    for name, size in tables:
        cells = [f"`{name}`", str(size), ENGLISH.percent(1 / size, 1)]
        for others in ("lowest", "random"):
            [table] = nj_spec.simulate(
                name, players=size, games=GAMES, bots=["strong", others], jobs=JOBS
            ).tables
            cells.append(_cell(table, "bot_1_game_win_rate"))
        rows.append(cells)
    return _table(["Variant", "Players", "Fair share", "Among `lowest`", "Among `random`"], rows)


def findings() -> Iterator[str]:
    yield "# Findings on the bundled variants"
    yield (
        f"Made by `python docs/make.py findings`: {GAMES:,} games a row, seed 1, bot `strong`, 5% "
        "of claims forgotten. Brackets hold 95% intervals, and [Simulation](simulation.md) defines "
        "the metrics. The opener's wins are counted while nobody has left the table. "
        "The figures are the same on any machine. They describe bots, not people."
    )
    yield "## The whole games"
    yield "All start with 60 chips. The last column is what `--target-rounds 8` advises instead."
    for name in ("dujardin+two-player", *WHOLE_GAMES[1:]):
        yield from _game(name)
    yield "## What each house rule changes"
    yield (
        "Each is added to `dujardin` and played by four on the same deals, and the figures are "
        "differences. A variant that sets several rules is ranked by the one that changes "
        "most rounds. The bot weighs pots against cards, so a rule about chips also changes "
        "its play."
    )
    yield _house_rules()
    yield "## The strong bot's edge"
    yield "The share of games that one `strong` bot wins, moving round a table of other bots."
    yield _bots()


PAGES = {"rules": rules, "bundled": bundled, "findings": findings}


def text_of(name: str) -> str:
    return "\n\n".join(PAGES[name]()) + "\n"


if __name__ == "__main__":
    for name in sys.argv[1:] or PAGES:
        (DOCS / f"{name}.md").write_text(text_of(name), encoding="utf-8")
