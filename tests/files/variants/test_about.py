"""`age`, `duration`, `confirms`, `options`, and the game that a variant is a change to."""

import pytest

import nj_spec
from nj_spec import Text
from nj_spec.files.yaml import limits
from nj_spec.rules.variant import USUAL_GAME

from support import LANGUAGES


def test_what_is_not_inherited(write):
    text = "age: 7\nduration: {fr: 20 min, en: 20 minutes}\noptions: [hocs]"
    parent = nj_spec.load(write(text, "parent.yaml"))
    assert (parent.age, parent.duration) == (Text.of("7"), Text("20 min", "20 minutes"))
    for source in (write("extends: parent.yaml"), "parent.yaml+skip-rank"):
        child = nj_spec.load(source)
        assert (child.age, child.duration, child.options) == (None, None, ())


def test_a_confirmed_rule_is_stated_unless_a_file_sets_it(write):
    write("confirms: [play.king, scoring.cards, deal.cards]", "text.yaml")
    variant = nj_spec.load("value-scoring+text.yaml+two-player")
    assert variant.rules == nj_spec.load("value-scoring+two-player").rules
    settings = [("play.king",), ("scoring.cards",), ("deal.cards", 3), ("deal.cards", 2)]
    assert [(variant.origin(*each).kind, variant.origin(*each).file) for each in settings] == [
        ("stated", "text.yaml"),
        ("stated", "value-scoring"),
        ("stated", "text.yaml"),
        ("stated", "two-player"),
    ]


def test_the_origin_of_a_rule_that_does_not_exist():
    with pytest.raises(KeyError, match="zz"):
        nj_spec.load("dujardin").origin("zz")


def test_each_option_is_the_variant_with_that_option_taken(write):
    write("name: Longue\nextends: ../variant.yaml\nchips.start: 200", "more/long.yaml")
    text = (
        "extends: [dujardin, value-scoring]\nscoring.cards: courts-ten\n"
        "options:\n- value-scoring\n- more/long.yaml\n- game.rounds: 8\n"
        "- name: Vite : 20 minutes\n  game: {minutes: 20}\n"
    )
    variant = nj_spec.load(write(text))
    assert variant.fingerprint == nj_spec.load("dujardin+courts-ten").fingerprint
    assert [(option.name.fr, option.house_rules) for option in variant.options] == [
        ("Décompte à la valeur", ["scoring.cards"]),
        ("Longue", ["chips.start"]),
        ("", ["game.rounds"]),
        ("Vite : 20 minutes", ["game.minutes"]),
    ]
    assert {option.base.rules for option in variant.options} == {variant.rules}
    assert variant.options[0].description == nj_spec.load("value-scoring").description


@pytest.mark.parametrize(
    ("option", "code"),
    [
        ("{game.ruin: credit}", "endless-credit"),
        ("{board.multiplier: 9}", "chips-under-stake"),
        ("poor.yaml", "chips-under-stake"),
        ("{play.king: wrapp}", "bad-value"),
        ("hocz", "unknown-variant"),
        ("absent.yaml", "missing-file"),
        ("{options: [hocs]}", "options-in-option"),
        ("[hocs]", "wrong-shape"),
        ("{}", "empty-file"),
    ],
)
def test_an_invalid_option_is_refused_at_its_line(write, option, code):
    write("chips.start: 20", "poor.yaml")
    [problem] = nj_spec.validate(write(f"board.multiplier: 2\noptions:\n- hocs\n- {option}"))
    assert (problem.code, problem.place.line) == (code, 4)
    assert all(problem.fix(lang) for lang in LANGUAGES)


def test_a_variants_own_conflict_is_not_told_again_for_each_option(write):
    problems = nj_spec.validate(write("chips.start: 3\noptions: [hocs, skip-rank]"))
    assert [problem.place.line for problem in problems] == [1]


def test_options_share_the_variants_limits(write):
    [problem] = nj_spec.validate({"options": ["hocs"] * (limits.OPTIONS + 1)})
    assert problem.code == "too-many-options"
    write("notes: [" + "a, " * 4000 + "]", "big.yaml")
    [problem] = nj_spec.validate({"options": ["big.yaml"] * limits.OPTIONS})
    assert problem.code == "too-many-values"


@pytest.mark.parametrize(
    ("source", "base", "usual"),
    [
        ("dujardin", None, False),
        ("dujardin+hocs", "Dujardin rules", False),
        ("hocs+dujardin", "Dujardin rules", False),
        ("hocs", USUAL_GAME.name.en, True),
        ("game.rounds=8", USUAL_GAME.name.en, True),
        ("family.yaml", USUAL_GAME.name.en, True),
        ("family.yaml+skip-rank", "family", True),
        ("book.yaml", None, False),
        ("book.yaml+skip-rank", "book", False),
    ],
)
def test_the_base(write, source, base, usual):
    write("extends: hocs\nsources: [Mamie]", "family.yaml")
    write("sources: [Larousse]\nplayers: 4", "book.yaml")
    variant = nj_spec.load(source)
    assert (variant.base and variant.base.name.en, variant.rests_on_usual_game) == (base, usual)
