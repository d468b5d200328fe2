"""`tune` takes the options of `run`, and they do for its first candidate what they do there."""

import inspect
import json
import re

import pytest

import nj_spec

from support import LANGUAGES, pdf_text, squeezed

# Tiny hands, so that even the ladder's searching bots are quick when interpreted.
TINY = {"players": "3-5", "deal.cards": {3: 1, 4: 1, 5: 1}, "game.rounds": 3}
SHARED = ("--bot", "lowest", "--games", "6", "--seed", "7", "--jobs", "1")
GOAL = ("--want", "rounds_per_game=..2", "--vary", "game.rounds=2", "--budget", "5000")


@pytest.fixture
def start(write):
    return write("".join(f"{key}: {value}\n" for key, value in TINY.items()), "ours.yaml").name


def test_tune_has_every_option_of_run(cli):
    def options(command):
        return set(re.findall(r"(?m)^  (?:-\w, )?(--[a-z-]+)", cli(command, "--help").out))

    assert {"--skill", "--output"} <= options("run")
    assert options("run") - options("tune") == set()


def test_tune_has_every_argument_of_simulate():
    simulate, tune = (inspect.signature(f).parameters for f in (nj_spec.simulate, nj_spec.tune))
    assert {name: tune.get(name) for name in simulate} == dict(simulate)


@pytest.mark.parametrize(
    ("options", "advised", "ladders"),
    [
        ("--skill", [], [4]),
        ("--skill --players 3,5", [], [3, 5]),
        ("--target-rounds 2 --players 3", [3], []),
        ("--target-minutes 30", [3, 4, 5], []),
    ],
)
def test_they_give_what_run_gives_on_the_saved_file(cli, start, folder, options, advised, ladders):
    shared = (*SHARED, *options.split(), "--json", "--record")
    tuned = json.loads(cli("tune", start, *GOAL, "--save", "best.yaml", *shared, "tune.yaml").out)
    ran = json.loads(cli("run", "best.yaml", *shared, "run.yaml").out)
    best = tuned["candidates"][0]
    assert best["changes"] == {"game.rounds": 2}
    assert (best["tables"], tuned["advice_line"]) == (ran["tables"], ran["advice_line"])
    assert [table["players"] for table in best["tables"] if table["advice"]] == advised
    assert [table["players"] for table in best["tables"] if table["ladder"]] == ladders
    assert (folder / "tune.yaml").read_bytes() == (folder / "run.yaml").read_bytes()
    assert nj_spec.replay("tune.yaml").over


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ("--target-rounds 0", "bad-option"),
        ("--target-minutes 1001", "bad-option"),
        ("--target-rounds 4 --target-minutes 30", "options-clash"),
        ("--record game.json", "record-is-yaml"),
        ("--record nowhere/game.yaml", "cannot-write"),
        ("--record ours.yaml", "would-overwrite"),
        ("--record game.txt -o game.txt", "would-replace-input"),
    ],
)
def test_they_are_refused_before_the_search_as_run_refuses_them(
    cli, start, monkeypatch, options, code
):
    monkeypatch.setattr("nj_spec.tuning.tuner.Search", None)
    refused = cli("tune", start, *GOAL, *options.split())
    assert f"[{code}]" in refused.err
    assert refused == cli("run", start, *options.split())


@pytest.mark.parametrize(
    ("record", "code"), [("best.yaml", "would-replace-input"), ("ours.yaml", "would-extend-itself")]
)
def test_the_record_spares_the_saved_file_and_its_parent(cli, start, monkeypatch, record, code):
    monkeypatch.setattr("nj_spec.tuning.tuner.Search", None)
    refused = cli("tune", start, *GOAL, "--save", "best.yaml", "--record", record, "--force")
    assert f"[{code}]" in refused.err


@pytest.fixture(scope="module")
def with_extras():
    return nj_spec.tune(
        TINY,
        want={"rounds_per_game": "..2"},
        vary=["game.rounds=2", "game.minutes=1"],
        players=3,
        bots="lowest",
        budget=5000,
        games=6,
        minutes_per_round=0.5,
        target_rounds=2,
        skill=True,
    )


def test_only_the_first_candidate_gets_them(with_extras):
    tables = [candidate.tables[0] for candidate in with_extras.candidates]
    assert [(bool(t.advice), bool(t.ladder)) for t in tables] == [(True, True), (False, False)]


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("format_", ["txt", "html", "pdf"])
def test_the_report_shows_the_advice_and_the_ladder(with_extras, format_, lang):
    made = nj_spec.render(with_extras, format=format_, lang=lang)
    text = squeezed(pdf_text(made) if format_ == "pdf" else made)
    advice = {"en": "give everyone", "fr": "donnez"}[lang]
    for words in (advice, with_extras.simulation.advice_line, "search:16000"):
        assert squeezed(words) in text


def test_the_advice_follows_the_figures_and_disowns_them(with_extras):
    report = squeezed(nj_spec.render(with_extras, details=True))
    parts = ("Measured on 6 games", "give everyone", "measured with its own chips", "Candidate 2")
    places = [report.index(squeezed(part)) for part in parts]
    assert places == sorted(places)
    assert squeezed("as it stands") not in report


def test_run_takes_a_range_of_table_sizes_as_tune_does(cli):
    options = "--players 6-8 --games 2 --bot lowest --json"
    printed = json.loads(cli("run", "dujardin", *options.split()).out)
    assert [table["players"] for table in printed["tables"]] == [6, 7, 8]
