from random import Random

import pytest

import nj_spec
from nj_spec.bots.roster import BOTS, built_in
from nj_spec.cards import INDEX, PACK, cards_in, mask_of
from nj_spec.engine.chance import Pack, Stream
from nj_spec.engine.ledger import Ledger
from nj_spec.engine.round import Round
from nj_spec.engine.ruleset import Ruleset
from nj_spec.engine.view import View

from support import dealt


def choice(bot, variant, *hands):
    return "".join(cards_in(BOTS[bot]().choose(View(dealt(variant, *hands), 0), Stream(1))))


def test_lowest_lays_its_lowest_rank_and_a_board_card_first():
    assert choice("lowest", "dujardin", "7C 7D KH", "2C 2D 2H", "3C 3D 3H") == "7D"
    assert choice("lowest", "dujardin", "6S 7D KH", "2C 2D 2H", "3C 3D 3H") == "6S"


def test_strong_secures_a_pot_that_lowest_would_risk():
    hands = ("2S 7D 9H", "AC AD AH", "KC KD KS")
    assert (choice("strong", "dujardin", *hands), choice("lowest", "dujardin", *hands)) == (
        "7D",
        "2S",
    )


@pytest.mark.parametrize(
    "variant", ["mistigri", "hocs+same-suit+run-bonus", "skip-rank+round-the-corner"]
)
@pytest.mark.parametrize("bot", BOTS)
def test_no_bot_sees_the_hidden_cards(bot, variant):
    round_, pack, luck = Round(Ledger(Ruleset(nj_spec.load(variant).rules), 4)), Pack(52), Random(1)
    player = built_in(bot.replace("search", "search:200"))
    pack.shuffle(7)
    round_.deal_from(pack)
    while not round_.over:
        seat, other = round_.turn.seat, round_.copy()
        hidden = list(cards_in(View(round_, seat).unseen()))
        luck.shuffle(hidden)
        for hand in other.hands:
            if hand.seat != seat:
                other.suppose(hand.seat, mask_of(hidden.pop() for _ in cards_in(hand.cards)))
        move = player.choose(View(round_, seat), Stream(3))
        assert player.choose(View(other, seat), Stream(3)) == move
        round_.play(move, True)


@pytest.mark.parametrize(
    ("bot", "holds_back"), [("strong", True), ("random", True), ("lowest", False)]
)
def test_who_holds_back_where_it_is_allowed(bot, holds_back):
    [table] = nj_spec.simulate("mistigri", players=4, games=5, bots=bot).tables
    assert (table.metrics["pass_rate"].value > 0) == holds_back


def test_strong_beats_lowest_and_skill_beats_luck():
    [table] = nj_spec.simulate("same-suit", players=4, games=300, bots=["strong", "lowest"]).tables
    assert (
        table.metrics["bot_1_game_win_rate"].low > 0.25 > table.metrics["bot_2_game_win_rate"].high
    )
    assert table.metrics["skill_game_win_rate"].low > 0.25


def test_a_users_bot_moves_round_the_table():
    seats = []

    def mine(turn):
        seats.append(turn.seat)
        return turn.moves[-1]

    simulation = nj_spec.simulate("dujardin", players=4, games=4, bots=[mine, "lowest"])
    assert set(seats) == {0, 1, 2, 3}
    assert simulation.as_json()["bots"] == ["mine", "lowest"]


def test_a_users_copy_of_lowest_plays_the_same_games():
    def mine(turn):
        return min(turn.moves, key=lambda card: (PACK.index(card) // 4, card not in turn.pots))

    ours, theirs = (
        nj_spec.simulate("dujardin", players=5, games=10, bots=b) for b in (mine, "lowest")
    )
    assert ours.tables == theirs.tables


def test_a_users_illegal_move_is_refused():
    with pytest.raises(nj_spec.IllegalMoveError, match="'pass' is not a legal move"):
        nj_spec.simulate("dujardin", players=4, games=1, bots=lambda turn: "pass")


JOKER = "dujardin+deal.jokers=1"


def asked(bot, hand, lead, variant=JOKER):
    """The move of the second seat, once the first has led."""
    round_ = dealt(variant, f"{lead} AC AD AH AS", hand, "2D 2H 2S 3H 3S")
    round_.apply(INDEX[lead])
    return "".join(cards_in(BOTS[bot]().choose(View(round_, 1), Stream(1)))) or "pass"


@pytest.mark.parametrize("bot", ["lowest", "strong"])
def test_a_wild_card_is_not_spent_while_the_card_itself_is_held(bot):
    assert asked(bot, "JOKER1 9C 4D", "8C") == "9C"
    assert asked(bot, "2C 9C 4D", "8C", "dujardin+play.wild=[2C]") == "9C"


def test_lowest_never_keeps_a_wild_card():
    assert asked("lowest", "JOKER1 3C 5D", "8C") == "JOKER1"


@pytest.mark.parametrize(
    ("hand", "lead", "move"),
    [
        ("JOKER1 3C 5D", "8C", "pass"),
        ("JOKER1 3C 10C", "8C", "pass"),
        ("JOKER1 10C JD", "8C", "JOKER1"),
        ("JOKER1 3C 5D", "QC", "JOKER1"),
        ("JOKER1 3C QD KD", "10C", "JOKER1"),
    ],
)
def test_strong_keeps_a_joker_until_it_wins_the_lead_or_the_round(hand, lead, move):
    assert asked("strong", hand, lead) == move


def test_strong_does_not_lead_a_wild_card():
    others = ("AC AD AH", "KC KD KS")
    assert choice("strong", "dujardin+play.wild=[2C]", "2C 3C 9H", *others) != "2C"
    assert choice("strong", JOKER, "JOKER1 3C 9H", *others) != "JOKER1"


def test_strong_gains_from_wild_cards():
    variant = "dujardin+game.rounds=1+play.wild=[2C, 2D, 2H, 2S, KC, KD, KH, KS]"
    [table] = nj_spec.simulate(variant, players=4, games=600, bots=["strong", "lowest"]).tables
    assert table.metrics["bot_1_game_win_rate"].low > 0.25
