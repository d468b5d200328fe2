import re

import pytest
from hypothesis import given

import nj_spec
from nj_spec.engine.events import Laid
from nj_spec.game.examples import example_run, example_settlement
from nj_spec.rules import RULES

from support import LANGUAGES, spaced, valid_rules


def sheet(variant, **options):
    return spaced(nj_spec.render(variant, **options))


def test_dujardin_has_its_numbers():
    text = sheet("dujardin")
    for fact in (
        "3 to 8 players",
        "Each player gets 60 chips",
        "2 tens, 4 fives and 20 ones",
        "every player stakes 15 chips: 1 on the 10♦, 2 on the J♣, 3 on the Q♠, 4 on the K♥ "
        "and 5 on the 7♦",
        "Cards each 15 12 9 8 7 6 Talon 7 4 7 4 3 4",
        "you pay 3 to the winner and 12 into that box",
        "unable to stake (15 chips)",
    ):
        assert fact in text


@pytest.mark.parametrize("variant", nj_spec.bundled())
def test_it_is_prose_and_never_just_says_double(variant):
    body = nj_spec.render(variant, format="md").partition("## 1.")[2].rpartition("---")[0]
    assert not re.search(r"(?i)doubl|[a-z]_[a-z]|new-run|match-|[{}]|None", body)


@pytest.mark.parametrize(
    ("variant", "absent"),
    [
        ("dujardin", "stop card|bonus|credit|minute"),
        ("grand_opera.condition=none", "Opéra|sweep"),
        ("classic", "(?i)penalt"),
        ("game.ruin=credit+game.rounds=5", "is ruined|are ruined"),
    ],
)
def test_it_says_only_what_applies(variant, absent):
    without_changes = re.sub(r"(?s)★ House rules.*?\n\n", "", nj_spec.render(variant), count=1)
    assert not re.search(absent, spaced(without_changes).partition("Options: tick")[0])


def test_one_table_size():
    text = sheet("dujardin+two-player", players=6)
    for fact in (
        "each gets 8 cards",
        "talon of 4 cards",
        "360 in all",
        "18 on the Q♠",
        "30 on the 7♦",
    ):
        assert fact in text
    assert "22" not in text
    assert "★" not in text


@pytest.mark.usefixtures("rough_lengths")
def test_elimination_keeps_the_smaller_deals():
    assert "Cards each ★ 22* 15 12 Talon" in sheet("dujardin+last-standing", players=4)


@pytest.mark.usefixtures("rough_lengths")
def test_an_impossible_grand_opera_is_said_to_be():
    assert "With 3 players, hands are too long" in sheet("opera-single-run")
    assert "too long" not in sheet("opera-single-run", players=4)


def test_marks_tell_readings_from_silences_from_statements():
    text = sheet("dujardin")
    assert "Whoever can play must.*" in text
    assert "You take the chips all the same.°" in text
    assert "The youngest deals first. " in text
    assert "The youngest deals first.°" in sheet("classic")
    assert "count for nobody.°" in text
    assert "* Our reading" in text
    assert "* Our reading" not in sheet("value-scoring")


def test_house_rules_stand_out():
    text = sheet("dujardin+value-scoring")
    assert text.count("★") == 2
    assert "★ Each opponent pays the winner the value" in text
    assert "Cards left in hand: each card’s value" in text.partition("1. Setting up")[0]
    assert "★" not in sheet("dujardin")


@pytest.mark.parametrize(
    ("variant", "players", "to_winner", "to_box"),
    [
        ("value-scoring", 4, 19, 12),
        ("courts-ten", 6, 12, 18),
        ("light-penalty+high-stakes", 5, 3, 6),
        ("dealer-stakes", 8, 3, 3),
        ("classic+scoring.overrides={2H: 30}", 4, 32, 0),
    ],
)
@pytest.mark.usefixtures("rough_lengths")
def test_the_worked_settlement(variant, players, to_winner, to_box):
    example = example_settlement(nj_spec.load(variant).rules, players)
    assert (example.to_winner, example.penalty) == (to_winner, to_box)
    assert re.search(f"you pay {to_winner} (chips )?to the winner", sheet(variant, players=players))


def test_the_example_run_follows_the_variant():
    assert "Anne lays 5♦ 6♦, Bruno 7♦" in sheet("same-suit")
    assert "Bruno goes on with 10♥" in sheet("skip-rank")
    assert "Bruno starts again with 10♥" in sheet("next-held")
    assert "(takes" not in sheet("run-bonus")


@given(valid_rules())
def test_any_rules_have_an_example_run(rules):
    assert (
        sum(isinstance(event, Laid) for event in example_run(rules, rules.players[0]).events) >= 3
    )


def test_the_grid_has_its_check():
    assert "players + board = 300" in sheet("dujardin", parts="grid", players=5)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("variant", nj_spec.bundled())
def test_a_clause_has_one_mark_at_most_and_no_key_is_printed(variant, lang):
    text = re.sub(r"https?://\S+", "", sheet(variant, lang=lang))
    assert not re.search(r"[*°]{2}|=|silent|muette|n’en dit rien", text)
    assert not [key for key in RULES if "." in key and key in text]
    assert not [id_ for id_ in nj_spec.bundled() if "-" in id_ and id_ in text.split()]


