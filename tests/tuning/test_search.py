"""The search, against exhaustive ones and against its own promises."""

import json
import os
import pickle
import signal
import subprocess
from itertools import product

import pytest

import nj_spec
from nj_spec.engine import is_compiled
from nj_spec.rules import RULES
from nj_spec.simulation import workers
from nj_spec.tuning import trials
from nj_spec.tuning.free_rules import read_choices
from nj_spec.tuning.settings import USUAL
from nj_spec.tuning.space import FIT_CHIPS, Space

from support import PROGRAM, family, on_linux, until

# Short hands and the quickest bot: these tests also run interpreted.
SHORT = {"deal.cards": {3: 4, 4: 4}}
QUICK = {"players": 3, "bots": "lowest"}


def tune(want, vary, start=SHORT, **options):
    return nj_spec.tune(start, want, vary, **{**QUICK, "budget": 30_000, **options})


def exhaustive(start, want, vary):
    """Each valid combination that meets the goal and holds no smaller one that does."""
    good = []
    for values in product(*([..., *values] for values in vary.values())):
        changes = {key: value for key, value in zip(vary, values, strict=True) if value is not ...}
        if nj_spec.validate(start | changes):
            continue
        [table] = nj_spec.simulate(start | changes, games=100, seed=99, **QUICK).tables
        figures = [(table.metrics[name], *ends) for name, ends in want.items()]
        if not any(found.high < low or found.low > high for found, low, high in figures):
            # The test would prove nothing on a space that this many games cannot judge.
            assert all(low <= found.low and found.high <= high for found, low, high in figures)
            good.append(changes)
    return [one for one in good if not any(other.items() < one.items() for other in good)]


SPACES = {
    "one change or another": (
        SHORT | {"chips.start": 30},
        {"rounds_per_game": (1, 1.1)},
        {"game.rounds": [1, 3], "board.multiplier": [2, 3], "play.king": ["wrap"]},
    ),
    "valid only together": (
        SHORT | {"chips.start": 20},
        {"rounds_per_game": (3.9, 4.1)},
        {"game.ruin": ["credit"], "game.rounds": [2, 4], "scoring.held_penalty": ["none"]},
    ),
    "useful only together": (
        {"deal.cards": {3: 5}, "game.rounds": 1, "grand_opera.restarts": "none"},
        {"grand_opera_rate": (0.2, 1)},
        {"play.suits": ["followed"], "grand_opera.restarts": ["any"], "play.opener": ["dealer"]},
    ),
    "nothing does it": (
        SHORT | {"game.rounds": 2},
        {"pot_size": (200, 300)},
        {"board.multiplier": [2, 3], "play.opener": ["dealer"]},
    ),
}


@pytest.mark.parametrize("name", SPACES)
def test_on_a_small_space_it_finds_what_an_exhaustive_search_finds(name):
    start, want, vary = SPACES[name]
    expected = exhaustive(start, want, vary)
    assert bool(expected) == (name != "nothing does it")
    tuning = tune(want, vary, start, games=100)
    found = [candidate.changes for candidate in tuning.candidates if candidate.meets]
    assert sorted(found, key=str) == sorted(expected, key=str)


def test_the_nearest_candidate_has_no_idle_change():
    start, want, vary = SPACES["nothing does it"]
    best = tune(want, vary, start, games=100).candidates[0]
    assert (best.changes, best.verdict) == ({"board.multiplier": 3}, "missed")


def test_each_table_gets_its_own_chips_and_the_others_keep_theirs():
    start = {"deal.cards": {3: 10, 8: 3}, "chips.start": 20}
    tuning = tune({"rounds_per_game": (2.5, 4)}, "chips.start", start, players=[3, 8], games=150)
    [best] = tuning.candidates
    chips = best.changes["chips.start"]
    assert best.meets
    assert 20 == chips[5] < chips[3] < chips[8]


def test_each_table_gets_the_hand_nearest_to_its_own_that_meets_the_goal():
    start = {"deal.cards": {3: 8, 4: 5, 5: 7}, "game.rounds": 1}

    def meets(size, cards):
        variant = start | {"deal.cards": {size: cards}}
        [table] = nj_spec.simulate(variant, players=size, games=300, bots="lowest").tables
        return table.metrics["minutes_per_round"].high <= 2.58

    longest = next(cards for cards in range(8, 4, -1) if meets(3, cards))
    assert 5 < longest < 8
    assert meets(4, 5)
    want = {"minutes_per_round": "..2.58"}
    best = tune(want, "deal.cards", start, players=[3, 4], budget=60_000, games=300).candidates[0]
    assert best.meets
    assert [best.variant.rules.deal_cards[size] for size in (3, 4, 5)] == [longest, 5, 7]


