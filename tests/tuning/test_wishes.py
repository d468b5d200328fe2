"""Goals as people type them, and what it takes to meet one."""

import re

import pytest

import nj_spec
from nj_spec import Estimate
from nj_spec.documents.reports.before_and_after import range_words, wish_label
from nj_spec.language import speak
from nj_spec.simulation.experiment import Conditions, Experiment
from nj_spec.simulation.simulation import reported_metrics
from nj_spec.tuning.free_rules import read_choices
from nj_spec.tuning.settings import USUAL
from nj_spec.tuning.wish_parser import read_wishes

from support import LANGUAGES

RULES = nj_spec.load("dujardin").rules
MIXED = Conditions(bots=("strong", "lowest"))
METRICS = {size: reported_metrics(Experiment(RULES, size, MIXED)) for size in (4, 6)}


def wish(*texts):
    [read] = read_wishes(texts, METRICS)
    return read


@pytest.mark.parametrize(
    ("text", "low", "high"),
    [
        ("minutes_per_game=30..40", 30, 40),
        ("Minutes per game = 30 à 40 min", 30, 40),
        ("minutes-per-game=30–40", 30, 40),
        ("minutes_per_game=30…40", 30, 40),
        ("minutes_per_game=30..", 30, None),
        ("minutes_per_game>=30", 30, None),
        ("minutes_per_game≤40", None, 40),
        ("grand_operas_per_game=0,5..1,5", 0.5, 1.5),
        ("grand_operas_per_game=.5..1.5", 0.5, 1.5),
        ("early_ruin_rate=..5%", None, 0.05),
        ("early_ruin_rate=..0.05", None, 0.05),
        ("early_ruin_rate=0,7..7\u202f%", 0.007, 0.07),
        ("opener_edge=−10%..10%", -0.1, 0.1),
        ("opener_edge=±10%", -0.1, 0.1),
        ("median_rounds=8", 8, 8),
    ],
)
def test_ranges_as_people_type_them(text, low, high):
    assert (wish(text).low, wish(text).high) == (low, high)


def test_two_ranges_for_one_metric_both_hold():
    both = wish("pot_size=10..30", "pot_size=..20")
    assert (both.low, both.high) == (10, 20)


def test_a_seat_is_wished_for_only_where_it_exists():
    assert wish("seat_6_round_win_rate=10%..").sizes == (6,)


def test_any_metric_of_run_can_be_wished_and_told():
    [table] = nj_spec.simulate("dujardin", players=6, games=2, bots=MIXED.bots).tables
    assert set(table.metrics) == set(METRICS[6])
    for lang in LANGUAGES:
        wishes = [wish(f"{name}=1..1") for name in table.metrics]
        assert len({wish_label(each, RULES, speak(lang)) for each in wishes}) == len(wishes)
    assert range_words(wish("early_ruin_rate=..7%"), speak("fr")) == "au plus\xa07\u202f%"


@pytest.mark.parametrize(
    ("text", "estimate", "verdict"),
    [
        ("pot_size=10..20", Estimate(15, 10, 20), "met"),
        ("pot_size=10..20", Estimate(19, 17, 21), "unsure"),
        ("pot_size=10..20", Estimate(21, 19, 23), "unsure"),
        ("pot_size=10..20", Estimate(23, 21, 25), "missed"),
        ("pot_size=10..20", Estimate(8, 7, 9), "missed"),
        ("pot_size=10..20", None, "missed"),
        # "Or more" settles nothing about an upper end, and may yet reach a lower one.
        ("pot_size=10..20", Estimate(15, 14, 16, open_ended=True), "unsure"),
        ("pot_size=10..20", Estimate(8, 7, 9, open_ended=True), "unsure"),
        ("pot_size=10..", Estimate(15, 14, 16, open_ended=True), "met"),
        ("early_ruin_rate=..0", Estimate(0, 0, 0.001), "unsure"),
        ("early_ruin_rate=..0", Estimate.exactly(0), "met"),
    ],
)
def test_a_wish_is_met_only_by_a_whole_interval(text, estimate, verdict):
    assert wish(text).verdict(estimate) == verdict


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(
    ("options", "code", "said"),
    [
        ("", "no-wish", "--want"),
        ("--want minutes_per_gam=30..40", "unknown-metric", "`minutes_per_game`"),
        ("--want grand_operas_per_gam=1..2", "unknown-metric", "`grand_operas_per_game`"),
        ("--want zzz=1..2", "unknown-metric", "opener_edge"),
        ("--want seat_5_game_win_rate=..1 --players 4", "unknown-metric", "`--players`"),
        ("--want bot_1_game_win_rate=30%..", "unknown-metric", "`--bot strong,lowest`"),
        ("--want minutes_per_game=40..30", "empty-range", "40"),
        ("--want pot_size=9.. --want pot_size=..8", "empty-range", "`--want`"),
        ("--want median_rounds=6.2..6.8", "empty-range", "6..7"),
        ("--want minutes_per_round=2..3 --minutes-per-round 5", "pace-is-given", "5"),
        ("--want rounds_per_game=..0.5", "range-too-low", "rounds_per_game"),
        ("--want minutes_per_game=35", "bad-range", "30..40"),
        ("--want minutes_per_game", "bad-range", "30..40"),
        ("--want minutes_per_game=..", "bad-range", "30..40"),
        ("--want minutes_per_game=nan..inf", "bad-range", "30..40"),
        ("--want early_ruin_rate=..5", "share-over-one", "500"),
        ("--want pot_size=..5%", "not-a-share", "pot_size"),
        ("--want pot_size=..5 --vary play.kign", "unknown-rule", "`play.king`"),
        ("--want pot_size=..5 --vary holding_back", "unknown-rule", "`play.holding_back`"),
        ("--want pot_size=..5 --vary play.king=warp", "bad-value", "`wrap`"),
        ("--want pot_size=..5 --vary game.rounds=0,5", "bad-value", "^"),
        ("--want pot_size=..5 --vary game.rounds=9..6", "values-to-try", "6..10"),
        ("--want pot_size=..5 --vary game.rounds=", "values-to-try", "game.rounds"),
        ("--want pot_size=..5 --vary deal.direction", "rule-not-played", "deal.direction"),
        ("--want pot_size=..5 --vary players", "players-do-not-vary", "--players"),
        ("--want pot_size=..5 --players 2-4", "table-size", "3"),
        ("--want pot_size=..5 --budget 10", "bad-option", "--budget"),
    ],
)
def test_bad_input_says_what_to_do(cli, lang, options, code, said):
    result = cli("tune", "dujardin", *options.split(), "--lang", lang)
    assert (result.status in (1, 2), result.out) == (True, "")
    assert f"[{code}]" in result.err
    assert said in result.err


