"""What nj-spec prints can be typed back, and so can a short phrase that plainly names a value."""

import pytest
from hypothesis import given, settings

import nj_spec
from nj_spec.comparison.comparison import compare
from nj_spec.documents.diff.choices import choices
from nj_spec.files.variants.bundled import bundled_path
from nj_spec.files.variants.layers.paraphrases import values_in
from nj_spec.files.variants.layers.parser import read_variant_text
from nj_spec.files.variants.layers.values import named_values
from nj_spec.files.variants.merge import Merge
from nj_spec.files.variants.writer import variant_yaml
from nj_spec.files.yaml.keys import known_key
from nj_spec.language import Text, speak
from nj_spec.rules import DEFAULTS, RULES
from nj_spec.rules.phrases import label, value_phrase

from support import LANGUAGES, valid_rules, values_of, variant_of


def layer_of(text):
    layer, _ = read_variant_text(text, "typed.yaml", with_schema=False, named=True)
    return layer


def assert_each_cell_reads_back(one, other, lang):
    """Each cell of the comparison, typed under its label, turns the other variant into its own."""
    sides = (one, other)
    [table] = choices(compare([variant_of(each) for each in sides]), speak(lang))
    rows = [row for row in table.rows if row.key in RULES and row.key != "payments"]
    assert [row.key for row in rows] == [k for k in one.differences(other) if k != "payments"]
    for at, rules in enumerate(sides):
        base = layer_of(variant_yaml(Text.of("Base"), "", sides[1 - at], DEFAULTS, ()))
        for row in rows:
            key, value = ("".join(span.text for span in row.cells[n][0]) for n in (0, at + 1))
            typed = layer_of(f"{key} : {value}\n" if lang == "fr" else f"{key}: {value}\n")
            assert (typed.problems, list(typed.values)) == ([], [row.key]), (key, value)
            assert Merge([base, typed]).rules.whole(row.key) == rules.whole(row.key), (key, value)


@pytest.mark.parametrize("lang", LANGUAGES)
@settings(max_examples=25)
@given(valid_rules(), valid_rules())
def test_every_label_and_value_of_any_comparison_reads_back(lang, one, other):
    assert_each_cell_reads_back(one, other, lang)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("key", [key for key in RULES if key != "payments"])
def test_every_value_of_every_rule_reads_back(key, lang):
    usual, *others = values_of(key)
    for other in others:
        assert_each_cell_reads_back(usual, other, lang)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(
    "values",
    [
        {"chips.start": 1_000_000, "board.stakes": {"7D": 1000, "AS": 2500, "7C": 1}},
        {"chips.start": {3: 1000, 4: 12_500}, "players": [3, 4], "game.minutes": 1440},
        {"chips.denominations": [1, 500, 1000], "play.run_bonus": 10_000, "game.rounds": 1000},
        {"deal.jokers": 2, "play.stops": ["AS", "JOKER1", "JOKER2"]},
        {"deal.jokers": 2, "scoring.overrides": {"JOKER1": 20, "JOKER2": 20}},
        {"deal.jokers": 1, "play.stops": ["JOKER1"], "scoring.overrides": {"JOKER1": 0}},
    ],
)
def test_thousands_and_jokers_read_back(values, lang):
    one, other = (DEFAULTS.changed({"deal.jokers": values.get("deal.jokers", 0)}),) * 2
    assert_each_cell_reads_back(one, other.changed(values), lang)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("key", RULES)
def test_a_label_names_its_rule_at_the_margin_and_in_its_section(key, lang):
    name = label(speak(lang), key)
    assert known_key(name) == known_key(name, RULES[key].section) == key


def test_lines_copied_into_a_file_or_onto_the_command_line(write):
    text = """base : La règle de Dujardin
Personne ne peut suivre : La suite saute la carte manquante
Cases et mises : 2 sur 10♦, pas de case V♣ (avant multiplication par 2)
Hauteur des mises : Mises multipliées par 2°
donne : le joueur qui tire la plus forte carte
"""
    assert nj_spec.validate(write(text)) == ()
    plain = "dujardin+skip-rank+board={stakes: {10D: 2, JC: none}, multiplier: 2}"
    expected = nj_spec.load(f"{plain}+deal.first_dealer=highest-card").rules
    assert nj_spec.load(write(text)).rules == expected
    assert nj_spec.load("Dujardin rules+Suits in a run=A run stays in one suit").rules == (
        nj_spec.load("dujardin+same-suit").rules
    )


