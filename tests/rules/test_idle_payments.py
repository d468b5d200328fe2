"""`no-effect` is said of the payments that can never move a chip, and of no other."""

from itertools import product
from random import Random

import pytest

import nj_spec
from nj_spec.cards import CARDS, mask_of
from nj_spec.engine.ledger import Ledger
from nj_spec.engine.round import PASS, Round
from nj_spec.engine.ruleset import Ruleset
from nj_spec.rules import DEFAULTS, RULES
from nj_spec.rules.idle_payments import idle_payments
from nj_spec.rules.own_payments import PARTIES, WHEN, OwnPayment

FILL = "F: {when: passes, to: kitty, chips: 1}"
EMPTY = "E: {when: goes-out, from: kitty, chips: all}"
ENDLESS = "round-the-corner+skip-rank"


@pytest.mark.parametrize(
    ("rules", "before", "payment", "reason"),
    [
        ("grand_opera.condition=none", "", "when: grand-opera, from: opponents", "no-opera"),
        ("", "", "when: goes-out, from: kitty", "kitty-unfed"),
        ("game.rounds=1", FILL, "when: deals, from: kitty", "kitty-unfed-yet"),
        ("", f"{FILL}, {EMPTY}", "when: laid-nothing, from: kitty", "pot-emptied"),
        ("", f"{FILL}, {EMPTY}", "when: deals, from: kitty", "pot-emptied"),
        ("", "", "when: goes-out, cards: [7D], from: 7D", "pot-emptied"),
        ("classic", "", "when: grand-opera, from: 7D", "pot-emptied"),
        ("", "", "when: goes-out, to: kitty, chips: hand", "winner-has-no-hand"),
        ("", "", "when: goes-out, to: winner", "same-person"),
        ("", "", "when: deals, from: dealer", "same-person"),
        ("classic+dealer-opens", "", "when: grand-opera, from: dealer", "same-person"),
        (
            "two-player+players=2",
            "",
            "when: laid-nothing, from: opponents, to: winner",
            "same-person",
        ),
        ("players=4", "", "when: lays, in_a_row: 13, to: kitty", "longer-than-hand"),
        ("", "", "when: lays, in_a_row: 14, to: kitty", "longer-than-run"),
        ("", "", "when: lays, in_a_row: 4, cards: [threes], to: kitty", "never-so-far"),
        ("", "", "when: lays, after: [KH], to: kitty", "never-follows"),
        ("", "", "when: lays, cards: [QH], after: [10H], to: kitty", "never-follows"),
        ("same-suit", "", "when: lays, cards: [KH], after: [QS], to: kitty", "never-follows"),
        ("hocs", "", "when: lays, after: [QS], to: kitty", "never-follows"),
        ("", "", "when: left-with, cards: [joker], to: kitty", "no-joker"),
        (ENDLESS, "", "when: ends-run, to: kitty", "runs-never-end"),
        (f"{ENDLESS}+hocs", "", "when: ends-run, cards: [7D], to: kitty", "ends-no-run"),
        ("", FILL, "when: goes-out, from: kitty", None),
        ("", "", "when: grand-opera, from: 7D", None),
        ("mistigri", "", "when: goes-out, cards: [7D], from: 7D", None),
        ("skip-rank", "", "when: lays, cards: [QH], after: [10H], to: kitty", None),
        ("play.wild=kings", "", "when: lays, after: [KH], to: kitty", None),
        ("round-the-corner", "", "when: lays, in_a_row: 14, to: kitty", None),
    ],
)
def test_each_way_of_never_moving_a_chip(rules, before, payment, reason):
    payment += ", chips: 1" * ("chips" not in payment)
    entries = ", ".join(filter(None, [before, f"P: {{{payment}}}"]))
    problems = nj_spec.validate(f"{rules or 'format=1'}+payments={{{entries}}}")
    found = [each for each in problems if each.rule == "payments"]
    assert [each.blanks["reason"].key for each in found] == [f"words.moot.{reason}"] * bool(reason)
    for problem in found:
        assert (problem.code, problem.severity) == ("no-effect", "warning")
        assert "“P”" in problem.cause()
        assert "P" in problem.cause("fr")


def test_a_joker_that_is_not_dealt_is_pointed_out_among_other_cards():
    [problem] = nj_spec.validate("payments.P={when: lays, cards: [7D, joker], to: kitty, chips: 1}")
    assert "joker is not in the pack" in problem.cause()


def some_payment(random):
    lists = [(), (), ("7D",), ("KH",), ("JOKER1",), *(CARDS[at : at + 4] for at in (0, 4, 44, 48))]
    parties = [*PARTIES, "kitty", "7D"]
    terms = list(product((1, "all", "hand"), parties, parties))
    when = random.choice([*WHEN, "lays", "lays", "goes-out"])
    while True:
        filters = random.choice(lists), random.choice(lists), random.choice([0, 0, 2, 3])
        payment = OwnPayment(when, *random.choice(terms), *filters[: 3 if when == "lays" else 1])
        boxed = "box" in (payment.payer, payment.payee)
        if not any(payment.faults()) and (not boxed or payment.cards == ("7D",)):
            return payment


def some_rules(random):
    choices = {key: rule.kind.choices for key, rule in RULES.items() if rule.kind.choices}
    size = random.choice([2, 2, 3, 4])
    values = {key: random.choice(each) for key, each in choices.items()} | {
        "players": [size],
        "deal.cards": {size: random.choice([1, 2, 3, 9])},
        "deal.whole_pack": False,
        "deal.jokers": random.choice([0, 0, 1, 2]),
        "play.wild": random.choice([(), (), ("KH",)]),
        "play.stops": random.choice([(), ("7D",), ("KH", "QS")]),
        "game.ruin": "credit",
        "game.rounds": random.choice([1, 4, 4]),
        "payments": {str(n): some_payment(random) for n in range(12)},
    }
    return DEFAULTS.changed(values)


def payments_that_move_chips(rules, random, games):
    """Random play, on deals that favour the cards which these payments name."""
    [size], ruleset, moved = rules.players, Ruleset(rules), set()
    hand = rules.deal_cards[size]
    for _ in range(games):
        round_ = Round(Ledger(ruleset, size))
        for _ in range(rules.game_rounds):
            pack = [
                *random.sample(rules.pack, size * hand),
                *rules.pack[44:],
                *rules.pack[:8],
                "7D",
            ]
            cards = random.sample(list(dict.fromkeys(pack)), size * hand)
            round_.deal([mask_of(cards[seat::size]) for seat in range(size)])
            while not round_.over:
                legal = [card for card in range(len(CARDS)) if round_.legal >> card & 1]
                round_.apply(random.choice(legal + [PASS] * round_.may_pass), random.random() < 0.7)
            tabs = zip(ruleset.tabs, round_.ledger.tabs, strict=True)
            moved |= {key.removeprefix("payments.") for key, tab in tabs if tab.chips}
    return moved


def test_no_payment_that_is_called_idle_moves_a_chip():
    random, reasons, moving = Random(23), set(), 0
    for _ in range(120):
        rules = some_rules(random)
        idle, moved = idle_payments(rules), payments_that_move_chips(rules, random, 6)
        assert not idle.keys() & moved, (idle, moved, rules)
        reasons |= set(idle.values())
        moving += len(moved)
    assert len(reasons) >= 10
    assert moving > 400
