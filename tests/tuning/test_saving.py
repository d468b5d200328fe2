"""`--save`, `--json` and the report."""

import doctest
import json
import re
import shlex

import pytest

import nj_spec

from support import AWKWARD, LANGUAGES, ROOT, pdf_text, spaced, squeezed

# Short hands and the quickest bot: these tests also run interpreted.
SHORT = "deal: {cards: {3: 3, 4: 3}}\n"
QUICK = ("--players", "3", "--bot", "lowest", "--budget", "10000", "--games", "30", "--jobs", "1")
ONE_ROUND = ("--want", "rounds_per_game=..1", "--vary", "game.rounds=1", *QUICK)


@pytest.mark.parametrize(
    ("start", "saved"),
    [
        ("ours.yaml", "best.yaml"),
        ("ours.yaml", "elsewhere/best.yml"),
        ("elsewhere/l'été, [2].txt", "best.yaml"),
        ("dujardin+ours.yaml+chips.start=70+hocs+notes=[Bonne chance]", "elsewhere/best.yaml"),
        ("credit.yaml+game.rounds=4", "best.yaml"),
    ],
)
def test_the_saved_file_extends_the_start_and_run_repeats_its_figures(
    cli, write, folder, monkeypatch, start, saved
):
    write(SHORT + "notes: [Le gagnant range.]", "ours.yaml")
    write("extends: ../ours.yaml", "elsewhere/l'été, [2].txt")
    write("extends: ours.yaml\ngame.ruin: credit", "credit.yaml")  # invalid without its limit
    result = cli("tune", start, *ONE_ROUND, "--seed", 7, "--save", saved, "--json")
    [best] = json.loads(result.out)["candidates"]
    assert (best["changes"], best["meets"]) == ({"game.rounds": 1}, True)
    before, after = nj_spec.load(start), nj_spec.load(saved)
    assert (after.rules, after.notes) == (before.rules.changed({"game.rounds": 1}), before.notes)
    assert nj_spec.validate(saved) == ()
    text = (folder / saved).read_text(encoding="utf-8")
    assert "extends: " in text
    assert "cards" not in text
    monkeypatch.chdir((folder / saved).parent)
    command = shlex.split(re.search("nj-spec (run .*)", text)[1])
    assert json.loads(cli(*command, "--json").out)["tables"] == best["tables"]


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ("--save other.yaml", "would-replace-input"),
        ("--save ours.yaml --force", "would-extend-itself"),
        ("--save nowhere/best.yaml", "cannot-write"),
        ("--save best.json", "variant-is-yaml"),
        ("--save best.yaml -o best.yaml --json", "would-replace-input"),
    ],
)
def test_the_file_is_checked_before_any_game(cli, write, folder, monkeypatch, options, code):
    files = {write(SHORT, name): SHORT for name in ("ours.yaml", "other.yaml")}
    monkeypatch.setattr("nj_spec.tuning.tuner.Search", None)
    assert f"[{code}]" in cli("tune", "ours.yaml", *ONE_ROUND, *options.split()).err
    assert {path: path.read_text() for path in folder.iterdir()} == files


def test_force_replaces_another_variant(cli, write):
    path = write("players: 4", "other.yaml")
    assert cli("tune", write(SHORT), *ONE_ROUND, "--save", path, "--force").status == 0
    assert nj_spec.load(path).rules.game_rounds == 1


@pytest.mark.parametrize("name", [*AWKWARD, "a\nplayers: 2\u2028game.ruin: credit"], ids=len)
def test_a_name_stays_text(cli, write, name):
    start = write(f"name: {json.dumps(name)}\n{SHORT}")
    report = cli("tune", start, *ONE_ROUND, "--save", "best.yaml", "--lang", "fr").out
    saved, known = nj_spec.load("best.yaml"), nj_spec.load(start)
    assert saved.rules.differences(known.rules) == ["game.rounds"]
    assert saved.name.en == f"{known.name.en}, tuned"
    assert squeezed(known.name.en) in squeezed(report)


@pytest.fixture(scope="module")
def out_of_reach():
    return nj_spec.tune(
        {"name": "Mamie", "deal.cards": {3: 3}},
        want={"rounds_per_game": "..1", "pot_size": "500.."},
        vary=["game.rounds=1", "scoring.cards", "grand_opera.scale=per-card", "board.multiplier=9"],
        players=3,
        bots="lowest",
        budget=10_000,
        games=30,
    )


def test_the_report_names_the_wish_that_blocks_and_the_changes_in_words(out_of_reach):
    report = spaced(nj_spec.render(out_of_reach, details=True))
    assert "No rules were found that meet the goal with 3 players." in report
    assert re.findall(r"A wish that blocks it: “.*?” \((\w+)\), ", report) == ["pot_size"]
    assert re.search(r"Candidate 1 comes nearest: it changes “.+?”\..*? ! A wish", report)
    assert "missed: too low" in report
    assert "A search is no proof" in report
    assert "1 round at most — game.rounds: 1" in report
    assert "change nothing here: `board.multiplier: 9`." in report
    assert "out of a budget of 10,000" in report


@pytest.mark.parametrize(("wish", "unwished"), [("pot_size=1..", 1), ("minutes_per_game=..600", 0)])
def test_the_length_of_a_game_is_shown_once_whether_wished_or_not(cli, write, wish, unwished):
    start = write(SHORT + "game: {ruin: credit, rounds: 7}")
    report = cli("tune", start, "--want", wish, "--minutes-per-round", 11, *QUICK).out
    assert report.count("Minutes a game") == len(re.findall(r" 3 +77 +77\b", report)) == 1
    assert report.count("wished: at most") == 1 - unwished


def test_a_miss_with_no_change_is_named_and_saved_as_a_miss(cli, write):
    goal = ("--want", "rounds_per_game=..1.5", "--vary", "board.multiplier=9", "--save", "a.yaml")
    report = spaced(cli("tune", write(SHORT + "game.rounds: 2"), *goal, *QUICK).out)
    assert "Candidate 1 comes nearest: it is the variant as it stands." in report
    assert "missed: too high" in report
    assert "Candidate 1 is saved in a.yaml, though it misses the goal." in report


@pytest.mark.parametrize("lang", LANGUAGES)
def test_it_renders_in_every_format(out_of_reach, lang):
    words = squeezed({"en": "Candidate 1 misses", "fr": "Proposition 1 : objectif manqué"}[lang])
    for format_ in ("txt", "md", "html", "pdf"):
        made = nj_spec.render(out_of_reach, format=format_, lang=lang, details=True)
        assert words.lower() in squeezed(pdf_text(made) if format_ == "pdf" else made).lower()


def test_a_candidate_is_a_variant_that_owns_up_to_its_changes(out_of_reach):
    variant = out_of_reach.candidates[0].variant
    assert "game.rounds" in variant.house_rules
    assert variant.origin("game.rounds").kind == "stated"
    assert "Mamie, tuned" in nj_spec.render(variant)


def test_the_manuals_example_works():
    page = str(ROOT / "docs/tuning.md")
    result = doctest.testfile(page, module_relative=False, encoding="utf-8")
    assert (result.attempted > 0, result.failed) == (True, 0)
