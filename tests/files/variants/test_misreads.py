"""What may not be read as it was meant draws a warning, and what is plain draws none."""

from decimal import Decimal

import pytest

import nj_spec
from nj_spec.files.variants.writer import yaml_value

from support import LANGUAGES


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("prime: 20", "bonus-for-each-run"),
        ("bonus: 3 chips", "bonus-for-each-run"),
        ("play.stops: as", "ace-of-spades"),
        ("board.stakes: {As: 1}", "ace-of-spades"),
        ("scoring.overrides: {7c: 20}", "clubs-card"),
        ("play.stops: 10C JC QS", "clubs-card"),
        ("chips.start: 12.500 jetons", "comma-or-thousands"),
        ("board.stakes:\n  7D: 1,500\nchips.start: 9000", "comma-or-thousands"),
        ("extends: [two-player, dujardin]", "undone-by-later"),
        ("extends: [last-standing, mistigri]", "undone-by-later"),
        ("extends: [dujardin, skip-rank, next-held]", "undone-by-later"),
        ("Jokers 2\njetons: 90", "rule-in-text"),
        ("notes:\n- manches : 8", "rule-in-text"),
        ("notes:\n  scoring.cards : valeu", "rule-in-text"),
        ("notes:\n- décompte: valeur", "rule-in-text"),
        ("nom: Chez Paul jetons: 100 joueurs: 4", "rule-in-text"),
        ("description: |\n  Chez nous.\n  play.king: wrap", "rule-in-text"),
        ("sources:\n- title: Larousse extends: classic", "rule-in-text"),
        ("name: Table # du fond", "text-cut-by-comment"),
        ("notes:\n- Pour passer,\n  tapez #", "text-cut-by-comment"),
        ("notes:\n- Le gage\n  #2 de la liste\n- On range.", "text-cut-by-comment"),
        ("notes:\n  Pour passer, tapez\n  # puis attendez", "text-cut-by-comment"),
        ("description: Le gage\n  #2", "text-cut-by-comment"),
        ("notes:\n- en: The forfeit\n  fr: Le gage\n    # 2", "text-cut-by-comment"),
        ("options:\n- nom: Courte\npartie:\n  manches: 3", "option-without-rule"),
        ("options:\n- name: Short\n- game.rounds: 3", "option-without-rule"),
        ("options:\n- hocs\n- name: A\n  description: B\nmanches: 3", "option-without-rule"),
        ('name: "oui\\non"', "backslash-lost"),
        ('notes: [{fr: "C:\\regles", en: x}]', "backslash-lost"),
        ("sources: [Larousse des jeux, 1950]", "text-cut-by-comma"),
        ("notes:\n  On coupe à droite\n  Le perdant range", "lines-joined"),
        ("notes:\n  a) On coupe\n  b) On range", "lines-joined"),
        ("notes:\n  on coupe\n  on range", "lines-joined"),
        ("name: Chez Paul game: rounds: 8", "rule-in-text"),
        ("name: Chez Paul notes: on coupe", "rule-in-text"),
        ("notes:\n- en : été, on joue dehors", "text-starts-with-en"),
    ],
)
def test_it_opens_with_one_warning(write, text, code):
    problems = nj_spec.validate(write(text))
    assert [(problem.severity, problem.code) for problem in problems] == [("warning", code)]
    assert problems[0].place.line
    assert all(problems[0].message(lang) for lang in LANGUAGES)


@pytest.mark.parametrize(
    "text",
    [
        "scoring.overrides: {AC: 11, AD: 11, AH: 11, AS: 11}",
        "play.stops: [10D, JC, QS, 2♣, as de pique]",
        "chips.start: 12 500",
        "extends: [classic, value-scoring]",
        "extends: [hocs, dujardin]",
        "extends: [opera-full-payment, opera-alone]",
        "extends: value-scoring\nscoring.cards: courts-ten",
        "notes:\n- Joueurs : les enfants d'abord.\n- Le roi : celui qui a la fève.",
        'notes:\n- "game.rounds: 8"',
        "name: Chez Mamie # version de Noël\nnotes:\n- On coupe  # dit Mamie\n- On range. # aussi",
        'name: "D:\\\\tournoi \\"2\\" \\u00e9"',
        'notes: [On coupe., On range., "et puis, voilà"]',
        "notes:\n  - On coupe\n  #- On range\n  # à revoir\n#1 des notes",
        "notes:\n- On coupe\n  # - on range",
        "notes:\n- fr: On coupe\n  # à traduire\n  en: We cut",
        "name: Chez Paul\n  #manches: 3",
        "manches: 3\noptions:\n- name: On joue en silence\n- name: Courte\n  manches: 2",
        "options:\n- name: Courte\n  manches: 2\njetons: 90",
        "notes:\n- en: In winter we play indoors.",
    ],
)
def test_it_draws_no_warning(write, text):
    assert nj_spec.validate(write(text)) == ()


def test_a_part_undone_by_a_later_one_unless_on_purpose():
    [problem] = nj_spec.validate("value-scoring+dujardin")
    assert problem.place.underlined()[1] == "^" * len("value-scoring")
    assert nj_spec.validate("value-scoring+scoring.cards=per-card") == ()


@pytest.mark.parametrize("number", [100.125, Decimal("100.000001"), 1.5])
def test_a_programs_fraction_is_not_thousands(number):
    assert [problem.code for problem in nj_spec.validate({"chips.start": number})] == ["bad-value"]
    assert nj_spec.load({"chips.start": 100.0}).rules.chips_start == 100


def test_cards_that_we_write_draw_no_warning():
    for key, value in {"play.stops": ("7C", "10C"), "scoring.overrides": {"7C": 9}}.items():
        source = f"{key}={yaml_value(key, value)}"
        assert (nj_spec.validate(source), nj_spec.load(source).rules[key]) == ((), value)