def test_a_wish_that_chips_move_only_indirectly_is_met_too():
    best = tune(
        {"early_ruin_rate": "..20%"}, "chips.start", SHORT | {"chips.start": 30, "game.rounds": 2}
    ).candidates[0]
    assert (best.meets, list(best.changes)) == (True, ["chips.start"])


def test_chips_fitted_to_one_table_leave_the_others_alone():
    best = tune({"rounds_per_game": "3..5"}, "chips.start", SHORT | {"chips.start": 20}).candidates[
        0
    ]
    chips = {size: best.variant.rules.chips_for(size) for size in best.variant.rules.players}
    assert chips.pop(3) > 20
    assert set(chips.values()) == {20}


@pytest.mark.skipif(not is_compiled(), reason="a hundred times as long when interpreted")
@pytest.mark.parametrize("seed", range(3))
def test_a_rare_ruin_gets_enough_chips_and_not_many_more(seed):
    want = {"early_ruin_rate": "..1%"}
    tuning = nj_spec.tune("dujardin", want, "chips.start", players=4, budget=400_000, seed=seed)
    best = tuning.candidates[0]
    assert best.meets
    # It falls to 1% at about 95.
    assert 100 < best.variant.rules.chips_for(4) < 170


@pytest.mark.skipif(not is_compiled(), reason="a hundred times as long when interpreted")
def test_a_small_budget_finds_the_one_limit_that_does_it():
    want = {"p90_rounds": "..5", "rounds_per_game": "3.8.."}
    best = nj_spec.tune("dujardin", want, players=4, budget=400_000).candidates[0]
    assert (best.changes, best.meets) == ({"game.rounds": 5}, True)


def test_two_ways_to_write_the_same_game_are_one_candidate():
    vary = {"game.rounds": [3], "game.deals_each": [1]}
    tuning = tune({"rounds_per_game": "2.5..3.5"}, vary, SHORT | {"chips.start": 200}, games=30)
    assert [(len(each.changes), each.meets) for each in tuning.candidates] == [(1, True)]


def test_a_start_that_meets_the_goal_is_left_alone():
    tuning = tune({"rounds_per_game": "1..100"}, None, games=20)
    assert [(each.changes, each.meets) for each in tuning.candidates] == [({}, True)]
    assert tuning.tried == 1
    assert "already plays as wished" in nj_spec.render(tuning)


def test_a_result_can_be_sent_to_another_process():
    want = {"seat_2_round_win_rate": "1%..", "skill_game_win_rate": "1%.."}
    tuning = tune(want, "play.king", SHORT | {"game.rounds": 1}, budget=5000, games=20)
    twin = pickle.loads(pickle.dumps(tuning))
    assert (twin, nj_spec.render(twin)) == (tuning, nj_spec.render(tuning))


def test_too_few_games_to_tell_is_not_a_no():
    tuning = tune({"held_card_rate": "..99.9%"}, "play.king", SHORT | {"game.rounds": 1}, games=2)
    assert (tuning.candidates[0].verdict, tuning.candidates[0].meets) == ("unsure", False)
    assert "A wish is in doubt" in nj_spec.render(tuning)
    assert "A wish in doubt" in nj_spec.render(tuning, details=True)


@pytest.fixture
def played(monkeypatch):
    """Every block of games that the search plays."""
    blocks, play = [], trials._play_block

    def noting(*arguments):
        blocks.append(play(*arguments))
        return blocks[-1]

    monkeypatch.setattr(trials, "_play_block", noting)
    return blocks


def test_the_whole_space_keeps_to_its_budget_and_proposes_nothing_invalid(played):
    seen = []
    want = {"pot_size": "900..1000", "rounds_per_game": "2..3"}
    tuning = tune(want, None, budget=6000, games=10, progress=lambda *now: seen.append(now))
    assert 3000 < sum(block.rounds for block in played) == tuning.rounds <= 6000
    assert seen == sorted(seen)
    assert seen[-1][0] == seen[-1][1]
    for candidate in tuning.candidates:
        assert nj_spec.validate(SHORT | candidate.as_json()["changes"]) == ()


def test_overflowing_pots_spoil_only_their_own_candidate(played):
    start = {
        "deal.cards": {8: 1},
        "grand_opera.condition": "none",
        "chips.start": 10**6,
        "claim.forgotten": "match-pot",
        "game.ruin": "credit",
        "game.rounds": 2,
    }
    vary = {"game.rounds": [3, 900]}
    tuning = tune({"rounds_per_game": "2.9..3.1"}, vary, start, players=8, games=20, forget=1)
    assert [each.changes for each in tuning.candidates] == [{"game.rounds": 3}]
    assert any(block.sums is None for block in played)


