import copy
import pickle
import warnings

import pytest

import nj_spec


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
