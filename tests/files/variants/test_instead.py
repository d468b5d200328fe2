"""Customs that stand in for a rule's sentence."""

import pytest
from hypothesis import given, strategies as st

import nj_spec
from nj_spec.files.records.reader import read_record
from nj_spec.files.records.record import Record
from nj_spec.files.records.writer import record_yaml
from nj_spec.files.variants.loader import check_untrusted_text
from nj_spec.files.variants.writer import variant_yaml
from nj_spec.language import Text
from nj_spec.rules import DEFAULTS

from support import AWKWARD

PARENT = """
autrement :
  premier donneur : Le plus âgé donne : c'est l'usage.
  play:
    calls: {fr: On chante., en: We sing.}
notes: [On coupe.]
"""
ELDEST = Text.of("Le plus âgé donne : c'est l'usage.")


def test_a_custom_changes_no_rule(write):
    variant = nj_spec.load(write(PARENT))
    assert variant.instead == {
        "deal.first_dealer": ELDEST,
        "play.calls": Text("On chante.", "We sing."),
    }
    assert variant.fingerprint == DEFAULTS.fingerprint


@pytest.mark.parametrize(
    ("child", "left"),
    [
        ("instead={play.calls: none}", ["deal.first_dealer"]),
        ("deal.first_dealer=youngest", ["play.calls"]),
        ("instead={others: none, players: Tous.}", ["players"]),
        ("instead={players: Tous.}", ["players", "deal.first_dealer", "play.calls"]),
    ],
)
def test_customs_merge_entry_by_entry(write, child, left):
    assert list(nj_spec.load(f"{write(PARENT)}+{child}").instead) == left


def test_a_file_keeps_its_custom_for_a_rule_that_it_sets():
    assert nj_spec.load({"deal.packet": 2, "instead": {"deal.packet": "Deux, puis trois."}}).instead


@pytest.mark.parametrize(
    ("text", "code", "mentions"),
    [
        ("  deal: Au hasard.", "instead-of-what", "deal.first_dealer"),
        ("  board.stakes.7D: Un bonbon.", "instead-of-what", "`board.stakes`"),
        ("  deal.frist_dealer: Mamie.", "unknown-key", "deal.first_dealer"),
        ("  deal.packet:", "no-value", "custom"),
    ],
)
def test_a_custom_needs_a_whole_rule_and_words(write, text, code, mentions):
    [problem] = nj_spec.validate(write("instead:\n" + text))
    assert (problem.code, problem.place.line) == (code, 2)
    assert mentions in problem.fix()


customs = st.dictionaries(
    st.sampled_from(["players", "deal.packet", "payments", "scoring.cards"]),
    st.sampled_from([*AWKWARD, "none", "Rien", "null"]).map(Text.of),
)


@given(customs)
def test_customs_are_read_back_as_written(instead):
    text = variant_yaml(Text.of("A"), "", DEFAULTS, DEFAULTS, instead=instead)
    assert check_untrusted_text(text).require().instead == instead


@pytest.mark.parametrize("instead", [{}, {"deal.first_dealer": ELDEST}])
@pytest.mark.parametrize("dealer", ["youngest", "lot"])
def test_a_written_file_keeps_or_removes_what_it_inherits(write, tmp_path, instead, dealer):
    parent = write(PARENT)
    base, rules = nj_spec.load(parent), DEFAULTS.changed({"deal.first_dealer": dealer})
    text = variant_yaml(base.name, str(parent), rules, base.rules, (), None, instead, base.instead)
    (tmp_path / "child.yaml").write_text(text, encoding="utf-8")
    assert nj_spec.load(tmp_path / "child.yaml").instead == instead


def test_a_record_keeps_the_customs(write):
    variant = nj_spec.load(write(PARENT))
    again = read_record(write(record_yaml(Record.start(variant, 3)))).variant
    assert (again.instead, again.notes) == (variant.instead, variant.notes)
