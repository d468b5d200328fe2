"""`diff --each`: every difference alone on the first variant, ranked by how much it changes."""

import csv
import io
import json
from dataclasses import replace

import pytest
from hypothesis import given, settings

import nj_spec
from nj_spec import Estimate

from support import LANGUAGES, spaced, valid_rules, variant_of

SHORT = "dujardin+game.rounds=3"
SOU = "payments.Le sou={when: says-sans, to: kitty, chips: 1}"
KITTY = "payments.La cagnotte={when: goes-out, from: kitty, chips: all}"
QUICK = {"games": 20, "bots": "lowest"}


def each(*changes, base=SHORT, **options):
    others = (f"{base}+{change}" for change in changes)
    return nj_spec.diff(base, *others, each=True, **QUICK | options)


def alone(comparison):
    return {entry["rule"]: entry["alone"] for entry in comparison.as_json()["differences"]}


def text(comparison, lang="en"):
    return spaced(nj_spec.render(comparison, lang=lang, format="md"))


@pytest.fixture(scope="module")
def quarrel():
    return each("same-suit+board.stakes={10D: 2}+deal.first_dealer=lot", games=150)


def test_one_more_chip_changes_every_round_and_does_not_outrank_following_suit(quarrel):
    suits, chip, manners = quarrel.ranking.changes
    assert (suits.rule, suits.impact.verdict) == ("play.suits", "large")
    assert (chip.rule, chip.impact.verdict) == ("board.stakes", "slight")
    assert chip.impact.changed_rounds.value > 0.99
    assert suits.impact.changed_winner.low > chip.impact.changed_winner.high
    assert manners.impact is None
    assert quarrel.as_json()["each"]["ranking"] == ["play.suits", "board.stakes"]


@pytest.mark.parametrize(
    ("lang", "verdict"),
    [
        ("en", ["1 point is worth discussing", "“Suits in a run”", "1 point hardly matters"]),
        ("fr", ["1 point mérite discussion", "« Couleurs dans une suite »", "ne compte guère"]),
    ],
)
def test_the_verdict_comes_first(quarrel, lang, verdict):
    opening = text(quarrel, lang).partition("|")[0]
    places = [opening.index(words) for words in verdict]
    assert places == sorted(places)


def test_a_difference_alone_is_what_measuring_that_one_change_gives():
    found = alone(each("value-scoring+deal.jokers=1"))
    for key, change in {"scoring.cards": "value-scoring", "deal.jokers": "deal.jokers=1"}.items():
        measured = nj_spec.diff(SHORT, f"{SHORT}+{change}", measure=True, **QUICK).as_json()
        [measurement] = measured["measurements"]
        assert found[key]["metrics"] == measurement["metrics"]
        assert found[key]["changed_rounds"] == measurement["changed_rounds"][key]


def test_chips_moved_are_those_that_end_up_elsewhere():
    rich = f"{SHORT}+chips.start=9000"
    tip = "payments.Pourboire={when: deals, from: opponents, chips: 2}"
    fee = "payments.Droit={when: round-starts, to: kitty, chips: 5}"
    assert alone(each(tip, base=rich))["payments"]["chips_moved"]["value"] == 3 * 2
    paid = alone(each(fee, base=rich))["payments"]
    assert (paid["chips_moved"]["value"], paid["changed_winner"]["value"]) == (4 * 5, 0)
    assert paid["changed_winner"]["high"] > 0


def test_a_change_that_moves_no_chip_can_change_who_wins():
    longer = alone(each("game.rounds=9", base=f"{SHORT}+chips.start=9000"))["game.rounds"]
    assert longer["chips_moved"]["value"] == 0 < longer["changed_winner"]["low"]


def test_what_cannot_be_played_alone_is_null_and_says_why():
    comparison = each("game.ruin=credit+game.rounds=2+deal.packet=2", base="dujardin", games=4)
    found = alone(comparison)
    assert [key for key in found if found[key] is None] == ["deal.packet", "game.ruin"]
    assert "“Out of chips” cannot be tried without also changing “Number of rounds”" in text(
        comparison
    )
    assert "only table manners" in text(comparison)


def test_what_surely_changes_nothing_is_exactly_zero():
    comparison = each("grand_opera.scale=normal+deal.cards={8: 5}")
    zero = {"value": 0, "low": 0, "high": 0}
    for found in alone(comparison).values():
        assert found["changed_rounds"] == found["changed_winner"] == zero
    assert "none of these differences changes" in text(comparison)
    assert "does not arise with 4 players" in text(comparison)
    assert alone(each("deal.cards={8: 5}", players=8))["deal.cards"]["chips_moved"]["low"] > 0


