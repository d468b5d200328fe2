import copy
import dataclasses
import json
import pickle
import warnings

import pytest

import nj_spec
from nj_spec import events
from nj_spec.cards import PACK


def played(game, moves):
    story = []
    while not game.over and len(story) < moves:
        story.append(game.play(game.turn.moves[-1], announced=len(story) % 3))
    return story, game.chips, game.pots


@pytest.mark.parametrize("moves", [0, 17, 70, 999])
@pytest.mark.parametrize(
    "duplicate",
    [nj_spec.Game.copy, copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))],
    ids=["method", "copy", "deepcopy", "pickle"],
)
def test_a_copy_goes_on_like_its_original_and_apart_from_it(duplicate, moves, tmp_path):
    game = nj_spec.Game("mistigri+game.rounds=3", players=4, seed=5)
    played(game, moves)
    twin = duplicate(game)
    assert played(twin, 999) == played(game, 999)
    twin.save(tmp_path / "twin.yaml")
    game.save(tmp_path / "game.yaml")
    assert (tmp_path / "twin.yaml").read_bytes() == (tmp_path / "game.yaml").read_bytes()


def test_saving_in_mid_round_says_what_is_left_out(tmp_path):
    game = nj_spec.Game("dujardin", players=4)
    while not game.rounds:
        game.play(game.turn.moves[0])
    with warnings.catch_warnings(action="error"):
        game.save(tmp_path / "game.yaml")
    game.play(game.turn.moves[0])
    with pytest.warns(UserWarning, match="round 2 is not saved"):
        game.save(tmp_path / "game.yaml")
    assert len(nj_spec.replay(tmp_path / "game.yaml").rounds) == 1


@pytest.mark.parametrize("players", ["4", "12", 4.0, True, [None]])
@pytest.mark.parametrize(
    "call",
    [
        nj_spec.Game,
        nj_spec.simulate,
        nj_spec.render,
        lambda variant, players: nj_spec.diff(variant, "hocs", measure=True, players=players),
    ],
    ids=["Game", "simulate", "render", "diff"],
)
def test_a_table_size_that_is_no_number_is_refused_in_words(call, players):
    with pytest.raises(nj_spec.InputError, match="a number of players"):
        call("dujardin", players=players)


SUITS = [[card for card in PACK if card[-1] == suit and card[0] != "K"] for suit in "CDHS"]


def test_a_chosen_position_is_played_saved_and_pickled(tmp_path):
    chosen = {"dealer": 1, "chips": [100, 90, 80, 70], "pots": {"dame de pique": 6}}
    hands = [" ".join(SUITS[0]), set(SUITS[1]), tuple(SUITS[2]), SUITS[3]]
    game = nj_spec.Game("dujardin+game.rounds=2", players=4, hands=hands, **chosen)
    assert [list(game.view(seat).hand) for seat in range(4)] == SUITS
    assert (game.turn.seat, game.turn.dealer, game.turn.round) == (2, 1, 1)
    assert (game.chips, game.pots["QS"]) == ((85, 75, 65, 55), 18)
    played(game, 5)
    assert played(pickle.loads(pickle.dumps(game)), 999) == played(game, 999)
    game.save(tmp_path / "game.yaml")
    assert tuple(nj_spec.replay(tmp_path / "game.yaml").rounds[-1].chips.values()) == game.chips


@pytest.mark.parametrize("hands", [{1: SUITS[1]}, [None, SUITS[1], None, None]])
def test_hands_that_are_not_chosen_are_dealt_by_the_seed(hands):
    games = [nj_spec.Game("dujardin", players=4, hands=hands, seed=seed) for seed in (1, 1, 2)]
    assert all(list(game.view(1).hand) == SUITS[1] for game in games)
    assert games[0].turn.hand == games[1].turn.hand != games[2].turn.hand
    assert len({card for seat in range(4) for card in games[0].view(seat).hand}) == 48


@pytest.mark.parametrize(
    ("chosen", "told"),
    [
        ({"hands": SUITS[:3]}, "each of the 4 seats"),
        ({"hands": "AC 2C"}, "each of the 4 seats"),
        ({"hands": {0: "AC 2C"}}, "seat 0 has 2.cards"),
        ({"hands": {0: ""}}, "seat 0 has"),
        ({"hands": [SUITS[0]] * 4}, "twice"),
        ({"hands": {0: "AC 14Z"}}, "14Z"),
        ({"hands": {4: SUITS[0]}}, "from 0 to 3"),
        ({"dealer": -1}, "from 0 to 3"),
        ({"dealer": "Anne"}, "from 0 to 3"),
        ({"chips": [60, 60, 60, -1]}, "-1"),
        ({"chips": {0: 1.5}}, "1.5"),
        ({"pots": {"2C": 3}}, "box"),
        ({"pots": {"7D": -3}}, "-3"),
        ({"pots": [1, 2]}, "pots"),
    ],
)
def test_an_impossible_position_is_refused_in_words(chosen, told):
    with pytest.raises(nj_spec.InputError, match=told):
        nj_spec.Game("dujardin", players=4, **chosen)


