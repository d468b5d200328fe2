"""A round is a value that can be copied, and each seat knows what was said."""

from random import Random

from hypothesis import given, strategies as st

from nj_spec.cards import INDEX, cards_in, mask_of
from nj_spec.engine.chance import Pack
from nj_spec.engine.chronicle import Chronicle
from nj_spec.engine.dealing import deal_at_random
from nj_spec.engine.ledger import Ledger
from nj_spec.engine.round import PASS, Round
from nj_spec.engine.ruleset import Ruleset
from nj_spec.engine.view import View
from nj_spec.game.moves import engine_move
from nj_spec.game.turn import legal_moves

from support import dealt, valid_rules

SIXES = mask_of(["6C", "6D", "6H", "6S"])


def play_on(round_, seed, most_moves):
    """Returns all that happened, and all that each seat knew on the way."""
    luck, chronicle = Random(seed), Chronicle()
    round_.ledger.tell(chronicle)
    story = []
    for _ in range(most_moves):
        if round_.over and round_.ledger.over:
            break
        if round_.over:
            deal_at_random(round_, Pack(len(round_.ruleset.rules.pack)), luck.getrandbits(60))
        round_.play(engine_move(round_, luck.choice(legal_moves(round_))), luck.random() < 0.7)
        story.append([(hand.cards, hand.denied) for hand in round_.hands])
    return [*story, chronicle.events, round_.ledger.chips(), round_.ledger.leaders()]


@given(valid_rules(), st.integers(0, 90), st.integers(0, 999))
def test_a_copy_goes_on_like_its_original_and_apart_from_it(rules, moves, seed):
    round_ = Round(Ledger(Ruleset(rules), rules.players[-1]))
    play_on(round_, seed, moves)
    copy = round_.copy()
    assert play_on(copy, seed + 1, 80) == play_on(round_, seed + 1, 80)


def test_every_sans_is_heard_and_holding_back_sounds_the_same():
    round_ = dealt("mistigri", "5C 2C", "6H 2H", "9S 2S", "6S 2D")
    round_.apply(INDEX["5C"])
    round_.apply(PASS)
    view = View(round_, 2)
    assert [view.denied(seat) for seat in range(4)] == [SIXES, SIXES, SIXES, 0]
    assert (view.legal(), view.may_pass(), cards_in(view.hand())) == (0, False, ("2S", "9S"))
    assert cards_in(View(round_, 3).legal()) == ("6S",)


def test_hands_may_be_unequal():
    round_ = dealt("dujardin", "5C 6C", "2H 3H 4H", "9S")
    round_.apply(INDEX["5C"])
    round_.apply(INDEX["6C"])
    assert (round_.over, round_.grand_opera) == (True, True)