def test_a_game_without_end_is_not_proposed(played):
    start = {
        "deal.cards": {3: 1},
        "scoring.held_penalty": "none",
        "chips.start": 10**6,
        "game.rounds": 2,
    }
    tuning = tune({"rounds_per_game": "5.."}, {"game.rounds": [None]}, start, games=20)
    assert [(each.changes, each.verdict) for each in tuning.candidates] == [({}, "missed")]
    assert sum(block.sums[0].unfinished for block in played) == 1


def test_the_figures_shown_are_of_deals_that_the_search_never_saw(monkeypatch):
    keys, autoplay = {}, trials.Experiment.autoplay

    def noting(experiment):
        keys.setdefault(experiment.purpose, set()).add(experiment.key)
        return autoplay(experiment)

    monkeypatch.setattr(trials.Experiment, "autoplay", noting)
    [best] = tune({"rounds_per_game": "..1"}, "game.rounds=1", games=20).candidates
    assert keys["games"].isdisjoint(keys["tuning"])
    assert best.tables == nj_spec.simulate(best.variant, games=20, **QUICK).tables


def test_the_result_does_not_depend_on_the_number_of_jobs(monkeypatch):
    hired, hire = [], workers._workers
    monkeypatch.setattr(workers, "_WORTH_WORKERS_SECONDS", 0)
    monkeypatch.setattr(workers._Plan, "is_long", lambda plan: False)
    monkeypatch.setattr(workers, "_workers", lambda *a: (hired.append(a[1]), hire(*a))[1])

    def result(jobs):
        want = {"rounds_per_game": "3..4", "skill_game_win_rate": "1%.."}
        return json.dumps(
            tune(want, ["chips.start", "scoring"], budget=5000, games=10, jobs=jobs).as_json()
        )

    assert result(1) == result(3)
    assert hired == [2]


@pytest.mark.parametrize("variant", ["dujardin", "vaison", "last-standing", "two-player"])
def test_every_sound_plan_is_a_file_without_a_warning(variant):
    start = nj_spec.load(variant)
    space = Space(start, read_choices(None, start.rules), start.rules.players)
    plans = list(filter(space.is_sound, dict.fromkeys(space.neighbours((), space.changes))))
    varied = {key for plan in plans for key, _ in plan}
    assert {key for key, rule in RULES.items() if not rule.manners} - varied <= {
        "players",
        "deal.whole_pack",
        # These vary only on request, and these variants have no payment of their own.
        *("deal.jokers", "play.wild", "game.leftover", "payments"),
    }
    shortest = {size: hands[0] for size, hands in space.hands.items()}
    for plan in (space.dealt(plan, shortest) for plan in plans):
        changes = {key: space.rules(plan).plain(key) for key, _ in plan if key != FIT_CHIPS[0]}
        assert nj_spec.validate({"extends": variant, **changes}) == ()


@pytest.mark.skipif(not is_compiled(), reason="a hundred times as long when interpreted")
def test_among_all_the_rules_it_finds_two_that_help_only_together():
    start = {"deal.cards": {6: 6}, "game.rounds": 3}
    vary = [key for key in USUAL if key != "deal.cards"]
    tuning = nj_spec.tune(start, {"grand_opera_rate": "14%.."}, vary, players=6, budget=400_000)
    assert tuning.candidates[0].changes == {"play.suits": "followed", "grand_opera.restarts": "any"}


@pytest.mark.skipif(not is_compiled(), reason="a hundred times as long when interpreted")
def test_a_change_that_ruins_everyone_is_tried_again_with_more_chips():
    want = {"pot_size": "37..50", "early_ruin_rate": "..5%"}
    tuning = nj_spec.tune("dujardin", want, players=4, budget=500_000)
    [changes] = [c.changes for c in tuning.candidates if c.changes.get("board.multiplier") == 3]
    assert list(changes) == ["chips.start", "board.multiplier"]
    # About 200 keep ruin away, and more would only lengthen the game.
    assert 150 < changes["chips.start"][4] < 400


@on_linux
def test_ctrl_c_leaves_no_worker_and_no_file(folder):
    options = "--want pot_size=9000.. --budget 40000000 --jobs 2 --save best.yaml -o report.html"
    command = [*PROGRAM, "tune", "dujardin", *options.split()]
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, start_new_session=True
    ) as process:
        try:
            until(lambda: any("spawn_main" in line for line in family(process).values()))
            os.killpg(process.pid, signal.SIGINT)
            errors = process.communicate(timeout=60)[1]
            assert (process.returncode, errors.split(".")[0].strip()) == (130, "Interrupted")
            until(lambda: not family(process))
            assert list(folder.iterdir()) == []
        finally:
            for pid in family(process):
                os.kill(pid, signal.SIGKILL)
