import re

import pytest
from hypothesis import given

import nj_spec
from nj_spec.engine.events import Laid
from nj_spec.play.examples import example_run, example_settlement

from support import spaced, valid_rules


def sheet(variant, **options):
    return spaced(nj_spec.render(variant, **options))


def test_dujardin_has_its_numbers():
    text = sheet("dujardin")
    for fact in (
        "3 to 8 players",
        "Each player gets 60 chips",
        "2 tens, 4 fives and 20 ones",
        "every player stakes 15 chips: 1 on the 10♦, 2 on the J♣, 3 on the Q♠, 4 on the K♥ "
        "and 5 on the 7♦",
        "Cards each 15 12 9 8 7 6 Talon 7 4 7 4 3 4",
        "you pay 3 to the winner and 12 into that box",
        "fewer than 15 chips",
    ):
        assert fact in text


@pytest.mark.parametrize("variant", nj_spec.bundled())
def test_it_is_prose_and_never_just_says_double(variant):
    body = nj_spec.render(variant, format="md").partition("## 1.")[2].rpartition("---")[0]
    assert not re.search(r"(?i)doubl|[a-z]_[a-z]|new-run|match-|[{}]|None", body)


@pytest.mark.parametrize(
    ("variant", "absent"),
    [
        ("dujardin", "stop card|bonus|credit|minute"),
        ("grand_opera.condition=none", "Opéra|sweep"),
        ("classic", "(?i)penalt"),
        ("game.ruin=credit+game.rounds=5", "is ruined|are ruined"),
    ],
)
def test_it_says_only_what_applies(variant, absent):
    without_changes = re.sub(r"(?s)★ House rules.*?\n\n", "", nj_spec.render(variant), count=1)
    assert not re.search(absent, spaced(without_changes))


def test_one_table_size():
    text = sheet("dujardin+two-player", players=6)
    for fact in (
        "each gets 8 cards",
        "talon of 4 cards",
        "360 in all",
        "18 on the Q♠",
        "30 on the 7♦",
    ):
        assert fact in text
    assert "22" not in text
    assert "★" not in text


def test_elimination_keeps_the_smaller_deals():
    assert "Cards each* 22 15 12 Talon" in sheet("dujardin+last-standing", players=4)


def test_an_impossible_grand_opera_is_said_to_be():
    assert "With 3 players, hands are too long" in sheet("opera-single-run")
    assert "too long" not in sheet("opera-single-run", players=4)


def test_marks_tell_readings_from_silences_from_statements():
    text = sheet("dujardin")
    assert "Whoever can play must.*" in text
    assert "You take the chips all the same.°" in text
    assert "The youngest deals first. " in text
    assert "The youngest deals first.°" in sheet("classic")
    assert "a shared win.°" in text
    assert "* Our reading" in text
    assert "* Our reading" not in sheet("value-scoring")


def test_house_rules_stand_out():
    text = sheet("dujardin+value-scoring")
    assert text.count("★") == 2
    assert "★ Each opponent pays the winner the value" in text
    assert "Cards left in hand: each card’s value" in text.partition("1. Setting up")[0]
    assert "★" not in sheet("dujardin")


@pytest.mark.parametrize(
    ("variant", "players", "to_winner", "to_box"),
    [
        ("value-scoring", 4, 19, 12),
        ("courts-ten", 6, 12, 18),
        ("light-penalty+high-stakes", 5, 3, 6),
        ("dealer-stakes", 8, 3, 3),
        ("classic+scoring.overrides={2H: 30}", 4, 32, 0),
    ],
)
def test_the_worked_settlement(variant, players, to_winner, to_box):
    example = example_settlement(nj_spec.load(variant).rules, players)
    assert (example.to_winner, example.to_box) == (to_winner, to_box)
    assert re.search(f"you pay {to_winner} (chips )?to the winner", sheet(variant, players=players))


def test_the_example_run_follows_the_variant():
    assert "Anne lays 5♦ 6♦, Bruno 7♦" in sheet("same-suit")
    assert "Bruno goes on with 10♥" in sheet("skip-rank")
    assert "Bruno starts again with 10♥" in sheet("next-held")
    assert "(takes" not in sheet("run-bonus")


@given(valid_rules())
def test_any_rules_have_an_example_run(rules):
    assert sum(isinstance(event, Laid) for event in example_run(rules, rules.players[0])) >= 3


def test_the_grid_has_its_check():
    assert "players + board = 300" in sheet("dujardin", parts="grid", players=5)
