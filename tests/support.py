"""What several test files share."""

import io
import re
import sys
import time
import unicodedata
from itertools import product
from pathlib import Path

import pytest
from hypothesis import strategies as st
from pypdf import PdfReader

import nj_spec
from nj_spec.cards import CARDS, PACK, in_order, mask_of
from nj_spec.engine.ledger import Ledger
from nj_spec.engine.round import Round
from nj_spec.engine.ruleset import Ruleset
from nj_spec.language import Text
from nj_spec.rules import DEFAULTS, RULES, Rules, Variant
from nj_spec.rules.kinds import Limit, Number
from nj_spec.rules.own_payments import PARTIES, WHEN, WITH_CARDS, OwnPayment

ROOT = Path(__file__).parent.parent
DATA = Path(__file__).parent / "data"
PROGRAM = [sys.executable, "-m", "nj_spec"]
LANGUAGES = ("fr", "en")
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="finds processes through /proc")

AWKWARD = [
    '<script>alert("x")</script> & <b>co</b>',
    "*gras* _souligné_ `code` [lien](http://x.example) | ~barré~",
    '#import "x" $x^2$ @ref \\ // /* <label> {{ 7*7 }} {n}',
    "[bold red]riche[/] 100 % « déjà » l'été : oui ?",
    "1. - + # www.example.com &amp; :smile:",
]


def squeezed(text):
    """Without spaces, which every output breaks and sets in its own way."""
    return re.sub(r"\s", "", unicodedata.normalize("NFKC", text))


def spaced(text):
    return " ".join(text.split())


def read_pdf(data):
    return PdfReader(io.BytesIO(data))


def pdf_text(data):
    return "\n".join(page.extract_text() for page in read_pdf(data).pages)


def family(process):
    """The command lines of the live processes in its session."""
    found = {}
    for folder in Path("/proc").glob("[0-9]*"):
        try:
            state, _, _, session = (folder / "stat").read_text().rpartition(")")[2].split()[:4]
            if int(session) == process.pid and state != "Z":
                found[int(folder.name)] = (folder / "cmdline").read_text()
        except OSError:
            continue
    return found


def until(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


def values_of(key):
    """The rules under each value to test, the default first."""
    rule = RULES[key]
    usual = DEFAULTS.changed(rule.context)
    others = (value for value in rule.kind.choices or rule.samples if value != rule.default)
    return [usual, *(usual.changed({key: value}) for value in others)]


def dealt(variant, *hands):
    """A round with these hands, in which the first seat comes after the dealer."""
    round_ = Round(Ledger(Ruleset(nj_spec.load(variant).rules), len(hands)))
    round_.deal([mask_of(hand.split()) for hand in hands])
    return round_


def variant_of(rules, name="Test"):
    return Variant(Text.of(name), rules)


_cards = st.sampled_from(PACK)
_titles = st.sampled_from(["Le sou", "hand", "L'amende : 2 *x*", "stake"])


@st.composite
def own_payments(draw, board):
    """Any payment that can be, on this board."""
    when = draw(st.sampled_from(list(WHEN)))
    some = st.lists(st.sampled_from(CARDS), unique=True, min_size=1, max_size=30).map(in_order)
    filters = {}
    if when in WITH_CARDS and (when == "left-with" or draw(st.booleans())):
        filters["cards"] = draw(some | st.just("board"))
    if when == "lays":
        filters["after"] = draw(st.just(()) | some)
        filters["in_a_row"] = draw(st.sampled_from([0, 0, 2, 3]))
    parties = [p for p in (*PARTIES, board[0]) if p != "box" or filters.get("cards") == "board"]
    tried = product((draw(st.integers(1, 4)), "all", "hand"), parties, parties)
    payments = (OwnPayment(when, *terms, **filters) for terms in tried)
    return draw(st.sampled_from([each for each in payments if not any(each.faults())]))


@st.composite
def valid_rules(draw):
    """Any playable rules, in games short enough to play out."""
    values = {}
    for key, rule in RULES.items():
        if rule.kind.choices:
            values[key] = draw(st.sampled_from(rule.kind.choices))
        elif isinstance(rule.kind, Number) and not isinstance(rule.kind, Limit):
            values[key] = draw(st.integers(rule.kind.low, min(rule.kind.low + 3, rule.kind.high)))
    players = draw(st.sets(st.integers(2, 12), min_size=1, max_size=3))
    rows = players | draw(st.sets(st.integers(2, 12), max_size=6))
    stakes = draw(st.dictionaries(_cards, st.integers(1, 9), min_size=1, max_size=12))
    total = sum(stakes.values()) * values["board.multiplier"]
    chips = st.integers(total, 5 * total)
    values |= {
        "players": sorted(players),
        "deal.cards": {size: draw(st.integers(1, 52 // size)) for size in sorted(rows)},
        "board.stakes": stakes,
        "chips.start": draw(chips | st.fixed_dictionaries(dict.fromkeys(sorted(players), chips))),
        "play.stops": draw(st.lists(_cards, unique=True, max_size=6)),
        "play.wild": draw(st.lists(_cards, unique=True, max_size=4)),
        "payments": draw(st.dictionaries(_titles, own_payments(list(stakes)), max_size=4)),
        "scoring.overrides": draw(st.dictionaries(_cards, st.integers(0, 30), max_size=3)),
        "game.deals_each": draw(st.none() | st.integers(1, 2)),
        "game.rounds": draw(st.integers(1, 6)),
        "game.minutes": draw(st.none() | st.integers(1, 40)),
    }
    if values["claim.by"] == "automatic":
        values["claim.forgotten"] = "no-effect"
    return Rules().changed(values)
