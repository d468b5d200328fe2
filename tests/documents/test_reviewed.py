"""The words that people read, held to files that were checked against the rules.

`pytest tests/documents/test_reviewed.py --rewrite` rewrites them. Read the change before you
commit it: nothing else can tell that a sentence is true.
"""

import re

import pytest

import nj_spec
from nj_spec.files.variants.writer import yaml_value
from nj_spec.language import speak
from nj_spec.rules import RULES
from nj_spec.rules.phrases import value_phrase

from support import DATA, LANGUAGES, values_of, variant_of


def sentences(rules, lang):
    """Of the sheet's body, without the marks, which depend on files and not on values."""
    text = nj_spec.render(variant_of(rules), lang=lang, format="md").rpartition("\n---\n")[0]
    bare = re.sub(r"(?m)^[->] |[*°\\]", "", text)
    return [each for each in re.split(r"(?<=\.) |\n", bare) if each]


def wording_of(key, lang):
    """For each value, its phrase, then the sentences that the other values do not all share."""
    all_rules = values_of(key)
    sheets = [sentences(rules, lang) for rules in all_rules]
    for rules, sheet in zip(all_rules, sheets, strict=True):
        yield f"{key}: {yaml_value(key, rules.whole(key))}"
        yield f"  = {value_phrase(speak(lang), key, rules.whole(key))}"
        yield from (f"  {each}" for each in sheet if not all(each in other for other in sheets))
    yield ""


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("variant", nj_spec.bundled())
def test_each_bundled_sheet_is_as_reviewed(reviewed, variant, lang):
    sheet = nj_spec.render(variant, lang=lang)
    assert sheet == reviewed(f"sheets/{variant}.{lang}.txt", sheet)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_sentences_of_every_value_are_as_reviewed(reviewed, lang):
    wording = "\n".join(line for key in RULES for line in wording_of(key, lang))
    assert wording == reviewed(f"values.{lang}.txt", wording)


def test_no_reviewed_sheet_has_outlived_its_variant():
    stored = {path.name.partition(".")[0] for path in (DATA / "reviewed" / "sheets").iterdir()}
    assert stored == set(nj_spec.bundled())
