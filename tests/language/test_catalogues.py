import re
import tomllib

import pytest

import nj_spec
from nj_spec.language import speak
from nj_spec.language.catalogue import entries

from support import ROOT

TOPICS = sorted(path.stem for path in (ROOT / "nj_spec/language/en").iterdir())


def blanks(sentence):
    return set(re.findall(r"\{(\w+)", sentence.replace("{{", "")))


@pytest.mark.parametrize("topic", TOPICS)
def test_both_languages_have_the_same_sentences_with_the_same_blanks(topic):
    french, english = entries("fr", topic), entries("en", topic)
    assert french.keys() == english.keys()
    assert {key: blanks(text) for key, text in french.items()} == {
        key: blanks(text) for key, text in english.items()
    }
    for text in (*french.values(), *english.values()):
        assert text.count("**") % 2 == text.count("`") % 2 == 0


@pytest.mark.parametrize("topic", ["problems", "spellings"])
def test_no_file_of_a_topic_hides_the_entry_of_another(topic):
    paths = (ROOT / "nj_spec/language/en" / topic).glob("*.toml")
    tables = [key for path in paths for key in tomllib.loads(path.read_text(encoding="utf-8"))]
    assert sorted(tables) == sorted(set(tables))


def test_every_problem_raised_in_the_source_has_a_cause_and_a_fix():
    source = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("nj_spec/**/*.py"))
    calls = r'\b(?:refusal|Problem|Conflict|misuse|error|_problem|_refusal)\(\s*"([a-z-]+)"'
    codes = set(re.findall(calls, source))
    assert len(codes) > 50
    known = entries("en", "problems")
    assert {code for code in codes if not {f"{code}.cause", f"{code}.fix"} <= known.keys()} == set()


@pytest.mark.parametrize("variant", nj_spec.bundled())
def test_french_sheets_have_french_typography(variant):
    sheet = re.sub(r"https?://\S+", "", nj_spec.render(variant, lang="fr"))
    assert not re.search(r"""['"]|[^\u00a0\u202f][:;!?»]|«[^\u00a0]""", sheet)


@pytest.mark.parametrize(
    ("lang", "chips", "words"),
    [
        ("fr", 0, "0 jeton"),
        ("fr", 2, "2 jetons"),
        ("fr", 1500, "1 500 jetons"),
        ("en", 0, "0 chips"),
        ("en", 1, "1 chip"),
        ("en", 1500, "1,500 chips"),
    ],
)
def test_plurals_and_thousands(lang, chips, words):
    assert speak(lang).say("words.chips", n=chips).split() == words.split()


def test_french_elides():
    assert speak("fr").say("story.blocked", rank="as").endswith("d’as")
    assert speak("fr").say("story.blocked", rank="dame").endswith("de dame")


def test_what_fills_a_blank_is_left_alone():
    assert "l'a : **{b}** ?" in speak("fr").say("story.wins", name="l'a : **{b}** ?")
