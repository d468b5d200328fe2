import re

import pytest

import nj_spec
from nj_spec.documents.blocks import plain_text
from nj_spec.documents.sheet.memo import memo_page
from nj_spec.language import speak
from nj_spec.rules import RULES

from support import LANGUAGES, spaced, values_of, variant_of

# They are settled before anyone picks up a memo.
NOT_ACTED_ON = ("chips.denominations", "board.layout")


def memo(variant, lang="en"):
    page = memo_page(variant, speak(lang), None)
    return spaced(" ".join(plain_text(item) for block in page.blocks[1::2] for item in block.items))


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("key", [key for key in RULES if key not in NOT_ACTED_ON])
def test_each_value_of_each_rule_that_a_player_acts_on_has_its_own_short_words(key, lang):
    memos = [memo(variant_of(rules), lang) for rules in values_of(key)]
    assert len(set(memos)) == len(memos)
    clauses = (clause for text in memos for clause in re.split(r"[.!?:;…]", text))
    assert max(len(re.findall(r"[^\W\d]{2,}", clause)) for clause in clauses) <= 14


def test_it_says_what_a_table_needs_even_where_nothing_is_unusual():
    text = memo(nj_spec.load("dujardin"))
    for fact in (
        "60 chips",
        "Each round, stake chips: 1 on the 10♦",
        "12 with 4 players",
        "They lay any card",
        "Suits do not matter",
        "you must play",
        "“queen takes!”",
        "stay on the board",
        "You are ruined. The game ends.",
    ):
        assert fact in text
