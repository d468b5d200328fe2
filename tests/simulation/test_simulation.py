import json

import pytest

import nj_spec
from nj_spec.game.replay import replay_of
from nj_spec.simulation.experiment import Conditions, Experiment
from nj_spec.simulation.records import record_game

from support import LANGUAGES, spaced, variant_of

ENDLESS = "players=2+deal.cards={2: 2}+chips.start=1000000+scoring.held_penalty=none"


def table(variant, players=4, **options):
    options = {"games": 30, "bots": "lowest", **options}
    return nj_spec.simulate(variant, players=players, **options).tables[0]


def test_the_seed_decides_everything():
    assert table("dujardin", seed=5) == table("dujardin", seed=5) != table("dujardin", seed=6)


def test_neither_bots_nor_forgetting_nor_rules_disturb_the_deals():
    def deals(variant, bot, forget):
        rules = nj_spec.load(f"{variant}+game.rounds=3+chips.start=999").rules
        record = record_game(variant_of(rules), Experiment(rules, 4, Conditions(1, (bot,), forget)))
        return [round_.hands for round_ in record.rounds]

    assert deals("dujardin", "lowest", 0) == deals("mistigri+hocs", "random", 0.5)


def test_the_tally_agrees_with_replays_of_the_same_games():
    variant = nj_spec.load("classic+last-standing+scoring.held_penalty=match-pot")
    experiment = Experiment(variant.rules, 4, Conditions(bots=("lowest",)))
    games = [replay_of(record_game(variant, experiment, number)) for number in range(12)]
    rounds = [round_ for game in games for round_ in game.rounds]
    laid = [[e for e in r.events if isinstance(e, nj_spec.events.Laid)] for r in rounds]
    taken = [e.amount for r in rounds for e in r.events if isinstance(e, nj_spec.events.Took)]
    names = games[0].record.players
    final_chips = [game.rounds[-1].chips for game in games]
    found = table(variant, games=12)
    assert (found.rounds, found.cards_laid) == (len(rounds), sum(map(len, laid)))
    expected = {
        "opener_win_rate": sum(cards[0].seat == cards[-1].seat for cards in laid) / len(rounds),
        "pot_size": sum(taken) / len(taken),
        "carry_over": sum(sum(r.pots.values()) for r in rounds) / len(rounds),
        "forgotten_call_rate": sum(any(not e.announced for e in cards) for cards in laid)
        / len(rounds),
        "seat_2_game_win_rate": sum((names[1] in g.winners) / len(g.winners) for g in games) / 12,
        "final_chip_spread": sum(max(c.values()) - min(c.values()) for c in final_chips) / 12,
    }
    assert {name: found.metrics[name].value for name in expected} == pytest.approx(expected)


def test_grand_operas_are_counted_by_the_game_and_by_the_hour():
    variant = nj_spec.load("deal.cards={4: 2}+game.rounds=6+chips.start=200")
    experiment = Experiment(variant.rules, 4, Conditions(bots=("lowest",)))
    games = [replay_of(record_game(variant, experiment, number)) for number in range(20)]
    operas = [sum(round_.grand_opera for round_ in game.rounds) for game in games]
    assert min(operas) == 0
    assert max(operas) > 1
    found = {name: each.value for name, each in table(variant, games=20).metrics.items()}
    assert found["grand_operas_per_game"] == sum(operas) / 20
    assert found["grand_opera_game_rate"] == sum(map(bool, operas)) / 20
    hours = found["minutes_per_game"] * 20 / 60
    assert found["grand_operas_per_hour"] == pytest.approx(sum(operas) / hours)


def test_where_there_is_no_grand_opera_there_is_no_doubt():
    metrics = table("grand_opera.condition=none", games=3).metrics
    assert {metrics[name] for name in metrics if "opera" in name} == {nj_spec.Estimate(0, 0, 0)}


