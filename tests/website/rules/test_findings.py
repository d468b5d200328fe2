"""If play changes, or a bundled variant: see `nj_spec/website/build/evenings.py`."""

import json
from statistics import median

import pytest

import nj_spec
from nj_spec.website.build import evenings
from nj_spec.website.rules.findings import MINUTES, Finding, find, key_of, known

from support import spaced
from website.asking import BLANK, ask


def test_every_question_on_a_bundled_variant_has_its_answer_and_no_other():
    bundled = [nj_spec.load(name).rules for name in nj_spec.bundled()]
    keys = {key_of(rules, n, time) for rules in bundled for n in rules.players for time in MINUTES}
    assert set(known()) == keys


def test_a_kept_answer_is_what_the_search_finds_today():
    rules = nj_spec.load("dujardin").rules
    assert find(rules, 6, 15) == known()[key_of(rules, 6, 15)]


@pytest.mark.usefixtures("rough_advice")
def test_the_full_answer_is_the_command_lines(cli):
    options = ("--players", 6, "--games", 20, "--target-minutes", 15, "--json")
    advice = json.loads(cli("run", "dujardin+chips.start=91", *options).out)["tables"][0]["advice"]
    state = BLANK | {"answers": {"chips.start": "91"}}
    question = {"state": state, "table": 6, "minutes": 15}
    assert ask("evening", **question, effort="none") == {"problems": []}
    assert ask("evening", **question, effort="first")["estimate"]
    reply = ask("evening", **question, effort="full")
    assert not reply["estimate"]
    assert f"{advice['chips']} jetons chacun" in spaced(reply["html"])


def test_a_first_estimate_is_of_the_right_order():
    errors = []
    for name in ("dujardin", "classic", "high-stakes", "last-standing"):
        rules = nj_spec.load(name).rules
        for size, minutes in ((4, 45), (6, 120)):
            rough, full = (
                find(rules, size, minutes, within=500),
                known()[key_of(rules, size, minutes)],
            )
            errors.append(max(rough.chips / full.chips, full.chips / rough.chips))
    assert median(errors) < 1.25
    assert max(errors) < 2


@pytest.mark.parametrize("compiled", [True, False])
def test_a_build_works_out_a_familys_variant_if_it_is_quick(compiled, monkeypatch):
    monkeypatch.setattr(evenings, "is_compiled", lambda: compiled)
    ours = nj_spec.load("dujardin+players=4+game.ruin=credit+game.rounds=99").rules
    [text] = evenings.for_site([ours, nj_spec.load("hocs").rules]).values()
    rows = json.loads(text)
    assert key_of(nj_spec.load("hocs").rules, 4, 45) in rows
    assert (key_of(ours, 4, 45) in rows) == compiled
    assert not compiled or Finding(*rows[key_of(ours, 4, 45)]).obstacle == "credit"
