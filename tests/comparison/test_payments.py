import json
import re
from itertools import permutations

import pytest
from hypothesis import given, settings, strategies as st

import nj_spec
from nj_spec.engine.events import Transfer
from nj_spec.rules import DEFAULTS

from support import LANGUAGES, own_payments, spaced, variant_of

SOU = {"when": "says-sans", "to": "kitty", "chips": 1}
JAR = {"when": "goes-out", "from": "kitty", "chips": "all"}
FINE = {"when": "laid-nothing", "to": "kitty", "chips": 3}
DWARF = {"when": "goes-out", "cards": ["7D"], "from": "opponents", "chips": "hand"}
LEFT = {"when": "left-with", "cards": "board", "to": "box", "chips": 1}
ANTE = {"when": "round-starts", "to": "kitty", "chips": 1}


def family(*payments, titles="ABCDEF", **rules):
    return {"name": "Nous", "payments": dict(zip(titles, payments, strict=False)), **rules}


def differing(*variants):
    found = nj_spec.diff(*variants).as_json()["differences"]
    return [each for entry in found for each in entry.get("payments", ())]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (family(SOU, JAR), family(SOU, JAR, titles="XY")),
        (family(SOU, JAR), family(JAR, SOU)),
        (family(LEFT), family(LEFT | {"cards": ["7D", "10D", "JC", "QS", "KH"]})),
        (family(DWARF), family(DWARF | {"to": "winner"})),
        (family(FINE, FINE | {"chips": 2}), family(FINE | {"chips": 2}, FINE)),
    ],
)
def test_what_plays_alike_is_no_difference(cli, write, one, other):
    files = [write(json.dumps(each), f"{at}.yaml") for at, each in enumerate((one, other))]
    result = cli("diff", *files, "--exit-code")
    assert (result.status, "No difference" in result.out) == (0, True)
    [measured] = nj_spec.diff(one, other, measure=True, games=2, bots="lowest").measurements
    assert measured.changed_rounds == {}


def test_board_on_two_boards_is_one_payment():
    found = nj_spec.diff(family(LEFT), family(LEFT, board={"stakes": {"AS": 1}})).differences
    assert [each.rule for each in found] == ["board.stakes"]


def test_only_the_payments_that_differ_are_shown_each_by_its_sentence():
    one, other = family(SOU, JAR, DWARF), family(JAR, SOU | {"chips": 7}, titles="XY")
    assert differing(one, other) == [{"titles": ["A", "Y"]}, {"titles": ["C", None]}]
    text = spaced(nj_spec.render(nj_spec.diff(one, other), format="md"))
    assert ("**Y.**" in text, "7 chips" in text, "7♦" in text) == (True, True, True)
    assert "**B.**" not in text
    assert "**Y.**" in nj_spec.render(nj_spec.diff(one, *[other] * 5), format="md")


@pytest.mark.usefixtures("any_witness")
def test_an_order_that_changes_chips_is_a_difference_with_its_deal():
    one, other = family(FINE, JAR), family(JAR, FINE)
    assert differing(one, other) == [{"order": [["A", "B"], ["A", "B"]]}]
    comparison = nj_spec.diff(one, other, witnesses=True)
    ours, theirs = comparison.witnesses["payments"].outcomes
    assert ours.rounds[-1].chips != theirs.rounds[-1].chips
    assert "Paid in this order" in spaced(nj_spec.render(comparison, format="md"))


@settings(max_examples=25)
@given(st.lists(own_payments(["7D"]), min_size=2, max_size=2), st.sampled_from([15, 25]))
def test_an_order_said_not_to_matter_changes_no_game(payments, chips):
    small = {"chips.start": chips, "deal.cards": {4: 4}, "players": [4], "game.rounds": 3}
    sides = [
        variant_of(DEFAULTS.changed({**small, "payments": dict(order)}))
        for order in permutations(zip("AB", payments, strict=True))
    ]
    if not nj_spec.diff(*sides).differences:
        one, other = (nj_spec.simulate(v, games=8, bots="lowest").tables[0] for v in sides)
        for name in ("final_chip_spread", "carry_over", "rounds_per_game"):
            assert one.metrics[name] == other.metrics[name]


