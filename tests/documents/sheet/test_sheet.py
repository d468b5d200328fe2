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
        "2 chips worth 10, 4 worth 5 and 20 worth 1",
        "Every player puts down 15 chips: 1 on the 10♦, 2 on the J♣, 3 on the Q♠, 4 on the K♥ "
        "and 5 on the 7♦",
        "Cards each 15 12 9 8 7 6 Talon 7 4 7 4 3 4",
        "you pay 3 chips to the winner and put 12 in that box",
        "fewer than 15 chips left to stake",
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
    assert "you must play.*" in text
    assert "the chips are yours all the same.°" in text
    assert "The youngest is the first dealer. " in text
    assert "The youngest is the first dealer.°" in sheet("classic")
    assert "go to nobody.°" in text
    assert "* Our reading" in text
    assert "* Our reading" not in sheet("value-scoring")


def test_house_rules_stand_out():
    text = sheet("dujardin+value-scoring")
    assert text.count("★") == 2
    assert "★ Each loser pays the winner the value" in text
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
    assert "Anne lays the 5♦ and the 6♦, then says “no 7”. Bruno lays the 7♦" in sheet("same-suit")
    assert "Bruno goes on with the 10♥" in sheet("skip-rank")
    assert "Bruno starts again with the 10♥" in sheet("next-held")
    assert "Nobody has the 8. Bruno picks up 20 chips. " in sheet("run-bonus")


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
    sections = ("chips", "deal", "claim", "scoring", "game")
    confirmed = [key for key, rule in RULES.items() if rule.section in sections]
    ours = {
        "sources": ["Mamie"],
        "confirms": confirmed,
        "grand_opera": {"multiplier": 2},
        "play": {"opener": "dealer"},
    }
    text = sheet(ours | {"board.stakes": {"7D": 10}})
    assert "their hand as usual.° They pay the winner 2 times that. " in text
    assert "The dealer starts. They lay any card they like.°" in text
    assert "4 on the K♥° and 10 on the 7♦ (the yellow dwarf). " in text
    assert "Every player puts down 20 chips°: " in text


@pytest.mark.parametrize(
    "variant", ["two-player", "opera-double", "chips.start=99", {"extends": "hocs", "notes": ["…"]}]
)
def test_a_house_rule_alone_stars_its_changes_and_says_once_that_the_rest_is_default(variant):
    text = sheet(variant)
    assert "°" not in text
    assert text.count("our default rules") == 1
    assert "★ House rules." in text
    assert text.count("★") >= 2


def test_examples_name_a_table_that_the_variant_is_for():
    assert "the Q♠ box holds 6 chips" in sheet("two-player")
    assert re.search("Example with 2 players.{40,140}picks up 10 chips", sheet("two-player"))
    assert "Example with 6 players." in sheet("players=6-8")


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("more", ["", "+last-standing+run-bonus+opera-alone+value-scoring"])
@pytest.mark.usefixtures("rough_lengths")
def test_two_players_have_one_opponent(more, lang):
    body = sheet(f"mistigri+two-player{more}", players=2, lang=lang).partition("1. ")[2]
    assert re.search("(?i)your opponent|votre adversaire", body)
    assert not re.search(
        "(?i)each (opponent|loser)|the others|chaque (adversaire|perdant)|les autres cont", body
    )


@pytest.mark.parametrize(
    ("changes", "steps"),
    [
        ("", ["always at 1", "aside", "off the board. The penalties then go in"]),
        ("+value-scoring", ["instead of the usual price", "aside", "sweeps"]),
        ("+grand_opera.penalty_chips=swept", ["always", "before the sweep", "off the board. 6."]),
        ("+opera-double", ["2 times", "Penalties are paid as usual", "stay there"]),
        ("+scoring.held_penalty=none", ["always at 1", "off the board. 6."]),
    ],
)
def test_a_grand_opera_is_settled_in_steps(changes, steps):
    told = sheet(f"dujardin{changes}").partition("like this:")[2].replace("★ ", "")
    told = re.sub("Example with .*?! ", "", told)
    pattern = "".join(rf" {n}\. .*?{re.escape(words)}.*?" for n, words in enumerate(steps, 1))
    assert re.match(pattern, told.replace("*", ""))


