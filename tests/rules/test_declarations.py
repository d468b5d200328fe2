import json
import pickle
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given

import nj_spec
from nj_spec.rules import DEFAULTS, RULES, Rules

from support import DATA, valid_rules


@pytest.mark.parametrize(
    "values",
    [
        {"chips_start": -1},
        {"chips_start": True},
        {"players": ()},
        {"players": (1, 2)},
        {"scoring_cards": "valeur"},
        {"play_stops": ("7D", "7D")},
        {"board_stakes": {"7X": 1}},
        {"deal_cards": {3: 0}},
        {"game_rounds": 0},
    ],
    ids=str,
)
def test_the_typed_rules_guard_their_ranges(values):
    with pytest.raises(ValueError, match="cannot be"):
        Rules(**values)


def test_rules_cannot_be_changed_in_place():
    with pytest.raises(AttributeError):
        DEFAULTS.chips_start = 1
    with pytest.raises(TypeError):
        DEFAULTS.board_stakes["7D"] = 1


def test_the_fingerprint_ignores_names_order_and_restated_defaults():
    one = {"name": "A", "play.stops": ["QS", "10D"], "board.stakes": {"AS": 1, "2H": 2}}
    other = {"notes": ["B"], "board.stakes": {"2H": 2, "AS": 1}, "play.stops": ["10♦", "D♠"]}
    assert nj_spec.load(one).fingerprint == nj_spec.load(other | {"chips.start": 60}).fingerprint


def test_the_fingerprint_covers_table_manners():
    assert nj_spec.load("deal.packet=3").fingerprint != DEFAULTS.fingerprint


@given(valid_rules(), valid_rules())
def test_fingerprints_are_equal_exactly_when_rules_are(one, other):
    assert (one.fingerprint == other.fingerprint) == (one == other)
    assert pickle.loads(pickle.dumps(one)).fingerprint == one.fingerprint


@pytest.mark.parametrize(("players", "chips"), [((2, 3, 5), 90), ((2, 3), 65), ((2,), 40)])
def test_chips_by_size_leave_one_number_for_programs(players, chips):
    rules = Rules(players=players, chips_start={2: 40, 3: 65, 5: 90})
    assert rules.chips_start == rules["chips.start"] == chips
    assert (rules.chips_for(2), rules.plain("chips.start")) == (40, {"2": 40, "3": 65, "5": 90})


def test_chips_by_size_outlast_other_changes_and_are_replaced_whole():
    rules = Rules(chips_start=dict.fromkeys(range(3, 9), 70) | {8: 200})
    for kept in (rules.changed({"play.king": "wrap"}), replace(rules, play_king="wrap")):
        assert kept.chips_for(8) == 200
    for plain in (rules.changed({"chips.start": 60}), replace(rules, chips_start=60)):
        assert plain == DEFAULTS


@pytest.mark.parametrize(
    ("variant", "idle"),
    [
        ("dujardin", {"grand_opera.scale"}),
        ("value-scoring+game.ruin=credit+game.rounds=5", {"scoring.order", "game.ruined_when"}),
        (
            "value-scoring+scoring.held_penalty=none",
            {"scoring.held_multiplier", "scoring.held_paid_to", "scoring.order"}
            | {"grand_opera.penalty_chips"},
        ),
        ("value-scoring+round-the-corner+skip-rank", {"play.run_bonus"}),
        (
            "grand_opera.condition=none",
            {key for key in RULES if key.startswith("grand_opera.")} - {"grand_opera.condition"},
        ),
    ],
)
def test_only_what_applies_is_worth_asking(variant, idle):
    rules = nj_spec.load(variant).rules
    assert {key for key, rule in RULES.items() if not rule.applies(rules)} == idle


def test_no_released_rule_is_lost_or_becomes_table_manners():
    released = json.loads((DATA / "released/rules-2.json").read_text(encoding="utf-8"))
    assert {key: "manners" if RULES[key].manners else "played" for key in released} == released


def test_a_changed_copy_is_checked_and_remembers_nothing_of_the_original():
    rules = Rules()
    assert "KH" in rules.run_enders
    changed = rules.changed({"play.king": "wrap", "play.stops": ["7D"]})
    assert changed == replace(rules, play_king="wrap", play_stops=["7D"])
    assert changed.run_enders == {"7D"}
    with pytest.raises(ValueError, match="cannot be 'sideways'"):
        rules.changed({"play.king": "sideways"})


@pytest.mark.parametrize(
    "module",
    ["comparison/differences", "documents/phrases", "rules/phrases", "website/rules/answers"],
)
def test_what_serves_every_rule_names_none(module):
    source = (Path(nj_spec.__file__).parent / f"{module}.py").read_text(encoding="utf-8")
    assert [key for key in RULES if f'"{key}"' in source] == []
