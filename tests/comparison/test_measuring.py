import pytest

import nj_spec

from support import spaced


def measured(one, other, **options):
    options = {"games": 60, "bots": "lowest", **options}
    return nj_spec.diff(one, other, measure=True, **options)


@pytest.mark.parametrize("other", ["mistigri", "mistigri+deal.packet=3"])
@pytest.mark.parametrize("bot", ["random", "strong"])
def test_a_variant_against_itself_differs_by_exactly_zero(bot, other):
    [measurement] = measured("mistigri", other, games=10, bots=bot).measurements
    assert {effect.difference for effect in measurement.effects.values()} == {
        nj_spec.Estimate(0, 0, 0)
    }
    assert {effect.one == effect.other for effect in measurement.effects.values()} == {True}


def test_a_real_effect_is_found_and_no_other():
    comparison = measured("dujardin", "dujardin+value-scoring")
    effects = comparison.measurements[0].effects
    assert effects["rounds_per_game"].difference.high < 0
    assert not effects["grand_opera_rate"].detectable
    assert "no detectable effect" in spaced(nj_spec.render(comparison, details=True))


def test_seeing_no_difference_does_not_close_the_interval():
    [measurement] = measured("dujardin", "dujardin+opera-single-run", games=10).measurements
    gap = measurement.effects["grand_opera_rate"].difference
    assert gap.low < gap.value == 0 < gap.high


def test_rules_are_ranked_by_the_rounds_that_they_change_in_either_order():
    changed, reverse = (
        measured(*sides).measurements[0].changed_rounds
        for sides in (("dujardin", "classic"), ("classic", "dujardin"))
    )
    assert list(changed)[:2] == ["scoring.held_penalty", "claim.forgotten"]
    assert changed["deal.direction"] == nj_spec.Estimate(0, 0, 0)
    assert changed == reverse


# By the estimate, one round is over within 6 minutes, and two hardly ever are.
@pytest.mark.parametrize(("minutes", "pace"), [(10, 5), (6, None)])
def test_equal_limits_rank_alike(minutes, pace):
    by_rounds, by_time = (
        measured("dujardin", f"dujardin+{limit}", games=20, minutes_per_round=pace)
        .measurements[0]
        .changed_rounds
        for limit in ("game.rounds=2", f"game.minutes={minutes}")
    )
    assert by_rounds["game.rounds"] == by_time["game.minutes"]


def test_no_table_size_in_common():
    comparison = measured("players=3", "players=4-5")
    assert comparison.measurements[0].players is None
    assert "no table size in common" in spaced(nj_spec.render(comparison))


def test_unfinished_games_give_no_verdict_on_length():
    endless = "players=2+deal.cards={2: 2}+scoring.held_penalty=none+chips.start="
    [measurement] = measured(endless + "500000", endless + "900000", games=2).measurements
    assert measurement.unfinished == (2, 2)
    assert measurement.effects["rounds_per_game"].difference.open_ended


def test_one_game_is_enough_not_to_crash():
    assert "no detectable effect" in spaced(
        nj_spec.render(measured("dujardin", "classic", games=1))
    )
