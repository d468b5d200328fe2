import pickle

import pytest
from hypothesis import given

import nj_spec
from nj_spec.rules import DEFAULTS, Rules

from support import valid_rules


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
