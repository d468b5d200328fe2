import json
from itertools import product
from random import Random

import pytest
import yaml
from hypothesis import given, strategies as st
from jsonschema import Draft7Validator

import nj_spec
from nj_spec.files.variants.layers.schema import declaration_faults, schema_faults
from nj_spec.files.yaml.keys import table_of
from nj_spec.rules import RULES
from nj_spec.rules.kinds import TableSizes
from nj_spec.rules.own_payments import PARTIES, WHEN

from support import LANGUAGES, ROOT

VALIDATOR = Draft7Validator(nj_spec.schema())


def as_an_editor_sees(text):
    return json.loads(json.dumps(yaml.safe_load(text)))


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_schema_is_sound_and_has_help_for_every_rule(lang):
    schema = nj_spec.schema(lang)
    Draft7Validator.check_schema(schema)
    for key in RULES:
        assert schema["properties"][key]["description"]


@pytest.mark.parametrize("name", nj_spec.bundled())
def test_the_bundled_files_follow_it(name):
    VALIDATOR.validate(
        as_an_editor_sees((ROOT / f"variants/{name}.yaml").read_text(encoding="utf-8"))
    )


@pytest.mark.parametrize(
    "text",
    [
        "{}",
        "scorring: {}",
        "game: {round: 3}",
        "deal: {cards: {3: 0}}",
        "deal.cards: {1: 5}",
        "board.stakes: {DC: 1}",
        "players: 8-3",
        "format: 2",
        "extends: dujardn",
        "confirms: [zz]",
        "board.stakes: {others: 3}",
        "chips.start: {4: none}",
        "options: [{options: [hocs]}]",
        "options: [{game.rounds: x}]",
    ],
)
def test_it_refuses(text):
    assert not VALIDATOR.is_valid(as_an_editor_sees(text))


def test_it_accepts_what_is_about_a_variant():
    text = """
    age: 7
    duration: 15
    confirms: [play.king]
    options: [hocs, more.yaml, {name: Courte, game: {rounds: 5}}]
    board.stakes: {7D: 9, others: none}
    chips.start: {3: 65, 4: 90}
    """
    VALIDATOR.validate(as_an_editor_sees(text))


numbers = st.sampled_from(
    [-1, 0, 1, 2, 12, 13, 14, 26, 27, 100, 101, 1440, 1441, 10_000, 10_001, 10**6, 10**6 + 1]
)
scalars = numbers | st.sampled_from(["none", "any", "dealer", "x", True, False])


@given(st.data())
def test_the_schema_and_the_declarations_give_the_same_verdicts(data):
    values = {}
    for key, rule in RULES.items():
        if (table := table_of(key)) and data.draw(st.booleans()):
            values[key] = {str(table.keys[0]): data.draw(scalars)}
        else:
            listed = isinstance(rule.kind, TableSizes)
            values[key] = data.draw(st.lists(numbers, max_size=2) if listed else scalars)
    assert set(schema_faults(values)) == set(declaration_faults(values))


def test_both_judge_every_shape_of_payment_alike():
    parties = [{}, *PARTIES, "7D"]
    filters = [{}, {"cards": ["joker", "KH"]}, {"cards": "board"}, {"after": ["QH"]}]
    filters += [{"in_a_row": 2}, {"in_a_row": 27}, {"cards": ["KH", "KH"]}]
    shapes = list(product(WHEN, parties, parties, [0, 3, "all", "hand"], filters))
    by_verdict = {False: [], True: []}
    for when, payer, payee, chips, more in Random(1).sample(shapes, 5000):
        named = {key: party for key, party in (("from", payer), ("to", payee)) if party}
        values = {"payments": {"others": {"when": when, "chips": chips, **named, **more}}}
        by_verdict[any(declaration_faults(values))].append(values)
    for refused, tables in by_verdict.items():
        assert [any(schema_faults(values)) for values in tables[:150]] == [refused] * 150


def test_it_accepts_a_familys_own_rules():
    text = """
    play.wild: [kings, 7D]
    scoring.overrides: {joker: 20}
    payments: {others: none, Old: none, New: {when: lays, cards: [hearts], to: kitty, chips: 1}}
    instead: {deal.first_dealer: The eldest deals., play.calls: none}
    """
    VALIDATOR.validate(as_an_editor_sees(text))
