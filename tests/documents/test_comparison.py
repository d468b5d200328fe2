import re

import pytest

import nj_spec

from support import spaced


@pytest.mark.parametrize("variant", nj_spec.bundled())
def test_a_variant_never_differs_from_itself_nor_by_its_words(variant):
    renamed = {"name": "Autre", "extends": variant, "notes": ["Coutume"]}
    comparison = nj_spec.diff(variant, renamed, variant)
    assert comparison.differences == ()
    assert "No difference" in nj_spec.render(comparison)


def test_disagreement_and_silence():
    kinds = {
        found.rule: found.disagree for found in nj_spec.diff("dujardin", "classic").differences
    }
    assert kinds == {
        "deal.direction": True,
        "claim.forgotten": False,
        "scoring.held_penalty": True,
        "grand_opera.condition": True,
        "grand_opera.restarts": True,
        "grand_opera.scale": False,
    }


def test_a_table_is_judged_and_shown_by_the_entries_that_differ():
    comparison = nj_spec.diff("dujardin", "dujardin+last-standing+board.stakes={AS: 2}")
    kinds = {found.rule: found.disagree for found in comparison.differences}
    assert (kinds["deal.cards"], kinds["board.stakes"]) == (False, True)
    text = spaced(nj_spec.render(comparison, format="md"))
    assert "No A♠ box" in text
    assert "15 cards" not in text


def test_side_by_side_and_grouped_by_phase():
    lines = nj_spec.render(
        nj_spec.diff("dujardin", "dujardin+dealer-opens+last-standing")
    ).splitlines()
    assert [line for line in lines if line.isupper()] == [
        "THE DEAL",
        "THE PLAY",
        "THE END OF THE GAME",
    ]
    assert any(re.fullmatch("Who opens  +The player after.*  +The dealer", line) for line in lines)


def test_many_variants_still_fit_the_terminal():
    text = nj_spec.render(nj_spec.diff(*nj_spec.bundled()))
    assert max(map(len, text.splitlines())) <= 80
    assert "• Hocs → The run stops at 10♦, J♣ and Q♠" in spaced(text)
