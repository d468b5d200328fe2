import pytest

import nj_spec
from nj_spec.engine.events import Laid, Transfer
from nj_spec.game.replay import replay_of
from nj_spec.simulation.experiment import Conditions, Experiment
from nj_spec.simulation.records import record_game

from support import LANGUAGES, spaced

FAMILY = {
    "deal.jokers": 1,
    "game": {"leftover": "last-winner", "rounds": 3},
    "payments": {
        "Le sou": {"when": "says-sans", "to": "kitty", "chips": 2},
        "Le nain": {"when": "lays", "cards": ["7D"], "from": "kitty", "chips": "all"},
        "Les vingt": {"when": "lays", "in_a_row": 20, "from": "opponents", "chips": 1},
    },
}


def test_the_figures_agree_with_replays_of_the_same_games():
    variant = nj_spec.load(FAMILY)
    experiment = Experiment(variant.rules, 4, Conditions(bots=("lowest",)))
    games = [replay_of(record_game(variant, experiment, number)) for number in range(10)]
    rounds = [round_ for game in games for round_ in game.rounds]
    paid = [e for r in rounds for e in r.events if isinstance(e, Transfer) and e.amount]
    sous, dwarfs = (
        [e.amount for e in paid if e.debt == f"payments.{t}"] for t in ("Le sou", "Le nain")
    )
    ends = [[n + g.leftover.get(p, 0) for p, n in g.rounds[-1].chips.items()] for g in games]
    jokers = [any(isinstance(e, Laid) and e.card == "JOKER1" for e in r.events) for r in rounds]
    expected = {
        "payment_1_per_round": len(sous) / len(rounds),
        "payment_1_chips_per_round": sum(sous) / len(rounds),
        "payment_2_per_round": len(dwarfs) / len(rounds),
        "payment_2_chips_per_round": sum(dwarfs) / len(rounds),
        "kitty_carry_over": sum(r.pots["kitty"] for r in rounds) / len(rounds),
        "wild_card_rate": sum(jokers) / len(rounds),
        "leftover_chips": sum(sum(g.leftover.values()) for g in games) / 10,
        "final_chip_spread": sum(max(chips) - min(chips) for chips in ends) / 10,
    }
    [table] = nj_spec.simulate(variant, players=4, games=10, bots="lowest").tables
    assert {name: table.metrics[name].value for name in expected} == pytest.approx(expected)
    assert all(
        0 < table.metrics[name].low <= n <= table.metrics[name].high for name, n in expected.items()
    )
    text = spaced(nj_spec.render(games[0]))
    assert "takes what is left on the board and in the kitty" in text
    assert f"kitty {games[0].rounds[0].pots['kitty']}" in text


def test_a_payment_that_never_falls_is_named():
    simulation = nj_spec.simulate(FAMILY, players=4, games=4, bots="lowest")
    assert [k for k in simulation.tables[0].never_in_play if "payments" in k] == [
        "payments.Les vingt"
    ]
    assert simulation.as_json()["payments"][2] == "payments.Les vingt"
    assert "Les vingt never came into play" in spaced(nj_spec.render(simulation))


def test_a_variant_with_none_of_this_gains_no_key():
    result = nj_spec.simulate("dujardin", players=4, games=2, bots="lowest").as_json()
    names = " ".join([*result, *result["tables"][0]["metrics"]])
    assert not any(word in names for word in ("payments", "payment_1", "kitty", "wild", "leftover"))


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("custom", ["notes: [Thé.]", "instead: {deal.first_dealer: L'aîné.}", ""])
@pytest.mark.usefixtures("any_witness")
def test_whatever_plays_says_once_that_it_leaves_customs_out(cli, write, lang, custom):
    write(f"game.rounds: 1\n{custom}")
    quick = ("--players", 8, "--games", 2, "--bot", "lowest")
    told = nj_spec.api.speak(lang).say("words.customs-left-out", n=1)
    for command in (
        ("run", "variant.yaml", *quick, "--record", "game.yaml"),
        ("replay", "game.yaml", "--variant", "variant.yaml"),
        ("diff", "game.rounds=2", "variant.yaml", "--measure", *quick),
        ("diff", "game.rounds=2", "variant.yaml", "--examples"),
        ("tune", "variant.yaml", "--want", "rounds_per_game=..2", "--budget", 5000, *quick),
    ):
        assert spaced(cli(*command, "--lang", lang).out).count(spaced(told)) == bool(custom)
