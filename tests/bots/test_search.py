import pickle
from dataclasses import replace
from itertools import islice
from random import Random

import pytest

import nj_spec
from nj_spec import Game, events
from nj_spec.bots.guesses import Guess
from nj_spec.bots.roster import BOTS, built_in
from nj_spec.cards import INDEX, PACK, cards_in
from nj_spec.engine.chance import Stream
from nj_spec.engine.ruleset import ruleset_of
from nj_spec.engine.view import View
from nj_spec.game.opponents import view_of, weigh
from nj_spec.rules import RULES

from support import values_of, variant_of

SAMPLES = [
    pytest.param(variant_of(rules), id=f"{key}={rules.whole(key)}")
    for key in RULES
    if not RULES[key].manners
    for rules in values_of(key)[1:]
]
TELLING = [
    "dujardin",
    "mistigri+hocs+run-bonus",
    "same-suit+next-held+play.opening=lowest",
    "next-held+round-the-corner+dealer-opens",
    "play.opening=longest-run+deal.whole_pack=true+play.asked_first=next-player",
    "skip-rank+round-the-corner+claim.when=ends-run+forfeit-forgotten",
    "play.holding_back=allowed+same-suit+skip-rank+play.opening=longest-run",
    "last-standing+value-scoring+chips.start=40+deal.next_dealer=lot",
    "next-held+play.opening=lowest+deal.jokers=2+play.wild=[7D, 2C, KS]",
    "skip-rank+same-suit+play.opening=longest-run+deal.jokers=1+play.wild=[5H]",
    "game.rounds=2+game.leftover=last-winner+deal.jokers=1"
    "+payments={Le sou: {when: passes, to: kitty, chips: 2}}",
]


def positions(variant, players=4, seed=1, rounds=2):
    game, luck = Game(variant, players=players, seed=seed), Random(seed)
    while not game.over and game.rounds < rounds:
        yield game
        game.play(luck.choice(game.turn.moves), announced=luck.random() < 0.7)


def retold(variant, turn, hands):
    """The same seat's turn in a game with these hands, where the same things are said and laid."""
    game = Game(variant, players=len(hands), hands=hands)
    while len(now := game.turn.history) < len(turn.history):
        event = turn.history[len(now)]
        if isinstance(event, events.Laid):
            game.play(event.card, announced=event.announced)
        else:
            game.play("pass")
    return game.turn


def guessed_deals(turn, count):
    guess = Guess(view_of(turn), Stream(len(turn.history) << 32 | 12345))
    for _ in range(count):
        guess.again()
        yield [cards_in(hand.dealt) for hand in guess.round.hands]


@pytest.mark.parametrize("variant", TELLING)
@pytest.mark.parametrize("players", [3, 5])
def test_every_guess_would_have_looked_the_same_from_that_seat(variant, players):
    for game in positions(variant, players, rounds=1):
        for hands in guessed_deals(game.turn, 2):
            assert retold(variant, game.turn, hands) == game.turn


@pytest.mark.parametrize("variant", SAMPLES)
def test_no_rule_shows_more_than_guesses_allow_for(variant):
    for at, game in enumerate(positions(variant, variant.rules.players[0], rounds=1)):
        for hands in guessed_deals(game.turn, at % 3 == 0):
            assert retold(variant, game.turn, hands) == game.turn


@pytest.mark.parametrize("variant", SAMPLES)
def test_cards_that_count_as_one_move_can_be_swapped_to_no_effect(variant):
    size, ruleset = variant.rules.players[0], ruleset_of(variant.rules)
    twins = {}
    for card in variant.rules.pack:
        alike = cards_in(ruleset.alike(1 << INDEX[card]))
        twins[card] = alike[alike.index(card) - 1]
    for seed in range(5):
        game = Game(variant, players=size, seed=seed)
        hands = [[twins[card] for card in game.view(seat).hand] for seat in range(size)]
        swapped = Game(variant, players=size, seed=seed, hands=hands)
        while not game.rounds:
            move = game.turn.moves[0]
            game.play(move)
            swapped.play(twins[move])
            assert (swapped.chips, swapped.rounds) == (game.chips, game.rounds)


@pytest.mark.parametrize("variant", TELLING)
def test_a_turn_is_enough_to_rebuild_the_round(variant):
    for game in islice(positions(variant, players=5, rounds=3), 0, None, 3):
        true, rebuilt = View(game._table.round, game.turn.seat), view_of(game.turn)
        for name in ("search:40", "strong", "random"):
            bot = built_in(name)
            assert bot.choose(rebuilt, Stream(7)) == bot.choose(true, Stream(7))


@pytest.mark.parametrize("name", BOTS)
def test_a_move_depends_on_the_view_and_the_seed_alone(name):
    variant, bot, differed = "mistigri+hocs", nj_spec.bot(name, seed=4), 0
    for at, game in enumerate(positions(variant, rounds=1)):
        if at % 6 == 0:
            [hands] = guessed_deals(game.turn, 1)
            differed += hands != [cards_in(hand.dealt) for hand in game._table.round.hands]
            twin = pickle.loads(pickle.dumps(bot))
            assert twin(retold(variant, game.turn, hands)) == bot(game.turn)
    assert differed > 3


