"""Lengths in minutes, and the chips that give them."""

import json
from math import ceil
from statistics import mean

import pytest

import nj_spec
from nj_spec.game.replay import replay_of
from nj_spec.simulation.advice import _centred, _Split
from nj_spec.simulation.experiment import Conditions, Experiment
from nj_spec.simulation.records import record_game

from support import LANGUAGES, spaced

QUICK = "deal.cards={3: 4, 4: 4, 5: 3}+players=3-5"


pytestmark = pytest.mark.usefixtures("rough_advice")


def simulate(variant, players=4, **options):
    return nj_spec.simulate(variant, players=players, **{"games": 20, "bots": "lowest", **options})


def table(*arguments, **options):
    return simulate(*arguments, **options).tables[0]


def seconds_of_rounds(name, games):
    """By the assumption that the report states, from the records of the same games."""
    variant = nj_spec.load(name)
    experiment = Experiment(variant.rules, 4, Conditions(bots=("lowest",)))
    for number in range(games):
        record = record_game(variant, experiment, number)
        yield [
            30 + 15 * len(dealt.hands) + 5 * sum(type(e) is nj_spec.events.Laid for e in r.events)
            for dealt, r in zip(record.rounds, replay_of(record).rounds, strict=True)
        ]


def test_minutes_come_from_the_cards_laid_and_the_players_still_in():
    games = list(seconds_of_rounds("last-standing+chips.start=40", 11))
    minutes = sorted(sum(rounds) / 60 for rounds in games)
    metrics = table("last-standing+chips.start=40", games=11).metrics
    assert metrics["minutes_per_game"].value == pytest.approx(mean(minutes))
    assert metrics["median_minutes"].value == ceil(minutes[5])
    assert metrics["p90_minutes"].value == ceil(minutes[9])
    assert metrics["minutes_per_round"].value == pytest.approx(sum(minutes) / sum(map(len, games)))


def test_the_game_ends_with_the_round_in_which_time_runs_out():
    games = list(seconds_of_rounds("game.ruin=credit+game.minutes=14", 12))
    assert all(sum(rounds[:-1]) < 14 * 60 <= sum(rounds) for rounds in games)
    assert {len(rounds) for rounds in games} == {3, 4}
    metrics = table("game.ruin=credit+game.minutes=14", games=12).metrics
    assert metrics["time_limit_rate"].value == 1
    assert metrics["rounds_per_game"].low < metrics["rounds_per_game"].high


def test_short_rounds_fit_more_often_in_the_same_time():
    # One card is laid in 30 + 4 × 15 + 5 seconds.
    assert table("deal.cards={4: 1}+game.ruin=credit+game.minutes=19", games=2).lengths == {12: 2}


@pytest.mark.parametrize(("pace", "rounds"), [(5, 7), (10, 4), (3.1, 10), (2.51, 13)])
def test_a_length_that_is_given_holds_for_every_round(pace, rounds):
    simulation = simulate("game.ruin=credit+game.minutes=31", games=2, minutes_per_round=pace)
    [found] = simulation.tables
    assert found.lengths == {rounds: 2}
    assert found.metrics["minutes_per_game"] == nj_spec.Estimate.exactly(round(rounds * pace, 9))
    assert found.metrics["median_minutes"].value == round(rounds * pace, 9)
    assert f"A round counts as {pace} min" in spaced(nj_spec.render(simulation))
    assert simulation.as_json()["minutes_per_round"] == pace


def test_the_estimate_is_owned_up_to():
    simulation = simulate("dujardin")
    assert "estimate, not timed at a real table: 30 s a round, plus 15 s a player and 5 s a" in (
        spaced(nj_spec.render(simulation))
    )
    data = simulation.as_json()
    assert data["minutes_estimated"]
    usual = data["tables"][0]["metrics"]["minutes_per_round"]["value"]
    assert data["minutes_per_round"] == pytest.approx(usual, abs=0.1)


@pytest.mark.parametrize(("variant", "players", "said"), [("vaison", 4, 25), ("djeco", 3, 15)])
def test_a_usual_table_takes_about_as_long_as_the_source_says(variant, players, said):
    found = table(variant, players, games=100).metrics["minutes_per_game"]
    assert found.value == pytest.approx(said, rel=0.2)


def test_a_difference_is_in_minutes_too():
    limit = "game.ruin=credit+game.rounds=3"
    options = {"measure": True, "games": 10, "bots": "lowest"}
    [found] = nj_spec.diff(limit, f"{limit}+deal.cards={{4: 1}}", **options).measurements
    effect = found.effects["minutes_per_game"]
    assert effect.other.value == 3 * 95 / 60
    assert effect.difference.value == pytest.approx(effect.other.value - effect.one.value)
    assert -11 < effect.difference.low < effect.difference.high < -8
    assert not found.effects["rounds_per_game"].detectable


