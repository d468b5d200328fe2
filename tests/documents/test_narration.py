from typing import get_args

import pytest
from hypothesis import given, strategies as st

import nj_spec
from nj_spec.documents import narration
from nj_spec.engine.events import Event, Laid, Paid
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
    assert spaced(next(narrator.runs(events))) == "Anne pose V♣, Bruno joker (pour une dame)."
