"""The skill ladder. benchmarks/skill.py measures it at full size."""

import json
from statistics import mean, stdev

import pytest

import nj_spec
from nj_spec.simulation.experiment import Conditions, Experiment
from nj_spec.simulation.ladder import Match

from support import LANGUAGES, spaced

NO_CHOICE = "deal.cards={3: 1, 4: 1, 5: 1}+players=3-5+game.rounds=2"
FEW_CHOICES = "deal.cards={3: 2}+players=3+game.rounds=1"


def rung(variant, bot, among, deals, seed=1):
    match = Match.between(bot, among, Experiment(nj_spec.load(variant).rules, 4, Conditions(seed)))
    return match.rung(match.play(0, deals), deals)


@pytest.mark.parametrize("variant", ["dujardin", "last-standing+deal.next_dealer=lot"])
def test_turning_the_seats_takes_the_luck_of_the_cards_out(variant):
    found = rung(variant, "lowest", "lowest", 5)
    assert (found.game_win_rate.value, found.chips_per_round.value) == (0.25, 0)
    assert found.gain.low < found.gain.value == 0 < found.gain.high


def test_a_rung_is_what_the_bot_won_from_each_seat():
    def highest(turn):
        return turn.moves[-1]

    def lowest(turn):
        return turn.moves[0]

    variant = nj_spec.load("game.rounds=3")
    match = Match(Experiment(variant.rules, 4, Conditions(7, (highest, lowest), forget=0)))
    wins = lead = rounds = 0
    for seat in range(4):
        game = nj_spec.Game(variant, players=4, seed=7)
        while not game.over:
            game.play((highest if game.turn.seat == seat else lowest)(game.turn))
        wins += (seat in game.winners) / len(game.winners)
        lead += game.chips[seat] - (sum(game.chips) - game.chips[seat]) / 3
        rounds += game.rounds
    found = match.rung(match.play(0, 1), 1)
    assert lead != 0
    assert found.game_win_rate.value == wins / 4
    assert found.chips_per_round.value == pytest.approx(lead / rounds)


def test_it_tells_real_choices_from_none():
    real, none = (rung(v, "strong", "random", 40) for v in ("game.rounds=3", NO_CHOICE))
    assert real.gain.low > none.gain.high > none.gain.value == 0
    assert real.chips_per_round.low > none.chips_per_round.high


def test_the_intervals_cover_the_long_run():
    variant = "deal.cards={4: 5}+game.rounds=1"
    found = [rung(variant, "lowest", "random", 20, seed) for seed in range(100)]
    for figures in ([each.gain for each in found], [each.chips_per_round for each in found]):
        long_run = mean(each.value for each in figures)
        # 95% of 100, less two and a half standard deviations.
        assert sum(not each.excludes(long_run) for each in figures) >= 90
        spread = stdev(each.value for each in figures)
        assert mean(each.high - each.low for each in figures) < 1.5 * 4 * spread


def test_chips_that_can_double_for_ever_are_open_ended():
    found = rung("game.ruin=credit+game.rounds=2", "strong", "lowest", 3)
    assert found.chips_per_round.open_ended
    assert not found.gain.open_ended


def test_each_bot_meets_the_one_below_with_search_at_rising_budgets(cli):
    printed = cli("run", FEW_CHOICES, "--skill", "--games", 2, "--json").out
    [table] = json.loads(printed, parse_constant=pytest.fail)["tables"]
    rungs, overall = table["ladder"]["rungs"], table["ladder"]["overall"]
    bots = [rungs[0]["among"], *(each["bot"] for each in rungs)]
    assert [each["among"] for each in rungs] == bots[:-1]
    assert bots[:3] == ["random", "lowest", "strong"]
    budgets = [int(name.removeprefix("search:")) for name in bots[3:]]
    assert budgets[0] < budgets[1] < budgets[2]
    assert (overall["bot"], overall["among"]) == (bots[-1], "lowest")


@pytest.mark.parametrize(("players", "climbed"), [((), [4]), ((3, 5), [3, 5])])
def test_the_sizes_named_get_a_ladder_or_else_the_usual_one(players, climbed):
    seen = []
    simulation = nj_spec.simulate(
        NO_CHOICE, players=players, games=12, skill=True, progress=lambda *told: seen.append(told)
    )
    assert [table.players for table in simulation.tables if table.ladder] == climbed
    games = 6 * 3 * climbed[-1]  # six matches, of three deals from each seat
    assert seen[-1] == (games, games)


def test_the_report_speaks_of_skill_only_with_a_ladder():
    plain, skilled = (nj_spec.simulate(NO_CHOICE, games=8, skill=asked) for asked in (False, True))
    assert "skill_game_win_rate" in plain.as_json()["tables"][0]["metrics"]
    assert "skill" not in nj_spec.render(plain).lower()
    assert "Thinking has no detectable effect" in spaced(nj_spec.render(skilled))
    for lang in LANGUAGES:
        assert "search:4000" in nj_spec.render(skilled, lang=lang, format="html")
