"""Undoing, stopping, and a game that goes from phone to phone."""

import copy
import re
from random import Random

import pytest
from hypothesis import Phase, given, settings, strategies as st

import nj_spec
from nj_spec.website.keeper import stored

from matches import final_chips
from support import spaced, valid_rules, variant_of
from website.asking import ask
from website.browser.visiting import JARGON
from website.keeping import Table

MINUTE = 60_000


def with_bruno_ruined_in_round_1():
    table = Table(chips1="55", variant="chips.start=100")
    table.take("7D", 2)
    for winner in (0, 1, 2):
        table.play(winner)
    before = copy.deepcopy(table)
    table.go("history")
    table.tap("correct", 0)
    table.go("box", card="7D")
    table.tap("box", "7D", None, None)
    table.go("hand", seat=1)
    table.tap("hold", "7D")
    table.tap("count", 9)
    table.tap("settle")
    table.go("table")
    return table, before


def with_two_rounds_set_aside():
    table, before = with_bruno_ruined_in_round_1()
    table.tap("cut", 1)
    return table, before


@pytest.mark.parametrize("rebuy", [0, 60])
def test_once_a_corrected_game_holds_again_real_chips_are_told_where_to_go(rebuy):
    table, before = with_bruno_ruined_in_round_1()
    assert (table.name, table.summary["over"]) == ("obstacle", False)
    assert "wins the game" not in table.summary["news"]
    if rebuy:
        table.go("rebuy", seat=1)
        table.submit(chips=str(rebuy))
    else:
        table.tap("cut", 1)
    chips, [moves] = before.chips(), re.findall("(?s)reason handovers.*?</section>", table.html)
    chips["Bruno"] += rebuy
    for line in map(spaced, re.findall("<li>(.*?)</li>", moves)):
        name, verb, *rest = line.split()
        amount = int(re.search(r"(\d+) chip", line)[1])
        chips[name] += amount if verb == "takes" else -amount
        if verb == "gives":
            chips[rest[0]] += amount
    assert chips == table.chips()


def test_two_versions_of_a_round_are_told_apart_by_what_was_noted():
    ours = Table()
    theirs = copy.deepcopy(ours)
    ours.play(0, cards=2)
    theirs.take("7D", 3)
    theirs.play(0, cards=2)
    ours.receive(theirs)
    here, _, there = ours.text.partition("From the other phone")
    assert "Round 1: Anne wins the round. 7 ♦ : Nobody. Anne" in here
    assert "Round 1: Anne wins the round. 7 ♦ : David. Anne" in there


def test_undo_reaches_back_through_a_correction_and_names_its_round():
    (table, before), said = with_two_rounds_set_aside(), []
    while table.game["log"] != before.game["log"]:
        table.tap("undo")
        said.append(table.text)
    assert "Undone, in round 1: the correction." in said[1]
    assert table.chips() == before.chips()
    assert "Undo round 3" in table.text


def test_rounds_that_are_set_aside_stay_in_sight_and_can_be_put_back():
    table, before = with_two_rounds_set_aside()
    download = ask("game_record", "en", game=table.game, date="")
    assert "leaves out the rounds that are set aside" in download["problems"][0]["text"]
    assert download["yaml"].startswith("# This file leaves out")
    assert "2 rounds are set aside" in table.text
    table.go("history")
    assert "Set aside Round 3: Chloé wins the round. Set aside Round 2: Bruno wins" in table.text
    table.tap("correct", 0)
    table.take("7D", 2)
    table.go("hand", seat=1)
    table.tap("count", 1)
    table.tap("settle")
    table.tap("put-back")
    assert table.record() == before.record()


def test_an_old_rounds_accounts_offer_no_undo_of_another():
    table = Table()
    table.play(0)
    table.play(1)
    for entry, offered in ((0, False), (1, True)):
        table.go("history")
        table.go("result", entry=entry)
        assert (["undo"] in table.screen.taps) == offered


def test_stopping_says_first_what_will_count():
    table = Table("chips.start=100")
    table.play(0)
    table.take("7D", 1)
    table.go("menu")
    table.go("stop")
    assert "Round 2 is not finished, and will not count" in table.text
    assert "Anne will win the game: Anne 88 Bruno 84" in table.text
    table.tap("end", "agreed")
    assert table.chips()["Anne"] == 88
    table.tap("undo")
    assert table.chips()["Bruno"] == 84 - 15 + 40


