"""A family's payments, wild cards and customs, on every part of the paper."""

import re

import pytest
from hypothesis import given

import nj_spec
from nj_spec.documents.blocks import plain_text
from nj_spec.documents.live_game.settlement import Quotes
from nj_spec.documents.sheet.page import board
from nj_spec.language import Text, speak
from nj_spec.output.table_art import places
from nj_spec.rules import RULES

from support import LANGUAGES, read_pdf, spaced, valid_rules, variant_of

FAMILY = {
    "name": "Chez Mamie",
    "extends": "dujardin",
    "deal.jokers": 1,
    "instead": {"deal.first_dealer": "L’aîné donne"},
    "payments": {
        "Le sou du sans": {"when": "says-sans", "to": "kitty", "chips": 1},
        "La cagnotte": {"when": "goes-out", "from": "kitty", "chips": "all"},
    },
}


def printed(variant, **options):
    return spaced(nj_spec.render(variant, **options))


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_family_has_one_page_for_each_part(lang, paper):
    parts = ["sheet", "board", "grid", "memo"]
    pdf = nj_spec.render(FAMILY, format="pdf", lang=lang, paper=paper, parts=parts)
    assert len(read_pdf(pdf).pages) == len(parts)


def test_the_familys_sheet_does_not_contradict_itself():
    text = printed(FAMILY, lang="fr")
    assert "53 cartes" in text
    assert "Talon 8 5 8 5 4 5" in text
    assert "★ Coutume : L’aîné donne." in text
    assert "Le sou du sans : Anne met 1 jeton dans la cagnotte" in text
    assert not re.search("sans joker|plus jeune", text + printed(FAMILY, lang="fr", parts="memo"))


@pytest.mark.parametrize(
    ("when", "section"),
    [("deals", 2), ("passes", 3), ("laid-nothing", 4), ("grand-opera", 5)],
)
@pytest.mark.parametrize("condition", ["unbroken", "none"])
def test_a_payment_is_starred_where_it_happens_even_if_it_cannot(when, section, condition):
    payments = {"Ours": {"when": when, "to": "kitty", "chips": 2}}
    variant = variant_of(
        nj_spec.load("dujardin").rules.changed(
            {"payments": payments, "grand_opera.condition": condition}
        )
    )
    sections = nj_spec.render(variant, format="md").split("\n## ")
    assert "★ **Ours.**" in spaced(sections[section])
    assert "★ Ours." in printed(variant, parts="memo")


def test_the_worked_settlement_counts_a_payment():
    fine = {"when": "left-with", "cards": ["2S"], "to": "kitty", "chips": 7}
    text = printed({"payments": {"The two": fine}})
    assert re.search("left with A♣, 2♠ and Q♠.{,120}Add 7 chips for “The two”", text)


def test_the_kitty_has_a_place_and_a_column():
    drawn = places(board(nj_spec.load(FAMILY).rules, speak("fr")))
    left, _, width, _ = drawn.pop("kitty")
    assert max(x + across for x, _, across, _ in drawn.values()) < left < left + width < 100
    assert re.search("board [+] kitty = .* 7♦ Kitty Total", printed(FAMILY, parts="grid"))


def test_the_boxes_are_drawn_where_the_layout_says():
    rules = nj_spec.load("board.layout=[QS, 7D, 10D, KH, JC]").rules
    drawn = places(board(rules, speak("en")))
    assert sorted(drawn, key=drawn.get) == ["7D", "KH", "QS", "10D", "JC"]


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("part", ["sheet", "memo"])
@pytest.mark.parametrize("base", ["dujardin", "classic+grand_opera.condition=none"])
def test_a_custom_for_any_rule_is_printed_once(base, part, lang):
    variant = nj_spec.load(base)
    for key in RULES:
        ours = nj_spec.Variant(variant.name, variant.rules, instead={key: Text.of("Zut")})
        assert len(re.findall(r": Zut\.", printed(ours, parts=part, lang=lang))) == 1, key


@pytest.mark.parametrize(
    ("key", "gone"),
    [
        ("players", "3 to 8"),
        ("chips.start", "60|20 worth"),
        ("board.stakes", "15 chips|3 on|holds 12|picks up"),
        ("board.staked_by", "Every player|Each round, |each round[.]|holds 12"),
        ("deal.cards", "Cards each|cards each|12 with"),
        ("deal.jokers", "52|without jokers|Talon 7"),
        ("play.calls", "“no"),
        ("play.blocked", "Nobody has|goes on"),
        ("claim.by", "takes|to call"),
        ("scoring.cards", "1 chip for each|you pay 3"),
        ("scoring.held_penalty", "that box"),
        ("game.leftover", "to nobody"),
    ],
)
def test_nothing_repeats_the_rule_that_a_custom_replaces(key, gone):
    parts = ["sheet", "memo", "board", "grid"]
    assert re.search(gone, printed("dujardin", parts=parts))
    text = printed({"extends": "dujardin", "instead": {key: "Zut"}}, parts=parts)
    assert not re.findall(gone, re.sub("Sources:.*?Fingerprint", "", text))


def test_a_custom_is_quoted_in_place_of_manners_and_beside_what_is_counted():
    customs = FAMILY["instead"] | {"scoring.cards": "Un bonbon par carte"}
    quotes = Quotes(nj_spec.load(FAMILY | {"instead": customs}), speak("en"), None)
    assert plain_text(quotes.told("deal.first_dealer")) == "Custom: L’aîné donne."
    assert plain_text(quotes.told("scoring.cards")).endswith("hand. Custom: Un bonbon par carte.")


@pytest.mark.usefixtures("rough_lengths")
def test_a_simulated_length_says_that_it_leaves_customs_out():
    assert re.search("Simulated length.{,220}left out", printed(FAMILY, players=4))


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_table_that_passes_in_silence_never_says_sans(lang):
    text = printed(FAMILY | {"play.calls": "none"}, lang=lang, parts=["sheet", "memo"])
    body = re.sub("★ (House rules|Règles maison).*?1[.] ", "", text, count=1)
    assert not re.search("« sans|“no", body)


def test_two_jokers_are_named_once():
    ours = {"deal.jokers": 2, "play.wild": ["KC", "KD", "KH", "KS"]}
    text = printed(ours | {"scoring.overrides": {"JOKER1": 20, "JOKER2": 20}})
    assert "lay a king or a joker in place of" in text
    assert re.search("Exception: (★ )?a joker costs 20[.]", text)
    assert (
        speak("fr")
        .say("sheet.board-drawing-bare", cards=["7D", "JOKER1", "JOKER2"])
        .endswith("7♦ et deux jokers.")
    )


@given(valid_rules())
def test_any_rules_can_be_printed_with_all_their_payments(rules):
    for lang in LANGUAGES:
        for part in ("sheet", "memo"):
            text = printed(variant_of(rules), lang=lang, parts=part)
            assert all(spaced(title) in text for title in rules.payments)
            assert not re.search("[{}]|JOKER", text)
        assert "<svg" in nj_spec.render(variant_of(rules), lang=lang, parts="board", format="html")