def test_a_grand_opera_that_pays_less_than_a_plain_win_is_said_to():
    assert "pays less" in sheet("dujardin+value-scoring+grand_opera.sweep=no")
    assert "pays less" not in sheet("value-scoring+opera-double")


def test_a_bonus_that_can_never_be_paid_is_not_printed():
    endless = "dujardin+round-the-corner+skip-rank+play.run_bonus=2"
    body = nj_spec.render(endless).partition("━\n")[2]
    assert not re.search("(?i)bonus|pays you 2", body)
    assert "each opponent pays you 2 chips" in sheet(f"{endless}+hocs")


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
    assert "[ ] Number of rounds: ____ rounds, for example 5." in text
    assert "[ ] Goûter: On goûte." in text
    assert "1 chip for each card" in text


@pytest.mark.parametrize(
    ("variant", "name"),
    [
        ("dujardin+game.rounds=8", "Dujardin rules (8 rounds at most)"),
        ("board.stakes={7D: 9}+hocs+notes=[Thé]", "Hocs (boxes and stakes)"),
        ("classic+game.rounds=8+play.king=wrap+game.minutes=none", "Classic rules (3 changes)"),
    ],
)
def test_a_rule_given_on_the_command_line_is_named_in_words(variant, name):
    assert sheet(variant).startswith(f"Nain Jaune {name} ━")


def test_no_number_of_cards_reads_as_degrees():
    ours = {"confirms": [key for key in RULES if key not in ("deal.cards", "players")]}
    assert "Cards each° 15 12 Talon" in sheet(ours | {"players": "3-4"})


def test_a_sheet_that_is_mostly_default_marks_the_rest():
    text = sheet("djeco")
    assert "°" not in text
    assert "the rest follows our default rules" in text.partition("1. ")[0]
    assert "as soon as a player is ruined.†" in text
    assert "Cards each 22* 15 12 Talon" in text
    assert "†" not in sheet("dujardin")


def test_what_a_source_lacks_is_marked_as_ours():
    ours = ("face up on one pile", "“no 8”", "20 worth 1", "a shared win")
    assert all(f"{words}.°" in sheet("classic") for words in ours)
    assert all(f"{words}. " in sheet("dujardin") for words in ours[:3])


def test_a_forgotten_claim_is_told_with_the_claim():
    play = sheet("classic").partition("3. Play")[2].partition("4. The end")[0]
    assert "If you forget to pick up, leave the chips in the box and add as many again" in play


@pytest.mark.parametrize("part", ["sheet", "board", "grid", "memo"])
def test_no_part_poses_as_a_publishers(part):
    assert "not from any publisher" in sheet("dujardin+hocs", parts=part)


def test_only_a_game_that_people_leave_speaks_of_them_on_its_grid():
    assert "who are out" not in sheet("dujardin", parts="grid")
    assert "who are out" in sheet("last-standing", parts="grid")


def test_a_diff_speaks_of_stop_cards_only_where_there_are_some():
    assert "stop card" not in spaced(nj_spec.render(nj_spec.diff("dujardin", "classic")))
    with_hocs = nj_spec.diff("dujardin+hocs", "classic+hocs")
    assert "stop card" in spaced(nj_spec.render(with_hocs))


def test_the_examples_show_the_variants_own_rules():
    assert "calls “7 takes”" in sheet("dujardin")
    assert "calls “" not in sheet("classic")
    assert re.search("lays the 10♦.{,50}That stop card ends the run", sheet("hocs"))
    assert "the joker in place of the 6" in sheet("deal.jokers=1")


@pytest.mark.usefixtures("rough_lengths")
def test_a_grand_opera_and_a_tip_are_added_where_there_is_room():
    assert re.search("Tip[.].*her whole hand, J. Q. K. 2. 3. 4.: Grand", sheet("classic"))
    assert re.search("her whole hand, A. 2. 3. 4. 5. 6.: Grand", sheet("opera-single-run"))
    assert not re.search("Tip|her whole hand", sheet({"extends": "classic", "notes": ["…"] * 30}))
