"""Each recipe of docs/cookbook.md does what its words say."""

import re

import pytest
import yaml

import nj_spec

from support import ROOT

PAGE = (ROOT / "docs/cookbook.md").read_text(encoding="utf-8")
RECIPES = dict(re.findall(r"(?s)## (.*?)\n.*?```yaml\n(.*?)```", PAGE))
PLAYERS = ["Anne", "Bruno", "Chloé"]
# A recipe, its hands and moves, and what its payments add to each player's chips.
PAID = [
    ("The jar", "2C 4C 5C, 3C 9S 9H, 8S 8H 8C", "2C 3C 4C 5C", [1, -1, 0]),
    ("Going out on the dwarf", "5C 6C 7D, 3C 9S 9H, 8S 8H 8C", "5C 6C 7D", [6, -3, -3]),
    ("Going out on the dwarf", "6C 7D 8D, 3C 9S 9H, 8S 8H 8C", "6C 7D 8D", [0, 0, 0]),
    ("The marriage", "QH KH 2C, 3C 9S 9H, 8S 8H 8C", "QH KH 2C", [4, -2, -2]),
    ("The marriage", "QH 2C 2D, KH 9S 10S, 8S 8H 8C", "QH KH 9S 10S", [0, 0, 0]),
    ("Three in a row", "2C 3C 4C, 3D 9S 9H, 8S 8H 8C", "2C 3C 4C", [2, -1, -1]),
    ("Caught napping", "2C 4C 5C, 3C KS KD, 8S 8H 8C", "2C 3C 4C 5C", [5, -4, -5]),
    ("A jackpot for the Grand Opéra", "2C 3C 4C, 3D 9S 9H, 8S 8H 8C", "2C 3C 4C", [3, 0, -3]),
]
WILD = [
    ("A costly joker", "2C JOKER1 4C, 3C 9S 9H, 8S 8H 8C", "2C JOKER1 4C", [96, 42, 42]),
    ("A costly joker", "2C 3C 4C, JOKER1 9S 9H, 8S 8H 8C", "2C 3C 4C", [115, 23, 42]),
    ("The wild dwarf", "2C 7D 5C, 4C 9S 9H, 8S 8H 8C", "2C 7D 4C 5C", [65, 43, 42]),
]


def replay(variant, hands, moves, **more):
    round_ = {"hands": dict(zip(PLAYERS, hands.split(", "), strict=True)), "moves": moves}
    rules = {"deal.cards": {3: 3}, **variant}
    return nj_spec.replay({"variant": rules, "players": PLAYERS, "rounds": [round_], **more})


def chips(played):
    after = played.as_json()["rounds"][0]["chips"]
    return [after[name] for name in PLAYERS]


def recipe(title):
    return yaml.safe_load(RECIPES[title])


def test_every_recipe_is_tried():
    assert RECIPES.keys() == {title for title, *_ in PAID + WILD} | {"The eldest deals"}


@pytest.mark.parametrize(("title", "hands", "moves", "gains"), PAID)
def test_a_payment_moves_the_chips_that_it_says(title, hands, moves, gains):
    ours, usual = (chips(replay(rules, hands, moves)) for rules in (recipe(title), {}))
    assert [one - other for one, other in zip(ours, usual, strict=True)] == gains


@pytest.mark.parametrize(("title", "hands", "moves", "after"), WILD)
def test_a_wild_card_is_played_and_priced(title, hands, moves, after):
    assert chips(replay(recipe(title), hands, moves)) == after


def test_a_jackpot_that_nobody_wins_is_shared():
    rules, hands = recipe("A jackpot for the Grand Opéra"), "2C 4C 5C, 3C 9S 9H, 8S 8H 8C"
    played = replay(rules, hands, "2C 3C 4C 5C", ended=True)
    assert played.as_json()["leftover"] == dict.fromkeys(PLAYERS, (45 + 3) // 3)


def test_the_eldest_deals_in_place_of_the_youngest():
    sheet = nj_spec.render(recipe("The eldest deals"))
    assert "The eldest deals first." in sheet
    assert "youngest" not in sheet
