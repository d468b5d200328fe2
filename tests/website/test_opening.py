"""What the site and the command line hand out comes back with the same sheet."""

import json
import re
from base64 import b64encode

import pytest
from hypothesis import given, settings

import nj_spec
from nj_spec.files.variants.bundled import GAMES, bundled_ids, bundled_path
from nj_spec.files.variants.rewriting import comments_in
from nj_spec.language import speak
from nj_spec.website.rules.answers import new_state
from nj_spec.website.rules.codes import code_on_site

from support import DATA, valid_rules
from website.asking import ask

COMMENTED = """\
# Recopié du cahier de Papi.
name: {fr: Chez Papi, en: At Grandpa's}
extends: [dujardin, forfeit-forgotten]
description: "Cahier #2 : page 3"
chips:
  # Il y tenait.
  start: 80
play.king: wrap  # depuis 1962
deal.direction: clockwise
board.stakes: {7D: 5}
notes: [{fr: On chante., en: We sing.}]
readings:
  play.king: Le cahier dit seulement « on continue ».
# À vérifier avec Mamie.
"""


def opened(data, name="x.yaml"):
    data = data.encode() if isinstance(data, str) else data
    return ask("file", name=name, bytes=b64encode(data).decode())


def drawn(lang="fr", **reference):
    return ask("draft", lang, **reference)


def text_of(id_):
    return bundled_path(id_).read_text(encoding="utf-8")


@pytest.mark.parametrize("id_", bundled_ids())
def test_a_published_file_comes_back_whole(id_):
    reply = opened(text_of(id_).replace("\n", "\r\n"))
    assert reply["problems"] == []
    ours, published = drawn(state=reply["state"]), drawn(id=id_)
    assert (ours["html"], ours["yaml"]) == (published["html"], published["yaml"])
    assert drawn(link=ours["link"])["html"] == published["html"]


@pytest.mark.parametrize("id_", [*GAMES, "hocs", "high-stakes", "value-scoring"])
def test_a_familys_file_keeps_its_sheet_when_it_is_renamed(id_, write):
    for text in (f"{text_of(id_)}# À nous.\n", f"name: Chez nous\nextends: {id_}\n"):
        state = opened(text)["state"]
        before = drawn(state=state)
        assert before["yaml"] == text
        after = drawn(state=state | {"name": state["name"] + "§"})
        assert after["html"].replace("§", "") == before["html"]
        assert comments_in(after["yaml"]).keys() == comments_in(text).keys()


def test_a_changed_answer_is_written_into_the_file_and_loses_nothing(write):
    state = opened(COMMENTED)["state"]
    state["answers"] |= {"chips.start": "120"}
    text = drawn(state=state)["yaml"]
    assert comments_in(text) == {
        "": "Recopié du cahier de Papi.\nÀ vérifier avec Mamie.",
        "chips.start": "Il y tenait.",
        "play.king": "depuis 1962",
    }
    by_hand = nj_spec.load(write(COMMENTED.replace("80", "120")))
    ours = nj_spec.load(write(text))
    assert ours.origin("play.king").reading == by_hand.origin("play.king").reading is not None
    for lang in ("fr", "en"):
        assert nj_spec.render(ours, lang=lang) == nj_spec.render(by_hand, lang=lang)


def test_a_file_with_no_name_takes_that_of_the_file():
    reply = drawn(state=opened("extends: hocs\n", "Chez Papi.yaml")["state"])
    assert "name: Chez Papi" in reply["yaml"]


def test_the_code_on_paper_gives_back_the_sheet_of_a_variant_built_on_a_house_rule(write):
    text = "name: Chez nous\nextends: [classic, hocs]\nchips.start: 90\ndeal.jokers: 0\n"
    code = code_on_site(nj_spec.load(write(text)), "https://exemple.fr/", None, speak("fr"))
    link = code.address.partition("=r.")[2]
    assert drawn(link=link)["html"] == drawn(state=opened(text)["state"])["html"]


@settings(max_examples=12)
@given(valid_rules())
def test_any_variant_comes_back_from_its_download_and_its_link(rules):
    first = drawn(state=new_state("dujardin", rules, "Chez nous"))
    assert drawn(link=first["link"])["html"] == first["html"]
    state = opened(first["yaml"] + "# À nous.\n")["state"]
    assert drawn(state=state)["html"] == first["html"]
    assert drawn(state=state | {"name": "Chez nous§"})["html"].replace("§", "") == first["html"]


def scored(path):
    return "winner:" in path.read_text(encoding="utf-8") and "hands:" not in path.read_text("utf-8")


def test_a_scored_game_goes_back_to_the_keeper_with_the_same_chips(write):
    kept = 0
    for path in filter(scored, sorted((DATA / "cases").rglob("*.yaml"))):
        reply = opened(path.read_bytes())
        if "game" in reply:
            again = write(ask("game_record", game=reply["game"], date="")["yaml"])
            assert nj_spec.replay(again).as_json() == nj_spec.replay(path).as_json(), path
            kept += 1
        else:
            assert "html" in reply or reply["problems"], path
    assert kept >= 5


def test_a_played_game_of_other_people_is_told():
    reply = opened((DATA / "released/record-1.yaml").read_bytes())
    assert "Manche" in reply["html"]


@pytest.mark.parametrize("ending", ["pdf", "html"])
def test_a_printed_sheet_opens_by_its_link_or_says_what_it_is(cli, write, ending):
    path = write("name: Chez nous\nextends: classic\n")
    made = path.with_name(f"sheet.{ending}")
    assert cli("render", path, "-o", made).status == 0
    [problem] = opened(made.read_bytes(), made.name)["problems"]
    assert re.match("C’est (un PDF|une page)", problem["text"])
    made = path.with_name(f"linked.{ending}")
    assert cli("render", path, "-o", made, "--link", "https://exemple.fr/").status == 0
    link = opened(made.read_bytes(), made.name)["address"].partition("=r.")[2]
    assert drawn(link=link)["name"] == "Chez nous"


def test_a_game_against_bots_goes_on_from_its_download():
    game = json.loads((DATA / "released/match-1.json").read_text("utf-8"))["stored"]["game"]
    text = ask("match_record", game=game, date="")["yaml"]
    again = opened(text)["match"]
    assert ask("match_record", game=again["game"], date="")["yaml"] == text
    assert ask("play_on", game=again["game"], at=again["at"])["frames"]


@pytest.mark.parametrize(
    ("name", "data"),
    [("a.csv", "players,value\n3,1\n"), ("a.json", "[1]"), ("a.txt", "Bonjour"), ("a", b"\0\1")],
)
def test_another_kind_of_file_is_refused_in_plain_words(name, data):
    [problem] = opened(data, name)["problems"]
    assert "ni règles, ni partie, ni sauvegarde" in problem["text"]
