import json

import pytest
from hypothesis import given, settings

import nj_spec
from nj_spec.comparison import witnesses

from support import LANGUAGES, spaced, valid_rules, variant_of

PAIRS = [("dujardin", other) for other in nj_spec.bundled()[1:]]
PAIRS += [("classic", "opera-double"), ("dujardin", "dujardin+dealer-opens+value-scoring")]


@pytest.mark.parametrize(("one", "other"), PAIRS)
@pytest.mark.usefixtures("any_witness")
def test_each_difference_has_a_saved_witness_or_a_reason(cli, one, other):
    result = json.loads(cli("diff", one, other, "--witness", "found", "--json").out)
    assert result["differences"]
    for entry in result["differences"]:
        if entry["moot"]:
            assert "witness" not in entry
            continue
        replays = [
            cli("replay", entry["witness"], "--variant", v, "--json") for v in entry["replay_under"]
        ]
        assert replays[0].out != replays[1].out
        assert all(replay.out for replay in replays)
        assert 0 in [replay.status for replay in replays]
        assert entry["witness_isolated"] or entry["replay_under"] == [one, other]


@pytest.mark.parametrize("players", [3, 4, 7])
@pytest.mark.parametrize(
    "rule",
    ["grand_opera.penalty_chips=swept", "grand_opera.restarts=any", "grand_opera.condition=alone"],
)
@pytest.mark.usefixtures("any_witness")
def test_rare_cases_are_found_at_any_table(rule, players):
    base = f"dujardin+players={players}"
    [witness] = nj_spec.diff(base, f"{base}+{rule}", witnesses=True).witnesses.values()
    assert witness.status == "found"


def test_a_permission_is_shown_by_a_refused_move():
    comparison = nj_spec.diff("dujardin", "mistigri", witnesses=True)
    refused, allowed = comparison.witnesses["play.holding_back"].outcomes
    assert (refused.code, type(allowed)) == ("illegal-pass", nj_spec.Replay)


@pytest.mark.parametrize(
    ("one", "other", "rule", "words"),
    [
        ("dujardin", "classic", "deal.direction", "table manners"),
        ("dujardin", "classic", "grand_opera.scale", "already pays 1 chip"),
        (
            "grand_opera.condition=none",
            "opera-double",
            "grand_opera.sweep",
            "no Grand Opéra at all",
        ),
        (
            "classic",
            "classic+grand_opera.penalty_chips=waived",
            "grand_opera.penalty_chips",
            "no penalty",
        ),
        ("dujardin", "dujardin+deal.cards={2: 22}", "deal.cards", "that number of players"),
    ],
)
@pytest.mark.usefixtures("any_witness")
def test_what_cannot_matter_says_why(one, other, rule, words):
    comparison = nj_spec.diff(one, other, witnesses=True)
    assert comparison.witnesses[rule].status == "moot"
    assert words in spaced(nj_spec.render(comparison))


def test_none_found_is_reported_as_just_that(monkeypatch):
    monkeypatch.setattr(witnesses, "_LAST_RESORT", 50)
    comparison = nj_spec.diff("game.rounds=1", "game.rounds=1+game.ruin=eliminates", witnesses=True)
    assert comparison.witnesses["game.ruin"].status == "none-found"
    assert "does not prove" in spaced(nj_spec.render(comparison))


@settings(max_examples=8)
@given(valid_rules(), valid_rules())
def test_any_two_variants_can_be_told_apart_in_words(one, other):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(witnesses, "_PATIENCE", 8)
        patch.setattr(witnesses, "_LAST_RESORT", 20)
        comparison = nj_spec.diff(variant_of(one), variant_of(other), witnesses=True)
    found = sum(w.status == "found" for each in comparison.witnesses.values() for w in each.each)
    for lang in LANGUAGES:
        assert nj_spec.render(comparison, lang=lang).count("→") == 2 * found
