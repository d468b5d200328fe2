import json
import subprocess
import sys

import pytest
from hypothesis import given

import nj_spec
from nj_spec.website.answers import new_state
from nj_spec.website.bridge import handle

from support import valid_rules

BLANK = new_state("dujardin", nj_spec.load("dujardin").rules)


def draft(**changes):
    return json.loads(
        handle(json.dumps({"action": "draft", "lang": "en", "state": BLANK | changes}))
    )


@given(valid_rules())
def test_the_form_can_hold_any_rules(tmp_path_factory, rules):
    path = tmp_path_factory.getbasetemp() / "form.yaml"
    path.write_text(draft(**new_state("classic", rules))["yaml"], encoding="utf-8")
    assert nj_spec.load(path).rules == rules


def test_it_names_the_nearest_game():
    answers = {
        "deal.direction": "clockwise",
        "play.holding_back": "allowed",
        "claim.forgotten": "forfeit",
    }
    reply = draft(answers=answers)
    assert "Mistigri" in reply["nearest"]
    assert len(reply["changes"]) == 1


@pytest.mark.parametrize(
    ("answers", "rule", "code"),
    [
        ({"chips.start": "5"}, "chips.start", "chips-under-stake"),
        ({"chips.start": "1}, extends: x"}, "chips.start", "bad-value"),
        ({"players": ""}, "players", "no-value"),
        ({"game.ruin": "credit"}, "game.ruin", "endless-credit"),
        ({"board.stakes": []}, "board.stakes", "box-count"),
        ({"board.stakes": [["7D", "1"], ["7D", "2"]]}, "board.stakes", "written-twice"),
        ({"deal.cards": [["3", "15"]]}, "deal.cards", "no-deal-row"),
        ({"grand_opera.restarts": "none"}, "grand_opera.restarts", "opera-impossible"),
    ],
)
def test_a_problem_belongs_to_the_question_that_causes_it(answers, rule, code):
    assert [(p["rule"], p["code"]) for p in draft(answers=answers)["problems"]] == [(rule, code)]


@pytest.mark.parametrize(
    "changes",
    [
        {"v": 2},
        {"base": "../a.yaml"},
        {"base": []},
        {"name": 1},
        {"notes": "x" * 20_000},
        {"more": 1},
        {"answers": {"extends": "a"}},
        {"answers": {"players": []}},
        {"answers": {"play.stops": [[1]]}},
    ],
    ids=lambda changes: str(changes)[:40],
)
def test_a_link_is_not_trusted(changes):
    assert [problem["code"] for problem in draft(**changes)["problems"]] == ["broken-link"]


def test_the_bridge_needs_no_library_that_a_browser_lacks(folder):
    script = f"""
import json, sys
sys.modules.update(dict.fromkeys(["jsonschema", "typst", "typer", "rich", "multiprocessing"]))
from nj_spec.website.bridge import handle
ours = {{"state": {BLANK | {"answers": {"game.rounds": "1"}}}}}
for request in (
    {{"action": "draft", **ours}},
    {{"action": "compare", "variants": [ours, {{"yaml": "extends: hocs"}}]}},
    {{"action": "try", "variant": ours, "table": 8}},
):
    print("<article" in json.loads(handle(json.dumps({{"lang": "fr", **request}})))["html"])
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (result.stderr, result.stdout.split()) == ("", ["True"] * 3)
