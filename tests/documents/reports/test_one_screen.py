import pytest

import nj_spec
from nj_spec.simulation import simulation

from support import LANGUAGES, spaced

QUICK = {"games": 12, "bots": "lowest"}
SHORT = {"deal.cards": dict.fromkeys(range(3, 9), 3)}
ENDLESS = "players=2+deal.cards={2: 2}+scoring.held_penalty=none+chips.start="
CREDIT = "deal.cards={4: 3}+game.ruin=credit+game.rounds="


@pytest.fixture(scope="module")
def results():
    many = ("dujardin", "classic+value-scoring", "mistigri+high-stakes")
    want = ["length=30..40", "edge=..15%", "operas=0.5..1.5"]
    return {
        "run": nj_spec.simulate("dujardin", **QUICK),
        "diff": nj_spec.diff(*many, measure=True, players=6, **QUICK),
        "tune": nj_spec.tune(SHORT, want, "chips,game", players=[4, 5, 6], budget=5000, **QUICK),
    }


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("command", ["run", "diff", "tune"])
def test_the_answer_fits_one_screen_and_leads_to_the_rest(results, command, lang):
    brief, whole = (nj_spec.render(results[command], lang=lang, details=d) for d in (False, True))
    assert len(brief.splitlines()) <= 50 < len(whole.splitlines())
    assert max(map(len, brief.splitlines())) <= 80
    assert ("--details" in brief, "--details" in whole) == (True, False)
    assert nj_spec.render(results[command], lang=lang, format="md").count("\n| --- |") == 1


@pytest.mark.parametrize("command", ["run", "diff", "tune"])
def test_a_page_draws_the_length_and_the_differences(results, command):
    html = spaced(nj_spec.render(results[command], format="html"))
    assert "Minutes a game, with 95% intervals" in html
    assert ("no difference</text>" in html) == (command != "run")


def test_only_data_pays_for_the_games_behind_the_skill_rate(cli, monkeypatch):
    jobs, play_all = [], simulation.play_all
    monkeypatch.setattr(
        simulation,
        "play_all",
        lambda work, *rest: (jobs.append(len(work)), play_all(work, *rest))[1],
    )
    for output in ((), ("--details",), ("--json",), ("-o", "a.csv")):
        cli("run", "dujardin", "--players", 8, "--games", 2, "--bot", "lowest", *output)
    assert jobs == [1, 1, 2, 2]


@pytest.mark.parametrize("details", [False, True])
@pytest.mark.parametrize(
    ("sides", "why"),
    [
        ((ENDLESS + "500000", ENDLESS + "900000"), "would have gone on"),
        ((CREDIT + "4", CREDIT + "6"), "can double without end"),
    ],
)
def test_a_figure_with_no_bound_says_why_and_that_more_games_would_not_help(sides, why, details):
    comparison = nj_spec.diff(*sides, measure=True, games=2, bots="lowest")
    text = spaced(nj_spec.render(comparison, details=details))
    assert all(words in text for words in ("too uncertain", why, "More games would not help"))
    run = nj_spec.simulate(sides[0], players=comparison.measurements[0].players, games=2)
    assert why in spaced(nj_spec.render(run, details=True))


def test_a_figure_lost_in_luck_says_that_more_games_would_help(results):
    text = spaced(nj_spec.render(results["diff"], details=True))
    assert ("lost in the luck of the deals. --games 48" in text, "would not help" in text) == (
        True,
        False,
    )
