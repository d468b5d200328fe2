"""Valid means playable."""

import re

import pytest
from hypothesis import given, settings, strategies as st

import nj_spec
from nj_spec.cards import PACK
from nj_spec.documents.event.kit import kit
from nj_spec.language import speak
from nj_spec.output.html import to_fragment
from nj_spec.rules import RULES
from nj_spec.rules.kinds import CardList, EntryTable, Limit, Number
from nj_spec.rules.own_payments import OwnPayment, PaymentTable

from support import LANGUAGES, own_payments, valid_rules, variant_of

NO_BOXES = "{10D: none, JC: none, QS: none, KH: none, 7D: none}"


@pytest.mark.parametrize(
    ("variant", "severity", "code"),
    [
        ("chips.start=14", "error", "chips-under-stake"),
        ("board.multiplier=5", "error", "chips-under-stake"),
        ("deal.cards={4: 14}", "error", "deal-too-large"),
        ("deal.cards={2: 30}", "error", "deal-too-large"),
        ("deal.cards={5: none}", "error", "no-deal-row"),
        ("players=9", "error", "no-deal-row"),
        ("game.ruin=credit", "error", "endless-credit"),
        (f"board.stakes={NO_BOXES}", "error", "box-count"),
        (
            "board.stakes={AS: 1, 2S: 1, 3S: 1, 4S: 1, 5S: 1, 6S: 1, 7S: 1, 8S: 1}",
            "error",
            "box-count",
        ),
        ("deal.cards={2: 27}+players=2+deal.jokers=1", "error", "deal-too-large"),
        ("claim.by=automatic+claim.forgotten=forfeit", "error", "nothing-to-forget"),
        ("board.layout=[7D, 10D, JC, QS]", "error", "layout-not-board"),
        ("board.layout=[7D, 10D, JC, QS, KH, AS]", "error", "layout-not-board"),
        ("payments={A: {when: deals, to: AH, chips: 1}}", "error", "payment-box-missing"),
        (
            "payments={A: {when: left-with, cards: [7D, AH], to: box, chips: 1}}",
            "error",
            "payment-card-without-box",
        ),
        ("opera-single-run", "warning", "opera-impossible"),
        ("same-suit+round-the-corner", "warning", "opera-impossible"),
        ("game.ruin=eliminates", "warning", "elimination-stops-early"),
        ("deal.cards={2: 22}", "warning", "unused-deal-row"),
        ("board.stakes={7C: 5}", "warning", "clubs-box"),
        ("board.stakes={QH: none}", "warning", "nothing-to-remove"),
        ("players=8+deal.packet=7", "warning", "packet-over-hand"),
        ("deal.cards={8: 1}", "warning", "one-card-hand"),
        ("grand_opera.sweep=no", "warning", "opera-without-reward"),
        ("grand_opera.condition=none+grand_opera.multiplier=2", "warning", "no-effect"),
        ("play.stops=[joker]", "warning", "no-effect"),
        ("deal.jokers=1+scoring.overrides={JOKER2: 20}", "warning", "no-effect"),
        ("payments={A: {when: lays, cards: [7C], to: kitty, chips: 1}}", "warning", "clubs-card"),
        ("board.stakes={joker: 5}", "error", "joker-has-no-box"),
        ("board.stakes={JOKER1: 5}", "error", "joker-has-no-box"),
        ("scoring.overrides={joker: 5, JOKER1: 2}", "error", "written-twice"),
        ("chips.denominations=[5, 10]", "error", "bad-value"),
        ("instead={play.calls: rien}", "warning", "nothing-to-remove"),
        ("play.stops=[KH]", "warning", "no-effect"),
        ("scoring.overrides={7D: 1}", "warning", "no-effect"),
        ("round-the-corner+skip-rank+play.run_bonus=2", "warning", "no-effect"),
        ("dujardin+value-scoring+grand_opera.sweep=no", "warning", "opera-pays-less"),
    ],
)
def test_a_fault_gives_one_problem(variant, severity, code):
    [problem] = nj_spec.validate(variant)
    assert (problem.severity, problem.code) == (severity, code)
    assert problem.message("fr") != problem.message("en")


