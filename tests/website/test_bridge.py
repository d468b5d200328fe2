import json
import subprocess
import sys
from base64 import b64encode

import pytest
from hypothesis import given, strategies as st

import nj_spec
from nj_spec.files.variants.rewriting import ABOUT
from nj_spec.rules.declarations import RULES
from nj_spec.website.build.runtime import python_sources
from nj_spec.website.rules.answers import new_state

from support import AWKWARD, DATA, spaced, valid_rules
from website.asking import BLANK, ask, draft


def loaded(reply, folder):
    path = folder / "form.yaml"
    path.write_text(reply["yaml"], encoding="utf-8")
    return nj_spec.load(path)


def opened(text, name="famille.yaml"):
    data = text if isinstance(text, bytes) else text.encode()
    return ask("file", name=name, bytes=b64encode(data).decode())


@given(valid_rules(), st.sampled_from(["", *nj_spec.bundled()]))
def test_the_form_and_a_link_can_hold_any_rules(tmp_path_factory, rules, base):
    link = ask("describe", state=new_state(base, rules))["link"]
    assert loaded(ask("draft", link=link), tmp_path_factory.getbasetemp()).rules == rules


def test_it_names_the_nearest_game():
    answers = {"claim.forgotten": "no-effect"}
    state = new_state("dujardin", nj_spec.load("mistigri").rules.changed(answers))
    reply = ask("draft", state=state, address="http://site/ours.html")
    assert "Mistigri" in reply["nearest"]
    assert len(reply["changes"]) == 1


def test_changed_entries_follow_a_change_of_game(tmp_path):
    answers = {"board.stakes": {"7D": "10", "QS": "none"}}
    reply = draft(base="swapped-courts", answers=answers)
    assert reply["problems"] == []
    assert loaded(reply, tmp_path).rules.stakes == {"10D": 1, "JC": 2, "QH": 3, "KS": 4, "7D": 10}


def test_what_does_not_apply_is_not_asked():
    idle = draft(answers={"grand_opera.condition": "none"})["idle"]
    details = {key for key in RULES if key.startswith("grand_opera.")} - {"grand_opera.condition"}
    assert details <= set(idle)
    assert "grand_opera.sweep" not in draft()["idle"]


@pytest.mark.parametrize(
    "changes",
    [
        {"v": 2},
        {"base": "../a.yaml"},
        {"base": []},
        {"name": 1},
        {"author": None},
        {"notes": "x" * 20_000},
        {"other": 1},
        {"more": 1},
        {"more": {"extends": "a.yaml"}},
        {"more": {"age": "7\nplay.king: wrap"}},
        {"instead": {"extends": "a"}},
        {"instead": {"players": 3}},
        {"answers": {"payments": "{}"}},
        {"answers": {"payments": [["Le sou"]]}},
        {"answers": {"payments": [["Le sou", "passes", "", "", "", "winner", "1", "kitty"]]}},
        {"answers": {"payments": [["Le sou", "lays", "], x: [", "", "", "player", "1", "kitty"]]}},
        {"answers": {"extends": "a"}},
        {"answers": {"players": []}},
        {"answers": {"players": {"2": "3"}}},
        {"answers": {"play.stops": [[1]]}},
        {"answers": {"board.stakes": {"7D": 1}}},
    ],
    ids=lambda changes: str(changes)[:40],
)
def test_a_link_is_not_trusted(changes):
    assert [problem["code"] for problem in draft(**changes)["problems"]] == ["broken-link"]


@pytest.mark.parametrize(
    "path", sorted((DATA / "inputs/same").iterdir()), ids=lambda path: path.stem
)
def test_a_file_typed_by_hand_gives_the_rules_that_the_command_line_reads(path):
    reply = ask("describe", state=opened(path.read_bytes())["state"])
    assert reply["fingerprint"] == nj_spec.load(path).fingerprint


@pytest.mark.parametrize(
    "path", sorted((DATA / "inputs/refused").glob("*.yaml")), ids=lambda path: path.stem
)
def test_a_refused_file_says_why_with_no_command_to_type(path):
    reply = opened(path.read_bytes())
    assert "state" not in reply
    assert reply["problems"]
    assert not [problem for problem in reply["problems"] if "`nj-spec " in problem["text"]]


def test_a_file_keeps_what_the_form_does_not_ask(write, folder):
    path = write(
        f"name: Chez Papi\nextends: classic\ndescription: {json.dumps(AWKWARD[2])}\nage: 7 ans\n"
        "duration: {fr: une heure, en: an hour}\n"
        "sources: [{title: 'Le cahier, p. 3', url: 'https://exemple.fr/a?b=c'}]\n"
        "options: [hocs, {name: Courte, game.rounds: 5, board.stakes: {7D: 9}}]\n"
    )
    original, state = nj_spec.load(path), opened(path.read_bytes())["state"]
    assert set(state["more"]) == set(ABOUT)
    again = loaded(ask("draft", state=state), folder)
    assert nj_spec.render(again, lang="fr") == nj_spec.render(original, lang="fr")


