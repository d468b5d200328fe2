import pytest

import nj_spec
from nj_spec.files.records.reader import read_record
from nj_spec.files.records.writer import record_yaml

RECORD = """\
variant: deal.cards={3: 2}
players: [Anne, Bruno, Chloé]
rounds:
  - hands: {Anne: 2C 3C, Bruno: 9S 9H, Chloé: 8S 8H}
    moves: 2C 3C
"""


@pytest.mark.parametrize(
    ("old", "new", "code", "round_", "move"),
    [
        ("moves: 2C 3C", "moves: 2C 3X", "unknown-card", 1, 2),
        ("moves: 2C 3C", "moves: 9S", "illegal-move", 1, 1),
        ("    moves: 2C 3C\n", "", "unfinished-round", 1, 1),
        ("2C 3C, Bruno", "2C, 3C, Bruno", "syntax-comma", None, None),
        ("    moves: 2C 3C\n", "    moves: 2C 3C\n    hands: {}\n", "written-twice", 1, None),
        ("moves:", "move:", "unknown-key", 1, None),
        ("Bruno: 9S", "Brunno: 9S", "unknown-player", 1, None),
        (", Chloé: 8S 8H", "", "hand-size", 1, None),
        (
            "players: [Anne, Bruno, Chloé]",
            "players: [Anne, Anne, Chloé]",
            "written-twice",
            None,
            None,
        ),
        ("players:", "player:", "unknown-key", None, None),
        ("rounds:", "dealer: Zoé\nrounds:", "unknown-player", None, None),
        ("rounds:", "chips: {Anne: -1}\nrounds:", "bad-amount", 1, None),
        ("rounds:", "pots: {AS: 4}\nrounds:", "no-such-box", 1, None),
        ("rounds:", "ended: bof\nrounds:", "wrong-shape", None, None),
        ("rounds:", "format: 2\nrounds:", "newer-format", None, None),
        ("{3: 2}", "{3: 2}+players=4", "table-size", 1, None),
        ("variant: deal.cards={3: 2}\n", "", "missing-key", None, None),
    ],
)
def test_a_fault_gives_one_problem(write, old, new, code, round_, move):
    with pytest.raises(nj_spec.InputError) as error:
        nj_spec.replay(write(RECORD.replace(old, new)))
    assert [(p.code, p.round, p.move) for p in error.value.problems] == [(code, round_, move)]


def test_an_illegal_move_is_underlined_with_what_was_possible(cli, write):
    result = cli("replay", write(RECORD.replace("moves: 2C 3C", "moves: 2C 9S")))
    assert "Round 1, move 2." in result.err
    assert "5 |     moves: 2C 9S\n  |               ^^\n" in result.err
    assert "3♣" in result.err


def test_paths_start_from_the_record(write):
    write("deal.cards: {3: 2}", "games/ours.yaml")
    record = write(RECORD.replace("deal.cards={3: 2}", "ours.yaml+value-scoring"), "games/1.yaml")
    assert nj_spec.replay(record).rounds[0].chips["Bruno"] == 45 - 18


def test_under_other_rules_the_records_own_need_not_exist(write):
    record = write(RECORD.replace("deal.cards={3: 2}", "lost.yaml"))
    assert nj_spec.replay(record, variant="deal.cards={3: 2}").rounds[0].winner == "Anne"


def test_a_rounds_dealer_is_read_and_written(write):
    record = read_record(write(RECORD + "    dealer: chloe\n"))
    assert (record.rounds[0].dealer, record.rounds[0].places["dealer"].line) == (2, 6)
    assert read_record(write(record_yaml(record))).rounds == record.rounds
    assert read_record(write(RECORD)).rounds[0].dealer is None


def test_a_record_in_french_words_under_a_title(write):
    text = """La partie de Noël
```
variante: {donne: {cartes: {3: 2}}}
joueurs: Anne, Bruno et Chloé
donneur: Chloé
jetons: {Anne: quarante-cinq}
cases: {dame de pique: 6}
terminée: oui
manches:
  - donneur: Chloé
    mains: {Anne: 2C 3C, Bruno: 9S 9H, Chloé: TS 8H}
    coups: 2C 3C
```"""
    record = read_record(write(text))
    assert (record.chips, record.pots, record.ended) == ({0: 45}, {"QS": 6}, True)
    assert (record.rounds[0].hands[2], len(record.rounds[0].moves)) == (("10S", "8H"), 2)


def test_a_doubtful_amount_draws_a_warning(cli, write):
    result = cli("replay", write(RECORD + "chips:\n  Anne: 45,500"))
    assert (result.status, result.err.partition(":")[0]) == (0, "warning[comma-or-thousands]")


FAMILY = """
variante:
  jokers: 1
  paiements:
    notes: {quand: dit sans, à: cagnotte, jetons: 2}
joueurs: [Anne, Bruno, Chloé]
cases: {la cagnotte: 7}
manches:
  - gagnant: Anne
    reste: {Bruno: joker 3♥, Chloé: 4}
    paiements:
      - notes : Bruno
      - notes : Bruno
"""


def test_notes_the_kitty_and_a_joker_in_french(write):
    record = read_record(write(FAMILY))
    assert record.rounds[0].outcome.left[1] == ("JOKER1", "3H")
    assert nj_spec.replay(write(FAMILY)).rounds[0].pots["kitty"] == 11
    assert read_record(write(record_yaml(record))).rounds == record.rounds


def test_of_two_jokers_a_record_says_which(write):
    two = FAMILY.replace("jokers: 1", "jokers: 2")
    with pytest.raises(nj_spec.InputError, match="JOKER2"):
        read_record(write(two))
    outcome = read_record(write(two.replace("joker 3", "Joker 2 3"))).rounds[0].outcome
    assert outcome.left[1] == ("JOKER2", "3H")
