"""Finding a game from memory, and chips that would not last."""

import pytest

import nj_spec
from nj_spec.documents.questions.memory import DONT_KNOW, Memory
from nj_spec.documents.questions.questionnaire import questions
from nj_spec.documents.questions.short_games import short_games
from nj_spec.files.variants.bundled import GAMES
from nj_spec.files.variants.writer import yaml_value
from nj_spec.language import speak

FRENCH = speak("fr")


def interviewed(answer):
    answers = {}
    while question := (memory := Memory(answers)).next_question(FRENCH):
        assert DONT_KNOW in question.options
        answers[question.key] = answer(question.key)
    return memory, answers


@pytest.mark.parametrize("id_", GAMES)
def test_whoever_knows_only_their_leaflet_is_led_to_it(id_):
    game = nj_spec.load(id_)

    def answer(key):
        known = game.origin(key).kind != "default"
        return yaml_value(key, game.rules.whole(key)) if known else DONT_KNOW

    memory, answers = interviewed(answer)
    assert (memory.base, memory.departures(id_)) == (id_, {})
    assert len(answers) <= 7


def test_whoever_knows_nothing_is_not_pressed():
    memory, answers = interviewed(lambda _: DONT_KNOW)
    assert (memory.base, len(answers)) == ("dujardin", 5)


def test_an_answer_that_departs_from_the_game_is_kept():
    said = {"play.blocked": "skip-rank", "scoring.cards": "courts-ten"}
    memory, _ = interviewed(lambda key: said.get(key, DONT_KNOW))
    assert (memory.base, memory.departures("vaison")) == ("vaison", {"scoring.cards": "courts-ten"})


def test_a_question_that_calls_for_yes_or_no_takes_both():
    closed = [
        question
        for question in questions(speak("en"))
        if question.options
        and question.text.split()[0] in ("Is", "Do", "Does", "Can", "May", "Must")
        if " or " not in question.text
    ]
    assert len(closed) >= 6
    for question in closed:
        [yes], [no] = question.meanings("oui"), question.meanings("no")
        assert yes != no


@pytest.mark.parametrize(
    "name", ["dujardin+value-scoring", "vilac", "djeco+chips.start={2: 90, 3: 90, 4: 20}"]
)
def test_the_warning_agrees_with_a_run_and_its_amount_lasts(name):
    variant = nj_spec.load(name)
    found = short_games(variant.rules)
    mended = variant.rules.changed({"chips.start": found.value, "game.rounds": 5})
    [table] = nj_spec.simulate(variant.with_rules(mended), players=4, games=100, seed=9).tables
    assert table.metrics["median_rounds"].value >= 4
    assert short_games(mended) is None
    assert mended.chips_for(3) == (90 if "djeco" in name else found.chips)


@pytest.mark.parametrize(
    "name", ["dujardin", "classic", "vilac+game.rounds=2", "vilac+game.ruin=credit+game.rounds=9"]
)
def test_no_warning_where_the_chips_are_not_what_ends_the_game(name):
    assert short_games(nj_spec.load(name).rules) is None
