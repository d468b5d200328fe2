"""An agreement is what was chosen, or names what stands in its way."""

import json
import warnings

import pytest
from hypothesis import given, strategies as st

import nj_spec
from nj_spec import InputError, Text, Variant
from nj_spec.comparison.agreement import Agreement
from nj_spec.files.variants.bundled import GAMES
from nj_spec.rules import RULES, checks

from support import AWKWARD, spaced, valid_rules

_texts = st.sampled_from([*map(Text.of, [*AWKWARD, "rien"]), Text("On chante.", "We sing.")])
JAR = {"when": "says-sans", "to": "kitty", "chips": 1}
WON = {"when": "goes-out", "from": "kitty", "chips": "all"}
TOLL = {"when": "goes-out", "to": "kitty", "chips": 2}


@st.composite
def families(draw):
    """Any rules at all; or cousins, whose few differences seldom clash."""
    rules = draw(valid_rules())
    if draw(st.integers(0, 3)):
        game = nj_spec.load(draw(st.sampled_from(GAMES))).rules
        for key in [*draw(st.lists(st.sampled_from(list(RULES)), max_size=8)), "payments"]:
            changed = game.changed({key: rules.whole(key)})
            game = game if any(checks.errors(changed)) else changed
        rules = game
    notes = draw(st.lists(_texts, unique=True, max_size=2))
    instead = draw(st.dictionaries(st.sampled_from(["play.king", "players"]), _texts))
    return Variant(draw(_texts), rules, notes=tuple(notes), instead=instead)


def agreed(*variants, **choices):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        return nj_spec.agree(*variants, **choices), [str(each.message) for each in caught]


def cousin(name, **rules):
    said = {key.replace("__", "."): value for key, value in rules.items()}
    return nj_spec.load({"name": name, "extends": "dujardin", **said})


@given(st.lists(families(), min_size=2, max_size=3), st.randoms(use_true_random=False))
def test_it_gives_what_was_chosen_or_names_a_clash(variants, chance):
    rules = [found.rule for found in nj_spec.diff(*variants).differences]
    keys = [*rules, "payments", "notes", "instead"]
    take = {key: chance.randint(1, len(variants)) for key in keys}
    lender = {key: variants[number - 1] for key, number in take.items()}
    wanted = variants[0].rules.changed({k: lender[k].rules.whole(k) for k in take if k in RULES})
    if any(checks.errors(wanted)):
        with pytest.raises(InputError) as refused:
            agreed(*variants, take=take)
        for problem in refused.value.problems:
            named = {n for key, n in take.items() if f"`{key}={n}`" in problem.cause()}
            assert (problem.code, len(named) > 1) == ("choices-clash", True)
        return
    variant, _ = agreed(*variants, take=take)
    assert variant.rules == wanted
    assert (variant.notes, variant.instead) == (lender["notes"].notes, lender["instead"].instead)
    assert {key for key in rules if variant.origin(key).kind == "default"} <= {"payments"}


@given(st.lists(families(), min_size=2, max_size=3), st.randoms(use_true_random=False))
def test_payments_chosen_one_by_one_are_those_and_the_shared_ones(variants, chance):
    agreement = Agreement(variants)
    choices = {point.key: chance.randrange(len(variants)) for point in agreement.points}
    points = [p for p in agreement.points if p.payment and not p.payment.is_order]
    chosen = [
        variants[choices[point.key]].rules.payments[title]
        for point in points
        for title in point.values[choices[point.key]]
    ]
    shared = len(variants[0].rules.payments) - sum(len(point.values[0]) for point in points)
    payments = list(agreement.rules(choices).payments.values())
    assert len(payments) == shared + len(chosen)
    assert all(payment in payments for payment in chosen)
    assert sorted(p.key for p in agreement.in_order()) == sorted(choices)


def test_a_payment_from_another_family_keeps_its_place_among_theirs():
    anne = cousin("Anne", payments={"Le sou": JAR, "La cagnotte": WON})
    bruno = cousin("Bruno", payments={"Le péage": TOLL, "Le pot": WON})
    rules = Agreement([anne, bruno]).rules({"payments.0": 0, "payments.1": 1})
    assert list(rules.payments) == ["Le sou", "Le péage", "La cagnotte"]