def test_the_line_advised_can_be_pasted_and_gives_the_time_wanted(cli, write):
    options = ("--players", "3,5", "--games", 2, "--bot", "lowest", "--target-minutes", 20)
    text = "players: 3-5\ndeal.cards: {3: 4, 4: 4, 5: 3}\n"
    printed = cli("run", write(text), *options).out
    [line] = [each for each in printed.splitlines() if each.startswith("chips.start: ")]
    assert "The other table sizes keep their chips" in spaced(printed)
    pasted = write(f"{text}{line}\n", "pasted.yaml")
    assert nj_spec.validate(pasted) == ()
    assert nj_spec.load(pasted).rules.chips_for(4) == 60
    for found in simulate(pasted, (3, 5), games=300, seed=9).tables:
        assert found.metrics["median_minutes"].value == pytest.approx(20, abs=2.5)


@pytest.mark.parametrize("jump", [71, 74])
@pytest.mark.parametrize(
    ("under", "over", "chips"),
    [(_Split(0.52, 0.4), _Split(0.2, 0.7), 70), (_Split(0.7, 0.2), _Split(0.4, 0.52), 75)],
)
def test_where_the_length_jumps_the_nearer_round_amount_is_advised(jump, under, over, chips):
    assert _centred(lambda amount: under if amount < jump else over, 15) == chips


def test_a_line_too_long_for_the_terminal_can_still_be_pasted(write):
    text = "players: 2-12\ndeal.cards: {2: 1, 9: 1, 10: 1, 11: 1, 12: 1}\n"
    variant = write(f"{text}chips.start: 100000\ngame.rounds: 1\n")
    printed = nj_spec.render(simulate(variant, 2, games=1, target_rounds=1))
    line = printed[printed.index("chips.start: {") : printed.index("}") + 1]
    assert "\n" in line
    assert nj_spec.load(write(text + line, "pasted.yaml")).rules.whole("chips.start") == {
        2: 15,
        **dict.fromkeys(range(3, 13), 100_000),
    }


def test_at_a_given_pace_minutes_are_rounds():
    by_time, by_rounds = (
        table(QUICK, games=1, minutes_per_round=10, **target).advice
        for target in ({"target_minutes": 30}, {"target_rounds": 3})
    )
    assert (by_time.chips, by_time.median_minutes.value) == (by_rounds.chips, 30)


@pytest.mark.parametrize(
    ("rules", "target", "obstacle", "said"),
    [
        ("game.ruin=credit+game.rounds=9", 30, "credit", "Set game.minutes: 30"),
        ("game.rounds=3", 30, "limit", "before 30 minutes"),
        ("game.minutes=20", 30, "limit", "before 30 minutes"),
        ("game.rounds=9", 1, "fewest", "3 minutes (3 to 3). A limit such as game.minutes: 1"),
    ],
)
def test_when_no_chips_give_that_time(rules, target, obstacle, said):
    simulation = simulate(f"{QUICK}+{rules}", games=1, target_minutes=target)
    assert (simulation.tables[0].advice.obstacle, simulation.advice_line) == (obstacle, None)
    assert said in spaced(nj_spec.render(simulation))
    assert "those advised" not in spaced(nj_spec.render(simulation))


@pytest.mark.parametrize("target", [{"target_minutes": 7}, {"target_rounds": 4}])
def test_a_target_at_the_time_limit_needs_only_enough_chips_to_reach_it(target):
    simulation = simulate(f"{QUICK}+game.minutes=7", games=1, **target)
    advice = json.loads(json.dumps(simulation.as_json(), allow_nan=False))["tables"][0]["advice"]
    assert advice["obstacle"] is None
    assert 15 < advice["chips"] < 200
    assert 7 <= advice["median_minutes"]["value"] <= 9
    for lang in LANGUAGES:
        assert simulation.advice_line in nj_spec.render(simulation, lang=lang, format="md")


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("--target-minutes 0", "from 1 to 1,000."),
        ("--target-minutes 500 --minutes-per-round 0.1", "from 1 to 100."),
        ("--target-minutes 30 --target-rounds 5", "`--target-rounds` and `--target-minutes`"),
    ],
)
def test_a_bad_target_is_refused(cli, options, said):
    result = cli("run", "dujardin", *options.split())
    assert result.status != 0
    assert said in spaced(result.err)
