"""A file in data/inputs/same, refused or doubtful becomes a test by being there."""

import json

import pytest

import nj_spec

from support import DATA, LANGUAGES

INPUTS = DATA / "inputs"
REFUSED = json.loads((INPUTS / "refused/expected.json").read_text(encoding="utf-8"))
DOUBTFUL = json.loads((INPUTS / "doubtful/expected.json").read_text(encoding="utf-8"))


def names(kind):
    return sorted(path.name for path in (INPUTS / kind).glob("*.yaml"))


def codes(path):
    return [problem.code for problem in nj_spec.validate(path)]


def test_the_clean_file():
    variant = nj_spec.load(INPUTS / "clean.yaml")
    assert variant.name.fr == "Chez Mémé"
    base = nj_spec.load("dujardin").rules
    assert {key: variant.rules.plain(key) for key in variant.rules.differences(base)} == {
        "players": [3, 4],
        "chips.start": 100,
        "board.stakes": {"7D": 5, "10D": 1, "JC": 2, "QS": 6, "KH": 4},
        "deal.cards": {"3": 14, "4": 11, "5": 9, "6": 8, "7": 7, "8": 6},
        "scoring.cards": "courts-ten",
        "grand_opera.sweep": False,
    }


@pytest.mark.parametrize("name", names("same"))
def test_it_reads_like_the_clean_file(name):
    clean, variant = nj_spec.load(INPUTS / "clean.yaml"), nj_spec.load(INPUTS / "same" / name)
    assert (variant.name, variant.rules) == (clean.name, clean.rules)
    assert codes(INPUTS / "same" / name) == codes(INPUTS / "clean.yaml")


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("name", names("refused"))
def test_it_is_refused_once_at_the_right_line(cli, name, lang):
    result = cli("validate", INPUTS / "refused" / name, "--json", "--lang", lang)
    [problem] = json.loads(result.out)["problems"]
    assert result.status == 1
    assert problem["line"] == REFUSED[name]["line"]
    assert REFUSED[name]["mentions"] in problem["message"]


@pytest.mark.parametrize("name", names("doubtful"))
def test_it_draws_a_warning_or_is_read_as_meant(name):
    path = INPUTS / "doubtful" / name
    variant = nj_spec.load(path)
    read = {"name": variant.name.fr, "notes": [note.fr for note in variant.notes]}
    as_meant = DOUBTFUL[name] is not None and DOUBTFUL[name].items() <= read.items()
    assert [problem.severity for problem in nj_spec.validate(path)] == ["warning"] * (not as_meant)