@pytest.mark.parametrize(
    "payment",
    [
        DWARF,
        DWARF | {"cards": ["AS"]},
        FINE,
        LEFT,
        {"when": "lays", "cards": ["KH"], "after": ["QH"], "from": "opponents", "chips": 2},
        {"when": "lays", "in_a_row": 13, "from": "opponents", "chips": 2},
        {"when": "passes", "to": "dealer", "chips": 1},
        {"when": "ends-run", "cards": ["3C"], "from": "opponents", "chips": 1},
        {"when": "grand-opera", "from": "kitty", "chips": "all"},
        {"when": "deals", "from": "kitty", "chips": 1},
    ],
    ids=lambda payment: payment["when"],
)
@pytest.mark.usefixtures("any_witness")
def test_each_payment_falls_in_its_witness(payment):
    comparison = nj_spec.diff(family(SOU), family(SOU, payment), witnesses=True)
    events = comparison.witnesses["payments"].outcomes[1].rounds[-1].events
    assert "payments.B" in {event.debt for event in events if isinstance(event, Transfer)}
    for lang in LANGUAGES:
        assert spaced(nj_spec.render(comparison, lang=lang, format="md")).count("→") == 2


@pytest.mark.usefixtures("first_witness")
def test_an_example_changes_one_payment_and_tells_each_time_that_it_falls():
    comparison = nj_spec.diff(family(), family(SOU, JAR), witnesses=True)
    _, jar = comparison.witnesses["payments"].parts
    debts = [[getattr(e, "debt", "") for e in each.rounds[-1].events] for each in jar.outcomes]
    assert jar.isolated
    assert debts[0].count("payments.A") == debts[1].count("payments.A") > 0
    assert ["payments.B" in each for each in debts] == [False, True]
    sou, told = comparison.witnesses["payments"].parts[0], nj_spec.render(comparison, format="md")
    payers = {
        e.seat for e in sou.outcomes[1].rounds[-1].events if getattr(e, "debt", "") == "payments.A"
    }
    said = " ".join(re.findall(r"A: ([^.]*) in the kitty", spaced(told)))
    assert all(sou.record.players[seat] in said for seat in payers)


@pytest.mark.usefixtures("any_witness")
def test_each_payment_has_a_file_that_replays(cli, write):
    write(
        json.dumps(family(SOU, JAR, DWARF, titles=["../a", "1+1", "C"], scoring={"cards": "value"}))
    )
    result = json.loads(cli("diff", "dujardin", "variant.yaml", "--witness", "w", "--json").out)
    entry = result["differences"][-1]
    assert entry["witness"] == entry["payments"][0]["witness"]
    assert len({each["witness"] for each in entry["payments"]}) == 3
    for each in entry["payments"]:
        runs = [
            cli("replay", each["witness"], "--variant", v, "--json") for v in each["replay_under"]
        ]
        assert [run.status for run in runs] == [0, 0]
        assert runs[0].out != runs[1].out
    # The dwarf's example keeps the jar on both sides.
    assert all(nj_spec.load(each).rules.has_kitty for each in each["replay_under"])


def test_each_payment_is_measured():
    never = DWARF | {"cards": ["AS"], "when": "lays", "after": ["5H"], "chips": 1}
    one, other = family(SOU), family(SOU, ANTE | {"chips": 2}, never, **{"chips.start": 60})
    comparison = nj_spec.diff(one, other, measure=True, games=6, bots="lowest")
    [measurement] = comparison.measurements
    assert [each.changed_rounds.value for each in measurement.payments] == [1, 0]
    times, chips = (measurement.effects[f"payment_1_{n}per_round"] for n in ("", "chips_"))
    assert times.one == nj_spec.Estimate(0, 0, 0)
    assert 3.8 < times.other.value <= 4 < 7 < chips.other.value <= 8


@pytest.mark.usefixtures("any_witness")
def test_a_payment_to_a_box_that_the_other_board_lacks():
    ours = family(ANTE | {"to": "AS"}, board={"stakes": {"AS": 1}})
    found = nj_spec.diff("dujardin", ours, witnesses=True, measure=True, games=2, bots="lowest")
    assert found.witnesses["payments"].status == found.witnesses["board.stakes"].status == "found"
    assert found.measurements[0].changed_rounds["payments"].value == 1


@pytest.mark.parametrize("copies", [1, 5])
def test_a_custom_in_place_of_a_rule_is_shown_as_a_custom(copies):
    ours = {"extends": "dujardin", "instead": {"deal.first_dealer": "L'aîné donne."}}
    comparison = nj_spec.diff(ours, *["dujardin"] * copies)
    assert comparison.differences == ()
    [custom] = comparison.as_json()["customs"]
    assert (custom["instead"], custom["in"]) == ("deal.first_dealer", [0])
    text = spaced(nj_spec.render(comparison, format="md"))
    assert all(words in text for words in ("1 custom differs", "aîné donne", "youngest"))
