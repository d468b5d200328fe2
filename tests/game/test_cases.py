"""A record in data/cases becomes a test by being there, with its result in expected.json."""

import json

import pytest

from support import DATA

CASES = DATA / "cases"
EXPECTED = json.loads((CASES / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", sorted(path.name for path in CASES.glob("*.yaml")))
def test_a_record_gives_its_expected_result(cli, name):
    result = cli("replay", CASES / name, "--json")
    found = json.loads(result.out)
    assert found.pop("file") == str(CASES / name)
    if "error" in found:
        found["error"] = {key: found["error"][key] for key in ("round", "move")}
    assert found == EXPECTED[name]
    assert result.status == ("error" in found)


def test_no_case_has_gone_missing():
    assert {path.name for path in CASES.glob("*.yaml")} == set(EXPECTED)
    assert len(EXPECTED) >= 147


@pytest.mark.parametrize("lang", ["fr", "en"])
def test_every_case_can_be_narrated_or_explained(cli, lang):
    result = cli("replay", *sorted(CASES.glob("*.yaml")), "--lang", lang)
    refused = sum("error" in outcome for outcome in EXPECTED.values())
    assert result.err.count("-->") == refused
    assert (
        result.out.count({"fr": "Partie rejouée", "en": "Replay ·"}[lang])
        == len(EXPECTED) - refused
    )
