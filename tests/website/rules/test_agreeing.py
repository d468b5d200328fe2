"""The site's comparison: what it says of the choices so far, and the variant that they make."""

import re

from hypothesis import given, settings, strategies as st

import nj_spec
from nj_spec.rules import checks
from nj_spec.website.rules.answers import new_state

from support import spaced, valid_rules
from website.asking import BLANK, ask
from website.browser.visiting import JARGON


def family(**changes):
    return {"state": BLANK | changes}


def rows(reply):
    return re.findall(r'<tr data-key="([^"]+)"', reply["html"])


@settings(max_examples=20)
@given(st.lists(valid_rules(), min_size=2, max_size=4), st.randoms(use_true_random=False))
def test_an_agreement_has_the_rules_chosen_or_shows_a_clash_in_plain_words(sides, chance):
    variants = [{"state": new_state("dujardin", rules)} for rules in sides]
    shown = ask("compare", variants=variants)
    assert sorted(rows(shown)) == sorted(shown["points"])
    usual = chance.randrange(len(sides))
    choices = dict.fromkeys(shown["points"], usual)
    plain = [key for key in choices if not key.startswith("payments")]
    choices |= {key: chance.randrange(len(sides)) for key in plain if chance.random() < 0.2}
    reply = ask("agree", variants=variants, choices=choices)
    chosen = sides[usual].changed({key: sides[choices[key]].whole(key) for key in plain})
    assert not JARGON.search(" ".join(problem["text"] for problem in reply["problems"]))
    if any(checks.errors(chosen)):
        assert "state" not in reply
        assert len(reply["problems"][0]["rules"]) > 1
    else:
        assert ask("describe", state=reply["state"])["fingerprint"] == chosen.fingerprint


def test_players_and_their_deal_are_side_by_side_and_nothing_is_dealt_unasked():
    variants = [{"id": "djeco"}, family(answers={"chips.start": "100"})]
    shown = ask("compare", variants=variants)
    assert rows(shown)[:3] == ["players", "deal.cards", "chips.start"]
    assert "Ce choix va avec" in shown["html"]
    assert ask("agree", variants=variants, choices={"players": 0})["problems"] == []
    [clash] = ask("agree", variants=variants, choices={"players": 0, "deal.cards": 1})["problems"]
    assert (clash["severity"], clash["rules"]) == ("error", ["players", "deal.cards"])


def test_a_choice_left_without_effect_is_shown_on_its_row():
    for deal in ({"4": "10"}, {"4": "10", "2": "22"}):
        short = family(answers={"deal.cards": deal, "players": "2,3,4" if "2" in deal else "3,4"})
        variants = [short, family(answers={"deal.whole_pack": "true"})]
        choices = {"players": 0, "deal.cards": 0, "deal.whole_pack": 1}
        reply = ask("agree", variants=variants, choices=choices)
        [idle] = reply["problems"]
        assert (idle["severity"], idle["rules"]) == ("warning", ["deal.cards"])
        sheet = spaced(ask("draft", state=reply["state"], table=4)["html"])
        assert ("13 cartes" in sheet, "10 cartes" in sheet) == (True, False)


def test_unnamed_sides_are_told_apart():
    sides = [family(author="Anne"), family(answers={"play.king": "wrap"}), family(notes="Chut.")]
    html = spaced(ask("compare", variants=sides)["html"])
    assert all(f"Nos règles ({mark})" in html for mark in ("Anne", 2, 3))


def test_a_point_that_both_chose_is_not_marked_as_usage(write):
    sides = [family(base="classic", answers={"game.ruin": "ends-game"})] * 2
    state = ask("agree", variants=sides, choices={})["state"]
    saved = nj_spec.load(write(ask("draft", state=state)["yaml"]))
    assert nj_spec.load("classic").origin("game.ruin").kind == "default"
    assert (saved.origin("game.ruin").kind, saved.origin("game.rounds").kind) == (
        "stated",
        "default",
    )
