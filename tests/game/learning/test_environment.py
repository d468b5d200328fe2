import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

import nj_spec
from nj_spec.cards import PACK

ELIMINATION = "dujardin+last-standing+value-scoring+game.rounds=6"
TABLES = [("dujardin", 4), ("mistigri+hocs+same-suit", 3), (ELIMINATION, 6), ("two-player", 2)]
FAMILY = (
    "dujardin+deal.jokers=2+game.rounds=2+game.leftover=last-winner"
    "+payments={Le sou: {when: says-sans, to: kitty, chips: 1}}"
)


def episode(env, seed=1, **options):
    """Each agent's rewards in all, and the round in which it left."""
    totals, left = Counter(), {}
    env.reset(seed=seed, options=options)
    for agent in env.agent_iter():
        seen, reward, ended, cut, _ = env.last()
        totals[agent] += reward
        if ended or cut:
            assert not seen["action_mask"].any()
            left[agent] = (env.game.rounds, "ended" if ended else "cut")
        env.step(None if ended or cut else np.flatnonzero(seen["action_mask"])[0])
    return [totals[agent] for agent in env.possible_agents], left


@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
@pytest.mark.parametrize(("variant", "players"), [*TABLES, (FAMILY, 4)])
@pytest.mark.parametrize("reward", ["chips", "win"])
def test_pettingzoos_own_checks(variant, players, reward):
    api_test(nj_spec.environment(variant, players, reward=reward), num_cycles=1000)
    seed_test(lambda: nj_spec.environment(variant, players, reward=reward), num_cycles=300)


def test_rendering_shows_the_table(capsys):
    render_test(lambda render_mode: nj_spec.environment("dujardin", render_mode=render_mode))
    assert "pots 10D:4 JC:8 QS:12 KH:16 7D:20" in capsys.readouterr().out


def test_rewards_add_up_to_the_chips_won_and_the_ruined_leave_early():
    env = nj_spec.environment(ELIMINATION, 6)
    totals, left = episode(env)
    assert totals == [chips - 60 for chips in env.game.chips]
    assert len({rounds for rounds, _ in left.values()}) > 1


def test_the_last_reward_holds_the_leftover():
    env = nj_spec.environment(FAMILY)
    totals, _ = episode(env)
    [(heir, leftover)] = env.game.leftover.items()
    assert totals[heir] == env.game.chips[heir] - 60 + leftover
    assert (sum(totals), leftover) == (0, sum(env.game.pots.values()))


def test_jokers_come_after_the_usual_actions_and_the_kitty_after_the_boxes():
    env = nj_spec.environment(FAMILY + "+deal.cards={4: 2}")
    env.reset(options={"hands": {0: "JOKER2 2C"}, "pots": {"kitty": 30}})
    assert env.actions == (*nj_spec.environment("dujardin").actions, "JOKER1", "JOKER2")
    seen = env.observe("player_0")
    assert list(np.flatnonzero(seen["action_mask"])) == [4, 54]
    assert list(np.flatnonzero(seen["observation"][:54])) == [4, 53]
    assert list(seen["observation"][-2:]) == [2, 1]


def test_a_win_goes_to_the_games_winners():
    env = nj_spec.environment("dujardin", reward="win")
    totals, _ = episode(env, seed=3)
    assert totals == [float(seat in env.game.winners) for seat in range(4)]


def test_time_runs_out_when_it_does_in_a_simulation():
    variant = "dujardin+game.ruin=credit+game.minutes=20"
    seen = []

    def first(turn):
        seen.append(turn.round)
        return turn.moves[0]

    nj_spec.simulate(variant, players=4, games=1, bots=first, seed=5)
    totals, left = episode(nj_spec.environment(variant, reward="win"), seed=5)
    assert set(left.values()) == {(max(seen), "ended")}
    assert sum(totals) == 1


def test_an_episode_is_cut_short_when_chips_pass_all_bounds():
    env = nj_spec.environment("dujardin+game.ruin=credit+game.rounds=50")
    _, left = episode(env, chips=10**15 - 10)
    assert [how for _, how in left.values()] == ["cut"] * 4


def test_an_observation_holds_what_its_seat_sees_and_no_more():
    suits = [[card for card in PACK if card[-1] == suit and card[0] != "6"] for suit in "CDHS"]
    seen = []
    for hands in (suits, [suits[0], suits[1], suits[3], suits[2]]):
        env = nj_spec.environment("dujardin")
        env.reset(options={"hands": hands})
        env.step(env.actions.index("5C"))
        seen.append(env.observe("player_1")["observation"])
    assert (seen[0] == seen[1]).all()
    rows = [[PACK[at] for at in np.flatnonzero(row)] for row in seen[0][: 11 * 52].reshape(11, 52)]
    sixes = ["6C", "6D", "6H", "6S"]
    assert rows == [suits[1], [], ["5C"], *[[], sixes] * 3, ["5C"], sixes]
    seats = [12, 3, 0, 0, 12, 3, 0, 0, 12, 3, 1, 0, 11, 3, 0, 1]
    pots = [4 * stake / 15 for stake in (1, 2, 3, 4, 5)]
    assert list(seen[0][11 * 52 :]) == pytest.approx([*seats, *pots, 1])


@pytest.mark.parametrize("action", [52, 53, -1, None, "7D"])
def test_an_illegal_action_changes_nothing(action):
    env = nj_spec.environment("dujardin")
    env.reset(seed=1)
    before = env.game.turn
    with pytest.raises(nj_spec.IllegalMoveError):
        env.step(action)
    assert env.game.turn == before


def test_without_the_extra_the_error_says_how_to_get_it():
    program = "import sys, nj_spec; sys.modules['pettingzoo'] = None; nj_spec.environment('hocs')"
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert 'pip install ".[pettingzoo]"' in result.stderr.splitlines()[-1]
