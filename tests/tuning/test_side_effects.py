import pytest

import nj_spec
from nj_spec.tuning import tuner

from support import spaced

START = {"deal.cards": {3: 3}, "chips.start": 90, "game.rounds": 6}
OPTIONS = {"players": 3, "bots": "lowest", "games": 150, "budget": 10_000}


def test_a_large_side_effect_is_named_beside_where_the_game_started():
    tuning = nj_spec.tune(START, "operas=..0", "grand_opera.condition=none,alone", **OPTIONS)
    assert tuning.before == nj_spec.simulate(START, players=3, bots="lowest", games=150).tables
    best = tuning.as_json()["candidates"][0]
    assert not any("opera" in effect["metric"] for effect in best["side_effects"])

    tuning = nj_spec.tune(START, "length=..5", "game.rounds=1", **OPTIONS)
    effects = {each.metric: each for each in tuning.candidates[0].side_effects}
    assert effects["lead_changes"].after.value == 0 < effects["lead_changes"].before.low
    assert effects.keys().isdisjoint(["rounds_per_game", "minutes_per_game", "opener_edge"])
    text = spaced(nj_spec.render(tuning, format="md"))
    before = tuning.before[0].metrics["minutes_per_game"].value
    assert all(
        words in text for words in ("Changes of leader", "large side effect", f"| {before:.1f}")
    )


@pytest.mark.parametrize("order", [1, -1])
def test_of_two_that_meet_the_goal_the_less_disturbing_comes_first(monkeypatch, order):
    run = tuner.Search.run
    monkeypatch.setattr(tuner.Search, "run", lambda search: run(search)[::order])
    vary = ["game.rounds=1", "game.deals_each=1"]
    tuning = nj_spec.tune(START, "rounds=..3.5", vary, **OPTIONS)
    gentle, harsh = tuning.candidates
    assert (gentle.changes, harsh.changes) == ({"game.deals_each": 1}, {"game.rounds": 1})
    assert (harsh.meets, gentle.disturbance < harsh.disturbance) == (True, True)


def test_a_variant_that_needs_nothing_has_no_side_effect():
    [best] = nj_spec.tune(START, "rounds=..7", **OPTIONS).candidates
    assert (best.changes, best.side_effects, best.disturbance) == ({}, (), 0)
