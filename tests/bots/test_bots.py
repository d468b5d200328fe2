from random import Random

import pytest

import nj_spec
from nj_spec.bots.roster import BOTS, built_in
from nj_spec.cards import PACK, cards_in, mask_of
from nj_spec.engine.chance import Pack, Stream
from nj_spec.engine.ledger import Ledger
from nj_spec.engine.round import Round
from nj_spec.engine.ruleset import Ruleset
from nj_spec.engine.view import View

from support import dealt


def choice(bot, variant, *hands):
    return PACK[BOTS[bot]().choose(View(dealt(variant, *hands), 0), Stream(1))]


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
        round_.apply(move)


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