def test_a_rule_that_waits_for_another_is_not_said_to_be_idle():
    assert "may matter once other rules change" in text(
        each("grand_opera.scale=normal+value-scoring")
    )


def test_a_new_board_drops_the_old_layout_as_a_file_would():
    base = f"{SHORT}+board.layout=[10D, 7D, JC, QS, KH]"
    assert alone(each("board.stakes={AS: 1}", base=base, games=2))["board.stakes"]


def test_each_payment_is_a_point_unless_it_leans_on_another():
    marriage = "payments.Le mariage={when: lays, cards: [KH], from: opponents, chips: 1}"
    apart = each(f"{SOU}+{marriage}")
    [entry] = apart.as_json()["differences"]
    sou, wedding = (payment["alone"]["chips_moved"]["value"] for payment in entry["payments"])
    assert sou > wedding > 0
    assert "“Le mariage”" in text(apart)
    assert "**Your own bonuses and fines" not in text(apart)
    assert "**Your own bonuses and fines" in text(each(f"{SOU}+{KITTY}"))
    dropped = nj_spec.diff(f"{SHORT}+{SOU}", SHORT, each=True, **QUICK)
    assert "dropped" in text(dropped)


def test_every_other_way_is_tried_once_on_the_first_variant():
    found = alone(each("courts-ten", "value-scoring", "value-scoring+deal.packet=2"))
    [other] = found["scoring.cards"]["others"]
    assert (found["scoring.cards"]["variant"], other["variant"]) == (2, 1)


@pytest.mark.parametrize(
    ("winner", "chips", "verdict"),
    [
        ((0.0, 0.1), (0.3, 0.5), "large"),
        ((0.1, 0.19), (0.0, 0.1), "slight"),
        ((0.26, 0.32), (0.0, 0.1), "middling"),
        ((0.0, 0.4), (0.0, 0.1), "unsure"),
        ((0.25, 0.9), (0.0, 0.1), "unsure"),
    ],
)
def test_the_verdict_claims_no_more_than_the_intervals(quarrel, winner, chips, verdict):
    winner, chips = (Estimate(low, low, high) for low, high in (winner, chips))
    impact = replace(quarrel.ranking.changes[0].impact, changed_winner=winner, share_moved=chips)
    assert impact.verdict == verdict


@pytest.mark.parametrize("lang", LANGUAGES)
def test_one_game_settles_nothing_and_its_json_is_finite(lang):
    comparison = each("board.stakes={10D: 2}", games=1)
    assert comparison.ranking.changes[0].impact.verdict == "unsure"
    assert "--games 500" in text(comparison, lang)
    assert json.dumps(comparison.as_json(), allow_nan=False)


def test_the_command_and_the_function_agree(cli):
    command = ["diff", SHORT, f"{SHORT}+same-suit", "--each", "--games=20", "--bot=lowest"]
    expected = each("same-suit")
    assert json.loads(cli(*command, "--json").out) == json.loads(json.dumps(expected.as_json()))
    rows = csv.DictReader(io.StringIO(cli(*command, "--format=csv").out.lstrip("\ufeff")))
    [moved] = (row["value"] for row in rows if row["metric"] == "chips_moved")
    assert float(moved) == pytest.approx(alone(expected)["play.suits"]["chips_moved"]["value"])
    assert cli(*command, "--players=9").status == 1
    assert "exactly the same rules" in spaced(cli("diff", SHORT, SHORT, "--each").out)


@settings(max_examples=3)
@given(valid_rules(), valid_rules(), valid_rules())
def test_any_variants_can_be_ranked_and_told(one, other, third):
    sides = map(variant_of, (one, other, third))
    comparison = nj_spec.diff(*sides, each=True, games=2, bots="lowest")
    assert json.dumps(comparison.as_json(), allow_nan=False)
    assert all(text(comparison, lang) for lang in LANGUAGES)
    for change in comparison.ranking.changes:
        assert set(change.rules.differences(one)) - {"board.layout"} == {change.rule}
        for name in ("chips_moved", "share_moved", "changed_winner") if change.impact else ():
            figure = getattr(change.impact, name)
            assert 0 <= figure.low <= figure.value <= figure.high
