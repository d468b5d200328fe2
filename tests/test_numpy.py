"""NumPy's numbers give what Python's give, wherever the API takes a number."""

import json
import pickle

import numpy as np
import pytest

import nj_spec

SHORT = "dujardin+game.rounds=2"
WHOLE = [np.int64, np.uint8, np.float64]


def as_text(result):
    return json.dumps(result.as_json())


def same(call, whole):
    assert call(whole, np.float32, np.array) == call(int, float, list)


@pytest.mark.parametrize("whole", WHOLE)
def test_simulate_and_diff(whole):
    def call(n, x, row):
        how = {"games": n(3), "seed": n(3), "forget": x(0.1), "minutes_per_round": x(2.5)}
        how |= {"jobs": n(1), "bots": "lowest"}
        run = nj_spec.simulate(SHORT, players=row([n(3), n(4)]), **how)
        asked = {"measure": True, "witnesses": True, "players": n(4)}
        return as_text(run), as_text(nj_spec.diff(SHORT, f"{SHORT}+high-stakes", **asked, **how))

    same(call, whole)


def test_tune_and_targets(rough_advice):
    def call(n, x, row):
        how = {"players": n(4), "games": n(20), "seed": n(2), "bots": "lowest"}
        want, vary = {"rounds_per_game": (x(0.5), n(9))}, {"chips.start": row([n(60), n(80)])}
        tuned = nj_spec.tune(SHORT, want, vary, budget=n(5000), **how)
        return as_text(tuned), as_text(nj_spec.simulate(SHORT, target_rounds=n(2), **how))

    same(call, np.int64)


@pytest.mark.parametrize("whole", WHOLE)
def test_a_game_its_position_and_its_bots(whole):
    def call(n, x, row):
        start = {"dealer": n(1), "pots": {"QS": n(6)}}
        games = [
            nj_spec.Game(SHORT, players=n(4), seed=n(3), chips=chips, **start)
            for chips in (n(50), row([n(50), n(40), n(30), n(20)]), {n(2): n(45)})
        ]
        moves = [nj_spec.bot("random", n(3))(game.turn) for game in games]
        return moves, [repr(pickle.loads(pickle.dumps(game)).view(n(2))) for game in games]

    same(call, whole)


@pytest.mark.parametrize("whole", WHOLE)
def test_variants_rules_and_sheets(whole, rough_lengths):
    def call(n, x, row):
        values = {"players": row([n(3), n(4)]), "chips.start": n(90), "deal.cards": {n(3): n(9)}}
        values["deal.cards"][n(4)] = n(8)
        built = nj_spec.Rules(**{key.replace(".", "_"): value for key, value in values.items()})
        sheets = (
            nj_spec.render(SHORT, players=n(4)),
            nj_spec.render(SHORT, tables=row([n(3), n(4)])),
            nj_spec.render(SHORT, people=n(9)),
        )
        return repr(nj_spec.load(values).rules), repr(built), sheets

    same(call, whole)


def test_the_environment():
    def call(n, x, row):
        env = nj_spec.environment(SHORT, n(3))
        env.reset(seed=n(3), options={"chips": n(50)})
        return env.last()[0]["observation"].tolist()

    same(call, np.int64)


def test_a_fraction_is_still_no_whole_number():
    assert [p.code for p in nj_spec.validate({"chips.start": np.float32(60.5)})] == ["bad-value"]
    with pytest.raises(nj_spec.InputError):
        nj_spec.Game(SHORT, players=np.float64(3.5))


@pytest.mark.parametrize("whole", WHOLE)
def test_agreeing(whole):
    def call(n, x, row):
        return nj_spec.agree("dujardin", "vaison", take={"play.blocked": n(2)}, rest=n(1))

    same(call, whole)
