"""The blanks of a payment's sentence offer all that is possible, and nothing else."""

import pytest
from hypothesis import given, strategies as st

import nj_spec
from nj_spec.documents.questions.draft import draft
from nj_spec.documents.questions.payments import (
    SOME,
    Sentence,
    Terms,
    examples,
    payments_answer,
    titled,
)
from nj_spec.language import speak
from nj_spec.rules import DEFAULTS

from support import AWKWARD, LANGUAGES, own_payments

FRENCH = speak("fr")
JOKERS = DEFAULTS.changed({"deal.jokers": 2})


def drafted(payments, **answers):
    return draft("", {"payments": payments_answer(payments), **answers}, "", (), FRENCH)


@given(st.randoms(use_true_random=False), st.sampled_from(LANGUAGES))
def test_any_choices_in_any_order_make_a_payment_that_a_file_takes(chance, lang):
    sentence = Sentence(Terms("Essai"), JOKERS, speak(lang))
    for _ in range(8):
        blank = chance.choice(sentence.blanks)
        option = chance.choice(list(blank.options))
        terms = sentence.terms._replace(**{blank.key: option.replace(SOME, "3")})
        sentence = Sentence(terms, JOKERS, speak(lang))
        [same] = [each for each in sentence.blanks if each.key == blank.key]
        assert (list(same.chosen) or [""]) == [option]
    made = drafted([sentence.terms], **{"deal.jokers": "2"})
    assert made.variant.rules.payments["Essai"] == sentence.terms.payment


@given(own_payments(list(DEFAULTS.stakes)))
def test_every_possible_payment_can_be_built(payment):
    terms = Terms.of("Essai", payment, JOKERS)
    sentence = Sentence(terms, JOKERS, FRENCH)
    assert sentence.terms.payment == payment
    assert all(set(blank.chosen) <= set(blank.options) for blank in sentence.blanks)


def test_the_box_of_a_card_is_offered_only_for_cards_that_have_one():
    def payees(cards):
        return Sentence(Terms(when="left-with", cards=cards), DEFAULTS, FRENCH).blanks[-1].options

    assert "box" in payees("7D QS")
    assert "box" not in payees("7D 2C")


def test_a_joker_is_all_that_are_dealt():
    for jokers in (1, 2):
        made = drafted([Terms("Le fou", "lays", "joker")], **{"deal.jokers": str(jokers)})
        assert (len(made.variant.rules.payments["Le fou"].cards), made.problems) == (jokers, ())


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_examples_work_in_every_game_and_claim_no_source(lang):
    payments = [terms for some in examples(speak(lang)).values() for terms in some]
    for game in ("dujardin", "classic", "mistigri"):
        made = draft(game, {"payments": payments_answer(payments)}, "", (), speak(lang))
        assert (made.problems, made.variant.sources) == ((), nj_spec.load(game).sources)
        assert list(made.variant.rules.payments) == [terms.title for terms in payments]


def test_any_title_is_kept_and_no_two_are_alike():
    typed = [*AWKWARD, "others", "none", "Le sou", "le sou", "", "  "]
    payments = titled((Terms(title) for title in typed), FRENCH)
    titles = list(drafted(payments).variant.rules.payments)
    assert titles[:8] == typed[:8]
    assert len(set(titles)) == len(typed)