def test_a_game_with_no_round_has_no_winner(write):
    table = Table()
    table.go("menu")
    table.go("stop")
    assert "there will be no winner" in table.text
    table.tap("end", "agreed")
    assert "there is no winner" in spaced(nj_spec.render(nj_spec.replay(write(table.record()))))


def test_a_game_that_merely_went_on_elsewhere_opens_on_its_scores():
    ours = Table()
    theirs = copy.deepcopy(ours)
    theirs.play(1)
    theirs.go("menu")
    ours.receive(theirs)
    assert (ours.name, ours.record(), "other" in ours.game) == ("table", theirs.record(), False)


def test_a_game_sent_back_after_an_undo_is_for_the_table_to_choose():
    ours = Table()
    ours.play(1)
    theirs, before = copy.deepcopy(ours), ours.record()
    theirs.now += 5 * MINUTE
    theirs.tap("undo")
    ours.receive(theirs)
    here, _, there = ours.text.partition("From the other phone")
    assert "Changed 5 minutes ago" in here
    assert "Round 1: Bruno wins the round." in here
    assert "This is the newer." in there
    ours.tap("swap")
    assert ours.record() == theirs.record()
    ours.go("menu")
    ours.go("versions")
    ours.tap("swap")
    assert ours.record() == before


def any_tap(table, luck, count):
    taps = [tap for tap in table.screen.taps if tap != ["undo"]]
    forward = [tap for tap in taps if tap[0] not in ("go", "end")]
    if table.screen.fields and luck.random() < 0.8:
        values = {"name": f"N{count}", "chips": "40", "to": "all", "after": "0"}
        return ["submit", {key: values[key] for key in table.screen.fields if key in values}]
    if ["done"] in forward and luck.random() < 0.5:
        return ["done"]
    return luck.choice(forward if forward and luck.random() < 0.6 else taps)


def scores(table):
    """The screen with everyone's chips, and the record, with no trace on the game."""
    looking = copy.copy(table)
    looking.send(["go", {"screen": "table"}])
    return looking.html, table.record()


@settings(max_examples=12, phases=[Phase.generate])
@given(valid_rules(), st.integers(0, 999), st.sampled_from(["fr", "en"]))
def test_the_screen_is_the_replay_of_its_record_and_undo_returns_to_the_state_before(
    tmp_path_factory, rules, seed, lang
):
    luck, path = Random(seed), tmp_path_factory.getbasetemp() / "kept.yaml"
    rules = rules.changed({"game.minutes": None})
    table = Table(variant_of(rules), [f"J{n}" for n in range(rules.players[0])], lang)
    other, start, seen = copy.deepcopy(table), len(table.game["log"]), {}
    for count in range(100):
        table.now += 20_000
        log, dice = table.game["log"], luck.random()
        if repr(log) not in seen:
            seen[repr(log)] = scores(table)
        if dice < 0.1 and ["undo"] in table.screen.taps and len(log) > start:
            table.tap("undo")
            assert scores(table) == seen[repr(log[:-1])]
            assert ["undo"] in table.screen.taps
        elif dice < 0.15:
            stored._last.clear()  # a reload
            assert scores(table) == seen[repr(log)]
        elif dice < 0.19:
            kept = other.game["log"]
            other.receive(table)
            versions = [each["log"] for each in (other.game, other.game.get("other", other.game))]
            assert log in versions
            assert kept in versions or log[: len(kept)] == kept
            table, other = other, table
        else:
            table.send(any_tap(table, luck, count))
        assert not JARGON.search(table.text)
        if table.name in ("over", "result"):
            path.write_text(table.record(), encoding="utf-8")
            replay = nj_spec.replay(path)
            if table.name == "result":
                assert table.chips() in [each.chips for each in replay.rounds]
            elif replay.rounds:
                last = (each for each in replay.steps if each.after_round == len(replay.rounds))
                assert table.chips() == final_chips(replay, [replay.rounds[-1], *last][-1])
    while len(table.game["log"]) > start:
        table.send(["undo"])
        assert ["undo"] in table.screen.taps
        assert scores(table) == seen[repr(table.game["log"])]
