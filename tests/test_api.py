import inspect

import pytest

import nj_spec


def test_every_public_name_exists_and_is_documented():
    for name in nj_spec.__all__:
        assert inspect.getdoc(getattr(nj_spec, name))
    with pytest.raises(AttributeError):
        nj_spec.resolving  # noqa: B018


def test_stepping_through_a_game_meets_the_deals_of_a_simulation(tmp_path):
    game = nj_spec.Game("dujardin", players=4, seed=3)
    first = game.turn
    assert (first.seat, first.leads, first.last_card, len(first.hand)) == (0, True, None, 12)
    events = []
    while not game.over:
        turn = game.turn
        events += game.play(turn.moves[0])
    game.save(tmp_path / "game.yaml")
    replay = nj_spec.replay(tmp_path / "game.yaml")
    assert tuple(replay.rounds[-1].chips.values()) == game.chips
    assert sum(isinstance(event, nj_spec.events.Won) for event in events) == game.rounds

    simulation = nj_spec.simulate(
        "dujardin", players=4, seed=3, games=1, bots=lambda t: t.moves[0], forget=0
    )
    assert simulation.tables[0].rounds == game.rounds
    assert simulation.tables[0].cards_laid == sum(
        isinstance(e, nj_spec.events.Laid) for e in events
    )
    with pytest.raises(nj_spec.IllegalMoveError, match="over"):
        game.play("7D")


def test_an_illegal_move_changes_nothing():
    game = nj_spec.Game("dujardin", players=4)
    before = game.turn
    with pytest.raises(nj_spec.IllegalMoveError):
        game.play("pass")
    assert game.turn == before


def test_a_variant_put_together_by_hand_is_checked_too():
    variant = nj_spec.Variant(nj_spec.Text.of("Two"), nj_spec.Rules(players=(2,)))
    assert [problem.code for problem in nj_spec.validate(variant)] == ["no-deal-row"]
    with pytest.raises(nj_spec.InputError, match="how many cards"):
        nj_spec.render(variant)


@pytest.mark.parametrize("option", ["lang", "format", "paper", "parts"])
def test_a_wrong_argument_names_those_that_work(option):
    with pytest.raises(ValueError, match="use '"):
        nj_spec.render("dujardin", **{option: "x"})
