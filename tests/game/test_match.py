"""A person's game against bots."""

import pytest
from hypothesis import given, strategies as st

import nj_spec
from nj_spec.engine.events import Forfeited, Laid, Took
from nj_spec.engine.faults import IllegalMoveError
from nj_spec.game import match as model
from nj_spec.game.match import YOU, Match
from nj_spec.game.replay import replay_of
from nj_spec.game.scene import Scene

from matches import finish_round, moments, rigged, started
from support import valid_rules, variant_of

FORFEIT = "claim.forgotten=forfeit"
HANDS = ("7D 8C 2C", "9C 3H 3S", "4H 4S 5S")


@given(valid_rules(), st.integers(0, 99), st.sampled_from(["random", "strong"]))
def test_any_game_replays_from_its_record_and_its_scenes_agree(rules, seed, bot):
    match = Match(variant_of(rules), rules.players[0], bot, seed)
    for _ in moments(match, seed):
        if match.between_rounds:
            deal = match.deals[-1]
            scene = Scene.before(deal).dealt().after(match.history)
            assert (scene.chips, scene.pots) == (match.ledger.chips(), match.ledger.pots())
            assert scene.hand == deal.left(YOU)
    names = [str(seat) for seat in range(match.size)]
    replayed = replay_of(match.record(names))
    assert tuple(replayed.rounds[-1].chips.values()) == match.ledger.chips()
    assert replayed.over
    assert replayed.winners == tuple(map(str, match.winners))


def test_a_seed_deals_what_it_deals_to_a_game():
    assert started("dujardin", seed=7).turn == nj_spec.Game("dujardin", players=4, seed=7).turn


def test_a_call_takes_the_pot_and_nothing_shows_until_it_is_made():
    match = rigged(FORFEIT, *HANDS)
    match.play("7D")
    assert match.calling
    assert match.history[-1] == Laid(YOU, "7D", True, True)
    assert match.forced is None
    match.claim()
    assert Took(YOU, "7D", 15, False) in match.history
    assert match.forced == "8C"


@pytest.mark.parametrize("by", ["call", "picking-up"])
@pytest.mark.parametrize("slip", [Match.go_on, lambda match: match.play("8C")])
def test_going_on_forgets(by, slip):
    match = rigged(f"{FORFEIT}+claim.by={by}", *HANDS)
    match.play("7D")
    slip(match)
    assert Forfeited(YOU, "7D", 15) in match.history
    assert str(match.deals[-1].moves[0]) == "7D?"


def test_an_open_claim_does_not_reveal_that_nobody_follows():
    match = rigged(FORFEIT, "7D 2C 2D", "9C 3H 3S", "4H 4S 5S")
    match.play("7D")
    assert match.turn is None
    with pytest.raises(IllegalMoveError):
        match.play("2C")


def test_the_last_card_must_be_called_too():
    match = rigged(FORFEIT, "6C 7D", "9C 3H", "4H 4S")
    match.play("6C")
    match.play("7D")
    assert (match.calling, match.between_rounds, match.record("abc").rounds) == (True, False, ())
    match.go_on()
    assert match.between_rounds
    assert Forfeited(YOU, "7D", 15) in match.history


def test_chips_are_picked_up_only_once_they_are_won():
    rules = f"{FORFEIT}+claim.by=picking-up+claim.when=ends-run+play.holding_back=allowed"
    match = rigged(rules, "7D 8C 2C", "9C 3H 3S", "4H 4S 5S")
    match.play("7D")
    assert not match.calling
    match.play("pass")
    assert (match.calling, match.claimed) == (True, "7D")
    match.go_on()
    assert [str(move) for move in match.deals[-1].moves] == ["7D?", "pass"]


@pytest.mark.parametrize("rules", ["claim.forgotten=no-effect", f"{FORFEIT}+claim.when=unless-led"])
def test_nothing_waits_where_nothing_can_be_lost(rules):
    match = rigged(rules, *HANDS)
    match.play("7D")
    assert not match.calling