@pytest.mark.parametrize(
    "variant",
    [
        "chips.start=15",
        "board.stakes={KC: 1}+play.stops=[QC]",
        "grand_opera.sweep=no+payments={A: {when: grand-opera, from: opponents, chips: 9}}",
        "dujardin+value-scoring+grand_opera.sweep=no"
        "+payments={A: {when: grand-opera, from: opponents, chips: 50}}",
        "deal.cards={2: 27}+players=2+deal.jokers=2",
        "board.layout=[7D, 10D, JC, QS, KH]+board.stakes={AS: 1}",
        "chips.start=0+game.ruin=credit+game.minutes=30",
        "board.stakes={7♣: 5}",
        "board.stakes={JC: 9}",
        "two-player+players=3-4",
        "game.ruin=eliminates+deal.cards={2: 22}",
        "opera-single-run+round-the-corner",
        "opera-single-run+players=4-8",
    ],
)
def test_what_is_sound_draws_no_warning(variant):
    assert nj_spec.validate(variant) == ()


def test_only_the_idle_card_of_a_list_is_called_idle():
    [problem] = nj_spec.validate("dujardin+play.stops=[KH, QS, JC, 10D]")
    assert problem.cause().startswith("In `play.stops`, the\u00a0K♥ changes nothing")


def test_the_clubs_warning_names_the_card_in_words():
    [problem] = nj_spec.validate("board.stakes={7C: 5}")
    assert "7 de trèfle" in problem.cause("fr")


@pytest.mark.parametrize(
    ("variant", "cards"),
    [
        ("opera-single-run", 13),
        ("opera-single-run+round-the-corner", 52),
        ("opera-single-run+same-suit+play.stops=[7C,7D,7H,7S]", 7),
    ],
)
def test_the_longest_grand_opera(variant, cards):
    assert nj_spec.load(variant).rules.longest_opera == cards


def any_value(kind):
    if kind.choices:
        return st.sampled_from(kind.choices)
    if isinstance(kind, Number):
        return st.sampled_from(
            [kind.low, kind.low + 1, 3 if isinstance(kind, Limit) else kind.high]
        )
    if isinstance(kind, PaymentTable):
        payments = own_payments(["7D"]).map(OwnPayment.plain)
        return st.dictionaries(st.sampled_from(["A", "others"]), payments, max_size=2)
    if isinstance(kind, EntryTable):
        entry = any_value(kind.entry) | st.just("none")
        return st.dictionaries(st.sampled_from(kind.keys), entry, max_size=3)
    items = st.sampled_from(PACK) if isinstance(kind, CardList) else st.integers(2, 9)
    return st.lists(items, unique=True, max_size=4)


@given(st.data())
def test_whatever_validates_also_renders_and_runs(data):
    keys = data.draw(st.lists(st.sampled_from(list(RULES)), unique=True, max_size=6))
    file = {"game.minutes": 15} | {key: data.draw(any_value(RULES[key].kind)) for key in keys}
    if any(problem.severity == "error" for problem in nj_spec.validate(file)):
        with pytest.raises(nj_spec.InputError):
            nj_spec.load(file)
        return
    variant = nj_spec.load(file)
    simulation = nj_spec.simulate(variant, games=1, bots="lowest")
    assert [table.players for table in simulation.tables] == list(variant.rules.players)
    for lang in LANGUAGES:
        assert variant.fingerprint in nj_spec.render(variant, lang=lang)
        assert variant.fingerprint in nj_spec.render(simulation, lang=lang, format="html")


@given(valid_rules(), st.sampled_from(LANGUAGES))
def test_any_playable_rules_have_a_sheet_for_each_table(rules, lang):
    for players in (None, *rules.players):
        sheet = kit(variant_of(rules), speak(lang), players=players, length=False)
        assert rules.fingerprint in to_fragment(sheet)


@pytest.mark.usefixtures("rough_lengths")
@settings(max_examples=12)
@given(valid_rules(), st.sampled_from(LANGUAGES))
def test_any_playable_rules_can_be_told_their_length(rules, lang):
    page = nj_spec.render(variant_of(rules), lang=lang, players=rules.players[0])
    assert bool(re.search("Simulated length|Durée simulée", page)) == (rules.game_ruin != "credit")


@given(valid_rules(), valid_rules())
def test_what_is_said_not_to_matter_changes_no_game(rules, other):
    def games(played):
        [table] = nj_spec.simulate(
            variant_of(played), players=rules.players[-1], games=3, bots="random"
        ).tables
        return (
            table.rounds,
            table.cards_laid,
            table.metrics.get("pot_size"),
            table.metrics["carry_over"],
        )

    moot = [key for key in rules.differences(other) if RULES[key].why_moot(rules, other.whole(key))]
    for key in [key for key in moot if not RULES[key].manners][-3:]:
        assert games(rules.changed({key: other.whole(key)})) == games(rules)
