import json

import pytest

import nj_spec
from nj_spec.tuning.free_rules import read_choices

from support import spaced

FILE = """
deal: {cards: {3: 3}}
chips: {start: 200}
game: {rounds: 2}
instead: {deal.first_dealer: L'aîné donne.}
payments:
  Le droit, d'entrée: {when: round-starts, to: kitty, chips: 1}
  La cagnotte: {when: goes-out, from: kitty, chips: all}
  La donne: {when: deals, to: kitty, chips: 2}
"""
ENTRY = "payments.Le droit, d'entrée"


@pytest.fixture
def rules(write):
    return nj_spec.load(write(FILE)).rules


@pytest.mark.parametrize("word", [ENTRY, f"{ENTRY}.chips", "le droit, d'entree"])
def test_an_amount_is_named_by_its_title(rules, word):
    assert read_choices(f"{word}=2..4", rules) == {ENTRY: [2, 3, 4]}
    assert read_choices({word: [5]}, rules) == {ENTRY: [5]}
    assert read_choices(word, rules) == {ENTRY: None}


def test_amounts_vary_by_default_and_wild_cards_only_by_name(rules):
    assert list(read_choices("payments", rules)) == [ENTRY, "payments.La donne"]
    usual = {*read_choices(None, rules), *read_choices("deal,play,game", rules)}
    assert ENTRY in usual
    assert usual.isdisjoint(["deal.jokers", "play.wild", "game.leftover", "payments"])
    assert read_choices("deal.jokers", rules) == {"deal.jokers": None}


@pytest.mark.parametrize(
    ("vary", "code", "words"),
    [
        ("La cagnotte=1..3", "amount-not-a-number", "nothing to vary"),
        (f"{ENTRY}=0", "bad-payment-amount", "from 1 to 10,000"),
        (f"{ENTRY}=all", "bad-payment-amount", "whole number"),
        ("payments.La dnne=3", "unknown-rule", "payments.La donne"),
        ("payments=1..3", "unknown-rule", "payments.La donne"),
    ],
)
def test_what_cannot_vary_is_refused(rules, vary, code, words):
    with pytest.raises(nj_spec.InputError) as refusal:
        read_choices(vary, rules)
    assert (refusal.value.problems[0].code, words in spaced(str(refusal.value))) == (code, True)


def test_the_amount_found_is_told_and_saved(cli, rules):
    command = ("tune", "variant.yaml", "--want", "payment_1_chips_per_round=13.5..16.5")
    command += ("--vary", f"{ENTRY}=2..8", "--players", 3, "--bot", "lowest", "--budget", 10000)
    [best, *_] = json.loads(cli(*command, "--games", 50, "--json", "--save", "b.yaml").out)[
        "candidates"
    ]
    assert (best["amounts"], best["meets"]) == ({ENTRY: 5}, True)
    saved = nj_spec.load("b.yaml")
    assert [each.chips for each in saved.rules.payments.values()] == [5, "all", 2]
    assert (saved.fingerprint, list(saved.instead)) == (best["fingerprint"], ["deal.first_dealer"])
    assert "5 chips instead of 1" in spaced(cli(*command, "--games", 50).out)
