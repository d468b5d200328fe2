import re
from dataclasses import replace
from typing import get_args

import pytest
from hypothesis import given, strategies as st

import nj_spec
from nj_spec.documents import narration
from nj_spec.engine.events import Blocked, Event, Laid, Paid, Took
from nj_spec.game.replay import replay_of
from nj_spec.language import speak
from nj_spec.simulation.experiment import Conditions, Experiment
from nj_spec.simulation.records import record_game

from support import LANGUAGES, spaced, valid_rules, variant_of


def test_every_event_is_either_card_play_or_reckoning():
    assert {*get_args(narration.CardPlay), *get_args(narration.Reckoning)} == set(get_args(Event))


def test_a_payment_with_no_wording_is_an_error():
    narrator = narration.Narrator(speak("en"), nj_spec.load("dujardin").rules, ("Anne", "Bruno"))
    events = [Laid(0, "2C", True, True), Paid(1, "7D", 1, 1, "fee")]
    with pytest.raises(KeyError, match="fee"):
        list(narrator.runs(events))
    with pytest.raises(KeyError, match="fee"):
        narrator.sentences(events)


@given(valid_rules(), st.sampled_from(LANGUAGES))
def test_any_game_can_be_told(rules, lang):
    experiment = Experiment(rules, rules.players[0], Conditions(bots=("random",), forget=0.3))
    game = replay_of(record_game(variant_of(rules), experiment))
    assert game.winners[0] in nj_spec.render(game, lang=lang)
    for round_ in game.rounds:
        told = narration.Narrator(speak(lang), rules, game.record.players).sentences(round_.events)
        assert any(round_.winner in sentence for sentence in told)


def test_a_card_laid_in_place_of_another_is_told_so():
    narrator = narration.Narrator(speak("fr"), nj_spec.load("dujardin").rules, ("Anne", "Bruno"))
    events = [Laid(0, "JC", True, True), Laid.wild(1, "JOKER1", True, 11)]
    assert (
        spaced(next(narrator.runs(events))) == "Anne pose V♣, Bruno pose le joker (pour une dame)."
    )


@pytest.mark.parametrize(("lang", "name"), [("fr", "Moi"), ("en", "Me")])
def test_a_replay_speaks_to_the_player_called_me(lang, name):
    rules = nj_spec.load("dujardin+run-bonus+double-forgotten+play.holding_back=allowed").rules
    for seed in range(4):
        experiment = Experiment(rules, 3, Conditions(seed, ("random",), forget=0.3))
        record = replace(record_game(variant_of(rules), experiment), players=(name, "Al", "Bo"))
        told = spaced(nj_spec.render(replay_of(record), lang=lang))
        assert re.findall(rf"{name}\b(?! \d+,).{{,20}}", told) == []


def test_a_run_is_told_in_whole_clauses():
    narrator = narration.Narrator(speak("fr"), nj_spec.load("dujardin").rules, ("Anne", "Bruno"))
    events = [Laid(0, "6C", True, True), Laid(1, "7D", False, True), Took(1, "7D", 20, False)]
    assert spaced(next(narrator.runs([*events, Laid(1, "8S", False, True)]))) == (
        "Anne pose 6♣, Bruno pose 7♦ et prend 20 jetons, puis pose 8♠."
    )
    assert spaced(next(narrator.runs([*events[:2], Blocked(7), events[2]]))).endswith(
        "personne ne pose de 8 ; Bruno prend 20 jetons."
    )
