"""The engine's own checks do fire."""

import pytest

import nj_spec
from nj_spec.cards import INDEX, mask_of
from nj_spec.engine.faults import ConservationError, IllegalMoveError

from support import dealt


def last_card_to_come():
    round_ = dealt("dujardin", "2C 3C", "9S 9H", "8S 8H")
    round_.apply(INDEX["2C"])
    return round_


@pytest.mark.parametrize("move", [INDEX["9S"], INDEX["KH"], -2, -1, 52, 64 + INDEX["3C"]])
def test_a_move_that_is_not_legal_is_refused(move):
    with pytest.raises(IllegalMoveError):
        last_card_to_come().apply(move)


def test_a_chip_that_appears_is_noticed():
    round_ = last_card_to_come()
    round_.ledger.accounts[1].chips += 1
    with pytest.raises(ConservationError, match="chips"):
        round_.apply(INDEX["3C"])


@pytest.mark.parametrize("hand", ["9S", "9S 9H 2C", "9S 8S"])
def test_a_card_that_appears_or_vanishes_is_noticed(hand):
    round_ = last_card_to_come()
    round_.hands[1].cards = mask_of(hand.split())
    with pytest.raises(ConservationError, match="cards"):
        round_.apply(INDEX["3C"])


def test_a_card_dealt_twice_is_noticed():
    with pytest.raises(ConservationError):
        dealt("dujardin", "2C 3C", "2C 3C", "8S 8H")


def test_endless_doubling_is_an_error_and_not_a_wrap_around():
    hands = {"A": "2C 3C", "B": "7D 9H", "C": "8S 8H"}
    moves = ["2C 3C", "9H 7D? ", "8S 9H 7D?"]
    record = {
        "variant": "deal.cards={3: 2}+game.ruin=credit+game.rounds=99+claim.forgotten=match-pot"
        "+grand_opera.condition=none",
        "players": list(hands),
        "rounds": [{"hands": hands, "moves": moves[number % 3]} for number in range(70)],
    }
    with pytest.raises(nj_spec.InputError) as error:
        nj_spec.replay(record)
    [problem] = error.value.problems
    # The dwarf's pot is 30 * (2**n - 1) after round n.
    assert (problem.code, problem.round) == ("amount-too-large", 45)