def test_only_the_seat_to_play_has_moves_and_a_turn_never_changes():
    game = nj_spec.Game("mistigri+game.rounds=2", players=4)
    kept, spelt_out = [], []
    while not game.over:
        views = [game.view(seat) for seat in range(4)]
        assert [view for view in views if view.moves] == [game.turn]
        kept.append(game.turn)
        spelt_out.append(vars(game.turn))
        game.play(game.turn.moves[-1])
    assert [vars(turn) for turn in kept] == spelt_out
    last = game.view(2)
    assert (last.moves, last.round, last.history) == ((), game.rounds, game.histories[-1])


def test_a_turn_is_a_plain_frozen_value():
    turn = nj_spec.Game("dujardin", players=4).turn
    assert pickle.loads(pickle.dumps(turn)) == copy.deepcopy(turn) == nj_spec.Turn(**vars(turn))
    assert dataclasses.replace(turn, seat=3).hand == turn.hand
    assert b"Sight" not in pickle.dumps(turn)
    with pytest.raises(dataclasses.FrozenInstanceError):
        turn.hand = ()
    first_fields = list(vars(turn).values())[:11]
    assert nj_spec.Turn(*first_fields).history == ()


def test_holding_back_looks_like_any_other_sans():
    variant = "dujardin+play.holding_back=allowed+players=3+deal.cards={3: 2}"
    honest = nj_spec.Game(variant, players=3, hands=["5C 9C", "2D 3D", "6H KH"])
    sly = nj_spec.Game(variant, players=3, hands=["5C 9C", "6D 3D", "6H KH"])
    honest.play("5C")
    sly.play("5C")
    assert sly.play("pass") == (events.Passed(1),)
    assert (sly.view(0), sly.view(2)) == (honest.view(0), honest.view(2))
    assert sly.turn.history[-3:] == (
        events.Laid(0, "5C", leads=True, announced=True),
        events.Sans(0, 5, None),
        events.Sans(1, 5, None),
    )


def test_a_sans_names_the_suit_where_suits_are_followed():
    game = nj_spec.Game("same-suit", players=4, hands=SUITS)
    game.play("QC")
    assert [event for event in game.turn.history if isinstance(event, events.Sans)] == [
        events.Sans(seat, 12, "C") for seat in range(4)
    ]


def test_a_bot_in_a_simulation_gets_the_turns_of_a_game():
    variant, turns = "mistigri+run-bonus+game.rounds=3", []

    def bot(turn):
        turns.append(turn)
        return turn.moves[-1]

    nj_spec.simulate(variant, players=4, games=1, bots=bot, forget=0)
    game = nj_spec.Game(variant, players=4)
    for turn in turns:
        assert turn == game.turn
        game.play(turn.moves[-1])
    assert game.over


def test_replay_gives_the_events_on_request(cli):
    game = nj_spec.Game("dujardin+players=3+deal.cards={3: 1}", players=3, hands=["7D", "QS", "2C"])
    game.play("7D")
    game.save("game.yaml")
    [plain] = json.loads(cli("replay", "game.yaml", "--json").out)["rounds"]
    [full] = json.loads(cli("replay", "game.yaml", "--json", "--events").out)["rounds"]
    told = full.pop("events")
    assert full == plain
    anne, bruno, _ = plain["chips"]
    assert told[15:20] == [
        {"event": "laid", "player": anne, "card": "7D", "leads": True, "announced": True},
        {"event": "took", "player": anne, "box": "7D", "amount": 15, "swept": False},
        {"event": "won", "player": anne, "grand_opera": True},
        {"event": "paid", "player": bruno, "to": anne, "amount": 1, "due": 1, "debt": "hand"},
        {"event": "paid", "player": bruno, "box": "QS", "amount": 9, "due": 9, "debt": "held"},
    ]


def test_a_game_with_a_joker_and_a_kitty_starts_anywhere_and_survives_a_pickle():
    variant = (
        "dujardin+players=3+deal.cards={3: 2}+deal.jokers=1+game.rounds=1+game.leftover=shared"
        "+grand_opera.condition=none+payments={Le sou: {when: passes, to: kitty, chips: 1}}"
    )
    hands = ["5C 9C", "JOKER1 7C", "2D 3D"]
    game = nj_spec.Game(variant, players=3, hands=hands, pots={"kitty": 10})
    game.play("5C")
    assert (game.turn.moves, game.turn.pots["kitty"], game.leftover) == (("JOKER1", "pass"), 11, {})
    for each in (pickle.loads(pickle.dumps(game)), game.copy(), game):
        each.play("JOKER1")
        each.play("7C")
        assert each.leftover == dict.fromkeys(range(3), (3 * 15 + 11) // 3)
        assert each.winners == (1,)


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_a_game_and_its_turn_pickle_under_every_protocol(protocol):
    game = nj_spec.Game("dujardin", players=4)
    game.play(game.turn.moves[0])
    twin, turn = pickle.loads(pickle.dumps((game, game.turn), protocol))
    assert twin.turn == turn == game.turn
    with pytest.raises(dataclasses.FrozenInstanceError):
        turn.moves = ()
