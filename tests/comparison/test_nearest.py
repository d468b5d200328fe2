"""The nearest game, from what a variant sets and nothing else."""

import json

import pytest
from hypothesis import given, strategies as st

import nj_spec
from nj_spec.files.variants.bundled import GAMES
from nj_spec.files.variants.writer import yaml_value
from nj_spec.rules import RULES

from support import LANGUAGES, spaced, valid_rules


def own_rules(id_):
    game = nj_spec.load(id_)
    return [key for key in RULES if game.origin(key).kind != "default"]


def games(source):
    return {each.id: each for each in nj_spec.nearest(source).games}


@pytest.mark.parametrize("id_", GAMES)
def test_each_whole_game_is_found_from_the_rules_that_are_its_own(id_):
    rules = nj_spec.load(id_).rules
    found = nj_spec.nearest({key: rules.plain(key) for key in own_rules(id_)})
    assert (found.games[0].id, found.tied, found.question) == (id_, (), None)
    assert list(found.games[0].agrees) == own_rules(id_)


@given(st.sampled_from(GAMES), st.randoms(use_true_random=False))
def test_half_a_memory_never_puts_its_game_behind(id_, chance):
    rules = nj_spec.load(id_).rules
    keys = [key for key in own_rules(id_) if RULES[key].kind.choices and chance.random() < 0.4]
    found = nj_spec.nearest({"format": 1} | {key: rules.plain(key) for key in keys})
    assert id_ in (found.tied or [found.games[0].id])
    assert bool(found.question) == bool(found.tied)


@given(valid_rules())
def test_every_rule_that_is_set_gets_one_verdict_and_the_order_follows(rules):
    said = {key: rules.plain(key) for key in ("scoring.cards", "play.blocked", "deal.direction")}
    found = nj_spec.nearest(said).games
    for each in found:
        game = nj_spec.load(each.id)
        assert sorted([*each.agrees, *each.differs, *each.unset]) == sorted(said)
        assert all(game.origin(key).kind == "default" for key in each.unset)
        assert all(game.rules[key] == said[key] for key in each.agrees)
        assert all(game.rules[key] != said[key] for key in each.differs)
    ranks = [(len(each.differs), -len(each.agrees)) for each in found]
    assert ranks == sorted(ranks)


def test_a_default_is_no_memory_until_it_is_written():
    assert games({"name": "Rien"})["vilac"].differs == ()
    assert games({"scoring.cards": "per-card"})["vilac"].differs == ("scoring.cards",)
    assert games({"confirms": ["scoring.cards"]})["vilac"].differs == ("scoring.cards",)


def test_a_table_is_judged_on_the_entries_that_both_give():
    found = games({"players": "2-4", "deal.cards": {2: 22}, "board.stakes": {"AS": 2}})
    assert "deal.cards" in found["vaison"].agrees
    assert "deal.cards" in found["dujardin"].unset
    assert "board.stakes" in found["dujardin"].differs  # it gives its whole board
    assert "board.stakes" in found["djeco"].unset


def test_the_question_of_a_tie_settles_it():
    found = nj_spec.nearest({"scoring.cards": "value"})
    assert set(found.tied) == {"vilac", "djeco"}
    for id_ in found.tied:
        answer = yaml_value(found.question, nj_spec.load(id_).rules.whole(found.question))
        more = {"scoring.cards": "value", found.question: answer, "deal.cards": {2: 22}}
        assert nj_spec.nearest(more).games[0].id == id_


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_command_tells_a_tie_and_its_question(cli, lang):
    said = spaced(cli("nearest", "scoring.cards=value", "--lang", lang).out)
    assert ("égalité" if lang == "fr" else "a tie") in said
    assert ("À combien jouez-vous" if lang == "fr" else "How many") in said
    assert said == spaced(nj_spec.render(nj_spec.nearest("scoring.cards=value"), lang=lang))


def test_its_json(cli):
    listed = json.loads(cli("nearest", "scoring.cards=value+play.blocked=skip-rank", "--json").out)
    assert [game["id"] for game in listed["games"]][:3] == ["vaison", "vilac", "djeco"]
    vaison = {"id": "vaison", "agrees": ["play.blocked"], "differs": [], "unset": ["scoring.cards"]}
    assert listed["games"][0] == vaison


def test_it_is_short_at_a_prompt_and_a_table_in_a_notebook():
    found = nj_spec.nearest("vaison")
    assert repr(found) == "<Nearest to 'Vaison rules': vaison>"
    assert len(repr(found.variant)) < 80
    assert found.rows()[0]["differs"] == 0 < found.rows()[1]["differs"]
    assert found._repr_html_().count("<tr>") == 1 + len(found.games)
