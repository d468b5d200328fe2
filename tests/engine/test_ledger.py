"""The ledger needs no cards."""

import pytest

import nj_spec
from nj_spec.cards import INDEX, mask_of
from nj_spec.engine.chronicle import Chronicle
from nj_spec.engine.ledger import Ledger
from nj_spec.engine.ruleset import Ruleset


def ledger_of(variant, size):
    return Ledger(Ruleset(nj_spec.load(variant).rules), size)


def test_a_round_known_only_by_its_outcome():
    ledger = ledger_of("dujardin+forfeit-forgotten+play.run_bonus=1", 3)
    ledger.open_round()
    ledger.claim(1, INDEX["7D"], True)
    ledger.claim(2, INDEX["JC"], False)
    ledger.pay_bonus(0)
    ledger.show(1, 4, 0)
    ledger.show(2, 6, mask_of(["KH"]))
    ledger.close_round(0, False)
    assert ledger.chips() == (45 + 2 + 4 + 6, 45 + 15 - 1 - 4, 45 - 1 - 6 - 12)
    assert ledger.pots() == {"10D": 3, "JC": 6, "QS": 9, "KH": 24, "7D": 0}
    assert (ledger.rounds, ledger.dealer, ledger.over) == (1, 0, False)


@pytest.mark.parametrize("dealer", range(4))
def test_the_dealer_can_be_chosen(dealer):
    ledger = ledger_of("dealer-stakes", 4)
    ledger.name_dealer(dealer)
    ledger.open_round()
    assert [seat for seat, chips in enumerate(ledger.chips()) if chips < 60] == [dealer]
    assert ledger.opener() == (dealer + 1) % 4


def test_the_deal_skips_those_who_have_left():
    ledger = ledger_of("last-standing", 4)
    ledger.set_position({0: 15}, {})
    ledger.open_round()
    ledger.close_round(1, False)
    assert ([each.seat for each in ledger.playing], ledger.dealer) == ([1, 2, 3], 1)
    assert ledger.hand_size(2) == 15


@pytest.mark.parametrize("variant", ["dujardin", "dealer-stakes", "game.ruin=credit+game.rounds=1"])
def test_stakes_paid_together_are_those_paid_one_by_one(variant):
    results = []
    for one_by_one in (False, True):
        ledger, chronicle = Ledger(Ruleset(nj_spec.load(variant).rules), 4), Chronicle(one_by_one)
        ledger.set_position({1: 4, 2: 15}, {"7D": 9})
        ledger.tell(chronicle)
        ledger.open_round()
        results.append((chronicle.events, ledger.chips(), ledger.pots()))
    assert results[0] == results[1]
    assert results[0][2]["7D"] > 9
