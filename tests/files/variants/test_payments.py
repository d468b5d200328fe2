"""A family's own payments and wild cards, as files say them."""

import re

import pytest
import yaml
from hypothesis import given, strategies as st

import nj_spec
from nj_spec.files.variants.layers.payments import WORDS, entry_of
from nj_spec.files.variants.loader import check_untrusted_text
from nj_spec.files.variants.writer import variant_yaml
from nj_spec.files.yaml.vocabulary import meanings, spellings
from nj_spec.language import Text
from nj_spec.rules import DEFAULTS, RULES
from nj_spec.rules.own_payments import OwnPayment

from support import AWKWARD, LANGUAGES, own_payments, valid_rules

JAR = "{when: says-sans, to: kitty, chips: 1}"
TITLES = [
    *("others", "others_", "Autres", "none", "7D", "1", "name", "notes", "fr", "readings", "when"),
    *("Amende", "cards", "exceptions", "joker", "sources", "Le sou", "le sou", "a.b", "payments"),
]


def payments_of(source):
    return nj_spec.load(source).rules.plain("payments")


def test_french_reads_like_english(write):
    french = """
jokers : deux
passe-partout : les rois et le nain jaune
valeur des jetons : 10, 1 et 5
disposition : [roi de cœur, 7♦, V♣, D♠, 10♦]
tas : chacun devant soi
jetons restants : partagés
paiements :
  barème : valeur
  Le sou : {quand: on dit sans, à: la cagnotte, jetons: un jeton}
  La cagnotte :
    Quand : finit
    payé par : la cagnotte
    montant : tout
primes :
  - Le mariage : {quand: pose, cartes: les cœurs, après: [dames, joker], de: les autres, jetons: 2}
  - Trois : {nom: Brelan, quand: pose, d'affilée: 3 cartes, de: adversaires, jetons: 1}
amendes :
  Le nain : {quand: reste avec, cartes: belles cartes, à: la case du 7 de carreau, jetons: sa main}
"""
    english = """
deal.jokers: 2
play: {wild: [KC, KD, KH, KS, 7D], pile: own}
chips.denominations: [1, 5, 10]
board.layout: [KH, 7D, JC, QS, 10D]
game.leftover: shared
scoring.cards: value
payments:
  Le sou: {when: says-sans, to: kitty, chips: 1}
  La cagnotte: {when: goes-out, from: kitty, chips: all}
  Le mariage:
    when: lays
    cards: [hearts]
    after: [QC, QD, QH, QS, JOKER1, JOKER2]
    from: opponents
    chips: 2
  Trois: {name: Brelan, when: lays, in_a_row: 3, from: opponents, chips: 1}
  Le nain: {when: left-with, cards: board, to: 7D, chips: hand}
"""
    assert nj_spec.validate(write(french)) == ()
    assert nj_spec.load(write(french)).rules == nj_spec.load(write(english)).rules


@pytest.mark.parametrize("key", WORDS)
def test_every_word_has_french_spellings_with_one_meaning(key):
    table, words = WORDS[key]
    for word in words:
        assert spellings(entry_of(key, word), ["fr"])
        for spelling in spellings(entry_of(key, word)):
            assert meanings(f"payment.{table}", spelling) == [word]


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("kings, hearts", 16),
        ("[les as, les 7]", 8),
        ("tous les valets et les piques", 16),
        ("[sixes, all twos, les dix, carreaux]", 22),
        ("[king of hearts, rois]", 4),
    ],
)
def test_plurals_are_spelt_out(text, cards):
    assert len(nj_spec.load(f"play.wild={text}").rules.play_wild) == cards


@pytest.mark.parametrize("jokers", [("JOKER1",), ("JOKER1", "JOKER2")])
def test_joker_names_those_that_are_dealt_by_any_file(jokers):
    def source(cards):
        prices = ", ".join(f"{card}: 20" for card in cards)
        listed = f"[{', '.join(cards)}]"
        payment = f"{{when: lays, cards: {listed}, to: kitty, chips: 1}}"
        rules = f"play.stops={listed}+scoring.overrides={{{prices}}}+payments.A={payment}"
        return f"{rules}+deal.jokers={len(jokers)}"

    assert nj_spec.validate(source(["joker"])) == ()
    assert nj_spec.load(source(["joker"])).fingerprint == nj_spec.load(source(jokers)).fingerprint


@pytest.mark.parametrize("heading", ["paiements", "payments", "payment", "Paiement"])
@pytest.mark.parametrize(
    "entries", ["{cards: value, amende: aucune}", "valeur", "{7D: 9, others: none}", ""]
)
def test_the_older_names_of_the_scoring_section_still_work(write, heading, entries):
    expected = nj_spec.load(write(f"format: 1\nscoring: {entries}")).rules
    assert nj_spec.load(write(f"format: 1\n{heading}: {entries}")).rules == expected


