"""A rule that a user's file sets is never undone in silence by another parent."""

import pytest

import nj_spec

from support import LANGUAGES


@pytest.fixture
def cousins(write):
    write("extends: dujardin\nscoring.cards: value\nplay.suits: followed\njetons: 90", "anne.yaml")
    write("extends: dujardin\nboard.stakes: {7D: 10}\ndeal.first_dealer: first-jack", "bruno.yaml")
    write("extends: vaison", "chloe.yaml")


def undone(source):
    problems = nj_spec.validate(source)
    assert {problem.code for problem in problems} <= {"undone-by-later"}
    return {(p.blanks["file"], p.blanks["later"]): set(p.blanks["keys"]) for p in problems}


def test_a_parents_parent_undoes_what_two_cousins_wrote(cousins, write, cli):
    write("extends: [anne.yaml, bruno.yaml, chloe.yaml]", "all.yaml")
    rules, vaison = nj_spec.load("all.yaml").rules, nj_spec.load("vaison")
    lost = {
        name: {f"`{k}`" for k in keys if rules[k] != nj_spec.load(name).rules[k]}
        for name, keys in {
            "anne.yaml": ["scoring.cards", "play.suits", "chips.start"],
            "bruno.yaml": ["board.stakes", "deal.first_dealer"],
        }.items()
    }
    assert rules.deal_first_dealer == vaison.rules.deal_first_dealer
    assert undone("all.yaml") == {(name, "vaison"): keys for name, keys in lost.items()}
    for problem in nj_spec.validate("all.yaml"):
        assert problem.place.points_at("chloe.yaml")
        for lang in LANGUAGES:
            named = (*problem.blanks["keys"], "`chloe.yaml`", "`vaison`")
            assert all(each in problem.message(lang) for each in named)
    assert cli("validate", "all.yaml", "--strict").status == 1
    assert undone("anne.yaml+bruno.yaml+chloe.yaml") == undone("all.yaml")


@pytest.mark.parametrize(
    ("earlier", "later", "key"),
    [
        ("game.rounds: 8", "game.rounds: 9", "game.rounds"),
        ("game.rounds: 8\njetons: 90", "game.rounds: none\njetons: 90", "game.rounds"),
        ("board.stakes: {7D: 9}", "board.stakes: {7D: 8}", "board.stakes"),
        ("board.stakes: {JC: none}", "board.stakes: {JC: 2}", "board.stakes"),
        ("board.stakes: {7D: 5, others: none}", "board.stakes: {QS: 3}", "board.stakes"),
        ("scoring.overrides: {AS: 9}", "scoring.overrides: {others: none}", "scoring.overrides"),
        ("board.layout: [10D, 7D, JC, QS, KH]", "board.stakes: {AS: 1}", "board.layout"),
        ("instead: {play.king: On rit.}", "play.king: wrap", "instead.play.king"),
        (
            "payments: {Sou: {when: passes, to: kitty, chips: 1}}",
            "payments: {Sou: {when: passes, to: kitty, chips: 2}}",
            "payments",
        ),
    ],
)
def test_each_kind_of_rule(write, earlier, later, key):
    write(earlier, "a.yaml"), write(later, "b.yaml")
    assert undone(write("extends: [a.yaml, b.yaml]").name) == {("a.yaml", "b.yaml"): {f"`{key}`"}}


@pytest.mark.parametrize(
    "text",
    [
        "extends: [anne.yaml, bruno.yaml]",
        "extends: [chloe.yaml, anne.yaml]",
        "extends: anne.yaml\nscoring.cards: per-card",
        "extends: [anne.yaml, courts-ten]\nscoring.cards: courts-ten",
        "extends: [anne.yaml, heir.yaml]",
        "extends: [anne.yaml, chloe.yaml, again.yaml]",
        "extends: [bruno.yaml, queen.yaml]",
        "extends: anne.yaml\noptions: [courts-ten]",
    ],
)
def test_what_is_kept_or_changed_on_purpose_draws_no_warning(cousins, write, text):
    write("extends: anne.yaml\nscoring.cards: courts-ten", "heir.yaml")
    write("scoring.cards: value\nplay.suits: followed\njetons: 90", "again.yaml")
    write("board.stakes: {QS: 4}", "queen.yaml")
    assert undone(write(text).name) == {}


def test_an_assignment_undoes_on_purpose(cousins):
    assert undone("anne.yaml+scoring.cards=per-card") == {}
