import json

import pytest

import nj_spec
from nj_spec.files.variants.bundled import GAMES
from nj_spec.rules import DEFAULTS, RULES

from support import DATA

ALONE = {"grand_opera.condition": "alone", "grand_opera.restarts": "any"}
FOR_TWO = {"deal.cards": {2: 22, **DEFAULTS.deal_cards}}
BY_LOT_IN_THREES = {"chips.sharing": "agreed", "deal.packet": 3, "deal.first_dealer": "lot"}
DEPARTURES = {
    "dujardin": {"grand_opera.scale": "per-card"},
    "classic": {
        "deal.direction": "counterclockwise",
        "claim.by": "picking-up",
        "claim.forgotten": "match-pot",
        "scoring.held_penalty": "none",
        **ALONE,
    },
    "mistigri": {
        "deal.direction": "clockwise",
        "play.holding_back": "allowed",
        "claim.forgotten": "forfeit",
    },
    "vaison": {
        "players": (2, 3, 4, 5, 6, 7, 8),
        **FOR_TWO,
        **BY_LOT_IN_THREES,
        "play.calls": "every-card",
        "play.blocked": "skip-rank",
    },
    "vilac": {
        **BY_LOT_IN_THREES,
        "deal.whole_pack": True,
        "deal.next_dealer": "lot",
        "deal.direction": "counterclockwise",
        "claim.forgotten": "forfeit",
        "scoring.cards": "value",
    },
    "djeco": {
        "players": (2, 3, 4),
        **FOR_TWO,
        "scoring.cards": "value",
        "game.ruined_when": "no-chips",
    },
    "whole-pack": {"deal.whole_pack": True},
    "last-chip": {"game.ruined_when": "no-chips"},
    "one-card-each": {"play.asked_first": "next-player"},
    "long-game": {"chips.start": {2: 45, 3: 65, 4: 85, 5: 120, 6: 135, 7: 160, 8: 205}},
    "value-scoring": {"scoring.cards": "value"},
    "two-player": {"players": (2, 3, 4, 5, 6, 7, 8), **FOR_TWO},
    "forfeit-forgotten": {"claim.forgotten": "forfeit"},
    "double-forgotten": {"claim.by": "picking-up", "claim.forgotten": "match-pot"},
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


def test_these_are_all_that_is_bundled():
    assert sorted(nj_spec.bundled()) == sorted(DEPARTURES)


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
        largest = nj_spec.load(source).rules.players[-1]
        assert nj_spec.simulate(source, games=1, bots="lowest", players=largest).tables[0].rounds


def test_each_keeps_the_fingerprint_that_it_was_released_with():
    released = json.loads((DATA / "released/fingerprints-2.json").read_text(encoding="utf-8"))
    assert released.keys() >= DEPARTURES.keys()
    assert {name: nj_spec.load(name).fingerprint for name in released} == released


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


@pytest.mark.parametrize(
    ("game", "unsaid"),
    [
        (
            "dujardin",
            "chips.sharing board.layout deal.packet play.stops play.wild play.run_bonus "
            "claim.forgotten scoring.overrides scoring.order game.leftover game.deals_each "
            "game.rounds game.minutes payments",
        ),
        (
            "classic",
            "chips.start chips.sharing chips.denominations board.multiplier deal.next_dealer "
            "deal.packet deal.first_dealer play.calls play.pile play.stops play.wild "
            "play.run_bonus scoring.overrides "
            "scoring.held_multiplier scoring.held_paid_to scoring.order grand_opera.scale "
            "grand_opera.multiplier grand_opera.penalty_chips game.ruin game.ruined_when "
            "game.leftover game.deals_each game.rounds game.minutes payments",
        ),
    ],
)
def test_all_that_a_source_states_shows_as_stated(game, unsaid):
    variant = nj_spec.load(game)
    assert [key for key in RULES if variant.origin(key).kind == "default"] == unsaid.split()


def test_dujardin_offers_its_options():
    variant = nj_spec.load("dujardin")
    changed = [option.rules.differences(variant.rules)[-1] for option in variant.options]
    assert " ".join(changed) == (
        "scoring.cards claim.forgotten board.multiplier game.rounds game.minutes game.ruin"
    )


@pytest.mark.parametrize("players", [3, 8])
def test_a_long_game_lasts_about_eight_rounds(players):
    [table] = nj_spec.simulate("dujardin+long-game", players=players, games=100).tables
    assert not table.metrics["median_rounds"].excludes(8)