def test_only_beginners_forget():
    def slips(bot):
        match = Match(nj_spec.load(f"dujardin+{FORFEIT}+chips.start=900+game.rounds=12"), 4, bot, 1)
        list(moments(match))
        events = (event for deal in match.deals for event in deal.history)
        return sum(isinstance(event, Forfeited) and event.seat != YOU for event in events)

    assert slips("random") > slips("strong") == 0


def test_the_round_in_which_time_runs_out_is_the_last_and_a_pause_counts_a_minute():
    match = started("dujardin+game.minutes=2+chips.start=900")
    match.spend(3600)
    finish_round(match)
    match.spend(3600)
    assert (match.seconds_left, match.over) == (60, False)
    match.deal()
    match.spend(60)
    assert not match.over
    finish_round(match)
    assert (match.over, match.stopped, match.record("abcd").ended) == (True, "time", True)


def eliminated(bot):
    rules = "dujardin+game.ruin=eliminates+chips.start=30"
    for seed in range(99):
        match = Match(nj_spec.load(rules), 6, bot, seed)
        if any(match.is_out and not match.over for _ in moments(match, seed)):
            return match
    raise AssertionError("the person is never ruined")


def test_a_person_who_is_out_can_skip_to_the_end():
    match = eliminated("search:20")
    match.skip_to_end()
    assert (match.over, match.stopped) == (True, "")
    assert YOU not in match.winners
    with pytest.raises(IllegalMoveError):
        started("dujardin").skip_to_end()


def test_skipping_stops_a_game_that_goes_on_and_on(monkeypatch):
    monkeypatch.setattr(model, "MOST_SKIPPED", 0)
    match = eliminated("strong")
    match.skip_to_end()
    assert match.stopped == "endless"
    assert replay_of(match.record("abcdef")).over


def test_a_round_that_outgrows_the_ledger_is_void():
    rules = (
        "dujardin+game.ruin=credit+game.rounds=9999+grand_opera.condition=none"
        "+claim.when=ends-run+scoring.held_multiplier=10+board.multiplier=100"
    )
    match = Match(nj_spec.load(rules), 8, "lowest", 1)
    list(moments(match))
    assert match.stopped == "amounts"
    replayed = replay_of(match.record("abcdefgh"))
    assert tuple(replayed.rounds[-1].chips.values()) == match.ledger.chips()


def test_beginners_never_hold_a_card_back():
    match = started("play.holding_back=allowed+game.rounds=1", bot="random")
    while not match.over:
        match.advance() if match.waits_for_bot else match.play(match.turn.moves[0])
    assert all(move.card for move in match.deals[0].moves)


@pytest.mark.parametrize("by", ["call", "picking-up"])
@pytest.mark.parametrize("claims", [True, False])
def test_a_payment_for_the_card_waits_with_its_claim_and_falls_once(by, claims):
    toll = {"Le nain": {"when": "lays", "cards": ["7D"], "from": "opponents", "chips": 2}}
    match = rigged(f"{FORFEIT}+claim.by={by}", *HANDS, payments=toll)
    match.play("7D")
    assert (match.history[-1].card, match.turn.moves) == ("7D", ("8C",))
    match.claim() if claims else match.go_on()
    assert match.ledger.chips()[YOU] == match.ledger.chips_start - 15 + 15 * claims + 4


def test_a_wild_card_never_stands_in_by_itself():
    match = rigged("deal.jokers=1", "5C JOKER1 2C", *HANDS[1:])
    match.play("5C")
    assert (match.turn.moves, match.forced) == (("JOKER1", "pass"), None)


def test_a_choice_can_be_taken_back_against_beginners_only():
    match = started("dujardin", bot="random")
    assert not match.take_back()
    before = match.turn
    match.play(before.moves[-1])
    while match.waits_for_bot or match.forced:
        match.advance() if match.waits_for_bot else match.play(match.forced)
    assert match.take_back()
    assert match.turn == before
    match = started("dujardin")
    match.play(match.turn.moves[0])
    assert not match.take_back()