@pytest.mark.parametrize("asked", [5, (1, 2, 3), ("a", 2), (None, None), (float("nan"), 1), (2, 1)])
def test_a_program_gets_the_same_refusals(asked):
    with pytest.raises(nj_spec.InputError, match="range"):
        nj_spec.tune("dujardin", want={"pot_size": asked})


@pytest.mark.parametrize(
    "want",
    ["median_rounds=8", ["median_rounds=8"], {"median_rounds": 8}, {"median_rounds": (8, 8)}],
)
def test_a_program_may_wish_as_the_command_line_does(want):
    assert read_wishes(want, METRICS) == (wish("median_rounds=8..8"),)


def test_values_are_read_as_in_a_file():
    typed = [
        "jeu.roi=wrap",
        "game.rounds=6..8, none",
        "play.stops=[7♦, dame de pique],JC",
        "deal.cards={4: 8}",
        "claim",
    ]
    given = {
        "claim": None,
        "play.king": "wrap",
        "game.rounds": [6, 7, 8, None],
        "play.stops": [["7D", "QS"], ["JC"]],
        "deal.cards": {4: 8},
    }
    assert read_choices(typed, RULES) == read_choices(given, RULES)
    assert read_choices(typed, RULES) == {
        "deal.cards": [{**RULES.deal_cards, 4: 8}],
        "play.king": ["wrap"],
        "play.stops": [("7D", "QS"), ("JC",)],
        "claim.when": None,
        "claim.forgotten": None,
        "game.rounds": [6, 7, 8, None],
    }
    assert tuple(read_choices(None, RULES)) == USUAL


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("durée", "minutes_per_game"),
        ("La duree d’une partie", "minutes_per_game"),
        ("game length", "minutes_per_game"),
        ("durée d'une manche", "minutes_per_round"),
        ("manches", "rounds_per_game"),
        ("avantage de l'ouvreur", "opener_edge"),
        ("Grand Opéra", "grand_operas_per_game"),
        ("early-ruin", "early_ruin_rate"),
        ("Chips in a pot when it is taken", "pot_size"),
    ],
)
def test_a_wish_can_be_named_in_plain_words(words, name):
    assert wish(f"{words}=1..").name == name


@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_label_names_its_own_metric(lang):
    for name in METRICS[6]:
        label = wish_label(wish(f"{name}=1..1"), RULES, speak(lang))
        assert wish(f"{label}=1..1").name == name


@pytest.mark.parametrize("lang", LANGUAGES)
def test_an_unknown_wish_gets_a_short_list_whose_examples_work(cli, lang):
    said = cli("tune", "dujardin", "--want", "zzz=1..2", "--lang", lang).err
    examples = re.findall(r"`(\S+=\S+)`.*\(`(\w+)`\)", said)
    assert 4 <= len(examples) < len(said.splitlines()) <= 10
    assert [wish(text).name for text, _ in examples] == [name for _, name in examples]
