"""Ties every value of every rule to the sheet, in both languages, and to the engine."""

import pytest

import nj_spec
from nj_spec.files.records.writer import record_yaml
from nj_spec.language import speak
from nj_spec.rules import RULES
from nj_spec.rules.phrases import value_phrase

from support import LANGUAGES, values_of, variant_of

VALUES = [(key, rules.whole(key)) for key in RULES for rules in values_of(key)[1:]]
PLAYED = [(key, value) for key, value in VALUES if not RULES[key].manners]


def pair(key, value):
    usual = values_of(key)[0]
    return variant_of(usual), variant_of(usual.changed({key: value}))


def prose(variant, lang):
    """The sheet without its footer, whose fingerprint changes with any rule."""
    return nj_spec.render(variant, lang=lang, format="md").rpartition("\n---\n")[0]


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("key", RULES)
def test_each_value_has_its_own_sheet_and_its_own_phrase(key, lang):
    rules = values_of(key)
    assert len(rules) > 1
    assert len({prose(variant_of(each), lang) for each in rules}) == len(rules)
    assert len({value_phrase(speak(lang), key, each.whole(key)) for each in rules}) == len(rules)


@pytest.mark.parametrize(
    ("key", "value"), [case for case in PLAYED if case[0] != "game.minutes"], ids=str
)
@pytest.mark.usefixtures("first_witness")
def test_each_value_has_a_witness_that_replays(write, key, value):
    usual, changed = pair(key, value)
    comparison = nj_spec.diff(usual, changed, witnesses=True)
    witness = comparison.witnesses[key]
    assert (witness.status, witness.isolated) == ("found", False)
    assert {each.status for each in witness.each} == {"found"}

    path = write(record_yaml(witness.record))
    outcomes = []
    for side in (usual, changed):
        try:
            outcomes.append(nj_spec.replay(path, variant=side).as_json())
        except nj_spec.InputError as error:
            outcomes.append(error.problems[0].code)
    assert outcomes[0] != outcomes[1]
    assert outcomes == [getattr(told, "code", None) or told.as_json() for told in witness.outcomes]
    for lang in LANGUAGES:
        assert nj_spec.render(comparison, lang=lang).count("→") == 2 * len(witness.each)


def test_the_clock_has_no_witness_but_ends_simulated_games():
    usual, timed = pair("game.minutes", 10)
    assert nj_spec.diff(usual, timed, witnesses=True).witnesses["game.minutes"].reason == "clock"
    longest = [
        max(nj_spec.simulate(side, players=4, games=20, bots="lowest").tables[0].lengths)
        for side in (usual, timed)
    ]
    assert longest[0] > longest[1] == 3  # two rounds take a little under 10 minutes


@pytest.mark.parametrize(("key", "value"), [case for case in VALUES if case not in PLAYED], ids=str)
def test_table_manners_change_no_game(key, value):
    usual, changed = (nj_spec.simulate(v, players=8, games=5).tables for v in pair(key, value))
    assert usual == changed
