import re

import pytest

import nj_spec
from nj_spec.documents.reports.figures import with_interval
from nj_spec.language import speak

from support import spaced


def report(variant, lang="en", **options):
    simulation = nj_spec.simulate(variant, **{"games": 40, "bots": "lowest", **options})
    return spaced(nj_spec.render(simulation, lang=lang, details=True))


def test_the_opener_has_one_figure_under_elimination():
    text = report("last-standing+game.rounds=15", players=4)
    [headline] = re.findall(r"─ 4 (\S+%)", text)
    assert f"Opener {headline} (" in text
    assert "only while nobody has left" in text


@pytest.mark.usefixtures("rough_advice")
def test_advice_says_which_chips_the_figures_are_for():
    text = report("deal.cards={8: 3}", players=8, target_rounds=4)
    assert (
        text.index("give everyone") < text.index("not those advised") < text.index("60 chips each")
    )


@pytest.mark.parametrize(
    ("players", "verdict"),
    [
        ([4], "The variant is playable. "),
        ([4, 8], "playable with 4 players;"),
        ([8], "The rules hold together, but"),
    ],
)
def test_a_game_that_ends_at_once_is_not_called_playable(players, verdict):
    text = report("dujardin", players=players)
    assert verdict in text
    assert ("playable" in text) == (4 in players)


def test_the_french_says_what_the_opener_wins():
    simulation = nj_spec.simulate("dujardin", players=4, games=2, bots="lowest")
    assert "| L’ouvreur gagne la manche |" in nj_spec.render(
        simulation, lang="fr", format="md", details=True
    )


@pytest.mark.parametrize(
    ("figures", "words"),
    [
        ((1, 0.99999, 1), "100% (99.99 to 100)"),
        ((0.99859, 0.99842, 0.99874), "99.86% (99.84 to 99.88)"),
        ((0, 0, 0.00003), "0% (0 to 0.003)"),
        ((0.335, 0.3161, 0.3542), "33.5% (31.6 to 35.5)"),
    ],
)
def test_a_share_has_no_more_digits_than_it_can_use(figures, words):
    assert spaced(with_interval(speak("en"), nj_spec.Estimate(*figures), share=True)) == words


def test_a_difference_lost_in_its_interval_gets_no_more_digits():
    gap = nj_spec.Estimate(-0.0003, -1.0749, 1.0743)
    assert spaced(with_interval(speak("en"), gap, share=False)) == "0.0 (−1.1 to 1.1)"