@pytest.mark.parametrize("players", [3, 8])
def test_the_openers_edge_has_one_scale_at_every_table(players):
    # With one card each, the opener wins every round.
    sure = table(f"deal.cards={{{players}: 1}}+game.rounds=2", players, games=5).metrics
    assert sure["opener_edge"].value == sure["opener_edge"].high == players - 1
    usual = table("dujardin", players, games=10).metrics
    edge, wins = usual["opener_edge"], usual["seat_1_round_win_rate"]
    assert (edge.low + 1) / players == pytest.approx(wins.low)


def test_forgetting():
    rates = [table("classic", forget=p).metrics["forgotten_call_rate"].value for p in (0, 0.05, 1)]
    assert rates[0] == 0 < rates[1] < 0.4 < 0.95 < rates[2]


def test_games_stopped_at_the_cap_are_unfinished_and_still_count():
    simulation = nj_spec.simulate(ENDLESS, games=2, bots="lowest")
    [found] = simulation.tables
    assert (found.games, found.unfinished, found.rounds, found.flag) == (2, 2, 2000, "too-long")
    assert {name for name, each in found.metrics.items() if each.open_ended} == {
        *("rounds_per_game", "median_rounds", "p90_rounds", "lead_changes", "final_chip_spread"),
        *("minutes_per_game", "median_minutes", "p90_minutes"),
        *("grand_operas_per_game", "grand_opera_game_rate"),
    }
    assert "or more" in spaced(nj_spec.render(simulation))


def test_a_round_limit_lifts_the_cap():
    found = table(ENDLESS + "+game.rounds=1200", players=2, games=1)
    assert (found.unfinished, found.rounds, found.flag) == (0, 1200, None)


@pytest.mark.parametrize(("variant", "players"), [("dujardin", 8), ("dujardin+value-scoring", 4)])
def test_a_game_that_ends_at_once_is_flagged(variant, players):
    found = table(variant, players, games=200)
    assert (found.metrics["median_rounds"].value, found.flag) == (2, "too-short")


def test_a_short_game_by_agreement_is_not():
    assert table("dujardin+game.rounds=1").flag is None


def test_the_chips_advised_give_the_length_wanted():
    quick = "dujardin+deal.cards={8: 3}"
    advice = table(quick, 8, target_rounds=5).advice
    assert advice.chips > 60
    assert (
        table(f"{quick}+chips.start={advice.chips}", 8, games=400, seed=9)
        .metrics["median_rounds"]
        .value
        == 5
    )


@pytest.mark.parametrize(
    ("variant", "obstacle"),
    [("game.rounds=3", "limit"), ("game.ruin=credit+game.rounds=9", "credit")],
)
def test_when_no_chips_would_do(variant, obstacle):
    simulation = nj_spec.simulate(variant, players=4, games=2, bots="lowest", target_rounds=5)
    assert simulation.tables[0].advice.obstacle == obstacle
    assert "With 4 players:" in nj_spec.render(simulation)


def test_a_rule_that_never_came_into_play_is_reported():
    simulation = nj_spec.simulate("classic", players=3, games=3, bots="lowest", forget=0)
    assert {"claim.forgotten", "grand_opera.sweep"} <= set(simulation.tables[0].never_in_play)
    assert "play.king" not in simulation.tables[0].never_in_play
    assert "Never came into play: “Forgotten claim”" in spaced(nj_spec.render(simulation))


@pytest.mark.parametrize("games", [1, 2, 20])
def test_every_interval_is_finite_and_holds_its_value(games):
    simulation = nj_spec.simulate("dujardin", players=5, games=games, bots="lowest")
    metrics = json.loads(json.dumps(simulation.as_json(), allow_nan=False))["tables"][0]["metrics"]
    edge = metrics.pop("opener_edge")
    assert -1 <= edge["low"] <= edge["value"] <= edge["high"] <= 4
    assert all(0 <= m["low"] <= m["value"] <= m["high"] for m in metrics.values())
    for lang in LANGUAGES:
        assert nj_spec.render(simulation, lang=lang, format="html").count('role="img"') == 2
