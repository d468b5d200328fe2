"""What the form says of a wrong answer, and the buttons that mend it."""

import re

import pytest

from nj_spec.language.catalogue import entries
from nj_spec.rules.declarations import RULES

from support import LANGUAGES, ROOT
from website.asking import draft
from website.browser.visiting import JARGON

BY_SIZE = [[str(size), "60"] for size in range(3, 8)]
EMPTY_BOARD = dict.fromkeys(["10D", "JC", "QS", "KH", "7D"], "none")
ON_THE_QUEEN = ["La dame", "deals", "", "", "", "player", "1", "QS"]
IN_ITS_BOX = ["La case", "left-with", "QS", "", "", "player", "1", "box"]
NO_QUEEN = {"board.stakes": {"QS": "none"}}
LAYOUT = [["KH"], ["10D"], ["JC"], ["QS"], ["7D"]]
MISTAKES = [
    ("nothing-to-forget", "claim.by", {"claim.by": "automatic", "claim.forgotten": "forfeit"}),
    ("layout-not-board", "board.layout", {"board.layout": LAYOUT} | NO_QUEEN),
    ("payment-box-missing", "payments", {"payments": [ON_THE_QUEEN]} | NO_QUEEN),
    ("payment-card-without-box", "payments", {"payments": [IN_ITS_BOX]} | NO_QUEEN),
    (
        "too-many-payments",
        "payments",
        {"payments": [[t, *ON_THE_QUEEN[1:]] for t in "ABCDEFGHIJKLM"]},
    ),
    (
        "no-effect",
        "payments",
        {"payments": [["Le fou", "lays", "joker", "", "", "player", "1", "dealer"]]},
    ),
    ("no-effect", "play.stops", {"play.stops": [["JOKER1"]]}),
    ("bad-value", "chips.denominations", {"chips.denominations": [["5"], ["10"]]}),
    ("bad-value", "chips.denominations", {"chips.denominations": [["1"], ["1"]]}),
    ("chips-under-stake", "chips.start", {"chips.start": "5"}),
    ("chips-under-stake", "board.multiplier", {"board.multiplier": "5"}),
    ("no-chips-row", "chips.start", {"chips.start": BY_SIZE}),
    ("bad-value", "chips.start", {"chips.start": "1}, extends: x"}),
    ("bad-value", "chips.start", {"chips.start": [["3", "beaucoup"]], "players": "3"}),
    ("bad-value", "board.stakes", {"board.stakes": {"7D": "0"}}),
    ("bad-value", "play.king", {"play.king": "QS"}),
    ("ambiguous-number", "chips.start", {"chips.start": "1.000"}),
    ("number-too-long", "game.rounds", {"game.rounds": "9" * 30}),
    ("no-value", "players", {"players": ""}),
    ("no-value", "board.stakes", {"board.stakes": {"7D": ""}}),
    ("endless-credit", "game.ruin", {"game.ruin": "credit"}),
    ("box-count", "board.stakes", {"board.stakes": EMPTY_BOARD}),
    ("written-twice", "board.stakes", {"board.stakes": [["QS", "1"], ["QS", "2"]]}),
    ("written-twice", "play.stops", {"play.stops": [["QS"], ["QS"]]}),
    ("written-twice", "deal.cards", {"deal.cards": [["3", "9"], ["3", "8"]], "players": "3"}),
    ("no-deal-row", "deal.cards", {"deal.cards": [["3", "15"]]}),
    ("no-deal-row", "deal.cards", {"deal.cards": {"4": "none"}}),
    ("deal-too-large", "deal.cards", {"deal.cards": {"4": "14"}}),
    ("deal-too-large", "deal.cards", {"deal.cards": {"4": "40"}}),
    ("elimination-stops-early", "game.ruin", {"game.ruin": "eliminates"}),
    ("unused-deal-row", "deal.cards", {"deal.cards": {"2": "22"}}),
    ("packet-over-hand", "deal.packet", {"deal.packet": "9", "players": "8"}),
    ("one-card-hand", "deal.cards", {"deal.cards": {"8": "1"}}),
    ("opera-impossible", "grand_opera.restarts", {"grand_opera.restarts": "none"}),
    ("opera-without-reward", "grand_opera.sweep", {"grand_opera.sweep": "false"}),
    ("opera-pays-less", "scoring.cards", {"scoring.cards": "value", "grand_opera.sweep": "false"}),
    ("no-effect", "play.stops", {"play.stops": [["KH"], ["QS"]]}),
    ("no-effect", "scoring.overrides", {"scoring.overrides": {"7D": "1", "AS": "9"}}),
    (
        "no-effect",
        "grand_opera.multiplier",
        {"grand_opera.multiplier": "2", "grand_opera.condition": "none"},
    ),
]


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(("code", "rule", "answers"), MISTAKES, ids=[each[0] for each in MISTAKES])
def test_a_problem_is_plain_and_each_of_its_buttons_mends_it(code, rule, answers, lang):
    [problem] = [each for each in draft(lang, answers=answers)["problems"] if each["code"] == code]
    assert rule in problem["rules"]
    assert problem["fixes"]
    assert not JARGON.search(" ".join([problem["text"], *(f["label"] for f in problem["fixes"])]))
    for fix in problem["fixes"]:
        mended = {key: n for key, n in (answers | fix["answers"]).items() if n is not None}
        reply = draft(lang, answers=mended)
        assert "html" in reply
        assert code not in [each["code"] for each in reply["problems"]]


def test_every_conflict_between_rules_is_tried():
    source = (ROOT / "nj_spec/rules/checks.py").read_text(encoding="utf-8")
    assert set(re.findall(r'Conflict\(\s*"([a-z-]+)"', source)) <= {each[0] for each in MISTAKES}


def test_taking_back_an_idle_card_keeps_the_others():
    [problem] = draft(answers={"play.stops": [["KH"], ["QS"]]})["problems"]
    assert "roi de cœur" in problem["text"]
    assert problem["fixes"][0]["answers"] == {"play.stops": [["QS"]]}


def test_ticking_two_players_shows_their_hand():
    reply = draft(answers={"players": "2,3,4"})
    [note] = reply["problems"]
    assert (note["rules"], note["severity"]) == (["players"], "note")
    assert "22" in note["text"]
    assert ["2", "22"] in reply["filled"]["deal.cards"]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_sentence_for_a_visitor_has_jargon(lang):
    of_files = ("file.", "expected-address", "variant.board-file")
    said = [text for key, text in entries(lang, "site").items() if not key.startswith(of_files)]
    typed = ("nearest.question", "agree.choice-keyed")  # for the command line
    said += [text for key, text in entries(lang, "questions").items() if key not in typed]
    said += [entries(lang, "rules")[f"{key}.question"] for key in RULES]
    assert [text for text in said if JARGON.search(text)] == []
