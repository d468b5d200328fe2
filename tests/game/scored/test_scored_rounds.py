from collections import Counter
from dataclasses import replace
from itertools import takewhile
from random import Random

import pytest
from hypothesis import assume, given, strategies as st

import nj_spec
from nj_spec.cards import mask_of
from nj_spec.engine.events import Forfeited, Laid, Paid, RunEnded, Sans, Took, Won
from nj_spec.engine.ruleset import ruleset_of
from nj_spec.files.records.reader import read_record
from nj_spec.files.records.record import Outcome, RecordedRound
from nj_spec.files.records.writer import record_yaml
from nj_spec.game.referee import Referee, open_table
from nj_spec.game.replay import replay_of
from nj_spec.simulation.experiment import Conditions, Experiment
from nj_spec.simulation.records import record_game

from support import DATA, own_payments, spaced, valid_rules, variant_of

PLAYERS = ["Anne", "Bruno", "Chloé"]
ROUND = {"winner": "Anne", "left": {"Bruno": 3, "Chloé": "2H 5S"}}


def game(*rounds, variant="chips.start=60", **more):
    return {"variant": variant, "players": PLAYERS, "rounds": list(rounds), **more}


def codes(record, **options):
    with pytest.raises(nj_spec.InputError) as error:
        nj_spec.replay(record, **options)
    assert all(problem.message("fr") != problem.message("en") for problem in error.value.problems)
    return [problem.code for problem in error.value.problems]


def payments_seen(rules, history, hands):
    """Worked out from the cards alone, as a table would."""
    run, seen, laid = [], [], [event for event in history if isinstance(event, Laid)]

    def note(when, seat, card=None):
        streak = list(takewhile(lambda each: each.seat == seat, reversed(run)))
        before = streak[1].card if streak[1:] else None
        for each in rules.noted_payments:
            fits = not each.after or before in each.after, each.in_a_row in (0, len(streak))
            if each.when in when.split() and (not each.cards or card in each.cards) and all(fits):
                seen.append((each.note, seat))

    for event in history:
        if isinstance(event, Laid):
            run = [event] if event.leads else [*run, event]
            note("lays", event.seat, event.card)
        elif isinstance(event, Sans):
            note("passes says-sans" if event.seat == run[-1].seat else "passes", event.seat)
        elif isinstance(event, RunEnded):
            note("ends-run", event.seat, run[-1].card)
    note("goes-out", laid[-1].seat, laid[-1].card)
    for seat in hands.keys() - {event.seat for event in laid}:
        note("laid-nothing", seat)
    return tuple(seen)


def as_scored(rules, recorded, events, luck):
    """What the table would have noted, each hand as its cards or as a number."""
    won = next(event for event in events if isinstance(event, Won))
    laid = {event.card for event in events if isinstance(event, Laid)}
    took = {e.box: e.seat for e in events if isinstance(e, Took) and not e.swept}
    forgot = {e.box: e.seat for e in events if isinstance(e, Forfeited)}
    runs = Counter(event.seat for event in events if isinstance(event, RunEnded))
    left, held, sought = {}, {}, {*rules.stakes, *rules.cards_sought(won.grand_opera)}
    for seat, dealt in recorded.hands.items():
        cards = tuple(card for card in dealt if card not in laid)
        if cards and luck.random() < 0.5:
            left[seat] = ruleset_of(rules).worth(mask_of(cards), won.grand_opera)
            held |= {card: seat for card in cards if card in sought}
        elif cards:
            left[seat] = cards
    outcome = Outcome(won.seat, left, took, forgot, held, dict(runs), won.grand_opera)
    outcome = replace(outcome, payments=payments_seen(rules, events, recorded.hands))
    return RecordedRound({}, (), dealer=recorded.dealer, outcome=outcome)


def short_before_settlement(events):
    before = events[: next(at for at, event in enumerate(events) if isinstance(event, Won))]
    return any(isinstance(event, Paid) and event.amount < event.due for event in before)


