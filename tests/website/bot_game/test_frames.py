"""A game against bots, as the page asks for it."""

import copy
import json
import re

import pytest

import nj_spec
from nj_spec.website.bot_game import actions as playing
from nj_spec.website.rules.answers import new_state

from support import AWKWARD, DATA, spaced
from website.asking import ask


class Page:
    """It keeps what the browser would."""

    def __init__(self, variant="dujardin", players=4, bot="strong", name="", lang="fr", seed=1):
        state = new_state("dujardin", nj_spec.load(variant).rules, name)
        self.lang, self.at, self.frames, self.auto = lang, [1, 0], [], False
        self.game = ask("start_match", lang, state=state, players=players, bot=bot, seed=seed)[
            "game"
        ]
        self.send()

    def send(self, *tap, go=False):
        asked = {"game": self.game, "at": self.at, "auto": self.auto, "tap": tap, "go": go}
        reply = ask("play_on", self.lang, **asked)
        self.game = reply["game"]
        self.frames += reply["frames"]
        for frame in reply["frames"]:
            number, at = frame["at"]
            self.at = [number, at + (frame["kind"] not in ("turn", "result", "end"))]
        return self.send(go=True) if reply["more"] else reply

    @property
    def html(self):
        return self.frames[-1]["html"]

    def move(self):
        legal = re.findall(r'class="card legal" data-key="(\w+)"', self.html)
        if self.frames[-1]["kind"] == "result":
            self.send("deal")
        elif self.game["calling"]:
            self.send("claim")
        else:
            self.send("play", legal[0])

    def play_until(self, kind):
        while self.frames[-1]["kind"] != kind:
            self.move()


def standings(html):
    rows = re.findall(r"(?s)<bdi>(\w+)</bdi>(?:(?!<bdi>).)*?<b>(.*?)</b></li>", html)
    return {name: int(re.sub(r"\s", "", n).replace("−", "-")) for name, n in rows}


def replayed(game, write):
    return nj_spec.replay(write(ask("match_record", game=game, date="x")["yaml"]))


@pytest.mark.parametrize("variant", ["vaison", "mistigri", "dujardin+double-forgotten+skip-rank"])
def test_a_game_is_the_same_if_it_is_reopened_at_every_move(write, variant):
    kept, reopened = (Page(f"{variant}+game.rounds=2", bot="random") for _ in range(2))
    kept.play_until("end")
    while reopened.frames[-1]["kind"] != "end":
        playing._last.clear()
        reopened.move()
    assert reopened.frames == kept.frames
    chips = dict(replayed(kept.game, write).rounds[-1].chips)
    assert standings(kept.html) == {"Vous": chips.pop("Moi"), **chips}


def test_each_frame_comes_once_in_order_and_shows_no_hidden_card():
    page = Page("dujardin+play.holding_back=allowed", bot="random")
    page.play_until("result")
    told = [frame["at"][1] for frame in page.frames if frame["kind"] != "turn"]
    assert told == list(range(len(told)))
    [round_] = page.game["rounds"]
    hidden = set(" ".join(round_["hands"][1:]).split()) - set(round_["moves"].split())
    shown = {x for f in page.frames[:-1] for x in re.findall(r'data-key="(\w+)"', f["html"])}
    assert hidden
    assert not hidden & shown
    assert set(round_["hands"][0].split()) < shown


def test_forced_moves_play_themselves_but_never_past_a_claim():
    page = Page("dujardin+forfeit-forgotten+claim.when=played+chips.start=900+game.rounds=4")
    page.auto, calls = True, 0
    while page.frames[-1]["kind"] != "end":
        calls += page.game["calling"]
        if page.frames[-1]["kind"] == "turn" and not page.game["calling"]:
            assert page.html.count('class="card legal"') > 1
        page.move()
    assert calls
    assert "?" not in "".join(each["moves"] for each in page.game["rounds"])


@pytest.mark.parametrize(
    "tap",
    [
        ["play", "pass"],
        ["claim"],
        ["claim", "7D"],
        ["hint"],
        ["deal"],
        ["stop"],
        ["finish"],
        ["resume"],
        ["take-back"],
    ],
)
def test_a_tap_that_does_not_fit_changes_nothing(tap):
    page = Page()
    before = page.game
    assert page.send(*tap)["game"] == before


def test_a_game_can_be_stopped_between_rounds_and_played_again(write):
    page = Page("dujardin+hocs+chips.start=500")
    assert "rien à télécharger" in ask("match_record", game=page.game)["problems"][0]["text"]
    page.play_until("result")
    assert "Si vous arrêtez ici" in page.html
    page.send("stop")
    page.send("resume")
    assert (page.frames[-1]["kind"], page.game["stopped"]) == ("result", "")
    page.send("stop")
    assert page.frames[-1]["kind"] == "end"
    assert replayed(page.game, write).over
    again = ask("start_match", game=page.game, players=3, bot="random", seed=2)["game"]
    assert (again["rules"], again["base"]) == (page.game["rules"], page.game["base"])


def test_house_rules_are_starred_and_the_star_is_explained():
    usual, ours = Page(), Page("dujardin+scoring.cards=courts-ten")
    for page in (usual, ours):
        page.play_until("result")
    assert "★" not in usual.html
    assert re.search("<mark>★.Chaque perdant paie", ours.html)
    assert "★ Règle maison" in spaced(ours.html)


@pytest.mark.parametrize("name", AWKWARD)
def test_a_variants_name_stays_text(name):
    from markupsafe import escape

    assert f"<bdi>{escape(name)}</bdi>" in Page(name=name).html


def damaged(game):
    first = game["rounds"][0]
    hands = first["hands"]
    yield from (None, [], "x", {}, {key: game[key] for key in game if key != "rounds"})
    for change in (
        {"players": 5},
        {"bot": "search:9999999"},
        {"rules": "chips: ["},
        {"base": 3},
        {"rounds": []},
        {"rounds": [first, first]},
        {"seconds": "long"},
        {"calling": True},
        {"stopped": "time"},
    ):
        yield game | change
    for change in (
        {"dealer": 1},
        {"moves": hands[1][:2]},
        {"moves": "ZZ"},
        {"hands": [hands[0], *hands[:3]]},
        {"hands": [hands[0][3:], *hands[1:]]},
    ):
        yield game | {"rounds": [first | change]}


def test_a_damaged_or_newer_game_is_refused_in_words():
    game = Page().game
    for each in damaged(game):
        reply = ask("play_on", game=each, at=[1, 0])
        assert [problem["code"] for problem in reply["problems"]] == ["broken-match"], each
    [problem] = ask("play_on", game=game | {"v": 2}, at=[1, 0])["problems"]
    assert problem["code"] == "newer-game"


@pytest.mark.parametrize("at", [[0, 0], [1, 999], [7, 3], [1, -4]])
def test_a_lost_place_falls_back_on_the_round_under_way(at):
    reply = ask("play_on", game=Page().game, at=at)
    assert reply["frames"][-1]["kind"] == "turn"


def test_a_game_stored_in_version_1_opens_whatever_its_seed(write):
    sample = json.loads((DATA / "released/match-1.json").read_text(encoding="utf-8"))
    game = copy.deepcopy(sample["stored"]["game"]) | {"seed": 0}
    assert replayed(game, write).rounds[-1].chips == sample["chips"]
    reply = ask("play_on", game=game, at=sample["stored"]["at"], tap=["claim"])
    assert sample["next"] in [spaced(frame["said"]) for frame in reply["frames"]]