@pytest.mark.parametrize(
    ("key", "phrase", "value"),
    [
        ("deal.first_dealer", "c'est le plus jeune qui donne", "youngest"),
        ("deal.first_dealer", "the youngest person deals first", "youngest"),
        ("deal.first_dealer", "on tire au sort", "lot"),
        ("deal.direction", "on tourne dans le sens des aiguilles d'une montre", "clockwise"),
        ("deal.direction", "dans le sens inverse des aiguilles d'une montre", "counterclockwise"),
        ("play.opener", "celui qui suit le donneur", "after-dealer"),
        ("play.opener", "le donneur commence", "dealer"),
        ("play.suits", "dans la même couleur", "followed"),
        ("play.blocked", "on saute la carte manquante", "skip-rank"),
        ("play.blocked", "repart d'où il veut", "new-run"),
        ("scoring.held_penalty", "il double la case", "match-pot"),
        ("scoring.order", "les amendes puis la main", "penalties-first"),
        ("game.ruin", "le joueur est éliminé", "eliminates"),
        ("grand_opera.sweep", "les jetons restent", False),
        ("game.rounds", "huit manches au plus", 8),
    ],
)
def test_a_phrase_that_plainly_names_one_value(key, phrase, value):
    assert nj_spec.load({key: phrase}).rules[key] == value


@pytest.mark.parametrize(
    ("key", "phrase"),
    [
        ("deal.first_dealer", "pas le plus jeune"),
        ("deal.first_dealer", "le joueur le plus âgé"),
        ("deal.first_dealer", "le voisin du plus jeune"),
        ("deal.first_dealer", "anyone but the youngest"),
        ("play.opener", "le joueur avant le donneur"),
        ("play.opener", "à gauche du donneur"),
        ("play.suits", "les couleurs comptent"),
        ("play.suits", "pas la même couleur"),
        ("play.holding_back", "ce n'est pas permis"),
        ("scoring.cards", "2 jetons par carte"),
        ("scoring.held_penalty", "deux mises"),
        ("board.staked_by", "tous sauf le donneur"),
        ("grand_opera.sweep", "le gagnant ne rafle pas toutes les cases"),
        ("deal.packet", "3 par 2"),
    ],
)
def test_a_phrase_that_says_something_else_is_refused(key, phrase):
    [problem] = nj_spec.validate({key: phrase})
    assert (problem.severity, problem.rule) == ("error", key)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(
    ("key", "phrase", "values"),
    [
        ("deal.first_dealer", "le plus jeune ou au sort", ["youngest", "lot"]),
        ("play.blocked", "le dernier à avoir joué repart", ["new-run", "next-held"]),
        ("scoring.held_penalty", "il double la mise", ["match-pot", "match-stake"]),
    ],
)
def test_a_phrase_with_two_meanings_is_refused_with_both(key, phrase, values, lang):
    [problem] = nj_spec.validate({key: phrase})
    assert problem.code == "ambiguous-value"
    assert all(f"`{value}`" in problem.fix(lang) for value in values)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("key", [key for key, rule in RULES.items() if rule.kind.choices])
def test_a_denied_label_never_reads_as_that_value(key, lang):
    for value in RULES[key].kind.choices:
        text = f"{'jamais' if lang == 'fr' else 'never'} {value_phrase(speak(lang), key, value)}"
        found = named_values(RULES[key], text) or values_in(RULES[key], text)
        assert found != [str(value).lower()]


@pytest.mark.parametrize("id_", nj_spec.bundled())
def test_a_bundled_variant_by_its_name(id_):
    variant = nj_spec.load(id_)
    for name in (variant.name.fr, variant.name.en):
        assert nj_spec.load(name) == variant
        assert nj_spec.load({"extends": name}).rules == variant.rules


def test_several_names_on_a_line_and_a_name_that_is_also_a_files(write):
    both = nj_spec.load(write("base : règle Vilac, Grosses mises"))
    assert both.rules == nj_spec.load("vilac+high-stakes").rules
    write(bundled_path("hocs").read_bytes(), "Partie longue.yaml")
    [problem] = nj_spec.validate(write("base : Partie longue"))
    assert "`Partie longue.yaml`" in problem.fix("en")


@pytest.mark.parametrize(
    "title", ["Majoration de l'amende", "Jokers chez Mamie", "Pile ou face", "Autrement dit"]
)
def test_a_title_that_release_2_took_is_still_a_title(write, title):
    path = write(f"{title}\n\njetons : 90")
    assert (nj_spec.load(path).name.fr, nj_spec.validate(path)) == (title, ())
