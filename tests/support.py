"""What several test files share."""

import io
import re
import sys
import unicodedata
from pathlib import Path

from hypothesis import strategies as st
from pypdf import PdfReader

from nj_spec.cards import PACK
from nj_spec.language import Text
from nj_spec.rules import DEFAULTS, RULES, Rules, Variant
from nj_spec.rules.kinds import Limit, Number

ROOT = Path(__file__).parent.parent
DATA = Path(__file__).parent / "data"
PROGRAM = [sys.executable, "-m", "nj_spec"]
LANGUAGES = ("fr", "en")

AWKWARD = [
    '<script>alert("x")</script> & <b>co</b>',
    "*gras* _souligné_ `code` [lien](http://x.example) | ~barré~",
    '#import "x" $x^2$ @ref \\ // /* <label> {{ 7*7 }} {n}',
    "[bold red]riche[/] 100 % « déjà » l'été : oui ?",
    "1. - + # www.example.com &amp; :smile:",
]
# For the rules whose values are too many to list. A new one must be added here.
SAMPLES = {
    "players": [(4,), (2, 3, 4)],
    "chips.start": [15, 100],
    "board.stakes": [{**DEFAULTS.board_stakes, "7D": 10}, {"AS": 1}],
    "board.multiplier": [2],
    "deal.cards": [{2: 22, **DEFAULTS.deal_cards, 4: 13}],
    "deal.packet": [3],
    "play.stops": [("7D",), ("10D", "JC", "QS")],
    "play.run_bonus": [1],
    "scoring.overrides": [{"7D": 20}, {"AS": 0}],
    "grand_opera.multiplier": [2],
    "game.rounds": [1, 5],
    "game.minutes": [10],
}
# What the other rules must be for this one to matter, or to be valid.
CONTEXTS = {
    "players": {"deal.cards": {2: 22, **DEFAULTS.deal_cards}},
    "deal.cards": {"deal.cards": {2: 22, **DEFAULTS.deal_cards}},
    "grand_opera.scale": {"scoring.cards": "value"},
    "game.ruin": {"game.rounds": 10},
}


def squeezed(text):
    """Without spaces, which every output breaks and sets in its own way."""
    return re.sub(r"\s", "", unicodedata.normalize("NFKC", text))


def spaced(text):
    return " ".join(text.split())


def read_pdf(data):
    return PdfReader(io.BytesIO(data))


def pdf_text(data):
    return "\n".join(page.extract_text() for page in read_pdf(data).pages)


def variant_of(rules, name="Test"):
    return Variant(Text.of(name), rules)


_cards = st.sampled_from(PACK)


@st.composite
def valid_rules(draw):
    """Any playable rules, in games short enough to play out."""
    values = {}
    for key, rule in RULES.items():
        if rule.kind.choices:
            values[key] = draw(st.sampled_from(rule.kind.choices))
        elif isinstance(rule.kind, Number) and not isinstance(rule.kind, Limit):
            values[key] = draw(st.integers(rule.kind.low, rule.kind.low + 3))
    players = draw(st.sets(st.integers(2, 12), min_size=1, max_size=3))
    rows = players | draw(st.sets(st.integers(2, 12), max_size=6))
    stakes = draw(st.dictionaries(_cards, st.integers(1, 9), min_size=1, max_size=12))
    total = sum(stakes.values()) * values["board.multiplier"]
    values |= {
        "players": sorted(players),
        "deal.cards": {size: draw(st.integers(1, 52 // size)) for size in sorted(rows)},
        "board.stakes": stakes,
        "chips.start": draw(st.integers(total, 5 * total)),
        "play.stops": draw(st.lists(_cards, unique=True, max_size=6)),
        "scoring.overrides": draw(st.dictionaries(_cards, st.integers(0, 30), max_size=3)),
        "game.rounds": draw(st.integers(1, 6)),
        "game.minutes": draw(st.none() | st.integers(1, 40)),
    }
    return Rules().changed(values)