def test_a_choice_left_without_effect_is_kept_with_a_warning():
    anne = cousin("Anne", grand_opera__multiplier=2, deal__cards={4: 10})
    bruno = cousin("Bruno", grand_opera__condition="none", deal__whole_pack=True)
    variant, said = agreed(anne, bruno, take={"grand_opera.multiplier": 1, "deal.cards": 1}, rest=2)
    assert (variant.rules.grand_opera_multiplier, variant.rules.deal_cards[4]) == (2, 10)
    assert ["changes nothing" in each for each in said] == [True, True]
    assert agreed(anne, bruno, rest=2)[1] == []


def test_linked_rules_are_offered_together():
    agreement = Agreement([nj_spec.load("djeco"), cousin("Anne", chips__start=100)])
    assert [point.key for point in agreement.in_order()][:3] == [
        *("players", "deal.cards", "chips.start")
    ]


@pytest.fixture
def cousins(write):
    write("name: Anne\nextends: dujardin\nchips.start: 100\nnotes: [On chante.]", "anne.yaml")
    write("name: Bruno\nextends: [anne.yaml, two-player]\nplay.king: wrap", "bruno.yaml")
    return "anne.yaml", "bruno.yaml"


def test_the_file_is_short_stands_alone_and_says_whose_each_choice_was(cli, cousins, folder):
    options = ["--take", "jeu.roi=2", "--rest", "1", "--name", "Noël"]
    assert cli("agree", *cousins, "-o", "accord.yaml", *options).status == 0
    for name in cousins:
        (folder / name).unlink()
    lines = spaced_lines(folder / "accord.yaml")
    assert [line for line in lines if not line.startswith("#")] == [
        *("format: 1", "name: Noël", "extends: dujardin", "chips:", "start: 100"),
        *("play:", "king: wrap", "notes:", "- On chante."),
    ]
    assert lines[lines.index("king: wrap") - 1].endswith("(from “Bruno”)")
    assert "# - Number of players: 3 to 8 players (from “Anne”)" in lines
    assert cli("validate", "accord.yaml", "--strict").status == 0


def spaced_lines(path):
    return [spaced(line) for line in path.read_text(encoding="utf-8").splitlines()]


@pytest.mark.parametrize(
    ("options", "status", "said"),
    [
        ("--take play.king=1", 1, "still open: `players` and `deal.cards`"),
        ("--take players=2 --rest 1", 1, "(Bruno, `players=2`) and “Cards dealt"),
        ("--take play.kong=1 --rest 1", 2, "`play.king`"),
        ("--take play.king --rest 1", 2, "scoring.cards=2"),
        ("--take play.king=3 --rest 1", 2, "from 1 to 2"),
        ("--rest 0", 2, "from 1 to 2"),
        ("--take play.king=1 --take jeu.roi=2 --rest 1", 1, "two variants at once"),
        ("--rest 1 -o accord.pdf", 2, "agreed.yaml"),
        ("--rest 1 -o anne.yaml", 1, "--force"),
    ],
)
def test_what_cannot_be_agreed_writes_nothing(cli, cousins, folder, options, status, said):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    result = cli("agree", *cousins, "-o", "accord.yaml", *options.split())
    assert (result.status, said in spaced(result.err)) == (status, True)
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_diff_ends_by_pointing_to_it_and_names_what_it_takes(cli, cousins):
    pointer = "nj-spec agree anne.yaml bruno.yaml -o agreed.yaml"
    assert spaced(cli("diff", *cousins).out).endswith(pointer)
    assert "agree" not in cli("diff", "anne.yaml", "anne.yaml").out.split()
    found = json.loads(cli("diff", *cousins, "--json").out)["differences"]
    variant, _ = agreed(*cousins, take={each["rule"]: 2 for each in found})
    assert variant.rules == nj_spec.load("bruno.yaml").rules
