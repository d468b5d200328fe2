"""Figures that travel: rows, CSV, a short repr and a notebook's table."""

import csv
import io
import json

import pytest

import nj_spec

QUICK = ("--players", 8, "--games", 4, "--bot", "lowest")
OPTIONS = {"players": 8, "games": 4, "bots": "lowest"}
NAME = "=1+1, é <b>"


def read(path):
    data = path.read_bytes()
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def figures(rows, variant=None):
    return {
        (int(row["players"]), row["metric"]): [float(row[key]) for key in ("value", "low", "high")]
        for row in rows
        if row.get("variant") == variant
    }


def of_json(players, metrics):
    return {(players, name): [e["value"], e["low"], e["high"]] for name, e in metrics.items()}


@pytest.fixture
def both(cli, write, folder):
    """What a command gives as JSON, and as CSV."""
    write(json.dumps({"name": NAME, "game.rounds": 2}))

    def call(*command):
        assert cli(*command, "-o", "out.csv").status == 0
        return json.loads(cli(*command, "--json").out), read(folder / "out.csv")

    return call


def test_run_holds_every_metric_of_its_json(both):
    result, rows = both("run", "dujardin", *QUICK)
    assert list(rows[0]) == ["players", "metric", "value", "low", "high"]
    assert figures(rows) == of_json(8, result["tables"][0]["metrics"])
    assert figures(rows) == figures(nj_spec.simulate("dujardin", **OPTIONS).rows())
    assert (8, "skill_game_win_rate") in figures(rows)


def test_diff_holds_both_sides_and_their_difference(both):
    result, rows = both("diff", "dujardin", "variant.yaml", "--measure", *QUICK)
    [measured] = result["measurements"]
    assert list(rows[0]) == ["variant", "players", "metric", "value", "low", "high"]
    for at, name in enumerate(["Dujardin rules", f"'{NAME}"]):
        side = {key: each["values"][at] for key, each in measured["metrics"].items()}
        assert figures(rows, name) == of_json(8, side)
    changed = {f"changed_rounds.{key}": n for key, n in measured["changed_rounds"].items()}
    assert figures(rows, f"'{NAME} − Dujardin rules") == of_json(8, measured["metrics"] | changed)


def test_two_variants_of_one_name_keep_their_own_rows():
    sides = [{"name": "Nous", "game.rounds": n} for n in (1, 2)]
    names = {row["variant"] for row in nj_spec.diff(*sides, measure=True, **OPTIONS).rows()}
    assert names == {"Nous (1)", "Nous (2)", "Nous (2) − Nous (1)"}


def test_tune_holds_the_start_and_each_candidate(both):
    goal = ("--want", "rounds=..1.1", "--vary", "game.rounds=1", "--budget", 5000)
    result, rows = both("tune", "variant.yaml", *goal, *QUICK)
    assert figures(rows, f"'{NAME}") == of_json(8, result["before"][0]["metrics"])
    [table] = result["candidates"][0]["tables"]
    assert figures(rows, f"'{NAME}, candidate 1") == of_json(8, table["metrics"])


def test_replay_holds_players_and_pots(cli, both, write, folder):
    left = {"Zoé": 3, "@C": 4}
    record = {"variant": "game.rounds=1+game.leftover=last-winner", "players": [NAME, *left]}
    write(json.dumps(record | {"rounds": [{"winner": NAME, "left": left}]}), "game.yaml")
    result, rows = both("replay", "game.yaml")
    [round_] = result["rounds"]
    assert list(rows[0]) == ["round", "holder", "chips"]
    assert [row["holder"] for row in rows[:3]] == [f"'{NAME}", "Zoé", "'@C"]
    held = [*round_["chips"].values(), *round_["pots"].values(), *result["leftover"].values()]
    assert [int(row["chips"]) for row in rows] == held
    cli("replay", "game.yaml", "game.yaml", "-o", "two.csv")
    assert [row["file"] for row in read(folder / "two.csv")] == ["game.yaml"] * 2 * len(rows)


def test_a_diff_with_no_figures_is_no_spreadsheet(cli, folder):
    result = cli("diff", "dujardin", "classic", "-o", "out.csv")
    assert (result.status, "--measure" in result.err, list(folder.iterdir())) == (2, True, [])


@pytest.mark.usefixtures("any_witness")
def test_results_are_short_at_the_prompt_and_tables_in_a_notebook():
    ours = {"name": NAME, "game.rounds": 2}
    simulation = nj_spec.simulate(ours, **OPTIONS)
    comparison = nj_spec.diff("game.rounds=1", ours, witnesses=True, measure=True, **OPTIONS)
    tuning = nj_spec.tune(ours, "rounds=..1.1", "game.rounds=1", budget=5000, **OPTIONS)
    witness = comparison.witnesses["game.rounds"]
    results = [simulation, comparison, tuning, witness.outcomes[witness.home]]
    results += [*simulation.tables, *comparison.measurements, *tuning.candidates]
    for result in (*results, nj_spec.diff("dujardin", ours)):
        html = result._repr_html_()
        assert len(repr(result)) < 120
        assert (html[:7], "<td>" in html, "<b>" in html) == ("<table>", True, False)
    minutes = simulation.tables[0].metrics["minutes_per_game"].value
    assert f"<th>minutes_per_game</th><td>{minutes:.4g} (" in simulation._repr_html_()