@given(valid_rules(), st.integers(0, 999))
def test_a_played_round_and_its_scored_form_agree(rules, seed):
    conditions = Conditions(seed, ("random",), forget=0.3)
    record = record_game(variant_of(rules), Experiment(rules, rules.players[-1], conditions))
    luck, compared = Random(seed), 0
    table = open_table(record)
    chips = sum(table.ledger.chips())
    for at, played in enumerate(replay_of(record).rounds):
        Referee(table, record.rounds[at]).follow()
        scored = as_scored(rules, record.rounds[at], table.log[at].history, luck)
        result = replay_of(replace(record, rounds=(*record.rounds[:at], scored))).rounds[-1]
        for each in (played, result):
            assert sum(each.chips.values()) + sum(each.pots.values()) == chips
        if not short_before_settlement(played.events) | short_before_settlement(result.events):
            assert replace(result, events=()) == replace(played, events=())
            compared += 1
    # A score does not say in which order a short purse was spent. Such a game is no example.
    assume(compared)


@given(valid_rules(), st.integers(0, 999), st.data())
def test_scored_rounds_restate_under_payments_that_fall_at_the_same_moments(rules, seed, data):
    rules = rules.changed({"game.ruin": "credit", "game.rounds": 2, "game.minutes": None})
    others = {}
    for title, own in reversed(list(rules.payments.items())):
        terms = data.draw(own_payments(list(rules.stakes)))
        other = replace(own, chips=terms.chips, payer=terms.payer, payee=terms.payee)
        possible = not any(other.faults()) and "box" not in (other.payer, other.payee)
        others[f"{title} bis"] = other if possible else own
    other = variant_of(rules.changed({"payments": others}))
    conditions = Conditions(seed, ("random",))
    record = record_game(variant_of(rules), Experiment(rules, rules.players[-1], conditions))

    def scored(played):
        table = open_table(played)
        for each in played.rounds:
            Referee(table, each).follow()
            yield as_scored(played.variant.rules, each, table.log[-1].history, Random(seed))

    moved = replace(record, variant=other)
    restated = replay_of(replace(moved, rounds=tuple(scored(record)), scored_under=record.variant))
    direct = replay_of(replace(moved, rounds=tuple(scored(moved))))
    assert restated.as_json() == direct.as_json()


@pytest.mark.parametrize("path", sorted(DATA.glob("cases/scored-*")), ids=lambda path: path.stem)
def test_scored_rounds_are_written_as_they_were_read(write, path):
    record = read_record(path)
    assert read_record(write(record_yaml(record))).rounds == record.rounds


@pytest.mark.parametrize(
    ("changes", "variant", "code"),
    [
        ({"took": {"7D": "Anne"}, "forgot": {"7D": "Bruno"}}, "", "card-in-two-places"),
        ({"left": {"Bruno": "2H", "Chloé": "2H"}}, "", "card-in-two-places"),
        ({"took": {"7D": "Anne"}, "left": {"Bruno": "7D", "Chloé": 1}}, "", "card-in-two-places"),
        ({"held": {"7D": "Anne"}}, "", "held-by-winner"),
        ({"held": {"7D": "Chloé"}}, "", "held-not-in-hand"),
        ({"took": {"AS": "Anne"}}, "", "no-such-box"),
        ({"left": {"Bruno": 3}}, "", "hand-missing"),
        ({"left": {"Anne": 1, "Bruno": 3, "Chloé": 1}}, "", "winner-has-cards"),
        ({"left": {"Bruno": 16, "Chloé": 15}}, "", "hand-too-dear"),
        ({"took": {"7D": "Bruno"}, "left": {"Bruno": 15, "Chloé": 15}}, "", "hand-too-dear"),
        ({"left": {"Bruno": 0, "Chloé": 1}}, "", "hand-too-cheap"),
        ({"held": {"KH": "Bruno"}}, "scoring.cards=value", "hand-too-cheap"),
        ({"left": {"Bruno": "", "Chloé": 1}}, "", "hand-empty"),
        ({"left": {"Bruno": 1, "Chloé": "2H 3H 4H"}}, "deal.cards={3: 2}", "hand-too-long"),
        ({"left": {"Bruno": -1, "Chloé": 1}}, "", "bad-count"),
        ({"left": {"Bruno": 1.5, "Chloé": 1}}, "", "bad-count"),
        ({"runs": {"Anne": 10**12}}, "", "laid-too-many"),
        ({"grand_opera": True}, "grand_opera.condition=none", "no-opera-here"),
        (
            {"grand_opera": True, "forgot": {"JC": "Bruno"}},
            "grand_opera.condition=alone",
            "opera-ruled-out",
        ),
        ({"winner": "Zoé"}, "", "unknown-player"),
        ({"moves": "2C"}, "", "unknown-key"),
    ],
)
def test_what_cannot_have_happened_is_refused(changes, variant, code):
    assert codes(game(ROUND | changes, variant=variant or "chips.start=60")) == [code]


