"""What holds under any valid rules."""

from random import Random

from hypothesis import given, strategies as st

import nj_spec
from nj_spec.files.records.writer import record_yaml
from nj_spec.simulation.experiment import Conditions, Experiment
from nj_spec.simulation.records import record_game

from support import valid_rules, variant_of


@given(valid_rules(), st.integers(0, 999))
def test_rounds_end_and_nothing_is_lost(rules, seed):
    size, luck = rules.players[-1], Random(seed)
    game = nj_spec.Game(variant_of(rules), players=size, seed=seed)
    moves = rounds = 0
    while not game.over:
        turn = game.turn
        playing = len(turn.hand_sizes)
        assert sum(turn.chips) + sum(turn.pots.values()) == size * rules.chips_for(size)
        assert min(turn.chips) >= 0 or rules.game_ruin == "credit"
        assert len(turn.laid) + sum(turn.hand_sizes.values()) == sum(rules.hands(playing))
        assert not set(turn.hand) & set(turn.laid)
        assert set(turn.moves) - {"pass"} <= set(turn.hand)
        moves = moves + 1 if game.rounds == rounds else 1
        rounds = game.rounds
        assert moves <= 52 * 52
        game.play(luck.choice(turn.moves), announced=luck.random() < 0.7)
    assert sum(game.chips) + sum(game.pots.values()) == size * rules.chips_for(size)
    assert game.winners


@given(rules=valid_rules(), bot=st.sampled_from(["random", "lowest", "strong"]))
def test_a_recorded_game_replays_to_the_same_result(tmp_path_factory, rules, bot):
    experiment = Experiment(rules, rules.players[0], Conditions(bots=(bot,), forget=0.3))
    autoplay = experiment.autoplay()
    autoplay.start(0)
    chips = []
    while autoplay.running():
        autoplay.play_round()
        chips.append(autoplay.ledger.chips())

    path = tmp_path_factory.getbasetemp() / "game.yaml"
    path.write_text(record_yaml(record_game(variant_of(rules), experiment)), encoding="utf-8")
    replay = nj_spec.replay(path)
    assert replay.record.variant.rules == rules
    assert [tuple(round_.chips.values()) for round_ in replay.rounds] == chips
    assert replay.over
