import pytest

import nj_spec
from nj_spec.files.variants.bundled import GAMES
from nj_spec.rules import DEFAULTS

ALONE = {"grand_opera.condition": "alone", "grand_opera.restarts": "any"}
FOR_TWO = {"deal.cards": {2: 22, **DEFAULTS.deal_cards}}
DEPARTURES = {
    "dujardin": {"grand_opera.scale": "per-card"},
    "classic": {
        "deal.direction": "counterclockwise",
        "claim.forgotten": "match-pot",
        "scoring.held_penalty": "none",
        **ALONE,
    },
    "mistigri": {
        "deal.direction": "clockwise",
        "play.holding_back": "allowed",
        "claim.forgotten": "forfeit",
    },
    "value-scoring": {"scoring.cards": "value"},
    "two-player": {"players": (2, 3, 4, 5, 6, 7, 8), **FOR_TWO},
    "forfeit-forgotten": {"claim.forgotten": "forfeit"},
    "double-forgotten": {"claim.forgotten": "match-pot"},
    "opera-alone": ALONE,
    "opera-single-run": {"grand_opera.restarts": "none"},
    "opera-full-payment": {},
    "light-penalty": {"scoring.held_penalty": "match-stake"},
    "last-standing": {"game.ruin": "eliminates", **FOR_TWO},
    "high-stakes": {"board.multiplier": 2, "chips.start": 120},
    "skip-rank": {"play.blocked": "skip-rank"},
    "next-held": {"play.blocked": "next-held"},
    "round-the-corner": {"play.king": "wrap"},
    "dealer-opens": {"play.opener": "dealer"},
    "swapped-courts": {"board.stakes": {"10D": 1, "JC": 2, "QH": 3, "KS": 4, "7D": 5}},
    "courts-ten": {"scoring.cards": "courts-ten"},
    "run-bonus": {"play.run_bonus": 1, "claim.when": "ends-run"},
    "same-suit": {"play.suits": "followed"},
    "opera-double": {"grand_opera.multiplier": 2, "grand_opera.sweep": False, **ALONE},
    "dealer-stakes": {"board.staked_by": "dealer"},
    "hocs": {"play.stops": ("10D", "JC", "QS")},
}


def test_there_are_24():
    assert sorted(nj_spec.bundled()) == sorted(DEPARTURES)
    assert len(DEPARTURES) == 24


@pytest.mark.parametrize("name", DEPARTURES)
def test_each_has_its_rules_its_words_and_its_source(name):
    variant = nj_spec.load(name)
    assert variant.rules == DEFAULTS.changed(DEPARTURES[name])
    assert variant.name.fr != variant.name.en
    assert variant.description.fr != variant.description.en
    assert variant.sources


@pytest.mark.parametrize("name", DEPARTURES)
def test_each_plays_alone_and_on_top_of_each_game(name):
    for source in (name, *(f"{game}+{name}" for game in GAMES)):
        assert all(
            table.rounds
            for table in nj_spec.simulate(source, games=1, bots="lowest", players=8).tables
        )


def test_dujardin_marks_its_readings_and_says_that_it_is_second_hand():
    origins = nj_spec.load("dujardin").origins
    assert {key for (key, _), origin in origins.items() if origin.kind == "interpreted"} == {
        "chips.start",
        "play.opening",
        "play.holding_back",
        "scoring.held_penalty",
        "grand_opera.restarts",
        "grand_opera.penalty_chips",
    }
    assert "second-hand" in nj_spec.render("dujardin+hocs")


def test_full_payment_undoes_dujardins_flat_price():
    assert nj_spec.load("dujardin+opera-full-payment").rules.grand_opera_scale == "normal"