def test_guesses_are_spread_evenly_over_the_deals_that_fit():
    variant = "dujardin+deal.cards={3: 2}+players=3"
    game = Game(variant, players=3, hands=["5C 7C", "2D 3D", "6D KD"])
    game.play("5C")
    game.play("6D")
    # Seat 1 has no six, and seat 2 no seven. The shares below are counted exactly.
    deals = list(guessed_deals(game.turn, 3000))
    ranks = [[{card[:-1] for card in hand if card != "6D"} for hand in deal] for deal in deals]
    assert not any("6" in deal[1] or "7" in deal[2] for deal in ranks)
    assert sum("6" in deal[2] for deal in ranks) / 3000 == pytest.approx(0.068, abs=0.02)
    assert sum("7" in deal[1] for deal in ranks) / 3000 == pytest.approx(0.13, abs=0.025)
    assert {card for deal in deals for card in deal[1]} == {
        card for card in PACK if card[0] != "6" and card not in ("5C", "7C")
    }


def test_a_sans_that_cannot_be_true_is_not_believed():
    variant = "dujardin+play.holding_back=allowed+deal.whole_pack=true"
    suits = [[card for card in PACK if card[-1] == suit] for suit in "CDHS"]
    game = Game(variant, players=4, hands=suits)
    for move in ("5C", "pass", "pass", "pass", "pass"):
        game.play(move)
    for hands in guessed_deals(game.turn, 3):
        assert sorted(sum(hands, ()), key=INDEX.get) == list(PACK)
        assert retold(variant, game.turn, hands) == game.turn


def test_search_counts_a_grand_opera_to_the_chip():
    variant = "dujardin+deal.cards={4: 4}+players=4+grand_opera.multiplier=10"
    turn = Game(variant, players=4, hands={0: "10D JH QH KC"}).turn
    assert nj_spec.bot("search")(turn) == "10D"
    gains = weigh(turn)
    assert next(iter(gains)) == "10D"
    assert gains["10D"] == 3 * 4 * 10 + 4 * 15


def test_search_plays_for_a_run_bonus_that_it_was_never_told_of():
    table = "dujardin+players=4+deal.cards={4: 3}+grand_opera.condition=none"
    for bonus, paid in (("", False), ("+play.run_bonus=10", True)):
        turn = Game(table + bonus + "+play.stops=[2C]", players=4, hands={0: "2C 3C 4C"}).turn
        gains = weigh(turn)
        assert (gains["2C"] >= 30) == paid


def test_a_sans_says_nothing_of_wild_cards():
    variant = "dujardin+deal.cards={3: 2}+players=3+deal.jokers=1"
    game = Game(variant, players=3, hands=["5C 7C", "JOKER1 3D", "6D KD"])
    for move in ("5C", "pass"):
        game.play(move)
    hands = [deal[1] for deal in guessed_deals(game.turn, 300)]
    assert any("JOKER1" in hand for hand in hands)
    assert not any(card[0] == "6" for hand in hands for card in hand)


@pytest.mark.parametrize(
    ("rule", "more"),
    [
        ("game.leftover=last-winner", 4 * 15 + 100),
        ("game.leftover=last-winner+game.rounds=2", 0),
        ("payments={B: {when: goes-out, from: kitty, chips: all}}", 100),
    ],
)
def test_search_counts_the_kitty_and_the_leftover(rule, more):
    table = (
        "dujardin+players=4+deal.cards={4: 1}+game.rounds=1+grand_opera.condition=none"
        "+scoring.held_penalty=none+payments={A: {when: says-sans, to: kitty, chips: 1}}"
    )
    usual, changed = (
        weigh(Game(variant, players=4, hands={0: "2C"}, pots={"kitty": 100}).turn)["2C"]
        for variant in (table, f"{table}+{rule}")
    )
    assert changed - usual == more


def test_search_wins_more_than_its_share():
    bots = ["search:1500", "lowest"]
    [table] = nj_spec.simulate("hocs+game.rounds=2", players=4, games=160, bots=bots).tables
    assert table.metrics["bot_1_game_win_rate"].low > 0.25


def test_chips_past_all_bounds_in_its_head_do_not_stop_it():
    game = Game("game.ruin=credit+game.rounds=1", players=4, chips=10**15 - 1)
    assert nj_spec.bot("search:500")(game.turn) in game.turn.moves


def test_a_bot_refuses_a_turn_that_is_not_its_own_or_was_made_up():
    game = Game("dujardin", players=4)
    with pytest.raises(nj_spec.IllegalMoveError, match="not the turn of seat 2"):
        nj_spec.bot("search")(game.view(2))
    with pytest.raises(ValueError, match="does not lead to it"):
        nj_spec.bot("search")(replace(game.turn, history=()))


@pytest.mark.parametrize("name", ["serch", "search:0", "search:", "search:many", None])
def test_an_unknown_bot_is_refused_at_once(name):
    with pytest.raises(nj_spec.InputError, match="search"):
        nj_spec.bot(name)
