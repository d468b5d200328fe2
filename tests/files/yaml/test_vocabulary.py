"""French, and the English that people reach for, read like the canonical spellings."""

import subprocess
import sys

import pytest

import nj_spec
from nj_spec.documents.reports.reference import reference
from nj_spec.files.variants.layers.values import named_values
from nj_spec.files.yaml.keys import RECORD, TOP_LEVEL, field_named, french_name, known_key, names_of
from nj_spec.files.yaml.vocabulary import spellings
from nj_spec.language import speak
from nj_spec.language.catalogue import entries
from nj_spec.output.markdown import to_markdown
from nj_spec.rules import RULES
from nj_spec.rules.kinds import Choice

from support import LANGUAGES, spaced

CHOICES = [(k, v) for k, r in RULES.items() if isinstance(r.kind, Choice) for v in r.kind.options]
DOUBLE = {"double", "doubled", "doubler", "on double", "doubler la mise", "on double la mise"}
TWO_MEANINGS = {
    "scoring.held_penalty": DOUBLE,
    "claim.forgotten": DOUBLE,
    "grand_opera.condition": {"oui", "yes", "true"},
}


@pytest.mark.parametrize("key", RULES)
def test_every_name_of_a_rule_reads_back(key):
    section = RULES[key].section
    assert spellings(f"rule.{key}.name", ["fr"])
    for name in names_of(key):
        assert known_key(name, section) == key
        for heading in names_of(section) if section else ():
            assert known_key(f"{heading}.{name}") == key
    assert known_key(french_name(key)) == key


@pytest.mark.parametrize(("key", "value"), CHOICES)
def test_every_value_has_a_french_spelling_that_reads_back(write, key, value):
    [word, *_] = spellings(f"rule.{key}.is.{value}", ["fr"])
    text = f"{french_name(key)} : {word}\nmanches : 5"
    assert nj_spec.load(write(text)).rules[key] == value


@pytest.mark.parametrize(("key", "value"), CHOICES)
def test_no_spelling_of_a_value_is_ambiguous_by_accident(key, value):
    for word in spellings(f"rule.{key}.is.{value}"):
        found = named_values(RULES[key], word)
        assert value in found
        assert (len(found) > 1) == (word in TWO_MEANINGS.get(key, ()))


@pytest.mark.parametrize(
    "keys", [TOP_LEVEL, RECORD, ("title", "url"), ("dealer", "hands", "moves")]
)
def test_every_other_key_has_a_french_spelling_and_none_is_ambiguous(keys):
    for key in set(keys) - {"format"}:
        assert spellings(f"key.{key}", ["fr"])
        assert {field_named(word, keys) for word in spellings(f"key.{key}")} == {key}


def test_every_unit_has_its_words():
    kinds = [getattr(rule.kind, "entry", rule.kind) for rule in RULES.values()]
    units = {f"unit.{kind.unit}" for kind in kinds if hasattr(kind, "unit")}
    assert units <= entries("fr", "spellings").keys()


def test_a_whole_file_in_french(write):
    french = """
nom : Chez Mémé : 1902
âge : dès 7 ans
durée : 20 minutes
base : classic
source :
  - titre : Carnet : page 3
    adresse : https://example.com/a
mises : {nain jaune: 9, autres: aucune}
donne :
  premier donneur : le plus jeune
  sens : à convenir
couleur : indifférente
grand opéra :
  rafle : non
  multiplicateur : double
lectures :
  mises : Mémé dit : neuf.
confirme : [annonce oubliée, plateau.qui mise]
options :
  - manches : 8
remarques :
  - Attention : on coupe.
"""
    english = """
name: "Chez Mémé : 1902"
age: dès 7 ans
duration: 20 minutes
extends: classic
sources: [{title: "Carnet : page 3", url: "https://example.com/a"}]
board.stakes: {7D: 9, others: none}
deal: {first_dealer: youngest, direction: agreed}
play.suits: ignored
grand_opera: {sweep: false, multiplier: 2}
readings: {board.stakes: "Mémé dit : neuf."}
confirms: [claim.forgotten, board.staked_by]
options: [{game.rounds: 8}]
notes: ["Attention : on coupe."]
"""
    assert nj_spec.validate(write(french)) == ()
    assert nj_spec.load(write(french)) == nj_spec.load(write(english))


def test_rules_noted_down_without_the_reference(write):
    text = """Nain jaune (fiche de Noël)

jetons : à convenir
plateau :
  sur le dix de carreau : 1 jeton
  dame de cœur : 3 jetons
  autres : aucune
  quand : après la distribution
cartes par joueur :
  pour 3 joueurs : 14 cartes chacun
distribution : trois par trois
sens : vers la gauche
jeu :
  première carte : la plus basse
  couleur : peu importe
annonce :
  comment : ramasser les jetons
  oubli : les jetons restent sur le plateau
fin de partie : quand un joueur n'a plus de jetons
"""
    assert nj_spec.load(write(text)).rules == nj_spec.Rules(
        chips_sharing="agreed",
        board_stakes={"10D": 1, "QH": 3},
        board_staked_when="after-deal",
        deal_cards={3: 14, 4: 12, 5: 9, 6: 8, 7: 7, 8: 6},
        deal_packet=3,
        deal_direction="clockwise",
        play_opening="lowest",
        claim_by="picking-up",
        claim_forgotten="forfeit",
        game_ruined_when="no-chips",
    )


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_word_with_two_meanings_gets_both_explained(lang):
    [problem] = nj_spec.validate("amende=double")
    for value in ("match-pot", "match-stake"):
        assert f"`{value}`" in problem.fix(lang)
        assert speak(lang).say(f"rules.scoring.held_penalty.is.{value}") in problem.fix(lang)


@pytest.mark.parametrize(
    ("source", "french", "english"),
    [
        ("scoring.cards=x", "`par carte` (`per-card`), `valeur`", "`per-card`, `value`"),
        ("grand_opera={zzz: 1}", "condition, reprises, rafle", "condition, restarts, sweep"),
        ("jetons={manches: 8}", "sous `partie` (`game`)", "under `game`"),
    ],
)
def test_errors_give_the_words_of_their_language(source, french, english):
    [problem] = nj_spec.validate(source)
    assert french in spaced(problem.fix("fr"))
    assert english in problem.fix("en")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_reference_lists_them(lang):
    text = to_markdown(reference(speak(lang)))
    for word in ("rafle", "le plus jeune", "au sort", "décompte", "nom", "coups"):
        assert f"`{word}`" in text
    assert ("`anticlockwise`" in text) == (lang == "en")
    assert "`double`" not in text


def test_a_bundled_game_waits_neither_for_the_spellings_nor_for_jsonschema():
    program = (
        "import nj_spec.files.yaml.vocabulary as words; words.entries = None\n"
        "import sys; sys.modules['jsonschema'] = None\n"
        "import nj_spec; print(nj_spec.load('dujardin').name.en)"
    )
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (result.stdout, result.stderr) == ("Dujardin rules\n", "")