def test_the_entry_at_fault_is_underlined_in_a_french_record(cli, write):
    text = """variante: dujardin
joueurs: Anne, Bruno et Chloé
manches:
  - arrivée: David
    après: Anne
  - {gage: Anne, jetons: 2, à: Bruno}
  - {gage: Anne, jetons: 2, case: nain jaune}
  - {recave: Bruno, jetons: 10}
  - départ: David
  - gagnant: Anne
    pris: {dame de pique: Bruno}
    oublis: {roi de cœur: Anne}
    gardées: {7♦: Chloé}
    suites: {Anne: 1}
    grand opéra: non
    reste: {Bruno: trois, Chloé: 400}
"""
    assert "Chloé: 400}\n   |" + " " * 34 + "^^^\n" in cli("replay", write(text)).err
    told = spaced(cli("replay", write(text.replace("400", "4")), "--lang", "fr").out)
    assert "Bruno paie 3 jetons à Anne." in told
    assert "Anne paie un gage de 2 jetons à Bruno." in told


def test_bonuses_are_told_for_each_player():
    record = game(ROUND | {"runs": {"Anne": 2, "Bruno": 1}}, variant="play.run_bonus=1")
    told = spaced(nj_spec.render(nj_spec.replay(record)))
    assert "Anne gets a bonus of 4 chips" in told
    assert "Bruno gets a bonus of 2 chips" in told


@pytest.mark.parametrize(
    ("own", "other", "code", "answer"),
    [
        (
            "chips.start=60",
            "scoring.cards=value",
            "needs-cards",
            {"left": {"Bruno": "AS", "Chloé": "2S"}},
        ),
        ("chips.start=60", "board.stakes={AS: 1}", "needs-boxes", {"took": {"AS": "Anne"}}),
        ("scoring.held_penalty=none", "chips.start=60", "needs-held", {"held": {}}),
        ("chips.start=60", "play.run_bonus=1", "needs-runs", {"runs": {}}),
    ],
)
def test_other_rules_say_what_they_would_need_to_know(own, other, code, answer):
    assert codes(game(ROUND, variant=own), variant=other) == [code]
    answered = nj_spec.replay(game(ROUND | answer, variant=own), variant=other)
    assert answered.rounds == nj_spec.replay(game(ROUND | answer, variant=other)).rounds


def test_a_number_is_repriced_by_the_board_cards_known_to_be_in_it():
    record = game(ROUND | {"held": {"7D": "Bruno"}})
    [round_] = nj_spec.replay(record, variant="scoring.overrides={7D: 20}").rounds
    assert round_.chips["Anne"] == 45 + (2 + 20) + 2


def test_other_rules_may_end_the_game_sooner_with_another_winner():
    later = {"winner": "Bruno", "took": {"7D": "Bruno"}, "left": {"Anne": 9, "Chloé": 1}}
    record = game(ROUND, later, ended=True)
    assert nj_spec.replay(record).winners == ("Bruno",)
    other = nj_spec.replay(record, variant="game.rounds=1+claim.forgotten=forfeit")
    assert (other.winners, other.as_json()["unplayed"]) == (("Anne",), 1)
    assert other.assumptions == ("none-forgotten",)
    assert "1 round sooner" in spaced(nj_spec.render(other))
    assert "Anne would have won" in spaced(nj_spec.render(other))


def test_other_rules_drop_a_grand_opera_that_they_lack():
    other = nj_spec.replay(
        game(ROUND | {"grand_opera": True}), variant="grand_opera.condition=none"
    )
    assert other.rounds == nj_spec.replay(game(ROUND)).rounds


def test_other_rules_cannot_tell_a_round_at_another_table():
    four = {"winner": "Anne", "left": {"Bruno": 3, "Chloé": 1, "David": 1}}
    record = game(four, four, players=[*PLAYERS, "David"])
    assert codes(
        record | {"chips": {"David": 35}},
        variant="game.ruin=eliminates+board.multiplier=2+chips.start=200",
    ) == ["other-table"]


def test_other_rules_ask_for_a_payment_that_the_table_had_no_reason_to_note():
    jar = {"payments": {"Le sou": {"when": "says-sans", "to": "kitty", "chips": 2}}}
    assert codes(game(ROUND), variant=jar) == ["needs-payments"]
    answered = game(ROUND | {"payments": [{"Le sou": "Bruno"}]})
    assert nj_spec.replay(answered, variant=jar).rounds[0].pots["kitty"] == 2
