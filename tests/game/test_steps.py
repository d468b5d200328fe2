import pytest

import nj_spec
from nj_spec.files.records.reader import read_record
from nj_spec.files.records.writer import record_yaml

from support import spaced

THREE = ["Anne", "Bruno", "Chloé"]
FOUR = [*THREE, "David"]


def won(winner, players=THREE):
    return {"winner": winner, "left": {name: 1 for name in players if name != winner}}


def record(*rounds, variant="chips.start=100", players=THREE, **more):
    return {"variant": variant, "players": players, "rounds": list(rounds), **more}


def replay(*rounds, **more):
    return nj_spec.replay(record(*rounds, **more))


def test_a_newcomer_sits_where_told_and_deals_in_turn():
    game = replay(won("Anne"), won("Anne"), {"join": "David", "after": "Anne"}, won("Anne", FOUR))
    assert [round_.dealer for round_ in game.rounds] == ["Chloé", "Anne", "David"]
    assert list(game.rounds[1].chips) == THREE
    assert list(game.rounds[2].chips) == ["Anne", "David", "Bruno", "Chloé"]
    assert game.rounds[2].chips["David"] == 100 - 15 - 1


def test_the_deal_skips_someone_who_left_and_they_come_back_with_their_chips():
    rounds = won("Anne", FOUR), {"leave": "Anne"}, won("Bruno", FOUR[1:]), {"join": "Anne"}
    game = replay(*rounds, won("Bruno", FOUR), players=FOUR)
    assert [round_.dealer for round_ in game.rounds] == ["David", "Bruno", "Chloé"]
    assert [round_.chips["Anne"] for round_ in game.rounds] == [88, 88, 72]


def test_a_round_with_moves_can_follow_a_step():
    hands = {"Anne": "2C", "David": "3C", "Bruno": "9S", "Chloé": "8S"}
    steps = {"join": "David", "after": "Anne"}, {"hands": hands, "moves": "2C"}
    assert replay(*steps, variant="deal.cards={4: 1}").rounds[0].chips["David"] == 44


def test_limits_count_those_who_started():
    game = replay({"join": "David"}, *[won("Anne", FOUR)] * 3, variant="game.deals_each=1")
    assert (game.over, game.winners) == (True, ("Anne",))


@pytest.mark.parametrize("ruin", ["ends-game", "eliminates"])
def test_a_rebuy_lifts_a_ruin_and_does_not_buy_the_win(ruin):
    table = {"variant": f"game.ruin={ruin}", "chips": {"Bruno": 20}}
    assert replay(won("Anne"), **table).over
    rounds = won("Anne"), {"rebuy": "Bruno", "chips": 500}, won("Anne")
    assert not replay(*rounds, **table).over
    game = replay(*rounds, **table, ended=True)
    assert (game.rounds[-1].chips["Bruno"], game.winners) == (488, ("Anne",))
    assert game.as_json()["borrowed"] == {"Bruno": 500}
    assert "deducted to find the winner: Bruno 500" in spaced(nj_spec.render(game))


def test_the_others_play_on_if_the_ruined_player_leaves():
    table = {"players": FOUR, "chips": {"David": 20}}
    assert not replay(won("Anne", FOUR), {"leave": "David"}, won("Anne"), **table).over


def test_too_few_players_end_the_game_and_the_last_rounds_players_can_win():
    game = replay(won("Anne"), {"leave": "Anne"})
    assert (game.over, game.winners) == (True, ("Anne",))


def test_forfeits_move_chips_within_the_game():
    steps = [
        {"forfeit": "Anne", "chips": 5, "box": "7D"},
        {"forfeit": "Bruno", "chips": 60, "to": ["Anne", "Chloé"]},
    ]
    first, second = replay(*steps).as_json()["steps"]
    assert (first["step"], first["after_round"], first["pots"]["7D"]) == ("forfeit", 0, 5)
    assert second["chips"] == {"Anne": 155, "Bruno": 0, "Chloé": 140}


def test_steps_are_written_as_they_were_read(write):
    steps = [
        {"join": "no: <b>", "after": "Anne", "chips": 20},
        {"join": "Emma", "after": "Anne"},
        {"join": "Félix"},
        {"leave": "Emma"},
        {"join": "Emma"},
        {"rebuy": "Anne", "chips": 3},
        {"forfeit": "Anne", "chips": 1, "to": ["Emma", "no: <b>"]},
        {"forfeit": "Anne", "chips": 1, "box": "JC"},
    ]
    read = read_record(record(*steps))
    again = read_record(write(record_yaml(read)))
    assert read.players == ("Anne", "Emma", "no: <b>", "Bruno", "Chloé", "Félix")
    assert (again.players, again.steps, again.dealer) == (read.players, read.steps, read.dealer)


@pytest.mark.parametrize(
    ("rounds", "more", "code"),
    [
        ([{"join": "anne"}], {}, "already-seated"),
        ([{"leave": "Anne"}, {"join": "Anne", "after": "Bruno"}], {}, "seat-is-kept"),
        ([{"join": "David", "after": "Zoé"}], {}, "unknown-player"),
        ([{"join": "David", "chips": 14}], {}, "too-few-chips"),
        ([{"join": f"J{n}"} for n in range(6)], {}, "table-full"),
        ([{"join": f"J{n}"} for n in range(38)], {}, "too-many-people"),
        ([{"join": "David"}], {"dealer": "David"}, "not-seated"),
        ([won("Anne", FOUR), {"join": "David"}], {}, "not-in-round"),
        ([{"leave": "Anne"}, {"rebuy": "Anne", "chips": 5}], {}, "not-seated"),
        ([{"leave": "Anne"}, won("Bruno", THREE[1:])], {}, "round-after-end"),
        ([won("Anne"), {"rebuy": "Bruno", "chips": 10}], {"chips": {"Bruno": 20}}, "too-few-chips"),
        ([{"rebuy": "Anne"}], {}, "missing-key"),
        ([{"rebuy": "Anne", "chips": 0}], {}, "bad-count"),
        ([{"rebuy": "Anne", "chips": 10**15}], {}, "amount-too-large"),
        ([{"forfeit": "Anne", "chips": 1}], {}, "forfeit-to-whom"),
        ([{"forfeit": "Anne", "chips": 1, "to": "Anne"}], {}, "forfeit-to-self"),
        ([{"forfeit": "Anne", "chips": 1, "box": "AS"}], {}, "no-such-box"),
        ([won("Anne"), {"leave": "Anne"}], {"variant": "game.rounds=1"}, "step-after-end"),
    ],
)
def test_a_step_that_cannot_be_taken_is_refused(rounds, more, code):
    with pytest.raises(nj_spec.InputError) as error:
        replay(*rounds, **more)
    problem = error.value.problems[0]
    assert problem.code == code
    assert problem.message("fr") != problem.message("en")
