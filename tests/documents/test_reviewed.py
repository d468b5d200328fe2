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
from nj_spec.rules.own_payments import PARTIES, WHEN
from nj_spec.rules.payment_phrases import payment_phrase
from nj_spec.rules.phrases import value_phrase

from support import DATA, LANGUAGES, values_of, variant_of


def sentences(rules, lang):
    """Of the sheet's body, without the marks, which depend on files and not on values."""
    text = nj_spec.render(variant_of(rules), lang=lang, format="md").rpartition("\n---\n")[0]
    bare = re.sub(r"(?m)^[->] |[*°†\\]", "", text)
    # Whether there is room for a tip or a drawn Grand Opéra says nothing of a value.
    bare = re.sub(r"(?m)^(Tip|Conseil)\..*|^Ex[ae]mple.*Opéra\s?!$", "", bare)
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


SAMPLE_PAYMENTS = """
{when: round-starts, to: kitty, chips: 1}
{when: round-starts, from: dealer, chips: 2}
{when: round-starts, from: dealer, to: 7D, chips: 1}
{when: round-starts, from: opponents, to: kitty, chips: 1}
{when: round-starts, from: kitty, chips: 1}
{when: deals, to: QS, chips: 5}
{when: deals, from: dealer, to: opponents, chips: 1}
{when: deals, from: kitty, to: 7D, chips: all}
{when: lays, to: kitty, chips: 1}
{when: lays, cards: board, from: opponents, chips: 1}
{when: lays, cards: [AC, AD, AH, AS, 7D], from: dealer, chips: 1}
{when: lays, cards: [KH], after: [QH], from: opponents, chips: 2}
{when: lays, after: [QC, QD, QH, QS], from: kitty, chips: 2}
{when: lays, in_a_row: 5, from: opponents, chips: 3}
{when: lays, in_a_row: 3, cards: [KH], after: [QH], from: kitty, chips: all}
{when: lays, cards: [JOKER1, JOKER2], to: opponents, chips: 1}
{when: passes, to: dealer, chips: 1}
{when: says-sans, to: kitty, chips: 1}
{when: ends-run, from: kitty, to: opponents, chips: 1}
{when: ends-run, cards: [KC, KD, KH, KS], from: opponents, chips: 2}
{when: goes-out, from: kitty, chips: all}
{when: goes-out, cards: [7D], from: opponents, chips: hand}
{when: goes-out, from: winner, to: kitty, chips: 3}
{when: grand-opera, from: opponents, to: kitty, chips: hand}
{when: grand-opera, from: 7D, to: dealer, chips: 10}
{when: left-with, cards: [QS], to: winner, chips: hand}
{when: left-with, cards: board, to: box, chips: 2}
{when: left-with, cards: [7D], from: box, to: winner, chips: all}
{when: left-with, cards: [AH,2H,3H,4H,5H,6H,7H,8H,9H,10H,JH,QH,KH,QS], to: kitty, chips: 1}
{when: laid-nothing, from: winner, chips: 5}
{when: laid-nothing, from: opponents, to: winner, chips: 1}
""".strip().splitlines()


def sample(written):
    return nj_spec.load(f"deal.jokers=2+payments={{Titre: {written}}}").rules


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_sentences_of_payments_are_as_reviewed(reviewed, lang):
    lines = []
    for written in SAMPLE_PAYMENTS:
        rules = sample(written)
        said = (
            payment_phrase(speak(lang), rules.all_payments[-1], rules, child=child)
            for child in (False, True)
        )
        lines += [written, *(f"  {sentence}" for sentence in said)]
    wording = "\n".join(lines) + "\n"
    assert wording == reviewed(f"payments.{lang}.txt", wording)


def test_the_sample_has_every_moment_payer_payee_and_amount():
    payments = [sample(written).payments["Titre"] for written in SAMPLE_PAYMENTS]
    assert {each.when for each in payments} == set(WHEN)
    assert {each.payer for each in payments} >= {*PARTIES, "7D"}
    assert {each.payee for each in payments} >= {*PARTIES, "7D"}
    assert {each.chips for each in payments} >= {1, 2, "all", "hand"}