def test_a_mark_belongs_to_its_clause():
    ours = {"sources": ["Mamie"], "grand_opera": {"multiplier": 2}, "play": {"opener": "dealer"}}
    text = sheet(ours | {"board.stakes": {"7D": 10}})
    assert (
        "at the usual price.° In place of the usual payment, the winner is paid 2 times that. "
        in text
    )
    assert "The dealer opens with any card.°" in text
    assert "4 on the K♥° and 10 on the 7♦ (the yellow dwarf). " in text
    assert "every player stakes 20 chips°: " in text


@pytest.mark.parametrize(
    "variant", ["two-player", "opera-double", "chips.start=99", {"extends": "hocs", "notes": ["…"]}]
)
def test_a_house_rule_alone_stars_its_changes_and_says_once_that_the_rest_is_usual(variant):
    text = sheet(variant)
    assert "°" not in text
    assert text.count("usual game") == 1
    assert "★ House rules." in text
    assert text.count("★") >= 2


def test_examples_name_a_table_that_the_variant_is_for():
    assert "Example with 2 players. The Q♠ box holds 6." in sheet("two-player")
    assert "Example with 2 players. Anne lays 5♣ 6♥, Bruno 7♦ (takes 10" in sheet("two-player")
    assert "Example with 6 players." in sheet("players=6-8")


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("more", ["", "+last-standing+run-bonus+opera-alone+value-scoring"])
@pytest.mark.usefixtures("rough_lengths")
def test_two_players_have_one_opponent(more, lang):
    body = sheet(f"mistigri+two-player{more}", players=2, lang=lang).partition("1. ")[2]
    assert re.search("(?i)your opponent|votre adversaire", body)
    assert not re.search("(?i)each opponent|the others|chaque adversaire|les autres cont", body)


@pytest.mark.parametrize(
    ("changes", "steps"),
    [
        ("", ["just once", "set aside", "sweeps every box. The penalties then go in"]),
        ("+value-scoring", ["instead of the usual price", "set aside", "sweeps"]),
        ("+grand_opera.penalty_chips=swept", ["just once", "swept too", "sweeps every box. 6."]),
        ("+opera-double", ["2 times", "Penalties are paid as usual", "stay there"]),
        ("+scoring.held_penalty=none", ["just once", "sweeps every box. 6."]),
    ],
)
def test_a_grand_opera_is_settled_in_steps(changes, steps):
    told = sheet(f"dujardin{changes}").partition("in this order:")[2].replace("★ ", "")
    pattern = "".join(rf" {n}\. .*?{re.escape(words)}.*?" for n, words in enumerate(steps, 1))
    assert re.match(pattern, told.replace("*", ""))


def test_a_grand_opera_that_pays_less_than_a_plain_win_is_said_to():
    assert "pays less" in sheet("dujardin+value-scoring+grand_opera.sweep=no")
    assert "pays less" not in sheet("value-scoring+opera-double")


def test_a_bonus_that_can_never_be_paid_is_not_printed():
    endless = "dujardin+round-the-corner+skip-rank+play.run_bonus=2"
    body = nj_spec.render(endless).partition("━\n")[2]
    assert not re.search("(?i)bonus|2.chips from", body)
    assert "2 chips from each opponent" in sheet(f"{endless}+hocs")


def test_a_sheet_for_one_table_says_how_long_its_game_lasts():
    text = sheet("dujardin", players=8)
    found = re.search(
        r"lasts about (\d+) rounds \(roughly 10 min\). "
        r"With (\d+) chips each, it lasts about (\d+) rounds \(roughly (\d+) min\)",
        text,
    )
    usual, chips, longer, minutes = map(int, found.groups())
    runs = [
        nj_spec.simulate(f"chips.start={n}", players=8, games=100, seed=9).tables[0].metrics
        for n in (60, chips)
    ]
    medians = [metrics["median_rounds"].value for metrics in runs]
    assert abs(runs[1]["median_minutes"].value - minutes) <= 7
    assert medians[0] == usual == 2
    assert abs(medians[1] - longer) <= 1 < longer - usual
    assert "Simulated" not in sheet("dujardin")


def test_no_chips_are_advised_where_they_would_change_nothing():
    assert re.search(
        r"its limit \(2 rounds, roughly 9 min\)\. 2\. ", sheet("game.rounds=2", players=3)
    )
    assert "until time is up (about 3 rounds). 2. " in sheet("game.minutes=12", players=3)
    assert "Simulated" not in sheet("game.ruin=credit+game.rounds=5", players=4)


def test_options_are_worded_from_their_rules():
    options = ["value-scoring", {"game.rounds": 5}, {"name": "Goûter", "notes": ["On goûte."]}]
    text = sheet({"extends": "dujardin", "options": options, "age": 7, "duration": "1 h"})
    assert "52 cards · age 7 and up · 1 h" in text
    assert "[ ] Scoring by value: each card’s value (ace 1, courts 10)." in text
    assert "[ ] Number of rounds: 5 rounds at most." in text
    assert "[ ] Goûter: On goûte." in text
    assert "1 chip for each card" in text


@pytest.mark.parametrize(
    ("variant", "name"),
    [
        ("dujardin+game.rounds=8", "Dujardin rules + Number of rounds: 8 rounds at most"),
        ("board.stakes={7D: 9}+hocs+notes=[Thé]", "Hocs + Boxes and stakes"),
        ("classic+game.rounds=8+play.king=wrap+game.minutes=none", "Classic rules + 3 changes"),
    ],
)
def test_a_rule_given_on_the_command_line_is_named_in_words(variant, name):
    assert sheet(variant).startswith(f"Nain Jaune {name} ━")


def test_no_number_of_cards_reads_as_degrees():
    assert "Cards each° 22* 15 12 Talon" in sheet("djeco")