def test_payments_and_customs_come_back_from_a_download_and_go_into_the_hosts_sheet(folder):
    jar = [["Le sou : 1 €", "says-sans", "", "", "", "player", "1", "kitty"]]
    answers = {"payments": jar, "game.ruin": "credit", "game.rounds": "9", "deal.jokers": "1"}
    instead = {"deal.first_dealer": AWKWARD[3], "play.calls": "rien"}
    state = BLANK | {"name": "Chez Mamie", "answers": answers, "instead": instead}
    assert opened(ask("draft", state=state)["yaml"])["state"] == state
    evening = ask("evening", state=state, table=6, minutes=15)
    assert "ne sont pas prises en compte" in evening["html"]
    assert (evening["state"]["answers"]["payments"], evening["state"]["instead"]) == (jar, instead)
    other = {"state": BLANK | {"instead": {"play.calls": "On chante."}}}
    choices = dict.fromkeys(ask("compare", variants=[{"state": state}, other])["points"], 0)
    choices["instead.play.calls"] = 1
    agreed = ask("agree", variants=[{"state": state}, other], choices=choices)["state"]
    assert agreed["answers"] == answers
    assert agreed["instead"] == instead | {"play.calls": "On chante."}


def test_options_give_way_to_an_answer_that_makes_one_impossible():
    state = opened("extends: dujardin\nage: 7 ans\noptions: [{board.multiplier: 4}]\n")["state"]
    reply = ask("draft", state=state | {"answers": {"chips.start": "30"}})
    assert reply["problems"] == []
    assert "options" not in reply["yaml"]
    assert "7 ans" in reply["yaml"]


def test_examples_are_what_witnesses_add_to_the_comparison():
    variants = [{"id": "dujardin"}, {"state": BLANK | {"answers": {"play.king": "wrap"}}}]
    html = ask("examples", "en", variants=variants)["html"]
    assert "Example: After a king" in html
    assert "<input" not in html
    manners = [{"id": "dujardin"}, {"state": BLANK | {"answers": {"deal.packet": "3"}}}]
    assert "no example" in ask("examples", "en", variants=manners)["html"]


def test_unfinished_rules_are_not_compared():
    wrong = {"state": BLANK | {"name": "Chez Paul", "answers": {"chips.start": "1"}}}
    reply = ask("compare", variants=[{"id": "classic"}, wrong])
    assert "html" not in reply
    assert "Chez Paul" in reply["problems"][0]["text"]


@pytest.mark.parametrize(
    ("answers", "said", "then"),
    [
        ({"game.ruin": "credit", "game.rounds": "9"}, "Stop after 3 rounds", {"game.rounds": 3}),
        (
            {"game.ruin": "credit", "game.rounds": "9", "deal.cards": [["6", "1"]], "players": "6"},
            "Stop after 7 rounds",  # of 30 + 6 × 15 + 5 seconds
            {"game.rounds": 7},
        ),
        ({"game.rounds": "2"}, "lift their limit", {"game.rounds": None}),
        ({"chips.start": [["6", "20"], ["8", "30"]], "players": "6,8"}, "From 200 games", {}),
    ],
    ids=["credit", "short-rounds", "limit", "by-size"],
)
@pytest.mark.usefixtures("rough_advice")
def test_a_host_is_told_what_sets_the_length(answers, said, then, tmp_path):
    reply = ask("evening", "en", state=BLANK | {"answers": answers}, table=6, minutes=15)
    assert said in spaced(reply["html"])
    rules = loaded(ask("draft", state=reply["state"]), tmp_path).rules
    assert {key: rules[key] for key in then} == then
    assert rules.game_ruin == "credit" or f"{rules.chips_for(6)} chips each" in spaced(
        reply["html"]
    )
    assert "chips.start" not in answers or rules.chips_for(8) == 30


def test_the_bridge_needs_no_library_that_a_browser_lacks(folder, write):
    for name, source in python_sources().items():
        write(source, name)
    mistaken = b64encode("name: Gómez\nchips: {départ: zéro}".encode("cp1252")).decode()
    script = f"""
import json, sys
sys.modules["multiprocessing"] = None
from nj_spec.website.bridge import handle
def ask(action, **request):
    reply = json.loads(handle(json.dumps({{"lang": "fr", "action": action, **request}})))
    print("html" in reply or "state" in reply)
ours = {{"state": {BLANK | {"answers": {"game.ruin": "credit", "game.rounds": "1"}}}}}
ask("draft", **ours)
print(not [name for name in sys.modules if name.startswith(("nj_spec.simulation", "segno"))])
ask("draft", id="dujardin", table=8, length=True, address="http://site/ours.html")
ask("file", name="a.yaml", bytes="{b64encode(b"extends: hocs").decode()}")
ask("compare", variants=[ours, {{"id": "ours", "yaml": "extends: hocs"}}])
ask("examples", variants=[{{"id": "dujardin"}}, {{"id": "hocs"}}])
ask("agree", variants=[ours, ours], choices={{}})
ask("evening", **ours, table=8, minutes=15)
reply = handle(json.dumps(dict(lang="fr", action="file", name="a.yaml", bytes="{mistaken}")))
print(json.loads(reply)["problems"][0]["excerpt"].endswith(" ^^^^"))
"""
    alone = [sys.executable, "-E", "-S", "-c", script]
    result = subprocess.run(alone, capture_output=True, text=True, cwd=folder)
    assert (result.stderr, result.stdout.split()) == ("", ["True"] * 9)