@pytest.mark.parametrize("heading", ["payments", "paiements"])
@pytest.mark.parametrize("title", TITLES)
def test_a_title_is_never_a_key(write, heading, title):
    block = "\n    when: says-sans\n    to: kitty\n    chips: 1"
    parent = write(f"{heading}:\n  {title}:{block}\n  Z: {JAR}")
    assert list(payments_of(parent)) == [title, "Z"]
    assert list(payments_of(f"{heading}={{{title}: {JAR}}}")) == [title]
    child = nj_spec.load(f"{parent}+{heading}={{{title}: none}}").rules
    left = {} if title == "others" else {"Z": yaml.safe_load(JAR)}
    assert child == DEFAULTS.changed({"payments": left})


def test_an_entry_keeps_its_place_unless_the_table_is_emptied():
    first, other = f"payments={{A: {JAR}, B: {JAR}}}", JAR.replace("1", "2")
    assert list(payments_of(f"{first}+payments={{C: {JAR}, A: {other}}}")) == ["A", "B", "C"]
    assert list(payments_of(f"{first}+payments={{others: none, B: {JAR}, A: {JAR}}}")) == ["B", "A"]
    assert list(payments_of(f"{first}+payments.A=none+payments.C={JAR}")) == ["B", "C"]
    assert payments_of(f"{first}+payments=none") == {}
    assert list(payments_of(f"payments={{A+B: {JAR}, C: {JAR}}}+hocs")) == ["A+B", "C"]


@pytest.mark.parametrize(
    ("fields", "code", "line", "would_work"),
    [
        ("when: lays|to: winner|chips: 1", "payment-no-winner-yet", 4, "goes-out"),
        ("when: passes|to: 7D|chips: 1", "payment-box-in-play", 4, "kitty"),
        ("when: deals|to: box|chips: 1", "payment-no-card-left", 4, "left-with"),
        ("when: deals|to: AH|chips: 1", "payment-box-missing", 2, "board.stakes"),
        ("when: deals|from: player|chips: 1", "payment-same-party", 4, "opponents"),
        ("when: deals|chips: 1", "payment-no-party", 2, "from"),
        ("to: kitty|chips: 1", "payment-lacks", 2, "says-sans"),
        ("when: deals|to: kitty", "payment-lacks", 2, "all"),
        ("when: deals|to: kitty|chips: all", "payment-all-from-player", 5, "kitty"),
        ("when: deals|from: 7D|to: opponents|chips: all", "payment-all-shared", 6, "number"),
        ("when: deals|to: kitty|chips: hand", "payment-hand-too-soon", 5, "left-with"),
        ("when: goes-out|from: dealer|chips: hand", "payment-hand-of-whom", 5, "opponents"),
        ("when: passes|cards: 7D|to: kitty|chips: 1", "payment-no-cards-here", 4, "lays"),
        ("when: left-with|to: kitty|chips: 1", "payment-cards-needed", 2, "board"),
        ("when: ends-run|after: QH|to: kitty|chips: 1", "payment-only-for-lays", 4, "lays"),
        ("when: lays|in_a_row: 1|to: kitty|chips: 1", "payment-value", 4, "26"),
        ("when: lays|cards: []|to: kitty|chips: 1", "payment-value", 4, "board"),
        ("when: lays|after: board|to: kitty|chips: 1", "payment-value", 4, "queens"),
        ("when: goes-outt|to: kitty|chips: 1", "payment-value", 3, "mean `goes-out`"),
        ("when: deals|to: Mamie|chips: 1", "payment-value", 4, "dealer"),
        ("when: deals|to: JOKER1|chips: 1", "payment-value", 4, "board card"),
        ("when: deals|to: DC|chips: 1", "ambiguous-card", 4, "QH"),
        ("when: deals|to: kitty|chips: 0", "payment-value", 5, "10,000"),
        ("when: deals|to: kitty|chips:", "no-value", 5, "hand"),
        ("wen: deals|to: kitty|chips: 1", "unknown-key", 3, "when"),
    ],
)
def test_an_impossible_payment_is_refused_at_its_line(write, fields, code, line, would_work):
    text = "\n    ".join(["payments:\n  A:", *fields.split("|")])
    [problem] = nj_spec.validate(write(text))
    assert (problem.code, problem.place.line, problem.rule) == (code, line, "payments")
    assert would_work in problem.fix()
    assert problem.message("fr") != problem.message("en")
    assert [each.code for each in check_untrusted_text(text).problems] == [code]


