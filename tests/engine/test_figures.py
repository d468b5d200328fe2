"""Figures that the sources give."""

import pytest

import nj_spec
from nj_spec.cards import mask_of
from nj_spec.engine.ruleset import Ruleset


def test_each_player_stakes_15_chips_a_round():
    assert nj_spec.Game(nj_spec.load("dujardin"), players=4).chips == (45, 45, 45, 45)


def test_with_five_players_the_dwarf_starts_at_25_and_the_king_at_20():
    pots = nj_spec.Game(nj_spec.load("dujardin"), players=5).pots
    assert (pots["7D"], pots["KH"]) == (25, 20)


def test_the_talons():
    deal = nj_spec.load("dujardin+two-player").rules.deal_cards
    assert [52 - size * cards for size, cards in deal.items()] == [8, 7, 4, 7, 4, 3, 4]


@pytest.mark.parametrize(
    ("variant", "price"), [("dujardin", 4), ("value-scoring", 28), ("courts-ten", 13)]
)
def test_the_price_of_a_hand(variant, price):
    assert (
        Ruleset(nj_spec.load(variant).rules).worth(mask_of(["AC", "7D", "10H", "QS"]), False)
        == price
    )


def one_round(variant, bruno):
    hands = {"Anne": "AC 2C 3H 4D", "Bruno": bruno, "Chloé": "9C 9D 9H 9S", "David": "6C 6D 6H 6S"}
    hands["Emma"] = "QC QD QH KC"
    record = {
        "variant": f"{variant}+deal.cards={{5: 4}}+grand_opera.condition=none",
        "players": list(hands),
        "rounds": [{"hands": hands, "moves": "AC 2C 3H 4D"}],
    }
    return nj_spec.replay(record).rounds[0]


def test_a_run_may_mix_suits():
    assert one_round("dujardin", "8C 8D 8H 8S").winner == "Anne"


def test_a_box_holding_5_costs_its_holder_5_more():
    round_ = one_round("mistigri", "8C 8D 8H 10D")
    assert round_.pots["10D"] == 10
    assert round_.chips["Bruno"] == 60 - 15 - 4 - 5


def test_the_figures_of_a_separate_implementation():
    [table] = nj_spec.simulate("dujardin", players=4, games=2500, bots="lowest", forget=0).tables
    assert not table.metrics["opener_win_rate"].excludes(0.333)
    assert not table.metrics["grand_opera_rate"].excludes(0.0016)
    assert not table.metrics["rounds_per_game"].excludes(4.6)
