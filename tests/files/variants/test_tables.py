"""`others`, in the three tables."""

import pytest
from hypothesis import given, strategies as st

import nj_spec
from nj_spec.cards import PACK
from nj_spec.files.variants.loader import check_file_text
from nj_spec.files.variants.writer import yaml_value
from nj_spec.rules import DEFAULTS

SWAPPED = "10D: 1, JC: 2, QH: 3, KS: 4, 7D: 5"


@pytest.mark.parametrize(
    ("source", "key", "table"),
    [
        ("swapped-courts+board.stakes={7D: 9, others: none}", "board.stakes", {"7D": 9}),
        ("players=4+deal.cards={others: none, 4: 13}", "deal.cards", {"4": 13}),
        ("scoring.overrides={7D: 9}+scoring.overrides.others=none", "scoring.overrides", {}),
        (
            "scoring.overrides={7D: 9}+scoring.overrides={others: keep, QS: 2}",
            "scoring.overrides",
            {"7D": 9, "QS": 2},
        ),
    ],
)
def test_others(source, key, table):
    assert nj_spec.validate(source) == ()
    assert nj_spec.load(source).rules.plain(key) == table


@pytest.mark.parametrize(
    ("entries", "boxes", "codes"),
    [
        (SWAPPED, 7, ["boxes-kept"]),
        (f"{SWAPPED}, QS: none", 6, ["boxes-kept"]),
        (f"{SWAPPED}, others: keep", 7, []),
        (f"{SWAPPED}, others: none", 5, []),
        ("7D: 10, AS: 1", 6, []),
        ("10D: 2, JC: 4, QS: 6, KH: 8", 5, []),
        ("10D: 1, JC: 2, QS: 3, KH: 4, 7D: 5, AS: 1", 6, []),
    ],
)
def test_most_of_a_board_that_adds_a_box_draws_a_warning(entries, boxes, codes):
    problems = nj_spec.validate(f"board.stakes={{{entries}}}")
    assert [problem.code for problem in problems] == codes
    assert all("`others: none`" in problem.fix() for problem in problems)
    assert len(nj_spec.load(f"board.stakes={{{entries}}}").rules.board_stakes) == boxes


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("board.stakes: {others: 3}", "bad-others"),
        ("board.stakes: {others: keep, others: keep}", "written-twice"),
        ("board.stakes: {others: none}", "box-count"),
        ("deal.cards: {4: 13, others: none}", "no-deal-row"),
    ],
)
def test_a_mistake_with_others(write, text, code):
    [problem] = nj_spec.validate(write(f"extends: dujardin\n{text}"))
    assert (problem.code, problem.place.line) == (code, 2)


@given(st.dictionaries(st.sampled_from(PACK), st.integers(1, 2), max_size=7), st.integers(0, 4))
def test_a_board_that_we_write_reads_back_with_no_warning(added, dropped):
    board = dict(list(DEFAULTS.board_stakes.items())[dropped:]) | added
    source = f"board.stakes={yaml_value('board.stakes', board, DEFAULTS.board_stakes)}"
    assert nj_spec.validate(source) == ()
    assert nj_spec.load(source).rules.board_stakes == board


@pytest.mark.parametrize(
    "text",
    [
        "chips.start: {3: 65, 4: 90}",
        "chips:\n  start:\n  3: 65\n  4: 90",
        "jetons:\n  à 3: 65 jetons\n  pour quatre joueurs: 90",
    ],
)
def test_chips_by_table_size_are_replaced_whole(write, text):
    write("chips.start: {3: 20, 4: 20, 5: 20}", "parent.yaml")
    rules = nj_spec.load(write(f"extends: parent.yaml\nplayers: 3-4\n{text}")).rules
    assert rules.plain("chips.start") == {"3": 65, "4": 90}
    written = f"players=3-4+chips.start={yaml_value('chips.start', rules.whole('chips.start'))}"
    assert nj_spec.load(written).rules == rules


@pytest.mark.parametrize(
    "reader", [nj_spec.validate, lambda path: check_file_text(path.read_text(), "a").problems]
)
@pytest.mark.parametrize(
    ("chips", "code", "column"),
    [
        ("{start: {4: none}}", "bad-value", 20),
        ("{start: {3: 50, 4: -1}}", "bad-value", 27),
        ("{start: {13: 50}}", "bad-table-size", 17),
        ("{start: {4: 50, others: none}}", "bad-table-size", 24),
        ("{start: {}}", "bad-value", 16),
        ("{start: {3: 50}}", "no-chips-row", 9),
        ("{start: 60, 4: 50}", "written-twice", 20),
        ("{4: 50, start: 60}", "written-twice", 16),
    ],
)
def test_a_mistake_in_chips_by_table_size(write, reader, chips, code, column):
    [problem] = reader(write(f"players: 4\nchips: {chips}"))
    assert (problem.code, problem.place.line, problem.place.column) == (code, 2, column)