@pytest.mark.parametrize(
    ("value", "code"),
    [
        (JAR, "payment-untitled"),
        ("{A: 5}", "payment-shape"),
        ("5", "bad-value"),
        (f'{{"": {JAR}}}', "payment-title"),
        (f"{{A: {JAR}, A: {JAR}}}", "written-twice"),
        (f"{{{', '.join(f'{n}: {JAR}' for n in range(13))}}}", "too-many-payments"),
    ],
)
def test_a_table_of_the_wrong_shape_is_refused(write, value, code):
    [problem] = nj_spec.validate(write(f"payments: {value}"))
    assert problem.code == code
    assert problem.message("fr") != problem.message("en")


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(
    ("text", "home"),
    [
        ("cagnotte: 5", "payments"),
        ("grand_opera: {prime: 20}", "payments"),
        ("prime du nain: 20", "payments"),
        ("amende du muet: 2 jetons", "payments"),
        ("mariage: oui", "payments"),
        ("format: 1\nbelote: 20", "payments"),
        ("paiements: {Le sou: 1}", "payments"),
        ("joker: oui", "deal.jokers"),
        ("avec un joker: oui", "deal.jokers"),
        ("format: 1\ndessert: le gagnant choisit, et sert", "notes"),
        ("format: 1\ngage: chanter", "notes"),
        ("premier donneur: le plus âgé", "instead"),
    ],
)
def test_a_custom_is_given_a_line_that_works(write, text, home, lang):
    [problem] = nj_spec.validate(write(text))
    [line] = re.findall(
        r"`((?:pa[yi]\w+|deal.jokers|notes|instead|autrement): .*?)`", problem.message(lang)
    )
    assert nj_spec.validate(write(line)) == ()
    variant = nj_spec.load(write(line))
    assert variant.rules[home] if home in RULES else getattr(variant, home)


def named(payment, name):
    return OwnPayment(**vars(payment) | {"name": name and Text.of(name)})


texts = st.sampled_from([*TITLES, *AWKWARD, "<<", "a: b", " a", "~"])
tables = st.dictionaries(
    texts, st.builds(named, own_payments(["7D"]), st.none() | texts), max_size=4
)


@given(tables, tables, st.data())
def test_payments_are_read_back_as_written(tmp_path_factory, theirs, ours, data):
    kept = {title: each for title, each in theirs.items() if data.draw(st.booleans())}
    base, rules = (DEFAULTS.changed({"payments": table}) for table in (theirs, kept | ours))
    folder, name = tmp_path_factory.mktemp("payments"), Text.of("A")
    (folder / "a.yaml").write_text(variant_yaml(name, "", base, DEFAULTS), encoding="utf-8")
    text = variant_yaml(name, "a.yaml", rules, base)
    (folder / "b.yaml").write_text(text, encoding="utf-8")
    assert nj_spec.load(folder / "b.yaml").rules == rules
    assert {problem.code for problem in nj_spec.validate(folder / "b.yaml")} <= {"no-effect"}
    assert len(yaml.safe_load(text).get("payments", ())) == len(text.splitlines()[4:])


@given(valid_rules())
def test_any_rules_are_read_back_as_written(rules):
    text = variant_yaml(Text.of("A"), "", rules, DEFAULTS)
    assert check_untrusted_text(text).require().rules == rules


def test_only_what_differs_is_written_one_payment_a_line():
    base = nj_spec.load(f"payments={{A: {JAR}, B: {JAR}, C: {JAR}}}").rules
    new = "{when: lays, cards: [kings, 7♣], from: opponents, chips: 2}"
    rules = nj_spec.load(f"payments={{A: {JAR}, C: {JAR}, D: {new}}}").rules
    assert variant_yaml(Text.of("A"), "", rules, base).endswith(
        f"payments:\n  B: none\n  D: {new}\n"
    )


def test_a_written_file_does_not_widen_its_parents_joker(write):
    parent = write("jokers: 1\nplay.stops: joker\nscoring.overrides: {joker: 9}", "a.yaml")
    base = nj_spec.load(parent).rules
    rules = base.changed({"deal.jokers": 2})
    assert nj_spec.load(write(variant_yaml(Text.of("A"), str(parent), rules, base))).rules == rules


def test_show_gives_each_payment_its_line_and_its_origin(cli, write):
    parent = write(f"payments: {{A: {JAR}}}\ninstead: {{play.calls: We sing.}}", "a.yaml")
    text = cli("show", f"{parent}+payments.B={JAR}").out
    assert re.findall(r"(\w): \{when:", text) == ["A", "B"]
    assert "We sing." in text
    assert nj_spec.load(f"{parent}+payments.B={JAR}").origin("payments", "A").file == str(parent)


@pytest.mark.parametrize(("value", "slip"), [("le plus jeunne", True), ("le plus âgé", False)])
def test_a_value_is_suggested_for_a_slip_and_not_for_its_opposite(write, value, slip):
    [problem] = nj_spec.validate(write(f"premier donneur: {value}"))
    assert ("Vouliez-vous" in problem.message("fr")) == slip
